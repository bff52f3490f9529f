//! Starting, resuming, copying and discarding saved runs.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use hullsong_game::{FileKind, Game, Header, OpenRefit, Recording, Save, SaveLabel};

use super::{
    DataDir, SaveList, SaveSlot, files,
    lock::FileLock,
    save_file::{self, SAVE_EXTENSION},
};
use crate::{LiveGame, terminal};

/// Holds the saves that runs write by themselves.
const AUTOSAVES_DIR: &str = "runs";
/// Holds the copies that the player has named.
const NAMED_SAVES_DIR: &str = "saves";
const SAVE_DIRS: [&str; 2] = [AUTOSAVES_DIR, NAMED_SAVES_DIR];

/// The saved runs in a [`DataDir`]: autosaves, and copies that the player has named.
#[derive(Clone, Debug)]
pub struct SaveStore {
    data_dir: DataDir,
}

/// What [`SaveStore::load`] reads from a file.
pub struct LoadedGame {
    /// The game as it was saved.
    pub game: Game,
    /// The refit that the player was working on.
    pub open_refit: Option<OpenRefit>,
}

impl SaveStore {
    pub(super) fn new(data_dir: DataDir) -> Self {
        Self { data_dir }
    }

    /// Makes `game` live. If it is a run, it gets a new autosave.
    pub fn start(&self, game: Game) -> LiveGame {
        let name = game.view().run().map(|run| format!("Run {}", run.seed()));
        LiveGame::new(game).saving_to(name.map(|name| SaveSlot::for_new_run(self.clone(), name)))
    }

    /// Loads a game and makes it live. Only an autosave is written to again: any other file is left
    /// as it is, and its run gets a new autosave.
    pub fn resume(&self, path: &Path) -> anyhow::Result<LiveGame> {
        let lock = self.is_autosave(path).then(|| FileLock::acquire(path)).transpose()?;
        let LoadedGame { game, open_refit } = self.load(path)?;
        let mut live_game = match lock {
            Some(lock) => {
                LiveGame::new(game).saving_to(Some(SaveSlot::for_autosave(self.clone(), lock)))
            }
            None => self.start(game),
        };
        live_game.open_refit = open_refit;
        Ok(live_game)
    }

    /// Resumes the newest run that can be continued, and warns of each newer save that is damaged.
    pub fn resume_latest(&self) -> anyhow::Result<LiveGame> {
        let mut list = SaveList::open(&self.data_dir);
        list.wait_for_continuable();
        for save in list.saves() {
            if save.can_continue() {
                return self.resume(&save.path);
            }
            if let Some(error) = save.error() {
                terminal::warn(&format!("skipped a save: {error}"));
            }
        }
        bail!(
            "there is no run to continue; `hullsong play` starts one, and the title menu lists \
             saves and backups"
        )
    }

    /// Reads the game in a save, or the one that a recording starts from. It takes no lock.
    pub fn load(&self, path: &Path) -> anyhow::Result<LoadedGame> {
        let bytes = save_file::read_bytes(path)?;
        self.unpack(&bytes).with_context(|| path.display().to_string())
    }

    fn unpack(&self, bytes: &[u8]) -> anyhow::Result<LoadedGame> {
        let mut save = match Header::read(bytes).map(|header| header.kind) {
            Some(FileKind::Recording) => Recording::read_start(bytes)?,
            Some(FileKind::Save | FileKind::Profile) | None => Save::from_bytes(bytes)?,
        };
        let open_refit = save.refit.take();
        Ok(LoadedGame { game: Game::load(self.data_dir.content().clone(), save)?, open_refit })
    }

    /// Writes a copy of a run under `name`, and returns its path. It replaces no earlier copy.
    pub fn save_as(&self, name: &str, game: &Game) -> anyhow::Result<PathBuf> {
        let bytes = self.pack_as_newest(&game.save(), Some(name.into()))?;
        self.data_dir.write_new_file(NAMED_SAVES_DIR, name, SAVE_EXTENSION, &bytes)
    }

    /// Moves a save and its backup to the bin. Fails if another copy of the game is playing it.
    pub fn discard(&self, path: &Path) -> anyhow::Result<()> {
        let _lock = FileLock::acquire_if_ever_locked(path)?;
        for file in [path, &save_file::backup_path(path)] {
            if file.is_file() {
                self.data_dir.move_to_bin(file)?;
            }
        }
        Ok(())
    }

    pub(super) fn data_dir(&self) -> &DataDir {
        &self.data_dir
    }

    /// The path of every autosave and every named copy.
    pub(super) fn paths(&self) -> Vec<PathBuf> {
        let in_dir = |dir| self.data_dir.find_files(dir, &[SAVE_EXTENSION]);
        SAVE_DIRS.into_iter().flat_map(in_dir).flatten().collect()
    }

    pub(super) fn lock_new_autosave(&self, name: &str) -> anyhow::Result<FileLock> {
        FileLock::acquire_unused(self.data_dir.unused_paths(AUTOSAVES_DIR, name, SAVE_EXTENSION)?)
    }

    /// The bytes of `save`, with a label that puts it first in the list of saves.
    pub(super) fn pack_as_newest(
        &self,
        save: &Save,
        name: Option<String>,
    ) -> anyhow::Result<Vec<u8>> {
        let labels = self.paths().into_iter().filter_map(|path| save_file::read_label(&path));
        let serial = labels.map(|label| label.serial).max().unwrap_or(0).saturating_add(1);
        Ok(save.to_labelled_bytes(&SaveLabel { serial, name, has_ended: save.has_ended() })?)
    }

    /// Whether a save at `path` would appear in the list of saves.
    pub(super) fn is_listed(&self, path: &Path) -> bool {
        SAVE_DIRS.iter().any(|dir| self.is_save_in(dir, path))
    }

    pub(super) fn is_autosave(&self, path: &Path) -> bool {
        self.is_save_in(AUTOSAVES_DIR, path)
    }

    fn is_save_in(&self, subdir: &str, path: &Path) -> bool {
        let Some(dir) = self.data_dir.root().map(|root| root.join(subdir)) else { return false };
        let resolves_into_dir = || {
            let parent = std::path::absolute(path).ok()?.parent()?.canonicalize().ok()?;
            Some(parent.starts_with(dir.canonicalize().ok()?))
        };
        files::has_extension(path, SAVE_EXTENSION)
            && (path.starts_with(&dir) || resolves_into_dir() == Some(true))
    }
}
