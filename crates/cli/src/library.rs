//! The library of designs, as files in the game's folder.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
    thread,
};

use hullsong_content::{ContentError, Source, ship_file};
use hullsong_editor::{Library, Replacing, SaveError};
use hullsong_ship::{Design, Layout};

use crate::{Folder, draft::DraftFile, files, pictures, writer::BackgroundWriter};

const DESIGNS: &str = "designs";
const PICTURES: &str = "pictures";

/// The player's designs, and the unsaved draft of this copy of the game.
pub struct DesignLibrary {
    folder: Folder,
    draft: BackgroundWriter<DraftFile>,
}

impl DesignLibrary {
    /// The library in `folder`.
    pub fn new(folder: Folder) -> Self {
        Self { draft: BackgroundWriter::new(DraftFile::new(folder.clone())), folder }
    }

    /// Starts to read the designs on another thread, so that they are ready when they are first listed.
    pub fn read_ahead(&self) {
        let folder = self.folder.clone();
        thread::spawn(move || {
            design_paths(&folder).iter().flatten().for_each(|path| drop(read(path, &folder)));
        });
    }

    /// Waits until the draft is on the disk.
    pub fn wait(&self) {
        self.draft.wait();
    }

    /// Why the draft was not written, if that has happened since the last call.
    pub fn take_error(&self) -> Option<anyhow::Error> {
        self.draft.take_error()
    }

    fn entries(&self) -> Vec<Result<(PathBuf, Arc<Layout>), ContentError>> {
        let folder = &self.folder;
        let entry = |path: PathBuf| read(&path, folder).map(|layout| (path, layout));
        design_paths(folder).into_iter().map(|path| path.and_then(entry)).collect()
    }

    /// Writes a design over the file at `path`, whose old text goes to the bin.
    fn replace(&self, path: &Path, text: &str) -> anyhow::Result<()> {
        if files::content_bytes(path)? != text.as_bytes() {
            self.folder.copy_to_bin(path)?;
        }
        files::write(path, text.as_bytes())
    }

    fn write_new(
        &self,
        folder: &str,
        name: &str,
        extension: &str,
        bytes: &[u8],
    ) -> Result<String, String> {
        let path = self.folder.free_path(folder, name, extension).map_err(message)?;
        files::write(&path, bytes).map_err(message)?;
        Ok(path.display().to_string())
    }
}

fn design_paths(folder: &Folder) -> Vec<Result<PathBuf, ContentError>> {
    folder.files_in(DESIGNS, &["toml", "png"])
}

pub(crate) fn read(path: &Path, folder: &Folder) -> Result<Arc<Layout>, ContentError> {
    let bytes = files::content_bytes(path)?;
    folder.designs.get_or_parse(path, &bytes, || {
        folder.content().read_draft(&Source::new(path.display().to_string(), &bytes)?)
    })
}

fn message(error: anyhow::Error) -> String {
    format!("{error:#}")
}

impl Library for DesignLibrary {
    fn designs(&self) -> Vec<Result<Arc<Layout>, String>> {
        let entries = self.entries().into_iter();
        let mut designs: Vec<_> = entries
            .map(|entry| entry.map(|(_, layout)| layout).map_err(|error| error.to_string()))
            .collect();
        designs.sort_by_cached_key(|design| {
            design.as_ref().map(|layout| layout.design().name().to_lowercase()).map_err(drop)
        });
        designs
    }

    fn save(&self, design: &Design, replacing: Replacing) -> Result<String, SaveError> {
        let namesakes: Vec<_> = (self.entries().into_iter().flatten())
            .filter(|(path, layout)| {
                files::has_extension(path, "toml") && layout.design().name() == design.name()
            })
            .collect();
        let replaced = namesakes.iter().find(|(_, there)| match replacing {
            Replacing::Only(known) => [known, Some(design)].contains(&Some(there.design())),
            Replacing::Any => true,
        });
        let text = ship_file(design);
        let place = match replaced {
            Some((path, _)) => {
                self.replace(path, &text).map(|()| path.display().to_string()).map_err(message)
            }
            None if namesakes.is_empty() => {
                self.write_new(DESIGNS, design.name(), "toml", text.as_bytes())
            }
            None => return Err(SaveError::Taken),
        };
        place.map_err(SaveError::Failed)
    }

    fn remove(&self, design: &Design) -> Result<(), String> {
        let mut entries = self.entries().into_iter().flatten();
        match entries.find(|(_, layout)| **layout.design() == *design) {
            Some((path, _)) => self.folder.move_to_bin(&path).map(drop).map_err(message),
            None => Ok(()),
        }
    }

    fn export(&self, layout: &Arc<Layout>) -> Result<String, String> {
        let picture = pictures::portrait(layout, None).map_err(message)?;
        self.write_new(PICTURES, layout.design().name(), "png", &picture)
    }

    fn import(&self, path: &Path) -> Result<Arc<Layout>, String> {
        read(path, &self.folder).map_err(|error| error.to_string())
    }

    fn keep_draft(&self, draft: Option<&Design>) {
        let draft = draft.cloned();
        self.draft.submit(move |file| file.write(draft.as_ref()));
    }

    fn discard_draft(&self, draft: &Design) -> Result<(), String> {
        let name = format!("{} (draft)", draft.name());
        self.folder
            .write_to_bin(&name, "toml", ship_file(draft).as_bytes())
            .map(drop)
            .map_err(message)
    }

    fn recover_draft(&self) -> Result<Option<Arc<Layout>>, String> {
        let recovered = self.draft.call(DraftFile::recover).map_err(message);
        // Two copies of the game may have left a draft each, and the workshop opens only one.
        for lock in DraftFile::abandoned(&self.folder) {
            if let Ok(layout) = read(lock.path(), &self.folder)
                && self.shelve_draft(layout.design()).is_ok()
            {
                self.folder.move_to_bin(lock.path()).ok();
            }
        }
        recovered
    }
}
