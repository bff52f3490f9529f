//! The file to which one run saves itself.

use std::{
    fs,
    path::{Path, PathBuf},
};

use hullsong_game::Save;

use super::{SaveStore, files, lock::FileLock, save_file};
use crate::terminal;

/// The file to which one run saves itself, locked against other copies of the game.
#[derive(Debug)]
pub struct SaveSlot {
    store: SaveStore,
    /// The run's name in the list of saves.
    name: Option<String>,
    /// `None` until the first save of a new run picks a file.
    target: Option<Target>,
}

#[derive(Debug)]
struct Target {
    path: PathBuf,
    _lock: Option<FileLock>,
    /// Whether the file still holds some other run, which must be backed up before it is replaced.
    holds_another_run: bool,
}

impl From<FileLock> for Target {
    fn from(lock: FileLock) -> Self {
        Self { path: lock.path().into(), _lock: Some(lock), holds_another_run: false }
    }
}

impl SaveSlot {
    /// The slot at a `path` that the command line names. `loaded_from` is the save that the run was
    /// loaded from, if any.
    pub fn at(store: SaveStore, path: &Path, loaded_from: Option<&Path>) -> anyhow::Result<Self> {
        let is_same_run = loaded_from.is_some_and(|loaded| is_same_file(loaded, path));
        let target = Target {
            path: path.into(),
            _lock: FileLock::acquire_if_ever_locked(path)?,
            holds_another_run: !is_same_run && path.is_file(),
        };
        let name = if is_same_run { stored_name(path) } else { None };
        Ok(Self { store, name, target: Some(target) })
    }

    /// The slot of a new run. It creates no file until the run is first saved.
    pub(super) fn for_new_run(store: SaveStore, name: String) -> Self {
        Self { store, name: Some(name), target: None }
    }

    /// The slot of the existing autosave that `lock` holds.
    pub(super) fn for_autosave(store: SaveStore, lock: FileLock) -> Self {
        Self { store, name: stored_name(lock.path()), target: Some(lock.into()) }
    }

    /// Writes `save`, and keeps the previous one as its backup. Whatever fails, both stay whole.
    pub(crate) fn write(&mut self, save: &Save) -> anyhow::Result<()> {
        let target = match self.target.take() {
            Some(target) => target,
            None => self.store.lock_new_autosave(self.name.as_deref().unwrap_or_default())?.into(),
        };
        let target = self.target.insert(target);
        let is_listed = self.store.is_listed(&target.path);
        let bytes = if is_listed {
            self.store.pack_as_newest(save, self.name.clone())?
        } else {
            save.to_bytes()?
        };
        if target.holds_another_run {
            save_file::back_up(&target.path)?;
            // The player can continue a listed save, whose next autosave would replace that backup.
            if is_listed {
                let binned = self.store.data_dir().copy_to_bin(&target.path)?;
                terminal::warn(&format!("the run that was there is now {}", binned.display()));
            }
            target.holds_another_run = false;
        } else if let Err(error) = save_file::back_up(&target.path) {
            // The newest progress matters more than a second copy of older progress.
            terminal::warn(&format!("saved without a backup: {error:#}"));
        }
        files::write(&target.path, &bytes)
    }
}

fn stored_name(path: &Path) -> Option<String> {
    save_file::read_label(path)?.name
}

fn is_same_file(first: &Path, second: &Path) -> bool {
    fs::canonicalize(first).is_ok_and(|first| fs::canonicalize(second).ok() == Some(first))
}
