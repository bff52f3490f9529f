//! Keeps the profile up to date with the run that is flown, and with every saved run.

use hullsong_game::{Event, ProfileChange, RunEvent, SaveContents, SavedRun};
use hullsong_runtime::today;
use hullsong_ui::Stage;

use super::Session;

impl Session<'_> {
    pub(super) fn show_title(&mut self) {
        let saves = self.storage.list_saves();
        self.credit_saves(&saves);
        self.interface.set_today(today());
        self.interface.show_title(saves);
    }

    /// Gives the profile every saved run. That covers the runs of a release that had no profile, and any
    /// that was saved just before the game was killed.
    pub(super) fn credit_saves(&mut self, saves: &[SavedRun]) {
        // The history is in the order of its records, so the list must be whole first.
        if saves.iter().any(|save| matches!(save.contents, SaveContents::Unread)) {
            return;
        }
        for record in saves.iter().rev().filter_map(|save| save.summary()?.record.clone()) {
            self.change_profile(ProfileChange::Record(record));
        }
        self.profile.write();
    }

    /// Makes a `change` in memory, where the screens see it at once.
    pub(super) fn change_profile(&mut self, change: ProfileChange) {
        self.profile.apply(change);
        self.interface.set_profile(self.profile.profile().clone());
    }

    /// Brings the history's entry for the run that is flown up to date, in memory. A run that is only
    /// watched, or that only tries an encounter, has none.
    pub(super) fn record_run(&mut self) {
        let run = self
            .view()
            .run()
            .filter(|run| !run.is_staged() && self.interface.stage() == Stage::Run);
        if let Some(record) = run.map(|run| run.record()) {
            self.change_profile(ProfileChange::Record(record.into()));
        }
    }

    /// Records the run after `events` that may unlock something, and saves at once if they do.
    pub(super) fn record_progress(&mut self, events: &[Event]) {
        let may_unlock = |event: &Event| {
            matches!(
                event,
                Event::Arena(hullsong_arena::Event::Killed { .. })
                    | Event::Run(RunEvent::Salvaged(..) | RunEvent::FeatAchieved(..))
            )
        };
        if events.iter().any(may_unlock) {
            let locked = |session: &Self| session.profile.profile().goals(&session.content).count();
            let locked_before = locked(self);
            self.record_run();
            if locked(self) < locked_before {
                self.autosave();
            }
        }
    }
}
