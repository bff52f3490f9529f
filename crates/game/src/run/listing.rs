//! A run as a list of saves shows it.

use std::path::PathBuf;

use super::{Difficulty, Record, Run};

/// One entry of a list of saves.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SavedRun {
    /// What its file is called.
    pub name: String,
    /// Whether it is the save that a run keeps by itself, and not a copy.
    pub is_autosave: bool,
    /// Where it is.
    pub path: PathBuf,
    /// What is in it, or why it will not open.
    pub heading: Result<Heading, String>,
}

impl SavedRun {
    /// An entry.
    pub fn new(
        name: String,
        is_autosave: bool,
        path: PathBuf,
        heading: Result<Heading, String>,
    ) -> Self {
        Self { name, is_autosave, path, heading }
    }

    /// Whether it is what Continue would take up.
    pub fn can_continue(&self) -> bool {
        self.is_autosave && self.heading.as_ref().is_ok_and(|it| !it.record.has_ended())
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
