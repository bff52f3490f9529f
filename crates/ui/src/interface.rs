//! Which screen is up, and what each press does there.

mod choosing;
mod running;
mod showing;
mod songs;
mod watching;

use std::{path::Path, rc::Rc, sync::Arc};

use glam::Vec2;
use hullsong_content::Content;
use hullsong_editor::Library;
use hullsong_game::View;
use hullsong_pilot::Helm;
use hullsong_render::Scene;
use hullsong_ship::Layout;

use crate::{
    Control, Meters, Options, Request, Signal, Stage,
    bindings::{Action, Device},
    input::Input,
    key_names::KeyNames,
    menu::{Choices, Item, Menu, Page},
    singing::Singing,
    steering,
    tourney::Tourney,
    viewer::Viewer,
    voyage::Voyage,
    workshop::{Exit, Workshop},
};

/// The menus, the HUD, the workshop and the state of the player's hands.
pub struct Interface {
    stage: Stage,
    /// The last is on top.
    menus: Vec<Menu>,
    input: Input,
    names: KeyNames,
    options: Options,
    choices: Choices,
    workshop: Workshop,
    /// Takes its place while the ship of a run is being refitted.
    refit: Option<Workshop>,
    voyage: Voyage,
    singing: Singing,
    viewer: Viewer,
    tourney: Tourney,
    meters: Meters,
    content: Arc<Content>,
    library: Rc<dyn Library>,
    /// Nothing until the window first gets the keyboard, which on a bare display may be never.
    has_focus: Option<bool>,
    requests: Vec<Request>,
}

impl Interface {
    /// An interface at any `stage` but the workshop, which [`Self::open_workshop`] opens.
    pub fn new(stage: Stage, content: Arc<Content>, library: Rc<dyn Library>) -> Self {
        let (menus, input, names, options, has_focus, requests, refit, voyage, singing) =
            Default::default();
        let choices = Choices {
            last_tier: content.skirmish().last_tier(),
            hangar: vec![content.skirmish().player.clone()],
            skipped_mods: content
                .skipped_mods()
                .iter()
                .map(|it| format!("Skipped a mod: {it}"))
                .collect(),
            seed: String::new(),
            last_run: None,
        };
        let workshop = Workshop::new(content.clone(), library.clone());
        let mut interface = Self {
            stage,
            menus,
            input,
            names,
            options,
            choices,
            workshop,
            refit,
            voyage,
            singing,
            viewer: Viewer::new("Watching".into(), None),
            tourney: Tourney::default(),
            meters: Meters::default(),
            content,
            library,
            has_focus,
            requests,
        };
        interface.enter(stage);
        interface
    }

    /// Goes to the workshop, with this `design` or else whatever was last there.
    pub fn open_workshop(&mut self, design: Option<Arc<Layout>>) {
        self.bench().enter(design);
        self.enter(Stage::Workshop);
    }

    /// Opens a file that was dropped on the window, unless that would break off a run, a scenario or
    /// a replay.
    pub fn open_file(&mut self, path: &Path) {
        match self.stage {
            Stage::Watch => {}
            Stage::Run => self
                .voyage
                .tell("Open the refit first, and a dropped design becomes its ghost.".into()),
            _ => {
                self.open_workshop(None);
                self.bench().import(path);
            }
        }
    }

    /// The workshop that is in use.
    fn bench(&mut self) -> &mut Workshop {
        self.refit.as_mut().unwrap_or(&mut self.workshop)
    }

    /// Lets time pass for whatever is open, and answers the presses that need the game's `view`.
    pub fn advance(&mut self, seconds: f32, view: View) {
        if self.stage == Stage::Workshop {
            self.refit.as_mut().unwrap_or(&mut self.workshop).advance(seconds, &self.input);
            self.input.forget_taps();
            self.heed_workshop();
        } else {
            if self.is_watching() {
                self.requests.extend(self.viewer.advance(seconds, &self.input));
            }
            self.singing.age(seconds);
            self.advance_voyage(seconds, view);
        }
    }

