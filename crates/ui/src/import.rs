//! A ship that comes from outside the game.

use std::path::PathBuf;

/// Where the player wants a ship fetched from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImportSource {
    /// The desktop's Open dialog.
    FileDialog,
    /// The desktop's clipboard.
    Clipboard,
}

/// What was fetched.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Import {
    /// A file that may be a ship.
    File(PathBuf),
    /// A text that may be a ship file's.
    Text(String),
    /// This source gave nothing.
    Nothing(ImportSource),
}
