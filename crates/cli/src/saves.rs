//! Reading and writing saved runs.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
};

use anyhow::{Context, ensure};
use hullsong_game::{
    FileKind, Game, Header, MAX_UNPACKED_BYTES, OpenRefit, Recording, Save, SaveLabel,
};

use crate::{Flight, Folder, files, lock::FileLock, report};

/// The folder of the saves that runs make by themselves.
const AUTOSAVES: &str = "runs";
/// The folder of the copies that the player has named.
const COPIES: &str = "saves";
const EXTENSION: &str = "save";
const BACKUP: &str = "backup";

pub(crate) fn has_save_extension(path: &Path) -> bool {
    [EXTENSION, BACKUP].iter().any(|extension| files::has_extension(path, extension))
}

/// Where the save before the one at `path` is kept.
pub(crate) fn backup_of(path: &Path) -> PathBuf {
    if files::has_extension(path, EXTENSION) {
        path.with_extension(BACKUP)
    } else {
        path.with_added_extension(BACKUP)
    }
}

/// The bytes of a save or a recording.
pub(crate) fn read_packed(path: &Path) -> anyhow::Result<Vec<u8>> {
    let name = path.display();
    let bytes =
        files::read(path, MAX_UNPACKED_BYTES).with_context(|| format!("{name}: cannot be read"))?;
    ensure!(bytes.len() <= MAX_UNPACKED_BYTES, "{name}: it is past the limit of 64 MiB");
    Ok(bytes)
}

pub(crate) fn label_of(path: &Path) -> Option<SaveLabel> {
    Some(Header::read(File::open(path).ok()?)?.label)
}

/// Where one run saves itself.
#[derive(Debug)]
pub(crate) struct SaveSlot {
    folder: Folder,
    /// What the list of saves calls the run.
    name: Option<String>,
    /// `None` until the first save picks a file.
    file: Option<SaveFile>,
}

#[derive(Debug)]
struct SaveFile {
    path: PathBuf,
    _lock: Option<FileLock>,
    /// Whether it still holds the save of some other run.
    holds_another_run: bool,
}

impl SaveFile {
    fn locked(lock: FileLock) -> Self {
        Self { path: lock.path().into(), _lock: Some(lock), holds_another_run: false }
    }
}

impl SaveSlot {
    /// The slot of a file that the command line names. `loaded` is the save that the run came from.
    pub(crate) fn at(path: &Path, loaded: Option<&Path>, folder: Folder) -> anyhow::Result<Self> {
        let is_continued = loaded.is_some_and(|loaded| {
            fs::canonicalize(loaded).is_ok_and(|loaded| fs::canonicalize(path).ok() == Some(loaded))
        });
        let file = SaveFile {
            path: path.into(),
            _lock: FileLock::acquire_if_ever_locked(path)?,
            holds_another_run: !is_continued && path.is_file(),
        };
        let name = label_of(path).filter(|_| is_continued).and_then(|label| label.name);
        Ok(Self { folder, name, file: Some(file) })
    }

    /// The save before is kept as the backup. Whatever fails, both files stay whole.
    pub(crate) fn write(&mut self, save: &Save) -> anyhow::Result<()> {
        let file = match &mut self.file {
            Some(file) => file,
            none => {
                let name = self.name.as_deref().unwrap_or_default();
                let paths = self.folder.free_paths(AUTOSAVES, name, EXTENSION)?;
                none.insert(SaveFile::locked(FileLock::acquire_new(paths)?))
            }
        };
        let is_listed = self.folder.lists_saves_at(&file.path);
        let bytes = if is_listed {
            save.to_labelled_bytes(&self.folder.next_label(self.name.clone(), save))?
        } else {
            save.to_bytes()?
        };
        if file.holds_another_run {
            back_up(&file.path)?;
            // Playing on from a listed save would soon replace that backup too.
            if is_listed {
                let place = self.folder.copy_to_bin(&file.path)?;
                report::warn(&format!("the run that was there is now {}", place.display()));
            }
            file.holds_another_run = false;
        } else if let Err(error) = back_up(&file.path) {
            // The newest progress matters more than a second copy of older progress.
            report::warn(&format!("saved without a backup: {error:#}"));
        }
        files::write(&file.path, &bytes)
    }
}

