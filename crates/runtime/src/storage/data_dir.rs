//! The game's directory, and the bin inside it.

use std::{
    env, fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::Context;
use directories::ProjectDirs;
use hullsong_content::{Content, ContentError};
use hullsong_game::SaveContents;
use hullsong_ship::Layout;

use super::{ModStore, SaveStore, files, parse_cache::ParseCache};
use crate::terminal;

/// Holds every file that is removed or replaced, and a draft or settings that will not open.
const BIN_DIR: &str = "bin";
/// The longest stem of a file's name. Even at four bytes a character, a number and an extension fit
/// into the usual limit of 255 bytes.
const MAX_STEM_CHARS: usize = 48;
const NO_HOME: &str = "there is no home folder; set HULLSONG_HOME to one";

/// The directory that holds the player's saves, designs, mods, settings and crash reports. Clones
/// share their caches of parsed files.
#[derive(Clone, Debug)]
pub struct DataDir {
    /// `None` if the user has no home directory. Then nothing is listed, and every write fails.
    root: Option<PathBuf>,
    content: Arc<Content>,
    pub(super) save_cache: Arc<ParseCache<SaveContents>>,
    pub(super) design_cache: Arc<ParseCache<Result<Arc<Layout>, ContentError>>>,
}

impl DataDir {
    /// The current user's directory: `HULLSONG_HOME`, or else the platform's usual place.
    pub fn for_user(content: Arc<Content>) -> Self {
        Self::new(user_root(), content)
    }

    /// The current user's directory, with the stock content and the mods that are in it.
    pub fn for_user_with_mods() -> anyhow::Result<Self> {
        Self::with_its_mods(user_root())
    }

    /// The same directory, with its mods read again.
    pub fn reloaded(&self) -> anyhow::Result<Self> {
        Self::with_its_mods(self.root.clone())
    }

    fn with_its_mods(root: Option<PathBuf>) -> anyhow::Result<Self> {
        let content = ModStore::load(root.as_deref())?;
        Ok(Self::new(root, Arc::new(content)))
    }

    /// The directory at `root`, which need not exist yet.
    pub fn at(root: PathBuf, content: Arc<Content>) -> Self {
        Self::new(Some(root), content)
    }

    fn new(root: Option<PathBuf>, content: Arc<Content>) -> Self {
        Self { root, content, save_cache: Arc::default(), design_cache: Arc::default() }
    }

    /// The content with which the saves and designs are read.
    pub fn content(&self) -> &Arc<Content> {
        &self.content
    }

    /// The saved runs in this directory.
    pub fn saves(&self) -> SaveStore {
        SaveStore::new(self.clone())
    }

    /// The mods in this directory.
    pub fn mods(&self) -> ModStore {
        ModStore(self.clone())
    }

    /// For `doctor`: the directory's path, or why it cannot be created.
    pub fn diagnose(&self) -> Result<String, String> {
        let root = self.root().ok_or(NO_HOME)?;
        match root.ancestors().find(|path| path.exists()) {
            Some(file) if !file.is_dir() => {
                Err(format!("{} is not a folder; set HULLSONG_HOME to one", file.display()))
            }
            Some(_) | None => Ok(root.display().to_string()),
        }
    }

    pub(super) fn root(&self) -> Option<&Path> {
        self.root.as_deref()
    }

    /// The files with one of these `extensions` in or under `subdir`.
    pub(super) fn find_files(
        &self,
        subdir: &str,
        extensions: &[&str],
    ) -> Vec<Result<PathBuf, ContentError>> {
        self.root().map_or(Vec::new(), |root| files::find(&root.join(subdir), extensions))
    }

    /// Creates `subdir` if it is missing, and returns its path. The empty name means the root.
    pub(super) fn create_subdir(&self, subdir: &str) -> anyhow::Result<PathBuf> {
        let path = self.root().context(NO_HOME)?.join(subdir);
        fs::create_dir_all(&path).with_context(|| files::cannot_write(&path))?;
        Ok(path)
    }

    /// The first of [`Self::unused_paths`].
    pub(crate) fn unused_path(
        &self,
        subdir: &str,
        name: &str,
        extension: &str,
    ) -> anyhow::Result<PathBuf> {
        self.unused_paths(subdir, name, extension)?.next().context("every name is taken")
    }

    /// The paths `name.extension`, `name 2.extension` and so on in `subdir`, without those that
    /// exist. `name` may be any text from the player.
    pub(super) fn unused_paths(
        &self,
        subdir: &str,
        name: &str,
        extension: &str,
    ) -> anyhow::Result<impl Iterator<Item = PathBuf> + use<>> {
        let dir = self.create_subdir(subdir)?;
        let stem = safe_file_stem(name);
        let extension = extension.to_owned();
        let paths = (1..).map(move |number| match number {
            1 => dir.join(format!("{stem}.{extension}")),
            _ => dir.join(format!("{stem} {number}.{extension}")),
        });
        Ok(paths.filter(|path| path.symlink_metadata().is_err()))
    }

    /// Writes a file at an unused path in `subdir`, and returns that path.
    pub(super) fn write_new_file(
        &self,
        subdir: &str,
        name: &str,
        extension: &str,
        bytes: &[u8],
    ) -> anyhow::Result<PathBuf> {
        let path = self.unused_path(subdir, name, extension)?;
        files::write(&path, bytes)?;
        Ok(path)
    }

    /// Moves a file that will not open to the bin, and returns a message for the player.
    pub(super) fn move_unreadable_to_bin(&self, path: &Path, error: &ContentError) -> String {
        let message = match self.move_to_bin(path) {
            Ok(binned) => format!("{error}. It is now {}", binned.display()),
            Err(_) => error.to_string(),
        };
        // The window that would show the message may never open.
        terminal::warn(&message);
        message
    }

    /// Moves a file to the bin, and returns its new path. A rename would fail if the file is in a
    /// linked directory on another disk, so this copies and removes.
    pub(super) fn move_to_bin(&self, path: &Path) -> anyhow::Result<PathBuf> {
        let binned = self.copy_to_bin(path)?;
        files::remove(path)?;
        Ok(binned)
    }

    pub(super) fn copy_to_bin(&self, path: &Path) -> anyhow::Result<PathBuf> {
        let bytes = fs::read(path).with_context(|| files::cannot_read(path))?;
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        self.write_to_bin(&name, &extension, &bytes)
    }

    pub(super) fn write_to_bin(
        &self,
        name: &str,
        extension: &str,
        bytes: &[u8],
    ) -> anyhow::Result<PathBuf> {
        self.write_new_file(BIN_DIR, name, extension, bytes)
    }
}

fn user_root() -> Option<PathBuf> {
    match env::var_os("HULLSONG_HOME").filter(|path| !path.is_empty()) {
        Some(path) => Some(path.into()),
        None => Some(ProjectDirs::from("", "", "Hullsong")?.data_dir().into()),
    }
}

/// As much of `name` as makes a visible file's name on every platform.
fn safe_file_stem(name: &str) -> String {
    let options = sanitize_filename::Options { windows: true, truncate: true, replacement: "_" };
    let short: String = name.trim_start_matches(['.', ' ']).chars().take(MAX_STEM_CHARS).collect();
    let stem = sanitize_filename::sanitize_with_options(short.trim_end(), options);
    if stem.is_empty() { "ship".into() } else { stem }
}
