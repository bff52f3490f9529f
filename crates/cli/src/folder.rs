//! The game's folder.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::Context;
use hullsong_content::{Content, ContentError};
use hullsong_game::SaveContents;
use hullsong_ship::Layout;

use crate::{cache::ParseCache, files};

/// Whatever is removed or replaced, and a draft or settings that will not open, are kept here.
const BIN: &str = "bin";
/// At four bytes each, these leave room in a file's name for a number and an ending.
const NAME_CHARACTERS: usize = 48;

/// The game's folder, with designs, saved runs, settings and reports. It never deletes a design or
/// a save, and never overwrites a file that it cannot read.
#[derive(Clone, Debug)]
pub struct Folder {
    home: Option<PathBuf>,
    content: Arc<Content>,
    pub(crate) saves: Arc<ParseCache<SaveContents>>,
    pub(crate) designs: Arc<ParseCache<Result<Arc<Layout>, ContentError>>>,
}

impl Folder {
    /// The one in the player's own folder.
    pub fn at_home(content: Arc<Content>) -> Self {
        Self { home: files::home(), content, saves: Arc::default(), designs: Arc::default() }
    }

    /// The one in `home`.
    pub fn at(home: PathBuf, content: Arc<Content>) -> Self {
        Self { home: Some(home), ..Self::at_home(content) }
    }

    pub(crate) fn home(&self) -> Option<&Path> {
        self.home.as_deref()
    }

    pub(crate) fn content(&self) -> &Arc<Content> {
        &self.content
    }

    /// The files with one of these `extensions` in or under a folder of the game's.
    pub(crate) fn files_in(
        &self,
        folder: &str,
        extensions: &[&str],
    ) -> Vec<Result<PathBuf, ContentError>> {
        self.home().map_or(Vec::new(), |home| files::under(&home.join(folder), extensions))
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

    /// Moves a file that will not open to the bin, and returns what to tell the player.
    pub(crate) fn set_aside(&self, path: &Path, error: &ContentError) -> String {
        let message = match self.move_to_bin(path) {
            Ok(place) => format!("{error}. It is now {}", place.display()),
            Err(_) => error.to_string(),
        };
        // In the terminal too, since the window that would tell of it may never open.
        crate::report::warn(&message);
        message
    }

    /// It copies, because a linked folder may be on another disk than the bin.
    pub(crate) fn move_to_bin(&self, path: &Path) -> anyhow::Result<PathBuf> {
        let place = self.copy_to_bin(path)?;
        fs::remove_file(path).with_context(|| format!("{}: cannot be removed", path.display()))?;
        Ok(place)
    }

    pub(crate) fn copy_to_bin(&self, path: &Path) -> anyhow::Result<PathBuf> {
        let bytes =
            fs::read(path).with_context(|| format!("{}: cannot be read", path.display()))?;
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        self.write_to_bin(&name, &path.extension().unwrap_or_default().to_string_lossy(), &bytes)
    }

    pub(crate) fn write_to_bin(
        &self,
        name: &str,
        extension: &str,
        bytes: &[u8],
    ) -> anyhow::Result<PathBuf> {
        let place = self.free_path(BIN, name, extension)?;
        files::write(&place, bytes).map(|()| place)
    }
}
