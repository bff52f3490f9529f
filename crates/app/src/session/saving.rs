//! Writing the run, its recording, the draft and the settings. The player is told of a write that
//! fails, and play goes on.

use std::{path::Path, time::Duration};

use hullsong_game::Event;
use hullsong_runtime::{GameDriver, REFIT_AUTOSAVE_INTERVAL, is_autosave_due};

use super::Session;

impl<'a> Session<'a> {
    /// Writes the run with any open refit, the recording, the draft and the settings, and waits for
    /// the disk.
    pub(crate) fn save_all(&mut self) -> anyhow::Result<()> {
        // An order given since the last frame, such as applying a refit, belongs in the save.
        let orders = self.handle_requests().and_then(|_| self.run_ticks(Duration::ZERO, 1.0));
        let game = self.save_game().and(orders);
        self.interface.keep_draft();
        let settings = self.storage.update_settings(self.interface.options());
        self.storage.wait_for_writes();
        self.profile.wait_for_writes();
        game.and(settings).and(self.check_writes())
    }

    /// Fails if a background write of the settings, the draft or the profile has failed since the last call.
    fn check_writes(&self) -> anyhow::Result<()> {
        self.storage.check_writes()?;
        self.profile
            .take_write_error()
            .map_or(Ok(()), |error| Err(error.context("your profile was not saved")))
    }

    /// Tells the player of an error and its causes.
    pub(crate) fn report(&mut self, error: &anyhow::Error) {
        let mut text = format!("{error:#}");
        if let Some(first) = text.get_mut(..1) {
            first.make_ascii_uppercase();
        }
        self.interface.warn(&text);
    }

    /// The driver that has files to write: the run's, even while a test flight has taken its place.
    fn saved_driver(&mut self) -> &mut (dyn GameDriver + 'a) {
        &mut **self.parked_run.as_mut().unwrap_or(&mut self.active.driver)
    }

    /// Writes the game's files, and waits for the disk.
    pub(super) fn save_game(&mut self) -> anyhow::Result<()> {
        self.record_run();
        self.profile.write();
        self.sync_open_refit();
        self.saved_driver().write_files()
    }

    /// Gives the run the open refit to save with it, and returns whether that has changed.
    fn sync_open_refit(&mut self) -> bool {
        let refit = self.interface.unapplied_refit();
        let Some(game) = self.saved_driver().live_game() else { return false };
        std::mem::replace(&mut game.open_refit, refit) != game.open_refit
    }

    /// Starts to write the run, its recording and the profile, and does not wait.
    pub(super) fn autosave(&mut self) {
        self.record_run();
        self.profile.write();
        self.sync_open_refit();
        if let Some(game) = self.saved_driver().live_game() {
            game.write_in_background();
        }
    }

    pub(super) fn autosave_if_due(&mut self, events: &[Event]) {
        if is_autosave_due(self.view(), events) {
            self.autosave();
        }
    }

    /// Starts the writes that are due, and tells the player what has come of earlier ones.
    pub(super) fn update_files(&mut self, elapsed: Duration) {
        self.since_refit_check += elapsed;
        if self.since_refit_check >= REFIT_AUTOSAVE_INTERVAL {
            self.since_refit_check = Duration::ZERO;
            if self.sync_open_refit() {
                self.autosave();
            }
        }
        if let Some(saves) = self.storage.poll_saves() {
            self.credit_saves(&saves);
            self.interface.set_saves(saves);
        }
        let settings = self.storage.update_settings(self.interface.options());
        let game = self.saved_driver().live_game();
        let is_recording_full = game.as_ref().is_some_and(|game| game.is_recording_full());
        let written = game.and_then(|game| game.take_write_error()).map_or(Ok(()), Err);
        if let Err(error) = written.and(settings).and_then(|()| self.check_writes()) {
            self.report(&error);
        }
        if let Some(notice) = self.profile.take_notice() {
            self.interface.warn(&notice);
        }
        if is_recording_full && !std::mem::replace(&mut self.has_warned_of_full_recording, true) {
            self.interface.warn(
                "The recording is full. It keeps all that you have played so far, and nothing \
                 from now on.",
            );
        }
    }

    /// Unlocks the save of the run that is on, and writes to it no more.
    pub(super) fn stop_saving(&mut self) {
        if let Some(game) = self.saved_driver().live_game() {
            game.stop_saving();
        }
    }

    /// Moves a save to the bin.
    pub(super) fn discard(&mut self, path: &Path) {
        let outcome = self.storage.data_dir().saves().discard(path);
        self.interface.set_saves(self.storage.list_saves());
        if let Err(error) = outcome {
            self.interface.warn(&format!("{error:#}"));
        }
    }

    /// Saves a copy of the run, which is named after the present system if `name` is empty.
    pub(super) fn save_as(&mut self, name: &str) {
        let name = if name.is_empty() {
            self.view().run().map(|run| run.location_name()).unwrap_or_default()
        } else {
            name.into()
        };
        match self.storage.data_dir().saves().save_as(&name, self.active.driver.game()) {
            Ok(_) => self.interface.inform("The copy is in Saved runs."),
            Err(error) => self.interface.warn(&format!("Not saved. {error:#}")),
        }
    }
}
