//! Reading a file within a size limit, and replacing one atomically.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use anyhow::Context;
use atomic_write_file::AtomicWriteFile;
use hullsong_content::{ContentError, MAX_FILE_BYTES, Source};
use walkdir::{DirEntry, WalkDir};

/// The pause before each retry. A write fails for a moment while a virus scanner or a sync client
/// has the file open.
const RETRY_PAUSES: [Duration; 2] = [Duration::from_millis(40), Duration::from_millis(160)];
/// The longest chain of symbolic links that is followed, which is also Linux's limit.
const MAX_SYMLINKS: usize = 40;

/// Reads at most `limit + 1` bytes, so that the caller can refuse a huge file without loading it.
pub fn read_limited(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Reads the bytes of a ship, scenario, mod or settings file.
pub(super) fn read_content(path: &Path) -> Result<Vec<u8>, ContentError> {
    read_limited(path, MAX_FILE_BYTES).map_err(|error| {
        ContentError::in_file(path.display().to_string(), format!("cannot be read: {error}"))
    })
}

/// Reads and decodes a ship, scenario or mod file.
pub fn read_source(path: &Path) -> Result<Source, ContentError> {
    Source::new(path.display().to_string(), &read_content(path)?)
}

/// Whether `path` ends in `extension`, in any case.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|actual| actual.eq_ignore_ascii_case(extension))
}

/// Whether `path` is a pipe or a device, which is written to and must never be replaced.
pub fn is_device(path: &Path) -> bool {
    path.exists() && !path.is_file() && !path.is_dir()
}

/// Each file in or under `dir` with one of these `extensions`, in order of path. Hidden files, which
/// editors and archivers leave behind, are skipped.
pub(super) fn find(dir: &Path, extensions: &[&str]) -> Vec<Result<PathBuf, ContentError>> {
    if !dir.exists() {
        return Vec::new();
    }
    let is_visible = |entry: &DirEntry| !entry.file_name().as_encoded_bytes().starts_with(b".");
    let is_wanted = |entry: &DirEntry| {
        entry.file_type().is_file()
            && extensions.iter().any(|extension| has_extension(entry.path(), extension))
    };
    let walk = WalkDir::new(dir).follow_links(true).sort_by_file_name().min_depth(1);
    let paths = walk.into_iter().filter_entry(is_visible).filter_map(|entry| match entry {
        Ok(entry) => is_wanted(&entry).then(|| Ok(entry.into_path())),
        Err(error) => {
            Some(Err(ContentError::in_file(dir.display().to_string(), error.to_string())))
        }
    });
    paths.collect()
}

/// Replaces a file whole, or leaves the old one as it was. The new file keeps the old one's mode.
pub fn write(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    let replace = || {
        let mut file = open_replacement(path)?;
        file.write_all(bytes)?;
        file.commit()
    };
    let result = if is_device(path) { fs::write(path, bytes) } else { retry(replace) };
    result.with_context(|| cannot_write(path))
}

/// Fails if [`write()`] could not create a file at `path`. It changes nothing on the disk.
pub fn check_writable(path: &Path) -> anyhow::Result<()> {
    open_replacement(path).and_then(AtomicWriteFile::discard).with_context(|| cannot_write(path))
}

pub(super) fn remove(path: &Path) -> anyhow::Result<()> {
    fs::remove_file(path).with_context(|| format!("{}: cannot be removed", path.display()))
}

/// The start of the message for any failure to read `path`.
pub fn cannot_read(path: &Path) -> String {
    format!("{}: cannot be read", path.display())
}

/// The start of the message for any failure to write `path`.
pub fn cannot_write(path: &Path) -> String {
    format!("{}: cannot be written", path.display())
}

/// Calls `attempt` up to three times, and returns its first success or else its last error.
pub(super) fn retry<T, E>(mut attempt: impl FnMut() -> Result<T, E>) -> Result<T, E> {
    for pause in RETRY_PAUSES {
        match attempt() {
            Ok(value) => return Ok(value),
            Err(_) => thread::sleep(pause),
        }
    }
    attempt()
}

/// Opens a new file that will replace `path`, or its target if `path` is a symbolic link.
fn open_replacement(path: &Path) -> io::Result<AtomicWriteFile> {
    // `fs::canonicalize` fails on a link whose target does not exist yet.
    let mut target = path.to_owned();
    for _ in 0..MAX_SYMLINKS {
        match target.read_link() {
            Ok(next) => target = target.parent().unwrap_or(&target).join(next),
            Err(_) => return AtomicWriteFile::open(target),
        }
    }
    Err(io::Error::other("its symbolic links form a loop"))
}
