//! Remembers what each file parsed to, so that a list of thousands is parsed only once.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
};

use twox_hash::XxHash3_64;

/// The value that each path last parsed to.
#[derive(Debug)]
pub(super) struct ParseCache<T>(Mutex<HashMap<PathBuf, Entry<T>>>);

#[derive(Debug)]
struct Entry<T> {
    /// The hash of the file's bytes. A file can change without a change to its size or its time.
    hash: u64,
    value: T,
}

impl<T> Default for ParseCache<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T: Clone> ParseCache<T> {
    /// Calls `parse` only if the file at `path` did not hold these `bytes` the last time.
    pub(super) fn get_or_parse(&self, path: &Path, bytes: &[u8], parse: impl FnOnce() -> T) -> T {
        let hash = XxHash3_64::oneshot(bytes);
        if let Some(entry) = self.entries().get(path).filter(|entry| entry.hash == hash) {
            return entry.value.clone();
        }
        let value = parse();
        self.entries().insert(path.into(), Entry { hash, value: value.clone() });
        value
    }

    fn entries(&self) -> MutexGuard<'_, HashMap<PathBuf, Entry<T>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
