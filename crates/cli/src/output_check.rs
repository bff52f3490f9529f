//! Checks a command's output paths before it starts its work, so that writing them destroys nothing.

use std::{
    fs::{self, File},
    io::{BufReader, Read},
    path::{Path, PathBuf},
};

use anyhow::{bail, ensure};
use hullsong_content::Content;
use hullsong_game::{FileKind, Header};
use hullsong_runtime::{
    files::{self, cannot_write},
    pictures::PictureKind,
    save_file,
};

use crate::{ship_output, trace};

/// The kind of file that a command is going to write.
#[derive(Clone, Copy)]
pub(crate) enum OutputKind<'a> {
    Save,
    Recording,
    Trace,
    Picture(PictureKind),
    /// A ship file or a ship's picture. The function says whether a file holds the same design.
    Design(&'a dyn Fn(&Path) -> bool),
    /// A ship that the program has designed, as a file or a picture.
    GeneratedShip(&'a Content),
}

impl OutputKind<'_> {
    fn description(self) -> &'static str {
        match self {
            Self::Save => "a saved run",
            Self::Recording => "a recording",
            Self::Trace => "a trace",
            Self::Picture(PictureKind::Screenshot) => "a screenshot",
            Self::Picture(PictureKind::Galaxy) => "a picture of a galaxy",
            Self::Design(_) => "an export of this design",
            Self::GeneratedShip(_) => "a generated ship that nobody has edited",
        }
    }

    /// Whether the file at `path` is an earlier output of this kind.
    fn matches(self, path: &Path) -> bool {
        let Ok(file) = File::open(path).map(BufReader::new) else { return false };
        match self {
            Self::Save => file_kind(file) == Some(FileKind::Save),
            Self::Recording => file_kind(file) == Some(FileKind::Recording),
            Self::Trace => trace::is_trace(file),
            Self::Picture(kind) => kind.matches(file),
            Self::Design(holds_same_design) => holds_same_design(path),
            Self::GeneratedShip(content) => ship_output::is_generated(path, content),
        }
    }
}

fn file_kind(file: impl Read) -> Option<FileKind> {
    Header::read(file).map(|header| header.kind)
}

/// Collects the files that one command reads and writes, and refuses an output that would replace
/// something of value.
pub(crate) struct OutputCheck {
    force: bool,
    /// The canonical paths of the inputs, and of the outputs that have passed.
    in_use: Vec<PathBuf>,
}

impl OutputCheck {
    pub(crate) fn new(force: bool) -> Self {
        Self { force, in_use: Vec::new() }
    }

    /// Protects `inputs` from every later output, even with `--force`.
    pub(crate) fn reads(mut self, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        self.in_use.extend(inputs.into_iter().map(|input| canonical_path(input.as_ref())));
        self
    }

    /// Fails if there is a `path` and it cannot be written, or holds something that must be kept.
    pub(crate) fn writes(mut self, path: Option<&Path>, kind: OutputKind) -> anyhow::Result<Self> {
        let Some(path) = path.filter(|path| !files::is_device(path)) else { return Ok(self) };
        ensure!(!path.is_dir(), "{}: it is a folder", cannot_write(path));
        if self.in_use.contains(&canonical_path(path)) {
            bail!("{}: this command already reads or writes that file", cannot_write(path));
        }
        if path.metadata().is_ok_and(|file| file.len() > 0) && !kind.matches(path) {
            // Only a save leaves a backup of the run that it replaces.
            let holds_run = save_file::has_save_extension(path) || OutputKind::Save.matches(path);
            if holds_run && !matches!(kind, OutputKind::Save) {
                bail!("{}: a saved run is in it", cannot_write(path));
            }
            ensure!(
                self.force,
                "{} is left as it is: it holds something other than {}. Add --force to replace it",
                path.display(),
                kind.description()
            );
        }
        files::check_writable(path)?;
        self.in_use.push(canonical_path(path));
        Ok(self)
    }
}

/// A form of `path` that is the same however it was spelled. The file need not exist yet.
fn canonical_path(path: &Path) -> PathBuf {
    fs::canonicalize(path).or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.into())
}
