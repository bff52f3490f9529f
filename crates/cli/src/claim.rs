//! Keeps two copies of the game off one save.

use std::{
    ffi::OsString,
    fs::{File, TryLockError},
    path::{Path, PathBuf},
};

use anyhow::Context;

use crate::files;

/// The sole right to write a save. The system gives it up when the process ends, however it ends.
#[derive(Debug)]
pub(crate) struct Claim {
    path: PathBuf,
    _lock: File,
}

/// A save is replaced by each write, so the lock is on a file beside it.
fn lock_of(save: &Path) -> PathBuf {
    let name = [".".as_ref(), save.file_name().unwrap_or_default(), ".lock".as_ref()];
    save.with_file_name(OsString::from_iter(name))
}

impl Claim {
    /// Nothing, if another copy has it.
    pub(crate) fn try_on(save: &Path) -> anyhow::Result<Option<Self>> {
        let lock = File::options().append(true).create(true).open(lock_of(save));
        let lock = lock.with_context(|| files::cannot_write(save))?;
        match lock.try_lock() {
            Ok(()) => Ok(Some(Self { path: save.into(), _lock: lock })),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(error).context(files::cannot_write(save)),
        }
    }

    pub(crate) fn on(save: &Path) -> anyhow::Result<Self> {
        Self::try_on(save)?.with_context(|| {
            format!(
                "That run is open in another copy of Hullsong. Close that one first ({})",
                save.display()
            )
        })
    }

    /// For a file that may be anywhere, beside which no lock is left if none was there.
    pub(crate) fn if_ever_claimed(save: &Path) -> anyhow::Result<Option<Self>> {
        lock_of(save).exists().then(|| Self::on(save)).transpose()
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }
}
