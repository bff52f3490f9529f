//! The files of a sitting, apart from the save of the run that is on: settings, designs and the list
//! of saves.

use std::rc::Rc;

use anyhow::Context;
use hullsong_cli::{DesignLibrary, Folder, SaveList, SettingsFile};
use hullsong_game::SavedRun;
use hullsong_ui::Options;

/// A dialog has room for this many errors.
const MAX_ERRORS_SHOWN: usize = 2;

pub(super) struct Storage {
    pub(super) folder: Folder,
    library: Rc<DesignLibrary>,
    settings: SettingsFile,
    /// The options as they were last read or written.
    options: Options,
    saves: Option<SaveList>,
}

impl Storage {
    /// Also returns a message for each setting that could not be read.
    pub(super) fn open(folder: Folder) -> (Self, Vec<String>) {
        let library = Rc::new(DesignLibrary::new(folder.clone()));
        library.read_ahead();
        let settings = SettingsFile::new(folder.clone());
        let (options, errors) = settings.read();
        (Self { folder, library, settings, options, saves: None }, errors)
    }

    pub(super) fn library(&self) -> Rc<DesignLibrary> {
        self.library.clone()
    }

    pub(super) fn options(&self) -> &Options {
        &self.options
    }

    /// Starts to write the `options` that have changed.
    pub(super) fn keep_options(&mut self, options: &Options) -> anyhow::Result<()> {
        if *options != self.options {
            let before = std::mem::replace(&mut self.options, options.clone());
            self.settings.update(before.to_file()?, options.to_file()?);
        }
        Ok(())
    }

    /// Lists the saves afresh. Those that are still being read come out of [`Self::poll_saves`].
    pub(super) fn list_saves(&mut self) -> Vec<SavedRun> {
        self.saves.insert(SaveList::open(&self.folder)).saves()
    }

    /// The list of saves, if more of them have been read since the last call.
    pub(super) fn poll_saves(&mut self) -> Option<Vec<SavedRun>> {
        let saves = self.saves.as_mut()?;
        saves.poll().then(|| saves.saves())
    }

    /// Stops reading saves, which would only take time from a game.
    pub(super) fn close_save_list(&mut self) {
        self.saves = None;
    }

    /// Waits until the settings and the draft are on the disk.
    pub(super) fn wait(&self) {
        self.settings.wait();
        self.library.wait();
    }

    /// Fails if the settings or the draft have failed to be written since the last call.
    pub(super) fn check_writes(&self) -> anyhow::Result<()> {
        self.library.take_error().map_or(Ok(()), Err).context("your draft was not saved")?;
        self.settings.take_error().map_or(Ok(()), Err).context("the settings were not saved")
    }
}

/// What to tell the player of the `errors` that [`Storage::open`] returned.
pub(super) fn describe_bad_settings(errors: &[String]) -> String {
    let mut lines =
        vec!["Whatever could not be read has its usual value. Any other setting is kept.".into()];
    lines.extend(errors.iter().take(MAX_ERRORS_SHOWN).cloned());
    if let more @ 1.. = errors.len().saturating_sub(MAX_ERRORS_SHOWN) {
        lines.push(format!("The other {more} are now comments in that file too."));
    }
    lines.join("\n")
}
