//! The settings, as a file in the game's folder.

use std::path::Path;

use hullsong_content::{ContentError, Salvaged};
use serde::de::{DeserializeOwned, IgnoredAny};
use toml_edit::{DocumentMut, Item, TableLike};

use crate::{Folder, files, report, writer::BackgroundWriter};

const SETTINGS: &str = "settings.toml";

/// Reads the settings, and writes each change into them. The rest of the file stays as it is, be it
/// the player's comments or the changes of another copy of the game.
pub struct SettingsFile {
    folder: Folder,
    writer: BackgroundWriter<Folder>,
}

impl SettingsFile {
    /// The one in `folder`.
    pub fn new(folder: Folder) -> Self {
        Self { writer: BackgroundWriter::new(folder.clone()), folder }
    }

    /// The settings, and a message for each that could not be read and so has its default.
    pub fn read<T: DeserializeOwned + Default>(&self) -> (T, Vec<String>) {
        let path = self.folder.home().map(|home| home.join(SETTINGS));
        let Some(path) = path.filter(|path| path.exists()) else { return Default::default() };
        match salvage::<T>(&path) {
            Ok(Salvaged { value, errors, text }) => {
                let messages = Vec::from_iter(errors.iter().map(ContentError::to_string));
                // In the terminal too, since the window that would tell of them may never open.
                messages.iter().for_each(|message| report::warn(message));
                if !errors.is_empty() {
                    self.writer.submit(move |folder| rewrite(&path, &text, folder));
                }
                (value, messages)
            }
            Err(error) => (T::default(), vec![self.folder.set_aside(&path, &error)]),
        }
    }

    /// Writes whatever differs between two texts of the settings, without waiting for the disk.
    pub fn update(&self, before: String, after: String) {
        self.writer.submit(move |folder| {
            let path = folder.folder("")?.join(SETTINGS);
            if !path.exists() {
                return files::write(&path, after.as_bytes());
            }
            let old = salvage::<IgnoredAny>(&path)?.text;
            let mut file: DocumentMut = old.parse()?;
            let before: DocumentMut = before.parse()?;
            let after: DocumentMut = after.parse()?;
            apply_changes(file.as_table_mut(), before.as_table(), after.as_table());
            if files::content_bytes(&path)? == old.as_bytes() {
                files::write(&path, file.to_string().as_bytes())
            } else {
                rewrite(&path, &file.to_string(), folder)
            }
        });
    }

    /// Waits until every change is on the disk.
    pub fn wait(&self) {
        self.writer.wait();
    }

    /// Why a change was not written, if that has happened since the last call.
    pub fn take_error(&self) -> Option<anyhow::Error> {
        self.writer.take_error()
    }
}

fn salvage<T: DeserializeOwned>(path: &Path) -> Result<Salvaged<T>, ContentError> {
    Salvaged::read(&path.display().to_string(), &files::content_bytes(path)?)
}

/// Replaces a file that was mended or decoded on the way, and keeps its own bytes in the bin.
fn rewrite(path: &Path, text: &str, folder: &Folder) -> anyhow::Result<()> {
    folder.copy_to_bin(path)?;
    files::write(path, text.as_bytes())
}

/// Makes the changes that lead from `before` to `after` in a `file` that may differ from both.
fn apply_changes(file: &mut dyn TableLike, before: &dyn TableLike, after: &dyn TableLike) {
    for (key, _) in before.iter().filter(|(key, _)| !after.contains_key(key)) {
        file.remove(key);
    }
    for (key, new) in after.iter() {
        let old = before.get(key);
        if old.map(Item::to_string) == Some(new.to_string()) {
            continue;
        }
        let item = file.entry(key).or_insert(Item::None);
        if let Some((old, new)) = old.and_then(Item::as_table_like).zip(new.as_table_like())
            && let Some(table) = item.or_insert(toml_edit::table()).as_table_like_mut()
        {
            apply_changes(table, old, new);
            continue;
        }
        // A comment at the end of the line belongs to the value.
        let comment = item.as_value().map(|value| value.decor().clone());
        *item = new.clone();
        if let Some((value, comment)) = item.as_value_mut().zip(comment) {
            *value.decor_mut() = comment;
        }
    }
}
