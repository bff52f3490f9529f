//! Joins the viewer and the tournament screens to the rest of the interface.

use hullsong_game::{Tournament, Verdict};
use hullsong_sound::Sound;

use super::{Interface, Request, Stage};
use crate::{
    Control, Meters, Timeline,
    bindings::Action,
    keymap::Press,
    menu::Page,
    tourney::{Tourney, Upshot},
    viewer::Viewer,
};

impl Interface {
    /// Shows the standings of a tournament that has begun.
    pub fn follow_tournament(&mut self, tournament: Tournament) {
        self.tourney.follow(tournament);
    }

    /// Enters the `verdict` of its match at an index.
    pub fn settle_match(&mut self, index: usize, verdict: Verdict) {
        self.tourney.tournament.iter_mut().for_each(|it| it.settle(index, verdict));
    }

    /// The tournament that it follows.
    pub fn tournament(&self) -> Option<&Tournament> {
        self.tourney.tournament.as_ref()
    }

    /// Takes note of how far the reel has got, if one is being watched.
    pub fn set_timeline(&mut self, timeline: Option<Timeline>) {
        self.viewer.timeline = timeline;
    }

    /// Whether the player has a reel in hand, and so would not want it to close at its end.
    pub fn holds_a_reel(&self) -> bool {
        self.viewer.timeline.is_some() && (self.viewer.is_in_hand || !self.menus.is_empty())
    }

    /// The figures of the performance overlay, while it is on.
    pub fn meters(&mut self) -> Option<&mut Meters> {
        self.options.performance.then_some(&mut self.meters)
    }

    pub(super) fn open_tourney(&mut self) {
        self.tourney = Tourney::new(&self.content, &*self.library);
        self.enter(Stage::Tournament);
    }

    pub(super) fn watch(&mut self, title: String, request: Request) {
        self.viewer = Viewer::new(title, Some(self.stage));
        self.start(Stage::Watch, request);
    }

    pub(super) fn is_watching(&self) -> bool {
        self.stage == Stage::Watch && self.menus.is_empty()
    }

    pub(super) fn in_viewer(&mut self, deed: impl FnOnce(&mut Viewer) -> Option<Request>) {
        if self.is_watching() {
            self.requests.extend(deed(&mut self.viewer));
        }
    }

    pub(super) fn press_in_viewer(&mut self, control: Control) {
        if self.input.keymap().has(Action::Back, control) {
            self.use_viewer(Action::Back);
        } else {
            self.requests.extend(self.viewer.press(control, self.input.keymap()));
        }
    }

    pub(super) fn use_viewer(&mut self, action: Action) {
        match (action, self.viewer.opened_from) {
            (Action::Back, None) => self.open(Page::Pause(None)),
            (Action::Back, Some(Stage::Tournament)) => self.enter(Stage::Tournament),
            (Action::Back, Some(_)) => self.requests.push(Request::Title),
            (Action::Meters, _) => self.options.performance ^= true,
            _ => self.requests.extend(self.viewer.act(action)),
        }
    }

    pub(super) fn press_in_tourney(&mut self, press: Press) {
        use Action::*;
        let actions =
            [MenuUp, MenuDown, MenuLess, MenuMore, PreviousSystem, NextSystem, Choose, Panel, Back];
        press
            .meaning(self.input.keymap(), &actions)
            .into_iter()
            .for_each(|it| self.use_tourney(it));
    }

    pub(super) fn use_tourney(&mut self, action: Action) {
        let upshot = self.tourney.act(action);
        self.requests.push(Request::Play(match upshot {
            Upshot::Refused => Sound::Refuse,
            _ if action == Action::Choose => Sound::MenuChoose,
            _ => Sound::MenuMove,
        }));
        match upshot {
            Upshot::Asked(request) => self.requests.push(request),
            Upshot::Watch(index, title) => self.watch(title, Request::WatchMatch(index)),
            Upshot::Moved | Upshot::Refused => {}
        }
    }
}
