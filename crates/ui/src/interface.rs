//! Which screen is up, and what each press does there.

use egui::{Align, CursorIcon, Ui, vec2};
use glam::Vec2;
use hullsong_game::{Phase, View};
use hullsong_pilot::Helm;
use hullsong_scene::Director;
use hullsong_sound::Sound;

use crate::{
    Control, Options, Signal,
    bindings::{Action, Device},
    hud,
    input::Input,
    key_names::KeyNames,
    menu::{self, Item, Menu, Page, Pointed},
    prompts::{self, Prompter},
    steering, theme,
};

/// The wreck gets this long on the screen, and hands get this long to let go, before the menu.
const MOURNING_S: f32 = 2.2;

/// What the game behind the menus is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// It is the title menu's backdrop.
    Title,
    /// The player flies it.
    Flight,
    /// The player watches it.
    Watch,
}

/// Something that the interface wants done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Request {
    /// Start a skirmish at this tier.
    Skirmish(u32),
    /// Begin another go of the present one.
    Restart,
    /// Put the title's fight on.
    Title,
    /// Move the brackets to the next enemy.
    NextTarget,
    /// Play a sound.
    Play(Sound),
    /// Close the window.
    Quit,
}

/// The menus, the HUD and the state of the player's hands.
#[derive(Clone, Debug)]
pub struct Interface {
    stage: Stage,
    /// The last is on top.
    menus: Vec<Menu>,
    input: Input,
    names: KeyNames,
    options: Options,
    last_tier: u32,
    /// Nothing until the window first gets the keyboard, which on a bare display may be never.
    has_focus: Option<bool>,
    requests: Vec<Request>,
}

impl Interface {
    /// `last_tier` is the highest that Skirmish can start at.
    pub fn new(stage: Stage, last_tier: u32) -> Self {
        let (menus, input, names, options, has_focus, requests) = Default::default();
        let mut interface =
            Self { stage, menus, input, names, options, last_tier, has_focus, requests };
        interface.enter(stage);
        interface
    }

    /// Takes in what a device reports.
    pub fn feed(&mut self, signal: Signal) {
        match signal {
            Signal::Layout(key, character) => self.names.learn(key, character),
            Signal::Focus(true) => self.has_focus = Some(true),
            Signal::Focus(false) if self.has_focus.is_some() => {
                self.has_focus = Some(false);
                self.input.let_go_of_everything();
                self.interrupt("The window lost the keyboard.");
            }
            Signal::PadLost => {
                self.input.lose_pad();
                self.interrupt("The gamepad was unplugged.");
            }
            Signal::Released(control) => self.input.release(control),
            Signal::Pointer(at) => self.input.point(at),
            Signal::Focus(false) => {}
            // A pad reports to every program, and is then being used in another.
            _ if self.has_focus == Some(false) => {}
            Signal::Pressed(control) => {
                self.input.press(control);
                self.react_to(control);
            }
            Signal::Tilted(stick, raw) => {
                if let Some(way) = self.input.tilt(stick, raw).filter(|_| !self.menus.is_empty()) {
                    self.react_to(Control::Pad(way));
                }
            }
        }
    }

    /// What the game behind the menus is for.
    pub fn stage(&self) -> Stage {
        self.stage
    }

    /// Whether the game must stand still.
    pub fn is_paused(&self) -> bool {
        self.menus.first().is_some_and(|menu| matches!(menu.page, Page::Pause(_)))
    }

    /// Whether jolts should reach the pad.
    pub fn rumbles(&self) -> bool {
        self.options.rumble && self.stage == Stage::Flight && self.input.device() == Device::Pad
    }

    /// The player's choices.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// What the player wants of the coming ticks. `from_ship` says how far from the ship, in
    /// metres, a point of the window is.
    pub fn take_helm(&mut self, from_ship: impl FnOnce(Vec2) -> Vec2) -> Helm {
        let mut helm = steering::helm(&self.input, from_ship);
        helm.flight_assist = self.options.flight_assist;
        self.input.forget_taps();
        helm
    }

