//! Remembers what was read from each file, so that a list of thousands is parsed only once.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
};

use twox_hash::XxHash3_64;

/// Entries are checked against a hash of the file's bytes, since its size and time can mislead.
#[derive(Debug)]
pub(crate) struct ParseCache<T>(Mutex<HashMap<PathBuf, (u64, T)>>);

impl<T> Default for ParseCache<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T: Clone> ParseCache<T> {
    /// Calls `parse` only if the file at `path` did not hold these `bytes` the last time.
    pub(crate) fn get_or_parse(&self, path: &Path, bytes: &[u8], parse: impl FnOnce() -> T) -> T {
        let hash = XxHash3_64::oneshot(bytes);
        if let Some((_, value)) = self.entries().get(path).filter(|(known, _)| *known == hash) {
            return value.clone();
        }
        let value = parse();
        self.entries().insert(path.into(), (hash, value.clone()));
        value
    }

    fn entries(&self) -> MutexGuard<'_, HashMap<PathBuf, (u64, T)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