/// Anything but a save is passed over, so that it cannot push out a good backup.
fn back_up(path: &Path) -> anyhow::Result<()> {
    if !path.is_file() || label_of(path).is_none() {
        return Ok(());
    }
    let old = fs::read(path).with_context(|| format!("{}: cannot be read", path.display()))?;
    files::write(&backup_of(path), &old)
}

impl Folder {
    /// Every autosave and every named copy, in order of path.
    pub(crate) fn save_paths(&self) -> Vec<PathBuf> {
        let folders = [AUTOSAVES, COPIES].map(|folder| self.files_in(folder, &[EXTENSION]));
        folders.into_iter().flatten().flatten().collect()
    }

    fn lists_saves_at(&self, path: &Path) -> bool {
        [AUTOSAVES, COPIES].iter().any(|folder| self.has_save_in(folder, path))
    }

    pub(crate) fn is_autosave(&self, path: &Path) -> bool {
        self.has_save_in(AUTOSAVES, path)
    }

    fn has_save_in(&self, folder: &str, path: &Path) -> bool {
        let Some(folder) = self.home().map(|home| home.join(folder)) else { return false };
        let is_inside_by_another_path = || {
            let parent = std::path::absolute(path).ok()?.parent()?.canonicalize().ok()?;
            Some(parent.starts_with(folder.canonicalize().ok()?))
        };
        files::has_extension(path, EXTENSION)
            && (path.starts_with(&folder) || is_inside_by_another_path() == Some(true))
    }

    /// The label that puts a `save` first in the list.
    fn next_label(&self, name: Option<String>, save: &Save) -> SaveLabel {
        let serials =
            self.save_paths().into_iter().filter_map(|path| Some(label_of(&path)?.serial));
        let serial = serials.max().unwrap_or(0).saturating_add(1);
        SaveLabel { serial, name, has_ended: save.has_ended() }
    }

    /// The game in a save, or the one that a recording starts from, with any refit that was open.
    pub(crate) fn load(&self, path: &Path) -> anyhow::Result<(Game, Option<OpenRefit>)> {
        let bytes = read_packed(path)?;
        let load = || {
            let mut save = match Header::read(&*bytes).map(|header| header.kind) {
                Some(FileKind::Recording) => Recording::read_start(&bytes)?,
                Some(FileKind::Save) | None => Save::from_bytes(&bytes)?,
            };
            let refit = save.refit.take();
            Game::load(self.content().clone(), save).map(|game| (game, refit))
        };
        load().with_context(|| path.display().to_string())
    }

    /// A flight of a new game. A run saves itself here.
    pub fn host(&self, game: Game) -> Flight {
        let name = game.view().run().map(|run| format!("Run {}", run.seed()));
        let slot = name.map(|name| SaveSlot { folder: self.clone(), name: Some(name), file: None });
        Flight::new(game).saving_to(slot)
    }

    /// A flight of a saved game. Only an autosave is written to again: any other file is left as it
    /// is, and goes on as a new run.
    pub fn resume(&self, path: &Path) -> anyhow::Result<Flight> {
        let lock = self.is_autosave(path).then(|| FileLock::acquire(path)).transpose()?;
        let (game, refit) = self.load(path)?;
        let mut flight = match lock {
            Some(lock) => {
                let name = label_of(path).and_then(|label| label.name);
                let file = Some(SaveFile::locked(lock));
                Flight::new(game).saving_to(Some(SaveSlot { folder: self.clone(), name, file }))
            }
            None => self.host(game),
        };
        flight.refit = refit;
        Ok(flight)
    }

    /// Keeps a copy of a run under a `name`, beside any of the same name.
    pub fn save_as(&self, name: &str, game: &Game) -> anyhow::Result<PathBuf> {
        let path = self.free_path(COPIES, name, EXTENSION)?;
        let save = game.save();
        let bytes = save.to_labelled_bytes(&self.next_label(Some(name.into()), &save))?;
        files::write(&path, &bytes).map(|()| path)
    }

    /// Moves a save to the bin, with its backup.
    pub fn discard(&self, path: &Path) -> anyhow::Result<()> {
        let _lock = FileLock::acquire_if_ever_locked(path)?;
        for file in [path, &backup_of(path)].into_iter().filter(|file| file.is_file()) {
            self.move_to_bin(file)?;
        }
        Ok(())
    }
}
