//! The profile, as a file in the game's directory.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::Context;
use hullsong_game::{LoadError, Profile, ProfileChange};

use super::{BackgroundWriter, DataDir, files, lock::FileLock, save_file};

const PROFILE_FILE: &str = "profile.dat";

/// The player's profile. Each change is made to the copy in memory at once, and to the file in the
/// background. The file is read again under a lock first, so another copy of the game loses nothing.
pub struct ProfileFile {
    data_dir: DataDir,
    profile: Arc<Profile>,
    /// The changes that have not been handed to the writer.
    unwritten: Vec<ProfileChange>,
    writer: BackgroundWriter<Vec<ProfileChange>>,
}

impl ProfileFile {
    /// Reads the profile in `data_dir`, which need not exist yet. If it would not open, this also returns
    /// what to tell the player.
    pub fn open(data_dir: DataDir) -> (Self, Option<String>) {
        let path = data_dir.root().map(|root| root.join(PROFILE_FILE));
        let path = path.filter(|path| path.exists() || save_file::backup_path(path).exists());
        let opened = path.map(|path| {
            let _lock = FileLock::wait_for(&path);
            read_or_recover(&path, &data_dir)
        });
        let (profile, notice) = match opened {
            None => (Profile::default(), None),
            Some(Ok(opened)) => opened,
            Some(Err(error)) => {
                (Profile::default(), Some(format!("{error:#}. It is left as it is.")))
            }
        };
        let writer = BackgroundWriter::new(Vec::new());
        (Self { data_dir, profile: Arc::new(profile), unwritten: Vec::new(), writer }, notice)
    }

    /// The profile, with every change so far.
    pub fn profile(&self) -> &Arc<Profile> {
        &self.profile
    }

    /// Makes a `change` in memory. [`Self::write`] takes it to the disk.
    pub fn apply(&mut self, change: ProfileChange) {
        if !Arc::make_mut(&mut self.profile).apply(change.clone(), self.data_dir.content()) {
            return;
        }
        // A run is recorded many times between two writes, and only its latest record matters.
        if let (Some(ProfileChange::Record(old)), ProfileChange::Record(new)) =
            (self.unwritten.last(), &change)
            && old.id() == new.id()
        {
            self.unwritten.pop();
        }
        self.unwritten.push(change);
    }

    /// Starts to write the changes that have been made. Any that fail are tried again with the next.
    pub fn write(&mut self) {
        let changes = std::mem::take(&mut self.unwritten);
        if changes.is_empty() {
            return;
        }
        let data_dir = self.data_dir.clone();
        self.writer.submit(move |pending| {
            pending.extend(changes);
            write_changes(pending, &data_dir).map(|()| pending.clear())
        });
    }

    /// Waits until every write that has been started is on the disk.
    pub fn wait_for_writes(&self) {
        self.writer.wait();
    }

    /// Why a write failed, if one has since the last call.
    pub fn take_write_error(&self) -> Option<anyhow::Error> {
        self.writer.take_error()
    }
}

fn write_changes(changes: &[ProfileChange], data_dir: &DataDir) -> anyhow::Result<()> {
    let path = data_dir.create_subdir("")?.join(PROFILE_FILE);
    let _lock = FileLock::wait_for(&path);
    let (mut profile, _) = read_or_recover(&path, data_dir)?;
    for change in changes {
        profile.apply(change.clone(), data_dir.content());
    }
    // The backup is as new as the file, so that damage to either one loses nothing.
    let bytes = profile.to_bytes()?;
    files::write(&path, &bytes)?;
    files::write(&save_file::backup_path(&path), &bytes)
}

/// What a profile's file holds.
enum Contents {
    Missing,
    Sound(Box<Profile>),
    /// The file was damaged, and is now at this path in the bin.
    Binned(LoadError, PathBuf),
}

/// Fails, and leaves the file alone, if it cannot be read or if a later version of the game wrote it.
fn read_or_bin(path: &Path, data_dir: &DataDir) -> anyhow::Result<Contents> {
    if !path.exists() {
        return Ok(Contents::Missing);
    }
    match Profile::from_bytes(&save_file::read_bytes(path)?) {
        Ok(profile) => Ok(Contents::Sound(Box::new(profile))),
        Err(error @ LoadError::Newer(_)) => Err(error).context(path.display().to_string()),
        Err(error) => Ok(Contents::Binned(error, data_dir.move_to_bin(path)?)),
    }
}

/// The profile at `path` or else its backup, with what to tell the player if the first was damaged.
fn read_or_recover(path: &Path, data_dir: &DataDir) -> anyhow::Result<(Profile, Option<String>)> {
    let damage = match read_or_bin(path, data_dir)? {
        Contents::Sound(profile) => return Ok((*profile, None)),
        Contents::Missing => None,
        Contents::Binned(error, binned) => {
            Some(format!("{}: {error}. It is now {}.", path.display(), binned.display()))
        }
    };
    let (profile, outcome) = match read_or_bin(&save_file::backup_path(path), data_dir)? {
        Contents::Sound(backup) => {
            files::write(path, &backup.to_bytes()?)?;
            (*backup, "Its backup is used instead.")
        }
        Contents::Missing | Contents::Binned(..) => (
            Profile::default(),
            "No backup would open, so a new profile starts from your saved runs.",
        ),
    };
    Ok((profile, damage.map(|damage| format!("{damage}\n{outcome}"))))
}
