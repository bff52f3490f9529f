//! Reading and writing the player's files.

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

/// The pauses before each further try of something that may fail only for a moment, as a write does
/// while a virus scanner or a sync client has the file open.
const RETRY_PAUSES: [Duration; 2] = [Duration::from_millis(40), Duration::from_millis(160)];
/// Linux's own limit.
const MAX_LINKS: usize = 40;

/// The first success of a few tries, or else the last error.
pub(crate) fn retry<T, E>(mut attempt: impl FnMut() -> Result<T, E>) -> Result<T, E> {
    for pause in RETRY_PAUSES {
        match attempt() {
            Ok(value) => return Ok(value),
            Err(_) => thread::sleep(pause),
        }
    }
    attempt()
}

/// Reads one byte past `limit` at most, so that the caller can refuse a file of any size at once.
pub(crate) fn read(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The bytes of a ship, scenario, mod or settings file.
pub(crate) fn content_bytes(path: &Path) -> Result<Vec<u8>, ContentError> {
    read(path, MAX_FILE_BYTES).map_err(|error| {
        ContentError::in_file(path.display().to_string(), format!("cannot be read: {error}"))
    })
}

pub(crate) fn source(path: &Path) -> Result<Source, ContentError> {
    Source::new(path.display().to_string(), &content_bytes(path)?)
}

pub(crate) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension))
}

/// Each file in or under `folder` with one of these `extensions`, in order of path. Hidden ones,
/// which editors and archivers leave behind, do not count.
pub(crate) fn under(folder: &Path, extensions: &[&str]) -> Vec<Result<PathBuf, ContentError>> {
    let is_shown = |entry: &DirEntry| !entry.file_name().as_encoded_bytes().starts_with(b".");
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name().min_depth(1);
    let entries = walk.into_iter().filter_entry(is_shown).filter(|_| folder.exists());
    let wanted = entries.filter_map(|entry| match entry {
        Ok(entry) => {
            let is_wanted = extensions.iter().any(|it| has_extension(entry.path(), it));
            (is_wanted && entry.file_type().is_file()).then(|| Ok(entry.into_path()))
        }
        Err(error) => {
            Some(Err(ContentError::in_file(folder.display().to_string(), error.to_string())))
        }
    });
    wanted.collect()
}

/// The files of the `mods` folder.
pub(crate) fn mods() -> Vec<Result<Source, ContentError>> {
    let paths = home().into_iter().flat_map(|home| under(&home.join("mods"), &["toml"]));
    paths.map(|path| source(&path?)).collect()
}

pub(crate) fn cannot_write(path: &Path) -> String {
    format!("{}: cannot be written", path.display())
}

/// Replaces a file whole, or leaves the old one as it was. The new file keeps the old one's mode.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    let replace = || {
        let mut file = open_replacement(path)?;
        file.write_all(bytes)?;
        file.commit()
    };
    if is_device(path) { fs::write(path, bytes) } else { retry(replace) }
        .with_context(|| cannot_write(path))
}

/// A new file that will take the place of `path`, or of its target if it is a symbolic link.
pub(crate) fn open_replacement(path: &Path) -> io::Result<AtomicWriteFile> {
    // `fs::canonicalize` fails on a link whose target does not exist yet.
    let mut target = path.to_owned();
    for _ in 0..MAX_LINKS {
        match target.read_link() {
            Ok(next) => target = target.parent().unwrap_or(&target).join(next),
            Err(_) => return AtomicWriteFile::open(target),
        }
    }
    Err(io::Error::other("its symbolic links form a loop"))
}

/// A pipe or a device is written to, and must never be replaced.
pub(crate) fn is_device(path: &Path) -> bool {
    path.exists() && !path.is_file() && !path.is_dir()
}

/// The folder for saves, designs, mods and settings.
pub(crate) fn home() -> Option<PathBuf> {
    let chosen = std::env::var_os("HULLSONG_HOME").filter(|path| !path.is_empty());
    let platform = || directories::ProjectDirs::from("", "", "Hullsong");
    chosen.map(PathBuf::from).or_else(|| Some(platform()?.data_dir().into()))
}
