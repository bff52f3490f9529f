//! The library of designs, as files in the game's folder.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::Context;
use hullsong_content::{Content, ContentError, ship_file};
use hullsong_editor::{Library, Replacing, SaveError};
use hullsong_ship::{Design, Layout};

use crate::{files, pictures};

const DESIGNS: &str = "designs";
const PICTURES: &str = "pictures";
/// What is taken out of the library, and a draft that will not open, are kept here.
const BIN: &str = "bin";
const DRAFT: &str = "draft.toml";
/// At four bytes each, these leave room in a file's name for a number and an ending.
const NAME_CHARACTERS: usize = 48;

/// The game's folder, as a [`Library`] and as the place of saved runs. It never deletes a design or
/// a save, and never overwrites a file that it cannot read.
#[derive(Clone, Debug)]
pub struct Folder {
    home: Option<PathBuf>,
    content: Arc<Content>,
}

impl Folder {
    /// The one in the player's own folder.
    pub fn at_home(content: Arc<Content>) -> Self {
        Self { home: files::home(), content }
    }

    /// The one in `home`.
    pub fn at(home: PathBuf, content: Arc<Content>) -> Self {
        Self { home: Some(home), content }
    }

    pub(crate) fn home(&self) -> Option<&Path> {
        self.home.as_deref()
    }

    pub(crate) fn content(&self) -> &Arc<Content> {
        &self.content
    }

    fn read(&self, path: &Path) -> Result<Arc<Layout>, ContentError> {
        self.content.read_draft(&files::source(path)?)
    }

    fn entries(&self) -> impl Iterator<Item = Result<(PathBuf, Arc<Layout>), ContentError>> {
        let paths =
            self.home.iter().flat_map(|home| files::under(&home.join(DESIGNS), &["toml", "png"]));
        paths.map(|path| path.and_then(|path| Ok((path.clone(), self.read(&path)?))))
    }

    /// A folder of the game's, which is made if it is missing.
    fn folder(&self, name: &str) -> anyhow::Result<PathBuf> {
        let home =
            self.home.as_ref().context("there is no home folder; set HULLSONG_HOME to one")?;
        let folder = home.join(name);
        fs::create_dir_all(&folder).with_context(|| files::cannot_write(&folder))?;
        Ok(folder)
    }

    /// A path in `folder` where nothing is, named after whatever of `name` is safe in one.
    pub(crate) fn free_path(
        &self,
        folder: &str,
        name: &str,
        extension: &str,
    ) -> anyhow::Result<PathBuf> {
        let options =
            sanitize_filename::Options { windows: true, truncate: true, replacement: "_" };
        let short: String =
            name.trim_start_matches(['.', ' ']).chars().take(NAME_CHARACTERS).collect();
        let stem = sanitize_filename::sanitize_with_options(short.trim_end(), options);
        let (stem, folder) = (if stem.is_empty() { "ship" } else { &stem }, self.folder(folder)?);
        let numbered = (2..).map(|number| format!("{stem} {number}"));
        let mut paths = [stem.into()]
            .into_iter()
            .chain(numbered)
            .map(|it| folder.join(format!("{it}.{extension}")));
        paths.find(|path| path.symlink_metadata().is_err()).context("every name is taken")
    }

    pub(crate) fn throw_in_bin(&self, path: &Path) -> anyhow::Result<PathBuf> {
        let [stem, extension] =
            [path.file_stem(), path.extension()].map(|it| it.unwrap_or_default().to_string_lossy());
        let place = self.free_path(BIN, &stem, &extension)?;
        fs::rename(path, &place).with_context(|| files::cannot_write(&place))?;
        Ok(place)
    }
}

fn written(path: anyhow::Result<PathBuf>, bytes: &[u8]) -> Result<String, String> {
    path.and_then(|path| files::write(&path, bytes).map(|()| path.display().to_string()))
        .map_err(message)
}

fn message(error: anyhow::Error) -> String {
    format!("{error:#}")
}

impl Library for Folder {
    fn designs(&self) -> Vec<Result<Arc<Layout>, String>> {
        let entries = self.entries();
        let mut designs: Vec<_> =
            entries.map(|it| it.map(|it| it.1).map_err(|it| it.to_string())).collect();
        designs.sort_by_cached_key(|it| {
            it.as_ref().map(|it| it.design().name().to_lowercase()).map_err(drop)
        });
        designs
    }

    fn save(&self, design: &Design, replacing: Replacing) -> Result<String, SaveError> {
        let namesakes: Vec<_> = (self.entries().flatten())
            .filter(|(path, it)| {
                files::has_extension(path, "toml") && it.design().name() == design.name()
            })
            .collect();
        let replaced = namesakes.iter().find(|(_, there)| match replacing {
            Replacing::Only(known) => [known, Some(design)].contains(&Some(there.design())),
            Replacing::Any => true,
        });
        let path = match replaced {
            Some((path, _)) => Ok(path.clone()),
            None if namesakes.is_empty() => self.free_path(DESIGNS, design.name(), "toml"),
            None => return Err(SaveError::Taken),
        };
        written(path, ship_file(design).as_bytes()).map_err(SaveError::Failed)
    }

    fn remove(&self, design: &Design) -> Result<(), String> {
        let found = self.entries().flatten().find(|(_, it)| **it.design() == *design);
        found.map_or(Ok(()), |(path, _)| self.throw_in_bin(&path).map(drop).map_err(message))
    }

    fn export(&self, layout: &Arc<Layout>) -> Result<String, String> {
        let picture = pictures::portrait(layout, None).map_err(message)?;
        written(self.free_path(PICTURES, layout.design().name(), "png"), &picture)
    }

    fn import(&self, path: &Path) -> Result<Arc<Layout>, String> {
        self.read(path).map_err(|error| error.to_string())
    }

    fn keep_draft(&self, draft: Option<&Design>) -> Result<(), String> {
        let path = self.folder("").map(|home| home.join(DRAFT));
        match (draft, path) {
            (Some(draft), path) => written(path, ship_file(draft).as_bytes()).map(drop),
            (None, Ok(path)) if path.exists() => fs::remove_file(path).map_err(|it| it.to_string()),
            (None, _) => Ok(()),
        }
    }

    fn recover_draft(&self) -> Result<Option<Arc<Layout>>, String> {
        let path = self.home.as_ref().map(|home| home.join(DRAFT)).filter(|path| path.exists());
        let Some(path) = path else { return Ok(None) };
        self.read(&path).map(Some).map_err(|error| match self.throw_in_bin(&path) {
            Ok(place) => format!("{error}. It is now {}", place.display()),
            Err(_) => error.to_string(),
        })
    }
}
