//! The player's files: saves, the profile, settings, the design library and drafts.
//!
//! Three rules hold throughout. A file is replaced whole or not at all. A design or a save is never
//! deleted, only moved to the bin. A file that cannot be read is never overwritten.

mod data_dir;
mod draft;
pub mod files;
mod library;
mod lock;
mod matches;
mod mods;
mod parse_cache;
mod profile;
pub mod save_file;
mod save_list;
mod save_slot;
mod saves;
mod settings;
mod writer;

use std::rc::Rc;

use anyhow::Context;
use hullsong_game::SavedRun;
use serde::de::DeserializeOwned;

pub(crate) use self::writer::BackgroundWriter;
pub use self::{
    data_dir::DataDir,
    library::FileLibrary,
    matches::{save_replay, save_scenario, saved_replays},
    mods::ModStore,
    profile::ProfileFile,
    save_list::SaveList,
    save_slot::SaveSlot,
    saves::{LoadedGame, SaveStore},
    settings::SettingsFile,
};

/// The files that a window has open, apart from the save of the current run: the settings, the
/// design library and the list of saves. `S` is the type of the settings.
pub struct Storage<S> {
    data_dir: DataDir,
    library: Rc<FileLibrary>,
    settings_file: SettingsFile,
    /// The settings as they were last read or written.
    settings: S,
    settings_to_toml: SettingsToToml<S>,
    save_list: Option<SaveList>,
}

type SettingsToToml<S> = Box<dyn Fn(&S) -> anyhow::Result<String>>;

impl<S: Clone + Default + DeserializeOwned + PartialEq + 'static> Storage<S> {
    /// Reads the settings, and starts to read the designs. It also returns a message for each setting
    /// that could not be read. `to_toml` gives the text of a settings file.
    pub fn open<E: Into<anyhow::Error> + 'static>(
        data_dir: DataDir,
        to_toml: fn(&S) -> Result<String, E>,
    ) -> (Self, Vec<String>) {
        let library = Rc::new(FileLibrary::new(data_dir.clone()));
        library.read_ahead();
        let settings_file = SettingsFile::new(data_dir.clone());
        let (settings, errors) = settings_file.read();
        let storage = Self {
            data_dir,
            library,
            settings_file,
            settings,
            settings_to_toml: Box::new(move |settings| to_toml(settings).map_err(Into::into)),
            save_list: None,
        };
        (storage, errors)
    }

    /// The directory that holds the files.
    pub fn data_dir(&self) -> &DataDir {
        &self.data_dir
    }

    /// The player's designs.
    pub fn library(&self) -> Rc<FileLibrary> {
        self.library.clone()
    }

    /// The settings as they were last read or written.
    pub fn settings(&self) -> &S {
        &self.settings
    }

    /// Starts to write whichever of the `settings` have changed.
    pub fn update_settings(&mut self, settings: &S) -> anyhow::Result<()> {
        if *settings != self.settings {
            let before = std::mem::replace(&mut self.settings, settings.clone());
            let to_toml = &self.settings_to_toml;
            self.settings_file.update(to_toml(&before)?, to_toml(settings)?);
        }
        Ok(())
    }

    /// Lists the saves afresh. [`Self::poll_saves`] reports those that are still being read.
    pub fn list_saves(&mut self) -> Vec<SavedRun> {
        self.save_list.insert(SaveList::open(&self.data_dir)).saves()
    }

    /// The list of saves, if more of them have been read since the last call.
    pub fn poll_saves(&mut self) -> Option<Vec<SavedRun>> {
        let save_list = self.save_list.as_mut()?;
        save_list.poll().then(|| save_list.saves())
    }

    /// Stops reading saves in the background, so that a game gets the whole processor.
    pub fn close_save_list(&mut self) {
        self.save_list = None;
    }

    /// Waits until the settings and the draft are on the disk.
    pub fn wait_for_writes(&self) {
        self.settings_file.wait_for_writes();
        self.library.wait_for_writes();
    }

    /// Fails if a write of the settings or the draft has failed since the last call.
    pub fn check_writes(&self) -> anyhow::Result<()> {
        if let Some(error) = self.library.take_write_error() {
            return Err(error).context("your draft was not saved");
        }
        if let Some(error) = self.settings_file.take_write_error() {
            return Err(error).context("the settings were not saved");
        }
        Ok(())
    }
}
