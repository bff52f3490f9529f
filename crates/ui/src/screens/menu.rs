//! The menus: title, pause, defeat, the set-up of a game, options and controls.

mod draw;
mod new_run;
mod pages;
mod pitch_meter;
mod rebinding;
mod settings;

use std::sync::Arc;

use egui::Ui;
use hullsong_game::RunSetup;
use hullsong_ship::Layout;
use hullsong_sound::Sound;

use self::{
    pages::{Item, Page},
    rebinding::Rebinding,
    settings::SEED_HELP,
};
use crate::{
    Request, Stage,
    input::{Action, Control, Keymap, Press},
    stack::{Context, Route, Screen},
    text::variant_name,
    tutor::Tutor,
    widgets::{List, TextDialog, TextKind},
};

/// One open page of the menus. A submenu is another `Menu` on the stack.
pub(crate) struct Menu {
    page: Page,
    /// The page's items as they were last offered. They change as saves are read.
    items: Vec<Item>,
    list: List,
    /// The ships that the skirmish page offers.
    hangar: Vec<Arc<Layout>>,
    /// What choosing an item has done. It replaces that item's description.
    outcome: Option<(Item, String)>,
    rebinding: Option<Rebinding>,
    /// Whether a mouse button that has just been bound is still down, and so must not click.
    ignores_click: bool,
}

impl Menu {
    fn new(page: Page) -> Self {
        Self {
            page,
            items: Vec::new(),
            list: List::default(),
            hangar: Vec::new(),
            outcome: None,
            rebinding: None,
            ignores_click: false,
        }
    }

    pub(crate) fn title() -> Self {
        Self::new(Page::Title)
    }

    pub(crate) fn pause(reason: Option<&'static str>) -> Self {
        Self::new(Page::Pause(reason))
    }

    pub(crate) fn defeat() -> Self {
        Self::new(Page::Defeat)
    }

    /// The skirmish page. The ship that was chosen last stays so, if the `hangar` still has its name.
    pub(crate) fn skirmish(hangar: Vec<Arc<Layout>>, cx: &mut Context) -> Self {
        let name = cx.setup.ship.design().name();
        if let Some(ship) =
            hangar.iter().find(|ship| ship.design().name() == name).or(hangar.first())
        {
            cx.setup.ship = ship.clone();
        }
        Self { hangar, ..Self::new(Page::Skirmish) }
    }

    pub(crate) fn shows_pitch_meter(&self) -> bool {
        self.page == Page::Voice
    }

    /// Whether the next press becomes a binding, whatever it usually does.
    pub(crate) fn is_rebinding(&self) -> bool {
        self.rebinding.is_some()
    }

    /// Brings the items up to date, and returns the selected one, which stays selected if it can.
    fn refresh(&mut self, cx: &Context) -> Item {
        let items = self.page.items(cx);
        if items != self.items {
            let selected = self.items.get(self.list.selected());
            if let Some(selected) = selected {
                self.list.select(items.iter().position(|item| item == selected).unwrap_or(0));
            }
            self.items = items;
        }
        let selected = self.items[self.list.selected()];
        self.outcome.take_if(|(item, _)| *item != selected);
        selected
    }

