//! The name, label and backup of a single save file, wherever it is.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
};

use anyhow::{Context, ensure};
use hullsong_game::{Header, MAX_UNPACKED_BYTES, SaveLabel};

use super::files;

pub(super) const SAVE_EXTENSION: &str = "save";
const BACKUP_EXTENSION: &str = "backup";

/// Whether `path` is named like a save or a save's backup.
pub fn has_save_extension(path: &Path) -> bool {
    files::has_extension(path, SAVE_EXTENSION) || files::has_extension(path, BACKUP_EXTENSION)
}

/// Where the previous version of the save at `path` is kept.
pub fn backup_path(path: &Path) -> PathBuf {
    if files::has_extension(path, SAVE_EXTENSION) {
        path.with_extension(BACKUP_EXTENSION)
    } else {
        path.with_added_extension(BACKUP_EXTENSION)
    }
}

/// Reads the bytes of a save or a recording, and refuses a file that is too large to be one.
pub fn read_bytes(path: &Path) -> anyhow::Result<Vec<u8>> {
    let bytes =
        files::read_limited(path, MAX_UNPACKED_BYTES).with_context(|| files::cannot_read(path))?;
    ensure!(
        bytes.len() <= MAX_UNPACKED_BYTES,
        "{}: it is past the limit of 64 MiB",
        path.display()
    );
    Ok(bytes)
}

/// Reads only the header of a save, which is much faster than unpacking it.
pub(super) fn read_label(path: &Path) -> Option<SaveLabel> {
    Some(Header::read(File::open(path).ok()?)?.label)
}

/// Copies a save to its [`backup_path`]. A file without a valid header is skipped, so that it cannot
/// replace a good backup.
pub(super) fn back_up(path: &Path) -> anyhow::Result<()> {
    if !path.is_file() || read_label(path).is_none() {
        return Ok(());
    }
    let bytes = fs::read(path).with_context(|| files::cannot_read(path))?;
    files::write(&backup_path(path), &bytes)
}
