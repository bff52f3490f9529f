//! The settings, as a file in the game's folder.

use hullsong_content::{ContentError, Source};

use crate::{Folder, files};

const SETTINGS: &str = "settings.toml";

impl Folder {
    /// What `read` makes of the file, if there is one. One that will not open is moved to the bin, and
    /// the error says why and where.
    pub fn settings<T>(
        &self,
        read: impl FnOnce(&Source) -> Result<T, ContentError>,
    ) -> Result<Option<T>, String> {
        self.read_or_set_aside(SETTINGS, |path| read(&files::source(path)?))
    }

    /// Replaces the file.
    pub fn keep_settings(&self, text: &str) -> anyhow::Result<()> {
        files::write(&self.folder("")?.join(SETTINGS), text.as_bytes())
    }
}
