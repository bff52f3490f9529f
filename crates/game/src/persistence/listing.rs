//! A run as a list of saves shows it.

use std::{path::PathBuf, sync::Arc};

use crate::{Difficulty, RunRecord, RunStats};

/// One entry of a list of saves.
#[derive(Clone, Debug)]
pub struct SavedRun {
    /// The save's name as it was typed, or else the name of its file.
    pub name: String,
    /// Whether this is the save that a run keeps by itself, and not a named copy.
    pub is_autosave: bool,
    /// The save's file.
    pub path: PathBuf,
    /// What is known of the run in the save.
    pub contents: SaveContents,
}

/// What is known of the run in a save.
#[derive(Clone, Debug)]
pub enum SaveContents {
    /// The file has not been read yet.
    Unread,
    /// The save opens.
    Run(Box<RunSummary>),
    /// The save will not open, for this reason.
    Unreadable(String),
}

impl SavedRun {
    /// The run in the save, once the save is known to open.
    pub fn summary(&self) -> Option<&RunSummary> {
        if let SaveContents::Run(summary) = &self.contents { Some(summary) } else { None }
    }

    /// Why the save will not open, once that is known.
    pub fn error(&self) -> Option<&str> {
        if let SaveContents::Unreadable(error) = &self.contents { Some(error) } else { None }
    }

    /// Whether Continue could resume the save.
    pub fn can_continue(&self) -> bool {
        self.is_autosave && self.summary().is_some_and(|summary| !summary.stats.has_ended())
    }
}

/// What a list of saves shows of a run.
#[derive(Clone, Debug)]
pub struct RunSummary {
    /// The run's seed, as it was typed.
    pub seed: String,
    /// The name of the place that the ship is in.
    pub location: String,
    /// The tier that the ship is in.
    pub tier: u32,
    /// How hard the run is.
    pub difficulty: Difficulty,
    /// The run's totals.
    pub stats: RunStats,
    /// The run as a profile keeps it, unless it only tries an encounter or the bot flew it.
    pub record: Option<Arc<RunRecord>>,
}
