//! Keeps two copies of the game from writing one save or one draft.

use std::{
    ffi::OsString,
    fs::{File, TryLockError},
    path::{Path, PathBuf},
};

use anyhow::Context;

use crate::files;

/// The sole right to write a file. The system gives it up when the process ends, however it ends.
#[derive(Debug)]
pub(crate) struct FileLock {
    path: PathBuf,
    /// `None` on a file system that has no locks, such as some NFS and FUSE mounts. Saving without
    /// one loses less than not saving.
    _lock: Option<File>,
}

/// The file is replaced by each write, so the lock is on a hidden file beside it.
fn lock_path(path: &Path) -> PathBuf {
    let name = [".".as_ref(), path.file_name().unwrap_or_default(), ".lock".as_ref()];
    path.with_file_name(OsString::from_iter(name))
}

impl FileLock {
    /// Returns `None` if another copy of the game holds the lock.
    pub(crate) fn try_acquire(path: &Path) -> Option<Self> {
        let file = File::options().append(true).create(true).open(lock_path(path)).ok();
        let lock = match file.as_ref().map(File::try_lock) {
            Some(Ok(())) => file,
            Some(Err(TryLockError::WouldBlock)) => return None,
            Some(Err(TryLockError::Error(_))) | None => None,
        };
        Some(Self { path: path.into(), _lock: lock })
    }

    /// Locks a save, and waits a moment for a copy of the game that is just closing.
    pub(crate) fn acquire(save: &Path) -> anyhow::Result<Self> {
        files::retry(|| Self::try_acquire(save).ok_or(())).ok().with_context(|| {
            format!(
                "That run is open in another copy of Hullsong. Close that one first ({})",
                save.display()
            )
        })
    }

    /// The same for a save that may be anywhere. It leaves no lock file where there was none.
    pub(crate) fn acquire_if_ever_locked(save: &Path) -> anyhow::Result<Option<Self>> {
        lock_path(save).exists().then(|| Self::acquire(save)).transpose()
    }

    /// Locks the first of some `paths` that no file and no other copy of the game has taken.
    pub(crate) fn acquire_new(paths: impl Iterator<Item = PathBuf>) -> anyhow::Result<Self> {
        // Another copy may have written there and quit, between the look and the lock.
        let mut locks = paths.filter_map(|path| Self::try_acquire(&path));
        locks.find(|lock| !lock.path.exists()).context("every name is taken")
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }
}
