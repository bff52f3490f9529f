//! What each item of a menu does.

use hullsong_game::Difficulty;
use hullsong_sound::Sound;

use super::{Interface, Request, Stage};
use crate::{
    bindings::Action,
    menu::{Item, Page},
    voyage::{self, Question},
};

impl Interface {
    pub(super) fn use_menu(&mut self, action: Action) {
        let Some(menu) = self.menus.last_mut() else { return };
        match (action, menu.item()) {
            (Action::MenuUp, _) => menu.step(-1),
            (Action::MenuDown, _) => menu.step(1),
            (Action::Back, _) if menu.can_close() => drop(self.menus.pop()),
            (Action::MenuLess, Item::Setting(setting)) => {
                setting.change(&mut self.options, -1, &self.choices);
            }
            (Action::MenuMore, item @ Item::Setting(_)) | (Action::Choose, item) => {
                self.choose(item)
            }
            _ => return,
        }
        self.input.forget_taps();
        let sound = if action == Action::Choose { Sound::MenuChoose } else { Sound::MenuMove };
        self.requests.push(Request::Play(sound));
    }

    pub(super) fn choose(&mut self, item: Item) {
        match item {
            Item::Continue => self.continue_run(),
            Item::NewRun => self.open(Page::NewRun),
            Item::Begin => {
                let request = Request::NewRun(
                    std::mem::take(&mut self.choices.seed),
                    self.options.difficulty,
                    self.options.research,
                );
                self.requests.push(request);
            }
            Item::Seed => self.voyage.ask(Question::Seed, &self.choices.seed),
            Item::Saves => self.voyage.open(voyage::Page::Saves),
            Item::Travel => self.voyage.summon(Action::Travel),
            Item::Songbook => self.voyage.summon(Action::Songbook),
            Item::Research => self.voyage.summon(Action::Research),
            Item::Voice => self.open(Page::Voice),
            Item::Matter => self.voyage.open(voyage::Page::Matter),
            Item::SaveAs if self.options.difficulty == Difficulty::Hard => {
                self.voyage.complain("On Hard there are no copies. The run saves itself.".into());
            }
            Item::SaveAs => self.voyage.ask(Question::SaveName, ""),
            Item::Skirmish => self.open(Page::Skirmish),
            Item::Fight => {
                let ship = self.choices.ship(&self.options).clone();
                self.start(Stage::Flight, Request::Skirmish(ship, self.options.tier));
            }
            Item::Tournament => self.open_tourney(),
            Item::Armada => self.watch("The armada".into(), Request::WatchScenario("armada")),
            Item::Workshop => self.open_workshop(None),
            Item::StartAgain | Item::AnotherGo => self.start(self.stage, Request::Restart),
            Item::Title => self.requests.push(Request::Title),
            Item::Resume | Item::Back => drop(self.menus.pop()),
            Item::Controls => self.open(Page::Controls),
            Item::Options => self.open(Page::Options),
            Item::Quit => self.requests.push(Request::Quit),
            Item::Setting(setting) => setting.change(&mut self.options, 1, &self.choices),
        }
    }
}
