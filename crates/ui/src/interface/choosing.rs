//! What each item of a menu does.

use hullsong_sound::Sound;

use super::{Interface, Request, Stage, rebinding::PATIENCE_S};
use crate::{
    bindings::Action,
    menu::{Item, Page, Setting},
    voyage::{self, Question},
};

impl Interface {
    pub(super) fn use_menu(&mut self, action: Action) {
        let Some(menu) = self.menus.last_mut() else { return };
        match (action, menu.item()) {
            (Action::MenuUp, _) => menu.step(-1),
            (Action::MenuDown, _) => menu.step(1),
            (Action::Back, _) if menu.can_close() => drop(self.menus.pop()),
            (Action::MenuLess, Item::Setting(setting)) => self.change(setting, -1),
            (Action::MenuLess, Item::RunDifficulty) => self.voyage.step_difficulty(-1),
            (Action::MenuMore, item) if item.has_value() => self.choose(item),
            (Action::Choose, item) => self.choose(item),
            _ => return,
        }
        self.input.forget_taps();
        let sound = if action == Action::Choose { Sound::MenuChoose } else { Sound::MenuMove };
        self.requests.push(Request::Play(sound));
    }

    fn change(&mut self, setting: Setting, steps: i32) {
        setting.change(&mut self.options, &mut self.choices, steps);
        self.input.set_up(&self.options);
    }

    fn remark(&mut self, text: &str) {
        self.menus.last_mut().into_iter().for_each(|it| it.remark = Some(text.into()));
    }

    /// The library is read only now, since it may hold thousands of designs.
    fn open_skirmish_menu(&mut self) {
        let chosen = self.choices.ship().design().name().to_owned();
        self.choices.hangar = self.workshop.hangar();
        let mut names = self.choices.hangar.iter().map(|ship| ship.design().name());
        self.choices.ship = names.position(|name| name == chosen).unwrap_or(0);
        self.open(Page::Skirmish);
    }

    pub(super) fn choose(&mut self, item: Item) {
        match item {
            Item::Open(Page::Skirmish) => self.open_skirmish_menu(),
            Item::Open(page) => self.open(page),
            Item::Summon(action) => self.voyage.summon(action),
            Item::Continue => self.continue_run(),
            Item::Begin => {
                let seed = std::mem::take(&mut self.choices.seed);
                self.requests.push(Request::NewRun(
                    seed,
                    self.choices.difficulty,
                    self.choices.research,
                ));
            }
            Item::Seed => self.voyage.ask(Question::Seed, &self.choices.seed),
            Item::Saves => self.voyage.open(voyage::Page::Saves),
            Item::Matter => self.voyage.open(voyage::Page::Matter),
            Item::SaveAs => self.voyage.ask_to_save_a_copy(),
            Item::RunDifficulty => self.voyage.step_difficulty(1),
            Item::Fight => {
                self.start(
                    Stage::Flight,
                    Request::Skirmish(self.choices.ship().clone(), self.choices.tier),
                );
            }
            Item::Tournament => self.open_tourney(),
            Item::Armada => self.watch("The armada".into(), Request::WatchScenario("armada")),
            Item::Workshop => self.open_workshop(None),
            Item::StartAgain | Item::AnotherGo => self.start(self.stage, Request::Restart),
            Item::Title => self.requests.push(Request::Title),
            Item::Resume | Item::Back | Item::GoOn => drop(self.menus.pop()),
            Item::Quit => self.requests.push(Request::Quit),
            Item::Setting(setting) => self.change(setting, 1),
            Item::Binding(_) => {
                self.menus.last_mut().into_iter().for_each(|it| it.listening_s = Some(PATIENCE_S));
            }
            Item::StockControls => {
                self.options.controls = Default::default();
                self.input.set_up(&self.options);
                self.remark("The controls are as they came.");
            }
            Item::Hint(_) => {}
            Item::Relearn => {
                (self.options.hints, self.options.learnt, self.tutor) =
                    (true, [].into(), Default::default());
                self.remark("Hints start again. Those that this run has already done are skipped.");
            }
        }
    }
}
