//! The file that holds the workshop's unsaved work. Each running copy of the game locks its own.

use std::{ffi::OsStr, fs, sync::Arc};

use anyhow::anyhow;
use hullsong_content::ship_file_text;
use hullsong_ship::{Design, Layout};

use super::{DataDir, files, library::read_design, lock::FileLock};

const DRAFT_STEM: &str = "draft";

pub(super) struct DraftFile {
    data_dir: DataDir,
    /// `None` until a draft is recovered or first written, so that no other file is ever touched.
    lock: Option<FileLock>,
}

impl DraftFile {
    pub(super) fn new(data_dir: DataDir) -> Self {
        Self { data_dir, lock: None }
    }

    /// Locks each draft that no running copy of the game holds, starting with `draft.toml`.
    pub(super) fn lock_abandoned(data_dir: &DataDir) -> impl Iterator<Item = FileLock> {
        let entries = data_dir.root().and_then(|root| fs::read_dir(root).ok());
        let mut drafts: Vec<_> = (entries.into_iter().flatten().flatten())
            .filter_map(|entry| Some((draft_number(&entry.file_name())?, entry.path())))
            .filter(|(_, path)| path.is_file())
            .collect();
        drafts.sort();
        drafts.into_iter().filter_map(|(_, path)| FileLock::try_acquire(&path))
    }

    /// Reads this copy's draft, or else takes over the first abandoned one. A draft that will not
    /// open goes to the bin.
    pub(super) fn recover(&mut self) -> anyhow::Result<Option<Arc<Layout>>> {
        let lock = self.lock.take().or_else(|| Self::lock_abandoned(&self.data_dir).next());
        let Some(lock) = lock else { return Ok(None) };
        let layout = read_design(lock.path(), &self.data_dir)
            .map_err(|error| anyhow!(self.data_dir.move_unreadable_to_bin(lock.path(), &error)))?;
        self.lock = Some(lock);
        Ok(Some(layout))
    }

    pub(super) fn write(&mut self, draft: &Design) -> anyhow::Result<()> {
        let lock = match self.lock.take() {
            Some(lock) => lock,
            None => FileLock::acquire_unused(self.data_dir.unused_paths("", DRAFT_STEM, "toml")?)?,
        };
        files::write(self.lock.insert(lock).path(), ship_file_text(draft).as_bytes())
    }

    /// Removes the file, once the work in it has gone to the library or the bin.
    pub(super) fn remove(&mut self) -> anyhow::Result<()> {
        match self.lock.take() {
            Some(lock) if lock.path().exists() => files::remove(lock.path()),
            Some(_) | None => Ok(()),
        }
    }
}

/// Returns 1 for `draft.toml`, 2 for `draft 2.toml` and so on, and `None` for any other file.
fn draft_number(file_name: &OsStr) -> Option<u32> {
    match file_name.to_str()?.strip_prefix(DRAFT_STEM)?.strip_suffix(".toml")? {
        "" => Some(1),
        number => number.strip_prefix(' ')?.parse().ok(),
    }
}
