//! The list of saved runs. Its order and names come at once from each file's label. Checking a whole
//! file takes tens of milliseconds, so all but the first few are checked in the background.

use std::{
    cmp::Reverse,
    path::{Path, PathBuf},
    sync::mpsc,
    thread,
};

use hullsong_game::{Save, SaveContents, SaveLabel, SavedRun};

use crate::{Folder, saves};

/// Saves are checked before the list is returned until they come to this size: about a tenth of a
/// second's work, and enough for Continue to be there at once.
const FOREGROUND_BYTES: u64 = 150_000;

/// Every saved run, the one saved last first. After a save that will not open comes its backup.
pub struct SaveList {
    /// For each save, its own entry and then any of its backup.
    entries: Vec<Vec<SavedRun>>,
    checked: mpsc::Receiver<(usize, Vec<SavedRun>)>,
}

impl SaveList {
    /// Lists the saves that are in `folder` now.
    pub fn open(folder: &Folder) -> Self {
        let mut saves: Vec<_> = folder.save_paths().into_iter().map(with_label).collect();
        // The first release stored no order, so its saves have only their files' times.
        saves.sort_by_cached_key(|(path, label)| {
            Reverse((label.serial, path.metadata().and_then(|file| file.modified()).ok()))
        });
        let mut entries = Vec::new();
        let mut queue = Vec::new();
        for (index, (path, label)) in saves.into_iter().enumerate() {
            let name = label.name.unwrap_or_else(|| file_name(&path));
            let is_autosave = folder.is_autosave(&path);
            let save = SavedRun { name, is_autosave, path, contents: SaveContents::Unread };
            let may_continue = is_autosave && !label.has_ended;
            queue.push((may_continue, index, save.clone()));
            entries.push(vec![save]);
        }
        queue.sort_by_key(|&(may_continue, index, _)| (!may_continue, index));

        let mut queue = queue.into_iter();
        let mut checked_bytes = 0;
        while checked_bytes < FOREGROUND_BYTES
            && let Some((_, index, save)) = queue.next()
        {
            checked_bytes += save.path.metadata().map_or(0, |file| file.len());
            entries[index] = check(save, folder);
        }
        let (sender, checked) = mpsc::channel();
        let folder = folder.clone();
        thread::spawn(move || {
            queue.try_for_each(|(_, index, save)| sender.send((index, check(save, &folder))).ok())
        });
        Self { entries, checked }
    }

    /// Takes in the saves that have been checked since the last call, and says whether there were any.
    pub fn poll(&mut self) -> bool {
        let checked = self.checked.try_iter();
        checked.map(|(index, entries)| self.entries[index] = entries).count() > 0
    }

    /// Waits until the run that Continue takes up has been checked, or else every save has.
    pub fn wait_for_last_run(&mut self) {
        while !self.entries.iter().flatten().any(SavedRun::can_continue)
            && let Ok((index, entries)) = self.checked.recv()
        {
            self.entries[index] = entries;
        }
    }

    /// Waits until every save has been checked.
    pub fn wait(&mut self) {
        self.checked.iter().for_each(|(index, entries)| self.entries[index] = entries);
    }

    /// The list as it stands.
    pub fn saves(&self) -> Vec<SavedRun> {
        self.entries.concat()
    }
}

/// A save too damaged to have a label keeps its place by that of its backup.
fn with_label(path: PathBuf) -> (PathBuf, SaveLabel) {
    let label = saves::label_of(&path).or_else(|| saves::label_of(&saves::backup_of(&path)));
    (path, label.unwrap_or_default())
}

fn file_name(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// The entry of a `save` with its contents, and that of its backup if only the backup opens.
fn check(save: SavedRun, folder: &Folder) -> Vec<SavedRun> {
    let save = SavedRun { contents: contents_of(&save.path, folder), ..save };
    let backup = save.error().map(|_| {
        let path = saves::backup_of(&save.path);
        let contents = contents_of(&path, folder);
        SavedRun { name: format!("{} (backup)", save.name), is_autosave: false, path, contents }
    });
    [save].into_iter().chain(backup.filter(|backup| backup.heading().is_some())).collect()
}

fn contents_of(path: &Path, folder: &Folder) -> SaveContents {
    let bytes = match saves::read_packed(path) {
        Ok(bytes) => bytes,
        Err(error) => return SaveContents::Unreadable(format!("{error:#}")),
    };
    folder.saves.get_or_parse(path, &bytes, || {
        match Save::from_bytes(&bytes).and_then(|save| save.heading(folder.content())) {
            Ok(heading) => SaveContents::Run(heading),
            Err(error) => SaveContents::Unreadable(format!("{}: {error}", path.display())),
        }
    })
}
