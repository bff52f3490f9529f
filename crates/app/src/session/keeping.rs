//! Starting, saving and taking up runs, and saving the settings. A save that fails is told to the
//! player, and play goes on.

use std::{path::Path, time::Duration};

use hullsong_cli::{Flight, Show, seed_text};
use hullsong_game::{Difficulty, Event, Game, News};
use hullsong_research::RuleSet;

use super::{Session, title_fight};

/// A kill loses no more of the player's time than this, however fast the game's runs.
const BETWEEN_SAVES_TICKS: u64 = 30 * hullsong_ship::TICKS_PER_SECOND as u64;

/// A kill loses no more of the work on a refit than this.
const BETWEEN_REFIT_SAVES: Duration = Duration::from_secs(1);

impl<'a> Session<'a> {
    /// Writes the run with any open refit, the recording, the draft and the settings, and waits for
    /// the disk.
    pub(crate) fn keep(&mut self) -> anyhow::Result<()> {
        // An order given since the last frame, such as applying a refit, belongs in the save.
        let ordered = self.obey_interface().and_then(|_| self.run_ticks(Duration::ZERO, 1.0));
        let kept = self.keep_game().and(ordered);
        self.interface.keep_draft();
        let options = self.storage.keep_options(self.interface.options());
        self.storage.wait();
        kept.and(options).and(self.storage.check_writes())
    }

    /// Tells the player of an error and its causes.
    pub(crate) fn report(&mut self, error: &anyhow::Error) {
        let mut text = format!("{error:#}");
        if let Some(first) = text.get_mut(..1) {
            first.make_ascii_uppercase();
        }
        self.interface.complain(&text);
    }

    /// The show that has files: the run, even while a test flight has taken its place.
    fn kept_show(&mut self) -> &mut (dyn Show + 'a) {
        &mut **self.parked.as_mut().unwrap_or(&mut self.show)
    }

    fn keep_game(&mut self) -> anyhow::Result<()> {
        self.note_open_refit();
        self.kept_show().keep()
    }

    /// Gives the run the refit to save with it, and says whether that has changed.
    fn note_open_refit(&mut self) -> bool {
        let refit = self.interface.unapplied_refit();
        let Some(flight) = self.kept_show().flight() else { return false };
        std::mem::replace(&mut flight.refit, refit) != flight.refit
    }

    /// Starts to write the run and its recording, and does not wait.
    fn autosave(&mut self) {
        self.note_open_refit();
        if let Some(flight) = self.kept_show().flight() {
            flight.write_in_background();
        }
    }

    /// Starts the writes that are due, and tells the player what has come of earlier ones.
    pub(super) fn update_files(&mut self, elapsed: Duration) {
        self.refit_unchecked += elapsed;
        if self.refit_unchecked >= BETWEEN_REFIT_SAVES {
            self.refit_unchecked = Duration::ZERO;
            if self.note_open_refit() {
                self.autosave();
            }
        }
        if let Some(saves) = self.storage.poll_saves() {
            self.interface.list_saves(saves);
        }
        let options = self.storage.keep_options(self.interface.options());
        let flight = self.kept_show().flight();
        let is_recording_full = flight.as_ref().is_some_and(|flight| flight.is_recording_full());
        let game = flight.and_then(|flight| flight.take_error()).map_or(Ok(()), Err);
        if let Err(error) = game.and(options).and_then(|()| self.storage.check_writes()) {
            self.report(&error);
        }
        if is_recording_full && !std::mem::replace(&mut self.has_told_of_full_recording, true) {
            self.interface.complain(
                "The recording is full. It keeps all that you have played so far, and nothing from now on.",
            );
        }
    }

    pub(super) fn keep_if_due(&mut self, events: &[Event]) {
        let is_milestone = |event: &Event| {
            matches!(
                event,
                Event::Run(
                    News::Jumped | News::Adrift | News::Refitted | News::Rewound(..) | News::Won
                )
            )
        };
        let has_just_died = self.view().run().is_some_and(|run| run.lost_s() == Some(0.0));
        let between = BETWEEN_SAVES_TICKS * u64::from(self.view().pace());
        let is_time = self.view().ticks().is_multiple_of(between);
        if has_just_died || is_time || events.iter().any(is_milestone) {
            self.autosave();
        }
    }

    /// A run that cannot be saved stays on.
    pub(super) fn go_to_title(&mut self) -> anyhow::Result<()> {
        if let Err(error) = self.keep_game() {
            self.report(&error);
            return Ok(());
        }
        self.stop_saving();
        self.put_on(title_fight(&self.content, (self.seeds)())?);
        self.interface.show_title(self.storage.list_saves());
        Ok(())
    }

    /// Unlocks the save of the run that is on, and writes to it no more.
    pub(super) fn stop_saving(&mut self) {
        if let Some(flight) = self.kept_show().flight() {
            flight.stop_saving();
        }
    }

    pub(super) fn begin_run(&mut self, seed: String, difficulty: Difficulty, research: RuleSet) {
        let seed = if seed.is_empty() { seed_text((self.seeds)()) } else { seed };
        self.take_up(
            self.storage
                .folder
                .host(Game::run(self.content.clone(), &seed, difficulty).researching_by(research)),
        );
        self.autosave();
    }

    pub(super) fn resume(&mut self, path: &Path) {
        match self.storage.folder.resume(path) {
            Ok(flight) => self.take_up(flight),
            Err(error) => self.interface.complain(&format!("{error:#}")),
        }
    }

    pub(super) fn take_up(&mut self, flight: Flight) {
        let refit = flight.refit.clone();
        if let Some(before) = self.replace_show(Box::new(flight)).flight() {
            before.stop_saving();
        }
        self.storage.close_save_list();
        self.interface.show_run(self.show.game().view(), refit.as_ref());
    }

    pub(super) fn discard(&mut self, path: &Path) {
        let outcome = self.storage.folder.discard(path);
        self.interface.list_saves(self.storage.list_saves());
        outcome.unwrap_or_else(|error| self.interface.complain(&format!("{error:#}")));
    }

    pub(super) fn save_as(&mut self, name: &str) {
        let name =
            if name.is_empty() { self.view().run().map_or("", |run| run.name()) } else { name };
        match self.storage.folder.save_as(name, self.show.game()) {
            Ok(path) => self.interface.tell(format!("Saved as {}", path.display())),
            Err(error) => self.interface.complain(&format!("Not saved. {error:#}")),
        }
    }
}
