//! The library of designs, as files in the game's directory.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
    thread,
};

use hullsong_content::{ContentError, Source, ship_file_text};
use hullsong_editor::{DesignLibrary, Overwrite, SaveError};
use hullsong_ship::{Design, Layout};

use super::{BackgroundWriter, DataDir, draft::DraftFile, files};
use crate::pictures;

pub(super) const DESIGNS_DIR: &str = "designs";
const ASSEMBLIES_DIR: &str = "assemblies";
const PICTURES_DIR: &str = "pictures";

/// The [`DesignLibrary`] on the disk: the player's designs, and the unsaved draft of this copy of the
/// game.
pub struct FileLibrary {
    data_dir: DataDir,
    draft_writer: BackgroundWriter<DraftFile>,
}

struct DesignFile {
    path: PathBuf,
    layout: Arc<Layout>,
}

impl FileLibrary {
    /// The library in `data_dir`.
    pub fn new(data_dir: DataDir) -> Self {
        Self { draft_writer: BackgroundWriter::new(DraftFile::new(data_dir.clone())), data_dir }
    }

    /// Parses the designs on another thread, so that they are cached when they are first listed.
    pub fn read_ahead(&self) {
        let data_dir = self.data_dir.clone();
        thread::spawn(move || drop(design_files(&data_dir, DESIGNS_DIR)));
    }

    /// Waits until the draft is on the disk.
    pub fn wait_for_writes(&self) {
        self.draft_writer.wait();
    }

    /// Why a write of the draft failed, if one has since the last call.
    pub fn take_write_error(&self) -> Option<anyhow::Error> {
        self.draft_writer.take_error()
    }

    fn list(&self, dir: &str) -> Vec<Result<Arc<Layout>, String>> {
        let mut designs: Vec<_> = design_files(&self.data_dir, dir)
            .into_iter()
            .map(|file| file.map(|file| file.layout).map_err(|error| error.to_string()))
            .collect();
        // `Ok` sorts before `Err`, so the errors come last, in order of path.
        designs.sort_by_cached_key(|design| {
            design.as_ref().map(|layout| layout.design().name().to_lowercase()).map_err(drop)
        });
        designs
    }

    fn save_in(
        &self,
        dir: &str,
        design: &Design,
        overwrite: Overwrite,
    ) -> Result<String, SaveError> {
        let with_same_name: Vec<_> = (design_files(&self.data_dir, dir).into_iter().flatten())
            .filter(|file| files::has_extension(&file.path, "toml"))
            .filter(|file| file.layout.design().name() == design.name())
            .collect();
        let replaceable = with_same_name.iter().find(|file| {
            let stored: &Design = file.layout.design();
            match overwrite {
                Overwrite::Only(original) => Some(stored) == original || stored == design,
                Overwrite::Any => true,
            }
        });
        let text = ship_file_text(design);
        let path = match replaceable {
            Some(file) => self.overwrite(&file.path, &text),
            None if with_same_name.is_empty() => {
                self.data_dir.write_new_file(dir, design.name(), "toml", text.as_bytes())
            }
            None => return Err(SaveError::NameTaken),
        };
        Ok(path.map_err(error_message).map_err(SaveError::Failed)?.display().to_string())
    }

    fn remove_from(&self, dir: &str, design: &Design) -> Result<(), String> {
        let mut files = design_files(&self.data_dir, dir).into_iter().flatten();
        if let Some(file) = files.find(|file| **file.layout.design() == *design) {
            self.data_dir.move_to_bin(&file.path).map_err(error_message)?;
        }
        Ok(())
    }

    /// Overwrites the design file at `path`. Its old text goes to the bin if that differs.
    fn overwrite(&self, path: &Path, text: &str) -> anyhow::Result<PathBuf> {
        if files::read_content(path)? != text.as_bytes() {
            self.data_dir.copy_to_bin(path)?;
        }
        files::write(path, text.as_bytes())?;
        Ok(path.into())
    }
}

impl DesignLibrary for FileLibrary {
    fn designs(&self) -> Vec<Result<Arc<Layout>, String>> {
        self.list(DESIGNS_DIR)
    }

    fn save(&self, design: &Design, overwrite: Overwrite) -> Result<String, SaveError> {
        self.save_in(DESIGNS_DIR, design, overwrite)
    }

    fn remove(&self, design: &Design) -> Result<(), String> {
        self.remove_from(DESIGNS_DIR, design)
    }

    fn assemblies(&self) -> Vec<Arc<Layout>> {
        self.list(ASSEMBLIES_DIR).into_iter().flatten().collect()
    }

    fn save_assembly(&self, assembly: &Design) -> Result<(), String> {
        match self.save_in(ASSEMBLIES_DIR, assembly, Overwrite::Any) {
            Err(SaveError::Failed(error)) => Err(error),
            Ok(_) | Err(SaveError::NameTaken) => Ok(()),
        }
    }

    fn remove_assembly(&self, assembly: &Design) -> Result<(), String> {
        self.remove_from(ASSEMBLIES_DIR, assembly)
    }

    fn export(&self, layout: &Arc<Layout>) -> Result<String, String> {
        let png = pictures::ship_png(layout, None).map_err(error_message)?;
        let path = self.data_dir.write_new_file(PICTURES_DIR, layout.design().name(), "png", &png);
        Ok(path.map_err(error_message)?.display().to_string())
    }

    fn import(&self, path: &Path) -> Result<Arc<Layout>, String> {
        read_design(path, &self.data_dir).map_err(|error| error.to_string())
    }

    fn autosave_draft(&self, draft: Option<&Design>) {
        match draft.cloned() {
            Some(draft) => self.draft_writer.submit(move |file| file.write(&draft)),
            None => self.draft_writer.submit(DraftFile::remove),
        }
    }

    fn discard_draft(&self, draft: &Design) -> Result<(), String> {
        let name = format!("{} (draft)", draft.name());
        let text = ship_file_text(draft);
        self.data_dir.write_to_bin(&name, "toml", text.as_bytes()).map(drop).map_err(error_message)
    }

    fn recover_draft(&self) -> Result<Option<Arc<Layout>>, String> {
        let recovered = self.draft_writer.call(DraftFile::recover).map_err(error_message);
        // Two copies of the game may have left a draft each. The workshop opens only one, so the
        // others go into the library.
        for lock in DraftFile::lock_abandoned(&self.data_dir) {
            if let Ok(layout) = read_design(lock.path(), &self.data_dir)
                && self.save_numbered_draft(layout.design()).is_ok()
            {
                self.data_dir.move_to_bin(lock.path()).ok();
            }
        }
        recovered
    }
}

fn design_files(data_dir: &DataDir, dir: &str) -> Vec<Result<DesignFile, ContentError>> {
    let read = |path: PathBuf| Ok(DesignFile { layout: read_design(&path, data_dir)?, path });
    let paths = data_dir.find_files(dir, &["toml", "png"]);
    paths.into_iter().map(|path| path.and_then(read)).collect()
}

/// Reads a ship file or a ship's picture. The design may be unfinished.
pub(super) fn read_design(path: &Path, data_dir: &DataDir) -> Result<Arc<Layout>, ContentError> {
    let bytes = files::read_content(path)?;
    data_dir.design_cache.get_or_parse(path, &bytes, || {
        data_dir.content().read_draft(&Source::new(path.display().to_string(), &bytes)?)
    })
}

/// An error and its causes, as one line for the player.
fn error_message(error: anyhow::Error) -> String {
    format!("{error:#}")
}
