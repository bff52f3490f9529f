//! Which screen is up.

mod choosing;
mod importing;
mod rebinding;
mod routing;
mod running;
mod showing;
mod songs;
mod watching;

use std::{path::Path, rc::Rc, sync::Arc};

use glam::Vec2;
use hullsong_content::Content;
use hullsong_editor::Library;
use hullsong_game::{Phase, View};
use hullsong_pilot::Helm;
use hullsong_render::Scene;
use hullsong_ship::Layout;

use crate::{
    Meters, Options, Request, Stage,
    devices::Device,
    input::Input,
    menu::{Choices, Item, Menu, Page},
    singing::Singing,
    steering,
    tourney::Tourney,
    tutor::Tutor,
    viewer::Viewer,
    voyage::{MOURNING_S, Voyage},
    words::{quoted, variant},
    workshop::{Exit, Workshop},
};

/// The menus, the HUD, the workshop and the state of the player's hands.
pub struct Interface {
    stage: Stage,
    /// The last is on top.
    menus: Vec<Menu>,
    input: Input,
    tutor: Tutor,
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
        let (menus, input, tutor, options, has_focus, requests, refit, voyage, singing) =
            Default::default();
        let choices = Choices {
            last_tier: content.skirmish().last_tier(),
            hangar: vec![content.skirmish().player.clone()],
            skipped_mods: content
                .skipped_mods()
                .iter()
                .map(|it| format!("Skipped a mod: {it}"))
                .collect(),
            tier: 1,
            ..Default::default()
        };
        let workshop = Workshop::new(content.clone(), library.clone());
        let mut interface = Self {
            stage,
            menus,
            input,
            tutor,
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
        interface.set_options(Options::default());
        interface.enter(stage);
        interface
    }

    /// Takes up the player's choices from an earlier sitting.
    pub fn set_options(&mut self, options: Options) {
        self.input.set_up(&options);
        self.options = options;
    }

    /// Holds everything up until the player has read a `text`.
    pub fn show_trouble(&mut self, title: &'static str, text: &str) {
        self.open(Page::Trouble(title));
        self.menus.last_mut().into_iter().for_each(|it| it.remark = Some(quoted(text)));
    }

    /// Whether the player has yet to go on from such a text.
    pub fn is_in_trouble(&self) -> bool {
        self.menus.iter().any(|it| matches!(it.page, Page::Trouble(_)))
    }

    /// What is on top, in a word or two, for a report.
    pub fn screen_name(&self) -> String {
        let menu = || self.menus.last().map(|it| format!("{} menu", variant(&it.page)));
        let workshop = || {
            (self.stage == Stage::Workshop)
                .then(|| self.refit.as_ref().unwrap_or(&self.workshop).screen_name())
        };
        self.voyage
            .screen_name()
            .or_else(menu)
            .or_else(workshop)
            .unwrap_or_else(|| variant(&self.stage))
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
        self.lose_patience(seconds);
        self.singing.set_listening(self.wants_microphone(view));
        if self.is_building() {
            self.refit.as_mut().unwrap_or(&mut self.workshop).advance(seconds, &self.input);
            self.input.forget_taps();
            self.heed_workshop();
        } else {
            if self.is_watching() {
                self.requests.extend(self.viewer.advance(seconds, &self.input));
            }
            self.singing.age(seconds);
            self.mourn(view);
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

    /// What the game behind the menus is for.
    pub fn stage(&self) -> Stage {
        self.stage
    }

    /// Whether the game must stand still.
    pub fn is_paused(&self) -> bool {
        self.menus
            .first()
            .is_some_and(|menu| matches!(menu.page, Page::Pause(_) | Page::Trouble(_)))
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
        (helm.flight_assist, helm.aim_assist) =
            (self.options.flight_assist, self.options.aim_assist);
        self.input.forget_taps();
        helm
    }

    /// Hands over what has been asked for since the last time, in order.
    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    /// Whether the workshop is open, with no trouble over it.
    fn is_building(&self) -> bool {
        self.stage == Stage::Workshop && self.menus.is_empty()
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
                self.start(Stage::Flight, Request::Skirmish(ship, self.choices.tier))
            }
        }
    }

    fn mourn(&mut self, view: View) {
        let is_lost =
            view.skirmish().is_some_and(|it| it.phase == Phase::Defeat && it.phase_s > MOURNING_S);
        let is_restarting = self.requests.iter().any(|it| {
            matches!(
                it,
                Request::Restart | Request::Trial(..) | Request::Skirmish(..) | Request::BackToRun
            )
        });
        if is_lost && !is_restarting && self.is_at_the_helm() {
            self.open(Page::Defeat);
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
        if stage != Stage::Run && self.refit.is_none() {
            self.tutor = Tutor::default();
        }
        self.refit.take_if(|_| !matches!(stage, Stage::Workshop | Stage::Trial));
        if stage == Stage::Title {
            self.open(Page::Title);
        }
    }

    fn open(&mut self, page: Page) {
        self.menus.push(Menu::new(page, self.stage, &self.choices, &self.tutor));
    }
}
