//! Keeps two copies of the game from writing the same save, draft or profile.

use std::{
    ffi::OsString,
    fs::{File, TryLockError},
    path::{Path, PathBuf},
};

use anyhow::Context;

use super::files;

/// The sole right to write a save or a draft. The operating system releases it when the process
/// ends, even by a kill.
#[derive(Debug)]
pub(super) struct FileLock {
    path: PathBuf,
    /// `None` on a file system that has no locks, such as some NFS and FUSE mounts. Saving without
    /// a lock loses less than not saving.
    _lock_file: Option<File>,
}

impl FileLock {
    /// Locks `path`, or returns `None` if another copy of the game holds the lock.
    pub(super) fn try_acquire(path: &Path) -> Option<Self> {
        let file = File::options().append(true).create(true).open(lock_file_path(path)).ok();
        let lock_file = match file.as_ref().map(File::try_lock) {
            Some(Ok(())) => file,
            Some(Err(TryLockError::WouldBlock)) => return None,
            Some(Err(TryLockError::Error(_))) | None => None,
        };
        Some(Self { path: path.into(), _lock_file: lock_file })
    }

    /// Locks `path`, and waits for as long as another copy of the game holds the lock.
    pub(super) fn wait_for(path: &Path) -> Self {
        let file = File::options().append(true).create(true).open(lock_file_path(path)).ok();
        Self { path: path.into(), _lock_file: file.filter(|file| file.lock().is_ok()) }
    }

    /// Locks a save. It retries for a moment, in case the copy that holds the lock is closing.
    pub(super) fn acquire(save: &Path) -> anyhow::Result<Self> {
        files::retry(|| Self::try_acquire(save).ok_or(())).ok().with_context(|| {
            format!(
                "That run is open in another copy of Hullsong. Close that one first ({})",
                save.display()
            )
        })
    }

    /// Locks a save only if it already has a lock file, so that none is left beside a save outside
    /// the game's directory.
    pub(super) fn acquire_if_ever_locked(save: &Path) -> anyhow::Result<Option<Self>> {
        lock_file_path(save).exists().then(|| Self::acquire(save)).transpose()
    }

    /// Locks the first of `paths` that neither exists nor is locked by another copy of the game.
    pub(super) fn acquire_unused(paths: impl Iterator<Item = PathBuf>) -> anyhow::Result<Self> {
        // Another copy may write a path and quit just before it is locked here, so the test for
        // existence comes after the lock.
        let mut locks = paths.filter_map(|path| Self::try_acquire(&path));
        locks.find(|lock| !lock.path.exists()).context("every name is taken")
    }

    /// The path of the save or draft that is locked.
    pub(super) fn path(&self) -> &Path {
        &self.path
    }
}

/// Each write replaces the file at `path`, so its lock is held on a hidden file beside it.
fn lock_file_path(path: &Path) -> PathBuf {
    let name = [".".as_ref(), path.file_name().unwrap_or_default(), ".lock".as_ref()];
    path.with_file_name(OsString::from_iter(name))
}
