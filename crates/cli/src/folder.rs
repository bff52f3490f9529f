//! The game's folder.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::Context;
use hullsong_content::{Content, ContentError};

use crate::files;

/// What the player removes, and a draft or settings that will not open, are kept here.
const BIN: &str = "bin";
/// At four bytes each, these leave room in a file's name for a number and an ending.
const NAME_CHARACTERS: usize = 48;

/// The game's folder, with designs, saved runs, settings and reports. It never deletes a design or
/// a save, and never overwrites a file that it cannot read.
#[derive(Clone, Debug)]
pub struct Folder {
    home: Option<PathBuf>,
    content: Arc<Content>,
}

impl Folder {
    /// The one in the player's own folder.
    pub fn at_home(content: Arc<Content>) -> Self {
        Self { home: files::home(), content }
    }

    /// The one in `home`.
    pub fn at(home: PathBuf, content: Arc<Content>) -> Self {
        Self { home: Some(home), content }
    }

    pub(crate) fn home(&self) -> Option<&Path> {
        self.home.as_deref()
    }

    pub(crate) fn content(&self) -> &Arc<Content> {
        &self.content
    }

    /// A folder of the game's, which is made if it is missing.
    pub(crate) fn folder(&self, name: &str) -> anyhow::Result<PathBuf> {
        let home =
            self.home.as_ref().context("there is no home folder; set HULLSONG_HOME to one")?;
        let folder = home.join(name);
        fs::create_dir_all(&folder).with_context(|| files::cannot_write(&folder))?;
        Ok(folder)
    }

    /// A path in `folder` where nothing is, named after whatever of `name` is safe in one.
    pub(crate) fn free_path(
        &self,
        folder: &str,
        name: &str,
        extension: &str,
    ) -> anyhow::Result<PathBuf> {
        self.free_paths(folder, name, extension)?.next().context("every name is taken")
    }

    /// Every such path.
    pub(crate) fn free_paths(
        &self,
        folder: &str,
        name: &str,
        extension: &str,
    ) -> anyhow::Result<impl Iterator<Item = PathBuf>> {
        let options =
            sanitize_filename::Options { windows: true, truncate: true, replacement: "_" };
        let short: String =
            name.trim_start_matches(['.', ' ']).chars().take(NAME_CHARACTERS).collect();
        let stem = sanitize_filename::sanitize_with_options(short.trim_end(), options);
        let (stem, folder) =
            (if stem.is_empty() { "ship".into() } else { stem }, self.folder(folder)?);
        let paths = (1..).map(move |number| match number {
            1 => folder.join(format!("{stem}.{extension}")),
            _ => folder.join(format!("{stem} {number}.{extension}")),
        });
        Ok(paths.filter(|path| path.symlink_metadata().is_err()))
    }

    /// What `read` makes of the file of this `name`, if there is one. One that will not open goes
    /// to the bin.
    pub(crate) fn read_or_set_aside<T>(
        &self,
        name: &str,
        read: impl FnOnce(&Path) -> Result<T, ContentError>,
    ) -> Result<Option<T>, String> {
        let path = self.home.as_ref().map(|home| home.join(name)).filter(|path| path.exists());
        let Some(path) = path else { return Ok(None) };
        let set_aside = |error: ContentError| match self.throw_in_bin(&path) {
            Ok(place) => format!("{error}. It is now {}", place.display()),
            Err(_) => error.to_string(),
        };
        // In the terminal too, since the window that would tell of it may never open.
        read(&path).map(Some).map_err(set_aside).inspect_err(|it| crate::report::warn(it))
    }

    pub(crate) fn throw_in_bin(&self, path: &Path) -> anyhow::Result<PathBuf> {
        let [stem, extension] =
            [path.file_stem(), path.extension()].map(|it| it.unwrap_or_default().to_string_lossy());
        let place = self.free_path(BIN, &stem, &extension)?;
        fs::rename(path, &place).with_context(|| files::cannot_write(&place))?;
        Ok(place)
    }
}
