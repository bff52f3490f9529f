//! The profile, as a file in the game's directory.

use std::{
    path::Path,
    sync::{Arc, mpsc},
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
    /// `None` if a later version of the game wrote the file, which must be left alone.
    writer: Option<BackgroundWriter<Writing>>,
    /// What to tell the player of damage that a write came upon.
    notices: mpsc::Receiver<String>,
}

/// What the thread that writes the profile owns.
struct Writing {
    /// The changes that have not reached the disk.
    pending: Vec<ProfileChange>,
    notices: mpsc::Sender<String>,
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
        let (sender, notices) = mpsc::channel();
        let writer = || BackgroundWriter::new(Writing { pending: Vec::new(), notices: sender });
        let (profile, notice, writer) = match opened.unwrap_or(Ok((None, None))) {
            Ok((profile, notice)) => (profile, notice, Some(writer())),
            Err(error) if matches!(error.downcast_ref(), Some(LoadError::Newer(_))) => {
                let notice =
                    format!("{error:#}. It is left as it is, and no new run will be added to it.");
                (None, Some(notice), None)
            }
            Err(error) => (None, Some(format!("{error:#}. It is left as it is.")), Some(writer())),
        };
        let profile = Arc::new(profile.unwrap_or_default());
        (Self { data_dir, profile, unwritten: Vec::new(), writer, notices }, notice)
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
        let Some(writer) = self.writer.as_ref().filter(|_| !changes.is_empty()) else { return };
        let (data_dir, in_memory) = (self.data_dir.clone(), self.profile.clone());
        writer.submit(move |writing| {
            writing.pending.extend(changes);
            writing.flush(in_memory, &data_dir)
        });
    }

    /// Waits until every write that has been started is on the disk.
    pub fn wait_for_writes(&self) {
        self.writer.iter().for_each(BackgroundWriter::wait);
    }

    /// Why a write failed, if one has since the last call.
    pub fn take_write_error(&self) -> Option<anyhow::Error> {
        self.writer.as_ref()?.take_error()
    }

    /// What to tell the player, if a write has found the file damaged.
    pub fn take_notice(&self) -> Option<String> {
        self.notices.try_recv().ok()
    }
}

impl Writing {
    /// Adds the pending changes to the file. If neither it nor its backup opens, the profile
    /// `in_memory` takes its place.
    fn flush(&mut self, in_memory: Arc<Profile>, data_dir: &DataDir) -> anyhow::Result<()> {
        let path = data_dir.create_subdir("")?.join(PROFILE_FILE);
        let _lock = FileLock::wait_for(&path);
        let (stored, notice) = read_or_recover(&path, data_dir)?;
        if let Some(notice) = notice {
            self.notices.send(notice).ok();
        }
        let mut profile = stored.unwrap_or_else(|| Arc::unwrap_or_clone(in_memory));
        for change in &self.pending {
            profile.apply(change.clone(), data_dir.content());
        }
        // The backup is as new as the file, so that damage to either one loses nothing.
        let bytes = profile.to_bytes()?;
        files::write(&path, &bytes)?;
        files::write(&save_file::backup_path(&path), &bytes)?;
        self.pending.clear();
        Ok(())
    }
}

/// What a profile's file holds.
enum Contents {
    Missing,
    Sound(Box<Profile>),
    /// The file was damaged and is now in the bin, as this text says.
    Binned(String),
}

/// Fails, and leaves the file alone, if it cannot be read or if a later version of the game wrote it.
fn read_or_bin(path: &Path, data_dir: &DataDir) -> anyhow::Result<Contents> {
    if !path.exists() {
        return Ok(Contents::Missing);
    }
    match Profile::from_bytes(&save_file::read_bytes(path)?) {
        Ok(profile) => Ok(Contents::Sound(Box::new(profile))),
        Err(error @ LoadError::Newer(_)) => Err(error).context(path.display().to_string()),
        Err(error) => {
            let binned = data_dir.move_to_bin(path)?;
            Ok(Contents::Binned(format!(
                "{}: {error}. It is now {}.",
                path.display(),
                binned.display()
            )))
        }
    }
}

/// The profile at `path` or else its backup, with what to tell the player of each that was damaged.
fn read_or_recover(
    path: &Path,
    data_dir: &DataDir,
) -> anyhow::Result<(Option<Profile>, Option<String>)> {
    let mut damage = Vec::new();
    match read_or_bin(path, data_dir)? {
        Contents::Sound(profile) => return Ok((Some(*profile), None)),
        Contents::Missing => {}
        Contents::Binned(text) => damage.push(text),
    }
    let mut backup = None;
    match read_or_bin(&save_file::backup_path(path), data_dir)? {
        Contents::Sound(profile) => {
            // If this fails, the backup still serves, and the next write tries again.
            files::write(path, &profile.to_bytes()?).ok();
            backup = Some(*profile);
        }
        Contents::Missing => {}
        Contents::Binned(text) => damage.push(text),
    }
    let outcome = match backup {
        Some(_) => "Its backup is used instead.",
        None => {
            "No backup would open, so the profile is rebuilt from the runs that the game still has."
        }
    };
    Ok((backup, (!damage.is_empty()).then(|| format!("{}\n{outcome}", damage.join("\n")))))
}
