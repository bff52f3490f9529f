//! The list of saved runs. Its order and names come at once from each file's label. Checking a whole
//! file takes tens of milliseconds, so all but the first few are checked in the background.

use std::{
    cmp::Reverse,
    path::{Path, PathBuf},
    sync::mpsc,
    thread,
};

use hullsong_game::{Save, SaveContents, SaveLabel, SavedRun};

use super::{DataDir, save_file};

/// [`SaveList::open`] checks saves until they total this size. That is about a tenth of a second's
/// work, and enough for the title menu to offer Continue at once.
const FOREGROUND_BYTES: u64 = 150_000;

/// Every saved run, newest first. A save that will not open is followed by its backup.
pub struct SaveList {
    /// For each save, its own entry and then any entry for its backup.
    entries: Vec<Vec<SavedRun>>,
    checked: mpsc::Receiver<Checked>,
}

/// A save that is waiting to be checked.
struct Unchecked {
    index: usize,
    save: SavedRun,
    may_continue: bool,
}

/// The entries that replace a save's unchecked one.
struct Checked {
    index: usize,
    entries: Vec<SavedRun>,
}

impl SaveList {
    /// Lists the saves that are in `data_dir` now.
    pub fn open(data_dir: &DataDir) -> Self {
        let mut queue = unchecked_saves(data_dir);
        let mut entries: Vec<_> = queue.iter().map(|item| vec![item.save.clone()]).collect();
        queue.sort_by_key(|item| (!item.may_continue, item.index));

        let mut queue = queue.into_iter();
        let mut checked_bytes = 0;
        while checked_bytes < FOREGROUND_BYTES
            && let Some(Unchecked { index, save, .. }) = queue.next()
        {
            checked_bytes += save.path.metadata().map_or(0, |file| file.len());
            entries[index] = check(save, data_dir);
        }

        let (sender, checked) = mpsc::channel();
        let data_dir = data_dir.clone();
        thread::spawn(move || {
            for Unchecked { index, save, .. } in queue {
                if sender.send(Checked { index, entries: check(save, &data_dir) }).is_err() {
                    return;
                }
            }
        });
        Self { entries, checked }
    }

    /// Updates the saves that have been checked since the last call, and says whether there were any.
    pub fn poll(&mut self) -> bool {
        let mut has_changed = false;
        for Checked { index, entries } in self.checked.try_iter() {
            self.entries[index] = entries;
            has_changed = true;
        }
        has_changed
    }

    /// Waits until a run that can be continued has been checked, or else every save has.
    pub(super) fn wait_for_continuable(&mut self) {
        while !self.entries.iter().flatten().any(SavedRun::can_continue)
            && let Ok(Checked { index, entries }) = self.checked.recv()
        {
            self.entries[index] = entries;
        }
    }

    /// Waits until every save has been checked.
    pub fn wait(&mut self) {
        for Checked { index, entries } in &self.checked {
            self.entries[index] = entries;
        }
    }

    /// The list, including the saves that have not been checked yet.
    pub fn saves(&self) -> Vec<SavedRun> {
        self.entries.concat()
    }
}

/// Every save, newest first, with only what its label says.
fn unchecked_saves(data_dir: &DataDir) -> Vec<Unchecked> {
    let store = data_dir.saves();
    let mut saves: Vec<_> = store.paths().into_iter().map(with_label).collect();
    // The oldest saves have no serial number, and are ordered by their files' times.
    saves.sort_by_cached_key(|(path, label)| {
        Reverse((label.serial, path.metadata().and_then(|file| file.modified()).ok()))
    });
    let unchecked = |(index, (path, label)): (usize, (PathBuf, SaveLabel))| {
        let name = label.name.unwrap_or_else(|| file_stem(&path));
        let is_autosave = store.is_autosave(&path);
        let save = SavedRun { name, is_autosave, path, contents: SaveContents::Unread };
        Unchecked { index, save, may_continue: is_autosave && !label.has_ended }
    };
    saves.into_iter().enumerate().map(unchecked).collect()
}

/// A save that is too damaged to have a label takes its backup's, and so keeps its place in the list.
fn with_label(path: PathBuf) -> (PathBuf, SaveLabel) {
    let label = save_file::read_label(&path)
        .or_else(|| save_file::read_label(&save_file::backup_path(&path)));
    (path, label.unwrap_or_default())
}

fn file_stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// Reads `save` whole, and returns its entry, followed by its backup's if only the backup opens.
fn check(save: SavedRun, data_dir: &DataDir) -> Vec<SavedRun> {
    let save = SavedRun { contents: read_contents(&save.path, data_dir), ..save };
    if save.error().is_none() {
        return vec![save];
    }
    let path = save_file::backup_path(&save.path);
    let backup = SavedRun {
        name: format!("{} (backup)", save.name),
        is_autosave: false,
        contents: read_contents(&path, data_dir),
        path,
    };
    if backup.error().is_none() { vec![save, backup] } else { vec![save] }
}

fn read_contents(path: &Path, data_dir: &DataDir) -> SaveContents {
    let bytes = match save_file::read_bytes(path) {
        Ok(bytes) => bytes,
        Err(error) => return SaveContents::Unreadable(format!("{error:#}")),
    };
    data_dir.save_cache.get_or_parse(path, &bytes, || {
        match Save::from_bytes(&bytes).and_then(|save| save.summary(data_dir.content())) {
            Ok(summary) => SaveContents::Run(Box::new(summary)),
            Err(error) => SaveContents::Unreadable(format!("{}: {error}", path.display())),
        }
    })
}
