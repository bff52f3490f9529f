//! A run as a list of saves shows it.

use std::path::PathBuf;

use super::{Difficulty, Record, Run};

/// One entry of a list of saves.
#[derive(Clone, Debug)]
pub struct SavedRun {
    /// Its name as it was typed, or else that of its file.
    pub name: String,
    /// Whether it is the save that a run keeps by itself, and not a copy.
    pub is_autosave: bool,
    /// Where it is.
    pub path: PathBuf,
    /// What is in it.
    pub contents: SaveContents,
}

/// What is known of the run in a save.
#[derive(Clone, Debug)]
pub enum SaveContents {
    /// The file has not been read yet.
    Unread,
    /// It opens.
    Run(Heading),
    /// It will not open, for this reason.
    Unreadable(String),
}

impl SavedRun {
    /// What is in it, once it is known to open.
    pub fn heading(&self) -> Option<&Heading> {
        if let SaveContents::Run(heading) = &self.contents { Some(heading) } else { None }
    }

    /// Why it will not open, once that is known.
    pub fn error(&self) -> Option<&str> {
        if let SaveContents::Unreadable(error) = &self.contents { Some(error) } else { None }
    }

    /// Whether Continue could take it up.
    pub fn can_continue(&self) -> bool {
        self.is_autosave && self.heading().is_some_and(|heading| !heading.record.has_ended())
    }
}

/// What a list of saves shows of a run.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Heading {
    /// Its seed, as it was typed.
    pub seed: String,
    /// The name of the system that the ship is in.
    pub system: String,
    /// That system's tier.
    pub tier: u32,
    /// How hard it is.
    pub difficulty: Difficulty,
    /// Its totals.
    pub record: Record,
}

impl Run {
    pub(crate) fn heading(&self) -> Heading {
        let (seed, system, record) =
            (self.seed.clone(), self.here.name.clone(), self.record.clone());
        Heading { seed, system, tier: self.here.tier, difficulty: self.difficulty, record }
    }
}
