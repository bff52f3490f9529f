//! Joins the screens of a run to the rest of the interface.

use std::sync::Arc;

use glam::Vec2;
use hullsong_game::{Event, News, OpenRefit, SavedRun, View};
use hullsong_sound::Sound;

use super::{Interface, Request, Stage};
use crate::{
    bindings::Action,
    menu::Page,
    steering,
    tutor::{Lesson, Tutor},
    voyage::{Exit, Voyage},
    words::{in_a_row, quoted},
    workshop::Workshop,
};

impl Interface {
    /// Goes to the title menu, which has these `saves` to offer.
    pub fn show_title(&mut self, saves: Vec<SavedRun>) {
        self.list_saves(saves);
        self.enter(Stage::Title);
    }

    /// Takes note that these are now the saves that there are.
    pub fn list_saves(&mut self, saves: Vec<SavedRun>) {
        let last = saves.iter().find(|save| save.can_continue()).and_then(SavedRun::heading);
        self.choices.last_run = last.map(|it| {
            in_a_row([
                it.system.clone(),
                format!("Tier {}", it.tier),
                format!("{:.0} minutes in", it.record.minutes()),
            ])
        });
        let error_of_last = |saves: &[SavedRun]| Some(saves.first()?.error()?.to_owned());
        if error_of_last(&saves).is_some_and(|new| Some(new) != error_of_last(&self.voyage.saves)) {
            self.voyage.tell(
                "Your last save will not open. Saved runs says why, and lists any backup.".into(),
            );
        }
        self.choices.has_saves = !saves.is_empty();
        self.voyage.saves = saves;
        if let Some(title) = self.menus.first_mut().filter(|menu| menu.page == Page::Title) {
            title.refresh(self.stage, &self.choices, &self.tutor);
        }
    }

    /// A run has been put on. If a `refit` was open when it was saved, that opens again.
    pub fn show_run(&mut self, view: View, refit: Option<&OpenRefit>) {
        self.voyage.begin_run();
        self.tutor = Tutor::default();
        self.enter(Stage::Run);
        self.input.let_go_of_everything();
        self.teach(0.0, view);
        if view.run().is_some_and(|run| run.is_alerted()) {
            self.open(Page::Pause(Some("You left off in the middle of a fight.")));
        }
        if let Some(refit) = refit {
            self.open_refit(view);
            if let Some(workshop) = &mut self.refit {
                workshop.restore_refit(refit);
            }
        }
    }

    /// The refit that is open, if leaving it now would lose work.
    pub fn unapplied_refit(&self) -> Option<OpenRefit> {
        self.refit.as_ref()?.unapplied_refit()
    }

    /// Hands the workshop's latest changes to the library, without the usual delay.
    pub fn keep_draft(&mut self) {
        self.workshop.keep_draft();
    }

    /// Tells the player of something that has been done.
    pub fn tell(&mut self, text: String) {
        self.voyage.tell(text);
    }

    /// And of something that has failed.
    pub fn complain(&mut self, text: &str) {
        if self.is_building() {
            self.bench().complain(text);
        } else {
            self.voyage.complain(quoted(text));
        }
    }

    /// Takes in one tick's `events`. `view` is the game just after it.
    pub fn observe(&mut self, events: &[Event], view: View) {
        for event in events {
            self.options
                .learnt
                .extend(Lesson::shown_by(event, view).filter(|_| self.stage == Stage::Run));
            if let Event::Arena(event) = event {
                self.observe_songs(event, view);
            }
            if let (Event::Run(news), Some(run)) = (event, view.run()) {
                self.voyage.hear(news, run);
                self.menus.retain(|_| !matches!(news, News::Rewound(..)));
            }
        }
    }

    pub(super) fn in_voyage(&mut self, deed: impl FnOnce(&mut Voyage)) {
        if self.stage != Stage::Workshop {
            deed(&mut self.voyage);
        }
    }

    pub(super) fn continue_run(&mut self) {
        let last = self.voyage.saves.iter().find(|it| it.can_continue());
        self.requests.extend(last.map(|it| Request::Resume(it.path.clone())));
    }

    pub(super) fn advance_voyage(&mut self, seconds: f32, view: View) {
        let (is_run, was_open) = (self.stage == Stage::Run, self.voyage.is_open());
        self.voyage.advance(seconds, &self.input, view, is_run && self.menus.is_empty());
        self.requests.extend(self.voyage.take_requests());
        self.teach(seconds, view);
        if was_open {
            self.input.forget_taps();
        }
        // The press that closes a screen must not go on to fire a gun.
        if was_open && !self.voyage.is_open() {
            self.input.let_go_of_triggers();
        }
        match self.voyage.take_exit() {
            Some(Exit::Refit) => self.open_refit(view),
            Some(Exit::Title) => self.requests.push(Request::Title),
            Some(Exit::NewRun) => self.requests.extend(view.run().map(|ended| {
                Request::NewRun(String::new(), ended.difficulty(), ended.research().rules())
            })),
            Some(Exit::Resume(path)) => self.requests.push(Request::Resume(path)),
            Some(Exit::SaveAs(name)) => self.requests.push(Request::SaveAs(name)),
            Some(Exit::Seed(seed)) => self.choices.seed = seed,
            None => {}
        }
    }

    fn teach(&mut self, seconds: f32, view: View) {
        let Some(run) = view.run().filter(|_| self.stage == Stage::Run) else { return };
        let is_moving = self.is_at_the_helm() && steering::movement(&self.input) != Vec2::ZERO;
        if self.tutor.advance(
            seconds,
            (run, view),
            (is_moving, self.voyage.lesson()),
            &mut self.options,
        ) {
            self.requests.push(Request::Play(Sound::Connect));
        }
    }

    fn open_refit(&mut self, view: View) {
        let Some((player, run)) = view.player().zip(view.run()) else { return };
        self.refit = Workshop::refitting(
            player.ship().layout(),
            run,
            Arc::new(self.content.tuned(&run.tweaks())),
            self.library.clone(),
        );
        let is_first = self.options.hints && !self.options.learnt.contains(&Lesson::Refit);
        self.refit
            .iter_mut()
            .for_each(|it| it.teaches = is_first && self.tutor.offers(Action::Refit));
        if self.refit.is_some() {
            self.enter(Stage::Workshop);
            self.input.let_go_of_everything();
        }
    }
}
