//! The file that holds the workshop's unsaved work. Each running copy of the game locks one of its own.

use std::{ffi::OsStr, fs, sync::Arc};

use anyhow::{Context, anyhow};
use hullsong_content::ship_file;
use hullsong_ship::{Design, Layout};

use crate::{Folder, files, library, lock::FileLock};

const NAME: &str = "draft";

pub(crate) struct DraftFile {
    folder: Folder,
    /// `None` until a draft is recovered or first written, so that no other file is ever touched.
    lock: Option<FileLock>,
}

impl DraftFile {
    pub(crate) fn new(folder: Folder) -> Self {
        Self { folder, lock: None }
    }

    /// Locks each draft that no running copy of the game has, with `draft.toml` first.
    pub(crate) fn abandoned(folder: &Folder) -> impl Iterator<Item = FileLock> {
        let entries = folder.home().and_then(|home| fs::read_dir(home).ok()).into_iter().flatten();
        let drafts = entries.flatten().filter_map(|entry| {
            Some((number_of(&entry.file_name())?, entry.path())).filter(|(_, path)| path.is_file())
        });
        let mut drafts: Vec<_> = drafts.collect();
        drafts.sort();
        drafts.into_iter().filter_map(|(_, path)| FileLock::try_acquire(&path))
    }

    /// Takes over the first such draft. One that will not open goes to the bin.
    pub(crate) fn recover(&mut self) -> anyhow::Result<Option<Arc<Layout>>> {
        let Some(lock) = self.lock.take().or_else(|| Self::abandoned(&self.folder).next()) else {
            return Ok(None);
        };
        let layout = library::read(lock.path(), &self.folder)
            .map_err(|error| anyhow!(self.folder.set_aside(lock.path(), &error)))?;
        self.lock = Some(lock);
        Ok(Some(layout))
    }

    /// With no `draft`, it removes the file, whose work is then in the library or the bin.
    pub(crate) fn write(&mut self, draft: Option<&Design>) -> anyhow::Result<()> {
        match (draft, &mut self.lock) {
            (Some(draft), Some(lock)) => files::write(lock.path(), ship_file(draft).as_bytes()),
            (Some(_), none) => {
                *none = Some(FileLock::acquire_new(self.folder.free_paths("", NAME, "toml")?)?);
                self.write(draft)
            }
            (None, lock) => match lock.take().filter(|lock| lock.path().exists()) {
                Some(lock) => fs::remove_file(lock.path())
                    .with_context(|| format!("{}: cannot be removed", lock.path().display())),
                None => Ok(()),
            },
        }
    }
}

/// 1 for `draft.toml`, 2 for `draft 2.toml`, and so on.
fn number_of(file_name: &OsStr) -> Option<u32> {
    match file_name.to_str()?.strip_prefix(NAME)?.strip_suffix(".toml")? {
        "" => Some(1),
        number => number.strip_prefix(' ')?.parse().ok(),
    }
}
