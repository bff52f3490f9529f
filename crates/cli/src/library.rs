//! The library of designs, as files in the game's folder.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use hullsong_content::{ContentError, ship_file};
use hullsong_editor::{Library, Replacing, SaveError};
use hullsong_ship::{Design, Layout};

use crate::{Folder, files, pictures};

const DESIGNS: &str = "designs";
const PICTURES: &str = "pictures";
const DRAFT: &str = "draft.toml";

impl Folder {
    fn read(&self, path: &Path) -> Result<Arc<Layout>, ContentError> {
        self.content().read_draft(&files::source(path)?)
    }

    fn entries(&self) -> impl Iterator<Item = Result<(PathBuf, Arc<Layout>), ContentError>> {
        let paths = self
            .home()
            .into_iter()
            .flat_map(|home| files::under(&home.join(DESIGNS), &["toml", "png"]));
        paths.map(|path| path.and_then(|path| Ok((path.clone(), self.read(&path)?))))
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
        self.read_or_set_aside(DRAFT, |path| self.read(path))
    }
}
