//! The settings, as a file in the game's directory.

use std::path::Path;

use hullsong_content::{ContentError, PartlyRead};
use serde::de::{DeserializeOwned, IgnoredAny};
use toml_edit::{DocumentMut, Item, TableLike};

use super::{BackgroundWriter, DataDir, files};
use crate::terminal;

const SETTINGS_FILE: &str = "settings.toml";

/// Reads the settings file, and edits each change into it. The rest of the file stays as it is, which
/// preserves the player's comments and the changes of another copy of the game.
pub struct SettingsFile {
    data_dir: DataDir,
    writer: BackgroundWriter<DataDir>,
}

impl SettingsFile {
    /// The settings file in `data_dir`, which need not exist yet.
    pub fn new(data_dir: DataDir) -> Self {
        Self { writer: BackgroundWriter::new(data_dir.clone()), data_dir }
    }

    /// The settings, and a message for each setting that could not be read and so has its default.
    pub fn read<T: DeserializeOwned + Default>(&self) -> (T, Vec<String>) {
        let path = self.data_dir.root().map(|root| root.join(SETTINGS_FILE));
        let Some(path) = path.filter(|path| path.exists()) else { return Default::default() };
        match read_leniently::<T>(&path) {
            Ok(PartlyRead { value, errors, text }) => {
                let messages: Vec<_> = errors.iter().map(ContentError::to_string).collect();
                // The window that would show the messages may never open.
                for message in &messages {
                    terminal::warn(message);
                }
                if !errors.is_empty() {
                    self.writer.submit(move |data_dir| write_repaired(&path, &text, data_dir));
                }
                (value, messages)
            }
            Err(error) => (T::default(), vec![self.data_dir.move_unreadable_to_bin(&path, &error)]),
        }
    }

    /// Starts to write whatever differs between two TOML texts of the settings.
    pub fn update(&self, before: String, after: String) {
        self.writer.submit(move |data_dir| write_changes(&before, &after, data_dir));
    }

    /// Waits until every change is on the disk.
    pub fn wait_for_writes(&self) {
        self.writer.wait();
    }

    /// Why a write failed, if one has since the last call.
    pub fn take_write_error(&self) -> Option<anyhow::Error> {
        self.writer.take_error()
    }
}

/// Reads the file, with each line that is in error turned into a comment.
fn read_leniently<T: DeserializeOwned>(path: &Path) -> Result<PartlyRead<T>, ContentError> {
    PartlyRead::read(&path.display().to_string(), &files::read_content(path)?)
}

fn write_changes(before: &str, after: &str, data_dir: &DataDir) -> anyhow::Result<()> {
    let path = data_dir.create_subdir("")?.join(SETTINGS_FILE);
    if !path.exists() {
        return files::write(&path, after.as_bytes());
    }
    let stored_text = read_leniently::<IgnoredAny>(&path)?.text;
    let mut document: DocumentMut = stored_text.parse()?;
    let before: DocumentMut = before.parse()?;
    let after: DocumentMut = after.parse()?;
    apply_changes(document.as_table_mut(), before.as_table(), after.as_table());
    if files::read_content(&path)? == stored_text.as_bytes() {
        files::write(&path, document.to_string().as_bytes())
    } else {
        write_repaired(&path, &document.to_string(), data_dir)
    }
}

/// Replaces a file that had to be repaired or re-encoded, and keeps the original in the bin.
fn write_repaired(path: &Path, text: &str, data_dir: &DataDir) -> anyhow::Result<()> {
    data_dir.copy_to_bin(path)?;
    files::write(path, text.as_bytes())
}

/// Makes the changes that lead from `before` to `after` in `stored`, which may differ from both.
fn apply_changes(stored: &mut dyn TableLike, before: &dyn TableLike, after: &dyn TableLike) {
    for (key, _) in before.iter().filter(|(key, _)| !after.contains_key(key)) {
        stored.remove(key);
    }
    for (key, new) in after.iter() {
        let old = before.get(key);
        if old.map(Item::to_string) == Some(new.to_string()) {
            continue;
        }
        let item = stored.entry(key).or_insert(Item::None);
        if let Some((old, new)) = old.and_then(Item::as_table_like).zip(new.as_table_like())
            && let Some(table) = item.or_insert(toml_edit::table()).as_table_like_mut()
        {
            apply_changes(table, old, new);
            continue;
        }
        // toml_edit keeps a comment at the end of the line with the value, so it is carried over.
        let comment = item.as_value().map(|value| value.decor().clone());
        *item = new.clone();
        if let Some((value, comment)) = item.as_value_mut().zip(comment) {
            *value.decor_mut() = comment;
        }
    }
}
