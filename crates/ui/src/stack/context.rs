//! What a screen can read, and what it can ask for.

use std::{rc::Rc, sync::Arc};

use egui::{Align, Align2, Ui, vec2};
use hullsong_content::Content;
use hullsong_editor::DesignLibrary;
use hullsong_game::{Champion, Difficulty, Profile, RunSetup, SavedRun, StartingShip, View};
use hullsong_research::RuleSet;
use hullsong_scene::{HudCover, SceneBuilder};
use hullsong_ship::Layout;
use hullsong_sound::Sound;

use super::{Route, Screen, Stack};
use crate::{
    Options, Request, Stage, World,
    arena_setup::ArenaSetup,
    input::{Action, Controllers, Input, Press},
    singing::Singing,
    tutor::Tutor,
    widgets::{Messages, Prompt, Prompter, UiExt},
};

/// Only so many of the latest old ships are offered to a run as rivals.
pub(crate) const MAX_OLD_RIVALS: usize = 6;

/// What the player has chosen in the menus for the next game. It lasts until the window closes.
pub(crate) struct GameSetup {
    pub(crate) difficulty: Difficulty,
    pub(crate) research: RuleSet,
    /// The seed of the next run, or empty for a new one.
    pub(crate) seed: String,
    /// The ship that the next run starts in.
    pub(crate) starter: StartingShip,
    pub(crate) challenge: u8,
    pub(crate) has_rivals: bool,
    pub(crate) arena: ArenaSetup,
    /// The tier at which a skirmish starts.
    pub(crate) tier: u32,
    /// The ship that a skirmish is flown in.
    pub(crate) ship: Arc<Layout>,
    /// The palette as the last refit left it.
    pub(crate) palette: PaletteMemory,
}

impl GameSetup {
    pub(crate) fn new(content: &Content) -> Self {
        let first = content.starters().iter().find(|starter| starter.unlock.is_none());
        Self {
            difficulty: Difficulty::default(),
            research: RuleSet::default(),
            seed: String::new(),
            starter: first
                .map(|starter| StartingShip::Starter(starter.id.clone()))
                .unwrap_or_default(),
            challenge: 0,
            has_rivals: true,
            arena: ArenaSetup::default(),
            tier: 1,
            ship: content.skirmish().player.clone(),
            palette: PaletteMemory::default(),
        }
    }
}

/// The kinds of part that were in use in a workshop.
#[derive(Clone, Default)]
pub(crate) struct PaletteMemory {
    pub(crate) in_hand: Option<String>,
    pub(crate) hotbar: Vec<String>,
}

type Call = Box<dyn FnOnce(&mut Stack, &mut Context)>;

/// A change to the stack, which waits until the screen that asked for it has returned.
pub(crate) enum Transition {
    Open(Route),
    Call(Call),
}

/// The interface's state that belongs to no one screen.
pub(crate) struct Shared {
    pub(crate) content: Arc<Content>,
    pub(crate) library: Rc<dyn DesignLibrary>,
    pub(crate) saves: Vec<SavedRun>,
    pub(crate) profile: Arc<Profile>,
    /// Today's date, as `2027-01-31`.
    pub(crate) today: String,
    /// The champion of each generation of the latest breeding.
    pub(crate) champions: Vec<Champion>,
    pub(crate) controllers: Controllers,
    /// Where the player's mods go.
    pub(crate) mods_folder: String,
    pub(crate) input: Input,
    pub(crate) options: Options,
    pub(crate) messages: Messages,
    pub(crate) tutor: Tutor,
    pub(crate) singing: Singing,
    pub(crate) setup: GameSetup,
    /// What the HUD covered in the last frame.
    pub(crate) hud_cover: HudCover,
    pub(crate) requests: Vec<Request>,
}

impl Shared {
    pub(crate) fn new(
        content: Arc<Content>,
        library: Rc<dyn DesignLibrary>,
        options: Options,
    ) -> Self {
        let mut input = Input::default();
        input.configure(&options);
        let setup = GameSetup::new(&content);
        Self {
            content,
            library,
            saves: Vec::new(),
            profile: Arc::default(),
            today: String::new(),
            champions: Vec::new(),
            controllers: Controllers::default(),
            mods_folder: String::new(),
            input,
            options,
            messages: Messages::default(),
            tutor: Tutor::default(),
            singing: Singing::default(),
            setup,
            hud_cover: HudCover::default(),
            requests: Vec::new(),
        }
    }

    pub(crate) fn context<'a>(&'a mut self, world: World<'a>, stage: Stage) -> Context<'a> {
        Context {
            view: world.view,
            scene_builder: world.scene_builder,
            stage,
            content: &self.content,
            library: &self.library,
            saves: &self.saves,
            profile: &self.profile,
            today: &self.today,
            champions: &mut self.champions,
            controllers: &self.controllers,
            mods_folder: &self.mods_folder,
            input: &self.input,
            options: &mut self.options,
            messages: &mut self.messages,
            tutor: &mut self.tutor,
            singing: &mut self.singing,
            setup: &mut self.setup,
            hud_cover: &mut self.hud_cover,
            requests: &mut self.requests,
            transitions: Vec::new(),
        }
    }
}

/// The game and the [`Shared`] state, lent to a screen for one call.
pub(crate) struct Context<'a> {
    pub(crate) view: View<'a>,
    pub(crate) scene_builder: &'a SceneBuilder,
    pub(crate) stage: Stage,
    pub(crate) content: &'a Arc<Content>,
    pub(crate) library: &'a Rc<dyn DesignLibrary>,
    /// The saved runs, newest first.
    pub(crate) saves: &'a [SavedRun],
    pub(crate) profile: &'a Profile,
    pub(crate) today: &'a str,
    pub(crate) champions: &'a mut Vec<Champion>,
    pub(crate) controllers: &'a Controllers,
    pub(crate) mods_folder: &'a str,
    pub(crate) input: &'a Input,
    pub(crate) options: &'a mut Options,
    pub(crate) messages: &'a mut Messages,
    pub(crate) tutor: &'a mut Tutor,
    pub(crate) singing: &'a mut Singing,
    pub(crate) setup: &'a mut GameSetup,
    pub(crate) hud_cover: &'a mut HudCover,
    requests: &'a mut Vec<Request>,
    transitions: Vec<Transition>,
}

