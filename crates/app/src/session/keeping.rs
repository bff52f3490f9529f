//! Starting, saving and taking up runs, and saving the settings. A save that fails is told to the
//! player, and play goes on.

use std::path::Path;

use hullsong_cli::{Flight, seed_text};
use hullsong_game::{Difficulty, Event, Game, News};
use hullsong_research::RuleSet;

use super::{Session, title_fight};

/// A kill loses no more of the player's time than this, however fast the game's runs.
const BETWEEN_SAVES_TICKS: u64 = 30 * hullsong_ship::TICKS_PER_SECOND as u64;

impl Session<'_> {
    /// Saves the run, if there is one.
    pub(crate) fn keep(&mut self) -> anyhow::Result<()> {
        self.parked.as_mut().unwrap_or(&mut self.show).keep()
    }

    pub(super) fn keep_options_if_changed(&mut self) {
        if *self.options() != self.kept_options {
            self.kept_options = self.options().clone();
            let text = self.kept_options.to_file().map_err(Into::into);
            if let Err(error) = text.and_then(|it| self.folder.keep_settings(&it)) {
                self.interface.complain(&format!("The settings were not saved. {error:#}"));
            }
        }
    }

    /// Says whether it worked.
    fn keep_or_complain(&mut self) -> bool {
        let failure = self.keep().err();
        failure
            .iter()
            .for_each(|it| self.interface.complain(&format!("The run was not saved. {it:#}")));
        failure.is_none()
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
            self.keep_or_complain();
        }
    }

    /// A run that cannot be saved stays on.
    pub(super) fn go_to_title(&mut self) -> anyhow::Result<()> {
        if self.keep_or_complain() {
            self.show.close();
            self.put_on(title_fight(&self.content, (self.seeds)())?);
            self.interface.show_title(self.folder.saved_runs());
        }
        Ok(())
    }

    pub(super) fn begin_run(&mut self, seed: String, difficulty: Difficulty, research: RuleSet) {
        let seed = if seed.is_empty() { seed_text((self.seeds)()) } else { seed };
        self.take_up(
            self.folder
                .host(Game::run(self.content.clone(), &seed, difficulty).researching_by(research)),
        );
        self.keep_or_complain();
    }

    pub(super) fn resume(&mut self, path: &Path) {
        match self.folder.resume(path) {
            Ok(flight) => self.take_up(flight),
            Err(error) => self.interface.complain(&format!("{error:#}")),
        }
    }

    pub(super) fn take_up(&mut self, flight: Flight) {
        self.replace_show(Box::new(flight)).close();
        self.interface.show_run(self.show.game().view());
    }

    pub(super) fn discard(&mut self, path: &Path) {
        let outcome = self.folder.discard(path);
        self.interface.list_saves(self.folder.saved_runs());
        outcome.unwrap_or_else(|error| self.interface.complain(&format!("{error:#}")));
    }

    pub(super) fn save_as(&mut self, name: &str) {
        let name =
            if name.is_empty() { self.view().run().map_or("", |run| run.name()) } else { name };
        match self.folder.save_as(name, self.show.game()) {
            Ok(path) => self.interface.tell(format!("Saved as {}", path.display())),
            Err(error) => self.interface.complain(&format!("Not saved. {error:#}")),
        }
    }
}
