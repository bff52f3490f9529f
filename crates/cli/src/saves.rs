//! Saved runs, as files in the game's folder.

use std::{
    cmp::Reverse,
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, ensure};
use hullsong_content::Content;
use hullsong_game::{Game, MAX_UNPACKED_BYTES, Save, SavedRun};

use crate::{Flight, Folder, claim::Claim, files};

/// The saves that runs make by themselves, and those that the player has named.
const FOLDERS: [&str; 2] = ["runs", "saves"];
pub(crate) const EXTENSION: &str = "save";
pub(crate) const BACKUP: &str = "backup";

fn read(path: &Path) -> anyhow::Result<Save> {
    let name = path.display();
    let bytes =
        files::read(path, MAX_UNPACKED_BYTES).with_context(|| format!("{name}: cannot be read"))?;
    ensure!(bytes.len() <= MAX_UNPACKED_BYTES, "{name}: it is past the limit of 64 MiB");
    Save::from_bytes(&bytes).with_context(|| name.to_string())
}

pub(crate) fn load(path: &Path, content: &Arc<Content>) -> anyhow::Result<Game> {
    Game::load(content.clone(), read(path)?).with_context(|| path.display().to_string())
}

/// Where one run saves itself.
#[derive(Debug)]
pub(crate) struct Slot {
    folder: Folder,
    /// Made at the first save.
    claim: Option<Claim>,
}

impl Slot {
    fn claim_a_new_file(&self, game: &Game) -> anyhow::Result<Claim> {
        let name = format!("Run {}", game.view().run().map_or("", |run| run.seed()));
        let claims =
            self.folder.free_paths(FOLDERS[0], &name, EXTENSION)?.map(|it| Claim::try_on(&it));
        // Another copy may have saved there and quit, between the look and the claim.
        let mut free = claims
            .filter_map(Result::transpose)
            .filter(|it| !it.as_ref().is_ok_and(|it| it.path().exists()));
        free.next().context("every name is taken")?
    }

    /// The save before is kept as the backup. Whatever fails, both files stay whole.
    pub(crate) fn keep(&mut self, game: &Game) -> anyhow::Result<()> {
        let claim = self.claim.take().map_or_else(|| self.claim_a_new_file(game), Ok)?;
        let path = self.claim.insert(claim).path();
        if let Ok(previous) = fs::read(path) {
            files::write(&path.with_extension(BACKUP), &previous)?;
        }
        files::write(path, &game.save().to_bytes()?)
    }
}

impl Folder {
    /// Every saved run, the newest first. After one that will not open comes its backup.
    pub fn saved_runs(&self) -> Vec<SavedRun> {
        let under = |name| self.home().map(|home| files::under(&home.join(name), &[EXTENSION]));
        let mut paths: Vec<_> = FOLDERS.into_iter().filter_map(under).flatten().flatten().collect();
        paths.sort_by_cached_key(|path| Reverse(path.metadata().and_then(|it| it.modified()).ok()));
        let entries = paths.into_iter().flat_map(|path| {
            let (backup, entry) = (path.with_extension(BACKUP), self.entry(path));
            let offered = (entry.heading.is_err() && backup.is_file()).then(|| self.entry(backup));
            [entry].into_iter().chain(offered.filter(|it| it.heading.is_ok()))
        });
        entries.collect()
    }

    fn entry(&self, path: PathBuf) -> SavedRun {
        let heading = read(&path).and_then(|save| {
            save.heading(self.content()).with_context(|| path.display().to_string())
        });
        let mut name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        if files::has_extension(&path, BACKUP) {
            name += " (backup)";
        }
        SavedRun::new(
            name,
            self.is_autosave(&path),
            path,
            heading.map_err(|error| format!("{error:#}")),
        )
    }

    fn is_autosave(&self, path: &Path) -> bool {
        files::has_extension(path, EXTENSION)
            && self.home().is_some_and(|home| path.starts_with(home.join(FOLDERS[0])))
    }

    /// A flight of a new run, which saves itself here.
    pub fn host(&self, game: Game) -> Flight {
        Flight::new(game).saving_to(Slot { folder: self.clone(), claim: None })
    }

    /// A flight of a saved one. A named save or a backup is left as it is, and goes on as a new run.
    pub fn resume(&self, path: &Path) -> anyhow::Result<Flight> {
        let claim = self.is_autosave(path).then(|| Claim::on(path)).transpose()?;
        let slot = Slot { folder: self.clone(), claim };
        Ok(Flight::new(load(path, self.content())?).saving_to(slot))
    }

    /// Keeps a copy of a run under a `name`, beside any of the same name.
    pub fn save_as(&self, name: &str, game: &Game) -> anyhow::Result<PathBuf> {
        let path = self.free_path(FOLDERS[1], name, EXTENSION)?;
        files::write(&path, &game.save().to_bytes()?).map(|()| path)
    }

    /// Moves a save to the bin, with its backup.
    pub fn discard(&self, path: &Path) -> anyhow::Result<()> {
        let _claim = Claim::if_ever_claimed(path)?;
        let both = [path.into(), path.with_extension(BACKUP)];
        both.iter().filter(|it| it.exists()).try_for_each(|it| self.throw_in_bin(it).map(drop))
    }
}

/// A save may take the place of nothing, of an empty file, or of a save that this game reads.
pub(crate) fn check_replaceable(path: &Path) -> anyhow::Result<()> {
    let old = if path.is_file() { files::read(path, MAX_UNPACKED_BYTES)? } else { Vec::new() };
    if !old.is_empty() {
        Save::from_bytes(&old).with_context(|| format!("{} is left as it is", path.display()))?;
    }
    Ok(())
}