    fn choose(&mut self, item: Item, cx: &mut Context) {
        match item {
            Item::Open(Page::Skirmish) => cx.open(Route::Skirmish),
            Item::Open(page) => cx.push(Self::new(page)),
            Item::Saves => cx.open(Route::Saves),
            Item::Mods => cx.open(Route::Mods),
            Item::Perks => cx.open(Route::Perks),
            Item::Lives => cx.open(Route::Lives),
            Item::Travel => cx.open(Route::Travel),
            Item::Research => cx.open(Route::Research),
            Item::Songbook => cx.open(Route::Songbook),
            Item::Messages => cx.open(Route::MessageLog),
            Item::Tournament => cx.open(Route::Tournament),
            Item::Starters => cx.open(Route::Starters),
            Item::Rivals => cx.open(Route::Rivals),
            Item::History => cx.open(Route::History),
            Item::Codex => cx.open(Route::Codex),
            Item::Match => cx.open(Route::MatchSetup),
            Item::Rematch => cx.open(Route::Match),
            Item::LeaveMatch => cx.open(Route::LeaveMatch),
            Item::Breeding => cx.open(Route::Breeding),
            Item::Replays => cx.request(Request::ListReplays),
            Item::Report => cx.open(Route::FlightReport),
            Item::Workshop => cx.open(Route::Workshop),
            Item::Continue => {
                if let Some(save) = cx.saves.iter().find(|save| save.can_continue()) {
                    cx.request(Request::Resume(save.path.clone()));
                }
            }
            Item::Begin => cx.begin_run(),
            Item::Daily => cx.request(Request::NewRun(RunSetup::of_the_day(cx.today, cx.content))),
            Item::Seed => cx.push(TextDialog::new(
                "SEED",
                SEED_HELP,
                TextKind::Name,
                &cx.setup.seed,
                |seed, cx| {
                    cx.setup.seed = seed.into();
                    Ok(())
                },
            )),
            Item::SaveCopy => ask_to_save_a_copy(cx),
            Item::Fight => {
                cx.request(Request::Skirmish(cx.setup.ship.clone(), cx.setup.tier));
                cx.open(Route::Flight(Stage::Flight));
            }
            Item::Armada => {
                cx.request(Request::WatchScenario("armada"));
                cx.open(Route::Viewer("The armada".into()));
            }
            Item::StartAgain | Item::AnotherGo => {
                cx.request(Request::Restart);
                cx.close_all();
            }
            Item::Title => cx.request(Request::Title),
            Item::Resume | Item::Back => cx.close(),
            Item::Quit => cx.request(Request::Quit),
            Item::Setting(setting) => setting.change(1, &self.hangar, cx),
            Item::Binding(action) => self.rebinding = Some(Rebinding::new(action)),
            Item::ResetControls => {
                cx.options.controls = Keymap::default();
                self.outcome = Some((item, "The controls are as they came.".into()));
            }
            Item::Hint(_) => {}
            Item::ResetHints => {
                cx.options.hints = true;
                cx.options.learnt.clear();
                cx.options.known_keys.clear();
                *cx.tutor = Tutor::default();
                let outcome =
                    "Hints start again. Those that this run has already done are skipped.";
                self.outcome = Some((item, outcome.into()));
            }
        }
    }
}

fn ask_to_save_a_copy(cx: &mut Context) {
    if !cx.view.run().is_some_and(|run| run.player().difficulty().allows_copies()) {
        return cx.refuse("On Hard there are no copies. The run saves itself.");
    }
    let help = "This copy stays as it is while you play on.";
    cx.push(TextDialog::new("SAVE A COPY", help, TextKind::Name, "", |name, cx| {
        cx.request(Request::SaveAs(name.into()));
        Ok(())
    }));
}

impl Screen for Menu {
    fn name(&self) -> String {
        format!("{} menu", variant_name(&self.page))
    }

    fn press(&mut self, press: Press, cx: &mut Context) {
        use Action::{Back, Choose, MenuDown, MenuLeft, MenuRight, MenuUp, Pause};
        let item = self.refresh(cx);
        if let Some(rebinding) = self.rebinding {
            if let Press::Control(control) = press
                && !rebinding.is_modifier(control)
            {
                self.rebinding = None;
                self.ignores_click = matches!(control, Control::Mouse(_));
                self.outcome = rebinding.finish(control, cx).map(|outcome| (item, outcome));
            }
            return;
        }
        let actions = [MenuUp, MenuDown, MenuLeft, MenuRight, Choose, Back, Pause];
        let Some(action) = cx.action(press, &actions) else { return };
        match (action, item) {
            (Back | Pause, _) if self.page.can_close() => cx.close(),
            (MenuLeft, Item::Setting(setting)) => setting.change(-1, &self.hangar, cx),
            (MenuRight, Item::Setting(_)) | (Choose, _) => self.choose(item, cx),
            _ if self.list.navigate(action, self.items.len()) => {}
            _ => return,
        }
        cx.play(if action == Choose { Sound::MenuChoose } else { Sound::MenuMove });
    }

    fn update(&mut self, seconds: f32, _: &mut Context) {
        self.rebinding = self.rebinding.and_then(|rebinding| rebinding.after(seconds));
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Context) {
        let selected = self.refresh(cx);
        if self.is_rebinding() || self.ignores_click {
            ui.disable();
        }
        self.ignores_click &= ui.input(|input| input.pointer.any_down());
        self.draw(ui, cx, selected);
    }

    fn stage(&self) -> Option<Stage> {
        (self.page == Page::Title).then_some(Stage::Title)
    }

    fn repeats_sideways(&self) -> bool {
        matches!(self.items.get(self.list.selected()), Some(Item::Setting(setting)) if setting.repeats())
    }

    fn pauses_game(&self) -> bool {
        self.page != Page::Defeat
    }
}