impl<'a> Context<'a> {
    pub(crate) fn request(&mut self, request: Request) {
        self.requests.push(request);
    }

    /// Starts a run as the menus have set it up. Its rivals are the latest old ships, and after the very
    /// latest, the library's.
    pub(crate) fn begin_run(&mut self) {
        let mut rivals = Vec::new();
        if self.setup.has_rivals {
            rivals.extend(self.profile.old_ships().map(|(_, design)| design).take(MAX_OLD_RIVALS));
            let own =
                self.library.designs().into_iter().flatten().map(|ship| ship.design().clone());
            let mut own = Vec::from_iter(own.filter(|design| self.profile.is_rival(design.name())));
            // Each run starts from the next design, so that all of them get their turn.
            let turn = self.profile.runs().len().checked_rem(own.len()).unwrap_or(0);
            own.rotate_left(turn);
            let after_latest = rivals.len().min(1);
            rivals.splice(after_latest..after_latest, own);
        }
        let GameSetup { seed, difficulty, research, starter, challenge, .. } = &mut *self.setup;
        let setup = RunSetup {
            research: *research,
            ship: starter.clone(),
            challenge: *challenge,
            rivals,
            ..RunSetup::new(&std::mem::take(seed), *difficulty)
        };
        self.request(Request::NewRun(setup));
    }

    /// Whether the game is about to change, so that `view` may be out of date.
    pub(crate) fn has_requests(&self) -> bool {
        self.requests.iter().any(|request| !matches!(request, Request::Play(_)))
    }

    /// Plays a sound, once however often it is asked for in a row within a frame.
    pub(crate) fn play(&mut self, sound: Sound) {
        if !matches!(self.requests.last(), Some(Request::Play(last)) if *last == sound) {
            self.request(Request::Play(sound));
        }
    }

    /// Tells the player why something cannot be done.
    pub(crate) fn refuse(&mut self, reason: impl Into<String>) {
        self.messages.warn(reason);
        self.play(Sound::Refuse);
    }

    /// The first of some `actions` that a `press` triggers.
    pub(crate) fn action(&self, press: Press, actions: &[Action]) -> Option<Action> {
        actions.iter().copied().find(|&action| self.input.means(press, action))
    }

    pub(crate) fn prompter(&self) -> Prompter<'a> {
        Prompter { input: self.input, device: self.input.device() }
    }

    /// Shows the message and clickable `prompts` at the bottom of `ui`, and takes their room off it.
    pub(crate) fn footer(&mut self, ui: &mut Ui, align: Align, prompts: &[Prompt]) {
        let room = ui.max_rect().shrink2(vec2(6.0, if ui.is_compact() { 3.0 } else { 9.0 }));
        let footer = ui.anchored("footer", room, Align2::LEFT_BOTTOM, |ui| {
            if !ui.is_enabled() {
                ui.set_invisible();
            }
            self.messages.show_aligned(ui, align);
            self.prompter().show(ui, align, prompts)
        });
        let top = room.bottom() - footer.response.rect.height();
        ui.set_max_height((top - ui.cursor().top()).max(0.0));
        if let Some(action) = footer.inner {
            self.send(action);
        }
    }

    /// Has the top screen answer an `action` as if its key was pressed. This is how a click acts.
    pub(crate) fn send(&mut self, action: Action) {
        self.defer(move |stack, cx| stack.top_mut().press(Press::Action(action), cx));
    }

    /// Calls the topmost screen of type `T`. This is how a dialog answers the screen that opened it.
    pub(crate) fn update_screen<T: Screen>(
        &mut self,
        update: impl FnOnce(&mut T, &mut Context) + 'static,
    ) {
        self.defer(|stack, cx| {
            if let Some(screen) = stack.find_mut() {
                update(screen, cx);
            }
        });
    }

    pub(crate) fn open(&mut self, route: Route) {
        self.transitions.push(Transition::Open(route));
    }

    pub(crate) fn push(&mut self, screen: impl Screen) {
        self.defer(|stack, _| stack.push(Box::new(screen)));
    }

    /// Closes the top screen.
    pub(crate) fn close(&mut self) {
        self.defer(|stack, _| stack.close());
    }

    /// Closes the top screen if `attempt` succeeds, ahead of any transition that `attempt` asks for.
    pub(crate) fn close_if_ok<E>(
        &mut self,
        attempt: impl FnOnce(&mut Self) -> Result<(), E>,
    ) -> Result<(), E> {
        let closing = self.transitions.len();
        self.close();
        attempt(self).inspect_err(|_| drop(self.transitions.remove(closing)))
    }

    /// Closes every screen over the one that sets the stage.
    pub(crate) fn close_all(&mut self) {
        self.defer(|stack, _| stack.close_all());
    }

    /// Closes the screen that sets the stage too, which returns to the stage before.
    pub(crate) fn close_stage(&mut self) {
        self.defer(|stack, _| stack.close_stage());
    }

    fn defer(&mut self, call: impl FnOnce(&mut Stack, &mut Context) + 'static) {
        self.transitions.push(Transition::Call(Box::new(call)));
    }

    pub(crate) fn take_transitions(&mut self) -> Vec<Transition> {
        std::mem::take(&mut self.transitions)
    }
}