    /// Hands over what has been asked for since the last time, in order.
    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    /// Draws the HUD or the menu over the whole of `ui`.
    pub fn show(&mut self, ui: &Ui, view: View, director: &Director) {
        let is_lost =
            view.skirmish().is_some_and(|it| it.phase == Phase::Defeat && it.phase_s > MOURNING_S);
        let is_restarting = self.requests.contains(&Request::Restart);
        if is_lost && !is_restarting && self.stage == Stage::Flight && self.menus.is_empty() {
            self.open(Page::Defeat);
        }
        let prompter = Prompter { names: &self.names, device: self.input.device() };
        let Some(menu) = self.menus.last_mut() else {
            return self.show_hud(ui, view, director);
        };
        match menu::draw(ui, menu, &self.options, view, prompter) {
            Some(Pointed::Selected) => self.requests.push(Request::Play(Sound::MenuMove)),
            Some(Pointed::Chose) => self.use_menu(Action::Choose),
            Some(Pointed::Lowered) => self.use_menu(Action::MenuLess),
            None => {}
        }
    }

    fn show_hud(&self, ui: &Ui, view: View, director: &Director) {
        use prompts::{AIM, CANNON, LASERS, MOVE, PAUSE};
        let is_flying = self.stage == Stage::Flight;
        let pointer = self.input.aiming_pointer().filter(|_| is_flying);
        hud::draw(ui.painter(), ui.max_rect(), view, director, pointer);
        if is_flying {
            ui.ctx().set_cursor_icon(pointer.map_or(CursorIcon::None, |_| CursorIcon::Crosshair));
        }
        let shown: &[_] = if is_flying { &[MOVE, AIM, LASERS, CANNON, PAUSE] } else { &[PAUSE] };
        let at = ui.max_rect().center_bottom() + vec2(hud::PROMPTS_OFFSET, -theme::MARGIN - 10.0);
        let prompter = Prompter { names: &self.names, device: self.input.device() };
        prompter.row(ui.painter(), at, Align::Center, shown);
    }

    fn react_to(&mut self, control: Control) {
        use Action::*;
        let meant = |actions: &[Action]| actions.iter().copied().find(|it| it.is_bound_to(control));
        if self.menus.is_empty() {
            match meant(&[Pause, NextTarget]) {
                Some(Pause) => self.open(Page::Pause(None)),
                Some(_) => self.requests.push(Request::NextTarget),
                None => {}
            }
        } else if let Some(action) = meant(&[MenuUp, MenuDown, MenuLess, MenuMore, Choose, Back]) {
            // The key that closes a menu must not go on to fire a gun.
            self.input.release(control);
            self.use_menu(action);
        }
    }

    fn use_menu(&mut self, action: Action) {
        let Some(menu) = self.menus.last_mut() else { return };
        match (action, menu.item()) {
            (Action::MenuUp, _) => menu.step(-1),
            (Action::MenuDown, _) => menu.step(1),
            (Action::Back, _) if menu.can_close() => drop(self.menus.pop()),
            (Action::MenuLess, Item::Setting(setting)) => {
                setting.change(&mut self.options, -1, self.last_tier);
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

    fn choose(&mut self, item: Item) {
        match item {
            Item::Skirmish => {
                self.enter(Stage::Flight);
                self.requests.push(Request::Skirmish(self.options.tier));
            }
            Item::StartAgain | Item::AnotherGo => {
                self.enter(Stage::Flight);
                self.requests.push(Request::Restart);
            }
            Item::Title => {
                self.enter(Stage::Title);
                self.requests.push(Request::Title);
            }
            Item::Resume | Item::Back => drop(self.menus.pop()),
            Item::Controls => self.open(Page::Controls),
            Item::Options => self.open(Page::Options),
            Item::Quit => self.requests.push(Request::Quit),
            Item::Setting(setting) => setting.change(&mut self.options, 1, self.last_tier),
        }
    }

    fn enter(&mut self, stage: Stage) {
        self.stage = stage;
        self.menus.clear();
        if stage == Stage::Title {
            self.open(Page::Title);
        }
    }

    fn open(&mut self, page: Page) {
        self.menus.push(Menu::new(page, self.stage));
    }

    fn interrupt(&mut self, reason: &'static str) {
        if self.stage == Stage::Flight && self.menus.is_empty() {
            self.open(Page::Pause(Some(reason)));
        }
    }
}
