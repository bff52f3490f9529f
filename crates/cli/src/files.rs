//! Reading and writing the player's files.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, bail};
use atomic_write_file::AtomicWriteFile;
use hullsong_content::{ContentError, MAX_FILE_BYTES, Source};
use walkdir::{DirEntry, WalkDir};

use crate::saves::{BACKUP, EXTENSION};

/// Reads one byte past `limit` at most, so that the caller can refuse a file of any size at once.
pub(crate) fn read(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub(crate) fn source(path: &Path) -> Result<Source, ContentError> {
    let name = path.display().to_string();
    match read(path, MAX_FILE_BYTES) {
        Ok(bytes) => Source::new(name, &bytes),
        Err(error) => Err(ContentError::in_file(name, format!("cannot be read: {error}"))),
    }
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

/// Finds out now, and not after a long game, that an output cannot be written, or that it would
/// overwrite a saved run, one of the `inputs` or another output.
pub(crate) fn check_outputs<'a>(
    outputs: impl IntoIterator<Item = &'a PathBuf>,
    inputs: &[PathBuf],
) -> anyhow::Result<()> {
    let outputs = Vec::from_iter(outputs);
    let is_a_run = |path: &Path| [EXTENSION, BACKUP].iter().any(|it| has_extension(path, it));
    if let Some(path) = outputs.iter().find(|it| it.exists() && is_a_run(it)) {
        bail!("{}: a saved run is in it", cannot_write(path));
    }
    check_writable(outputs, inputs)
}

/// The same, for outputs that may be saves.
pub(crate) fn check_writable<'a>(
    outputs: impl IntoIterator<Item = &'a PathBuf>,
    inputs: &[PathBuf],
) -> anyhow::Result<()> {
    let identity =
        |path: &PathBuf| fs::canonicalize(path).or_else(|_| std::path::absolute(path)).ok();
    let mut taken: Vec<_> = inputs.iter().map(identity).collect();
    for path in outputs.into_iter().filter(|path| !is_device(path)) {
        if path.is_dir() {
            bail!("{}: it is a folder", cannot_write(path));
        }
        if taken.contains(&identity(path)) {
            bail!("{}: this command already reads or writes that file", cannot_write(path));
        }
        AtomicWriteFile::open(path)
            .and_then(AtomicWriteFile::discard)
            .with_context(|| cannot_write(path))?;
        taken.push(identity(path));
    }
    Ok(())
}

/// Replaces a file whole, or leaves the old one as it was.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    let replace = || {
        let mut file = AtomicWriteFile::open(path)?;
        file.write_all(bytes)?;
        file.commit()
    };
    if is_device(path) { fs::write(path, bytes) } else { replace() }
        .with_context(|| cannot_write(path))
}

/// A pipe or a device is written to, and must never be replaced.
fn is_device(path: &Path) -> bool {
    path.exists() && !path.is_file() && !path.is_dir()
}

/// The folder for saves, designs, mods and settings.
pub(crate) fn home() -> Option<PathBuf> {
    let chosen = std::env::var_os("HULLSONG_HOME").filter(|path| !path.is_empty());
    let platform = || directories::ProjectDirs::from("", "", "Hullsong");
    chosen.map(PathBuf::from).or_else(|| Some(platform()?.data_dir().into()))
}
