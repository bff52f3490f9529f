//! The list of saved replays.

use std::path::{Path, PathBuf};

use crate::prelude::*;

pub(crate) struct ReplaysPage(pub(crate) Vec<PathBuf>);

impl PageSource for ReplaysPage {
    fn page(&self, _: &Context) -> Option<Page> {
        let subtitle = if self.0.is_empty() {
            "There are none yet. Save one from the report after a fight."
        } else {
            "The newest is first."
        };
        let row =
            |path: &PathBuf| Row::new(replay_name(path), Request::WatchSavedReplay(path.clone()));
        Some(Page::new("Replays", subtitle).rows(self.0.iter().map(row)))
    }
}

pub(crate) fn replay_name(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into()
}
