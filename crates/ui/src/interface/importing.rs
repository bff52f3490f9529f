//! Passes the workshop's wish for a ship from outside to the window, and the answer back.

use super::Interface;
use crate::{Import, ImportSource};

impl Interface {
    /// Where the player has asked to have a ship fetched from, since the last time.
    pub fn take_import_request(&mut self) -> Option<ImportSource> {
        self.bench().import_request.take()
    }

    /// Takes what was fetched, which may be many frames later. A file is treated as a dropped one.
    pub fn finish_import(&mut self, import: Import) {
        match import {
            Import::File(path) => self.open_file(&path),
            Import::Text(text) => self.in_workshop(|workshop| workshop.import_text(&text)),
            Import::Nothing(source) => self.in_workshop(|workshop| workshop.import_nothing(source)),
        }
    }
}