    /// What lies behind the workshop or the map, while one is open.
    pub fn scene(&self) -> Option<Scene> {
        match self.stage {
            Stage::Workshop => Some(self.refit.as_ref().unwrap_or(&self.workshop).scene()),
            Stage::Tournament => Some(self.tourney.scene()),
            _ => self.voyage.scene(),
        }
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
            Signal::Heard(hum) => self.hear(hum),
            Signal::MicrophoneLost => self.lose_the_microphone(),
            Signal::Released(control) => {
                self.requests.extend(self.singing.release(control));
                self.input.release(control);
                self.in_workshop(|workshop| workshop.release(control));
                self.in_voyage(|voyage| voyage.release(control));
                self.viewer.release(control);
            }
            Signal::Pointer(at) => {
                self.input.point(at);
                let is_open = self.stage == Stage::Workshop;
                self.bench().point(at, is_open);
                self.in_voyage(|voyage| voyage.point(at));
                self.in_viewer(|viewer| viewer.point(at));
            }
            Signal::Wheel(notches) if self.stage == Stage::Tournament && notches.abs() >= 0.5 => {
                self.use_tourney(if notches > 0.0 { Action::MenuUp } else { Action::MenuDown })
            }
            Signal::Wheel(notches) => {
                self.in_viewer(|viewer| viewer.turn_wheel(notches));
                self.in_workshop(|workshop| workshop.turn_wheel(notches));
                self.in_voyage(|voyage| voyage.turn_wheel(notches));
            }
            Signal::Typed(character) => {
                self.in_workshop(|workshop| workshop.type_in(character));
                self.in_voyage(|voyage| voyage.type_in(character));
            }
            Signal::Focus(false) => {}
            // A pad reports to every program, and is then being used in another.
            _ if self.has_focus == Some(false) => {}
            Signal::Pressed(control) => {
                self.input.press(control);
                self.react_to(control);
            }
            Signal::Tilted(stick, raw) => {
                let has_list = !self.menus.is_empty()
                    || self.voyage.is_open()
                    || matches!(self.stage, Stage::Workshop | Stage::Tournament);
                if let Some(way) = self.input.tilt(stick, raw).filter(|_| has_list) {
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
            || (self.stage.is_flown() && self.voyage.is_open())
            || (self.stage == Stage::Watch && self.viewer.is_held)
    }

    /// Whether jolts should reach the pad.
    pub fn rumbles(&self) -> bool {
        self.options.rumble && self.stage.is_flown() && self.input.device() == Device::Pad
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

    fn react_to(&mut self, control: Control) {
        use Action::*;
        let meant = |actions: &[Action]| actions.iter().copied().find(|it| it.is_bound_to(control));
        if Action::Meters.is_bound_to(control) {
            self.options.meters ^= true;
        } else if self.stage == Stage::Tournament {
            self.press_in_tourney(control);
        } else if self.is_watching() {
            self.press_in_viewer(control);
        } else if self.stage == Stage::Workshop {
            self.refit.as_mut().unwrap_or(&mut self.workshop).press(
                control,
                &self.input,
                &self.names,
            );
            self.heed_workshop();
        } else if self.is_at_the_helm()
            && let Some(request) = self.singing.press(control, &self.input)
        {
            self.requests.push(request);
        } else if self.voyage.is_open()
            || (self.is_at_the_helm() && Songbook.is_bound_to(control))
            || (self.stage == Stage::Run
                && self.menus.is_empty()
                && Voyage::hears_in_flight(control)
                && !self.input.is_chording())
        {
            self.voyage.press(control);
        } else if self.stage == Stage::Trial
            && meant(&[TestFlight, Panel]).is_some()
            && !self.input.is_held(Rotate)
        {
            self.open_workshop(None);
        } else if self.menus.is_empty() {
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

    fn in_workshop(&mut self, deed: impl FnOnce(&mut Workshop)) {
        if self.stage == Stage::Workshop {
            deed(self.bench());
        }
    }

    fn heed_workshop(&mut self) {
        let sounds = self.bench().take_sounds();
        self.requests.extend(sounds.into_iter().map(Request::Play));
        let Some(exit) = self.bench().take_exit() else { return };
        self.input.let_go_of_everything();
        match exit {
            Exit::Title => self.choose(Item::Title),
            Exit::Run(orders) => {
                self.start(Stage::Run, Request::BackToRun);
                self.requests.extend(orders.into_iter().map(Request::Order));
            }
            Exit::Trial(ship, trial) => self.start(Stage::Trial, Request::Trial(ship, trial)),
            Exit::Skirmish(ship) => {
                self.start(Stage::Flight, Request::Skirmish(ship, self.options.tier))
            }
        }
    }

    fn start(&mut self, stage: Stage, request: Request) {
        self.enter(stage);
        self.requests.push(request);
    }

    fn enter(&mut self, stage: Stage) {
        self.stage = stage;
        self.menus.clear();
        self.voyage.close_all();
        self.refit.take_if(|_| !matches!(stage, Stage::Workshop | Stage::Trial));
        if stage == Stage::Title {
            let chosen = self.choices.ship(&self.options).design().name().to_owned();
            self.choices.hangar = self.workshop.hangar();
            let mut names = self.choices.hangar.iter().map(|ship| ship.design().name());
            self.options.ship = names.position(|name| name == chosen).unwrap_or(0);
            self.open(Page::Title);
        }
    }

    fn open(&mut self, page: Page) {
        self.menus.push(Menu::new(page, self.stage, &self.choices));
    }

    fn interrupt(&mut self, reason: &'static str) {
        self.bench().let_go();
        if self.stage.is_flown() && self.menus.is_empty() && !self.voyage.is_open() {
            self.open(Page::Pause(Some(reason)));
        }
    }
}
