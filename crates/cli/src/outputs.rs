//! Checks, before a command starts its work, that writing its files will destroy nothing.

use std::{
    fs::{self, File},
    io::{BufReader, Read},
    path::{Path, PathBuf},
};

use anyhow::{Context, bail, ensure};
use atomic_write_file::AtomicWriteFile;
use hullsong_game::{FileKind, Header};

use crate::{
    files::{self, cannot_write},
    pictures::{self, Subject},
    saves, trace,
};

/// What a command is going to write.
#[derive(Clone, Copy)]
pub(crate) enum Output<'a> {
    Save,
    Recording,
    Trace,
    Picture(Subject),
    /// A ship file or a ship's picture. The function says whether a file holds that very design.
    Design(&'a dyn Fn(&Path) -> bool),
}

impl Output<'_> {
    fn name(self) -> &'static str {
        match self {
            Self::Save => "a saved run",
            Self::Recording => "a recording",
            Self::Trace => "a trace",
            Self::Picture(Subject::Screenshot) => "a screenshot",
            Self::Picture(Subject::Galaxy) => "a picture of a galaxy",
            Self::Design(_) => "an export of this design",
        }
    }

    /// Whether the file at `path` is an earlier output of the same kind.
    fn is_in(self, path: &Path) -> bool {
        let Ok(file) = File::open(path).map(BufReader::new) else { return false };
        match self {
            Self::Save => kind_of(file) == Some(FileKind::Save),
            Self::Recording => kind_of(file) == Some(FileKind::Recording),
            Self::Trace => trace::is_trace(file),
            Self::Picture(subject) => pictures::shows(file, subject),
            Self::Design(holds_it) => holds_it(path),
        }
    }
}

fn kind_of(file: impl Read) -> Option<FileKind> {
    Header::read(file).map(|header| header.kind)
}

/// The files that one command reads and writes.
pub(crate) struct OutputCheck {
    force: bool,
    /// Those that it reads, and the outputs that have been checked.
    taken: Vec<PathBuf>,
}

fn identity(path: &Path) -> PathBuf {
    fs::canonicalize(path).or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.into())
}

impl OutputCheck {
    pub(crate) fn new(force: bool) -> Self {
        Self { force, taken: Vec::new() }
    }

    /// No later output may replace these files, even by force.
    pub(crate) fn reads(mut self, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        self.taken.extend(inputs.into_iter().map(|input| identity(input.as_ref())));
        self
    }

    /// Fails if there is a `path` and it cannot be written, or holds something that must stay.
    pub(crate) fn writes(mut self, path: Option<&Path>, output: Output) -> anyhow::Result<Self> {
        let Some(path) = path.filter(|path| !files::is_device(path)) else { return Ok(self) };
        ensure!(!path.is_dir(), "{}: it is a folder", cannot_write(path));
        if self.taken.contains(&identity(path)) {
            bail!("{}: this command already reads or writes that file", cannot_write(path));
        }
        if path.metadata().is_ok_and(|file| file.len() > 0) && !output.is_in(path) {
            // Only a save leaves a backup of the run that it replaces.
            let is_a_run = saves::has_save_extension(path) || Output::Save.is_in(path);
            if is_a_run && !matches!(output, Output::Save) {
                bail!("{}: a saved run is in it", cannot_write(path));
            }
            ensure!(
                self.force,
                "{} is left as it is: it holds something other than {}. Add --force to replace it",
                path.display(),
                output.name()
            );
        }
        files::open_replacement(path)
            .and_then(AtomicWriteFile::discard)
            .with_context(|| cannot_write(path))?;
        self.taken.push(identity(path));
        Ok(self)
    }
}
