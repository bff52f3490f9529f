//! The one stack of screens, and the trait that every screen implements.

mod context;

use std::any::Any;

use egui::{Ui, UiBuilder};
use hullsong_galaxy::{BridgeKind, Square};
use hullsong_game::{Event, LogTopic, Site};
use hullsong_render::Scene;

pub(crate) use self::context::{
    Context, GameSetup, MAX_OLD_RIVALS, PaletteMemory, Shared, Transition,
};
use crate::{
    Stage,
    fight_summary::FightSummary,
    input::{Control, PadId, Press},
    text::Story,
};

/// Something that fills the window or lies over it, and takes the player's input while it is on top.
///
/// A screen owns its own state, reads the game through [`Context::view`], and asks for everything
/// else through the [`Context`]. It opens other screens by [`Route`], and so imports none.
pub(crate) trait Screen: Any {
    /// What a crash report calls the screen.
    fn name(&self) -> String;

    /// Answers a key, a button, or an action that a click has sent.
    fn press(&mut self, press: Press, cx: &mut Context);

    /// Lays the screen out, and answers the pointer. Egui may repeat this within a frame, with no
    /// input the second time.
    fn show(&mut self, ui: &mut Ui, cx: &mut Context);

    /// Whether the screen tells pads apart. If so, pads reach it only through [`Self::press_on_pad`].
    fn hears_each_pad(&self) -> bool {
        false
    }

    /// Answers a press on one `pad` among several.
    fn press_on_pad(&mut self, _pad: PadId, _press: Press, _cx: &mut Context) {}

    /// Answers a key or a button that came up.
    fn release(&mut self, _control: Control, _cx: &mut Context) {}

    /// Lets time pass, once a frame while the screen is on top.
    fn update(&mut self, _seconds: f32, _cx: &mut Context) {}

    /// Takes in an event of the game. Only the screen that sets the stage gets them.
    fn observe(&mut self, _event: &Event, _cx: &mut Context) {}

    /// Abandons any drag, because the screen was covered or a device was lost, and so the release
    /// may never arrive.
    fn cancel_gestures(&mut self) {}

    /// The stage that the screen sets, which hides every screen under it. Menus and dialogs have none.
    fn stage(&self) -> Option<Stage> {
        None
    }

    /// The picture behind the screen, in place of the fight.
    fn scene(&self) -> Option<Scene> {
        None
    }

    /// Whether the screen is still drawn while a dialog is open over it.
    fn stays_visible(&self) -> bool {
        false
    }

    /// Whether left and right repeat while they are held, as up and down always do.
    fn repeats_sideways(&self) -> bool {
        false
    }

    /// Whether a text field has the keyboard.
    fn wants_text(&self) -> bool {
        false
    }

    /// Whether the game stands still while the screen is open.
    fn pauses_game(&self) -> bool {
        true
    }
}

/// A screen that other screens can open. `interface/routes.rs` builds each one.
#[derive(Clone, Debug)]
pub(crate) enum Route {
    /// The pause menu, with the reason if the game paused itself.
    Pause(Option<&'static str>),
    Defeat,
    Skirmish,
    /// The cards of the ships that a run can start in.
    Starters,
    Rivals,
    History,
    /// The summary of the run at this index of the history.
    PastRun(usize),
    Codex,
    Story(Story),
    MatchSetup,
    /// Where people join a match, and pick their ships.
    Lobby,
    /// Starts a round of the match that is set up.
    Match,
    /// Back from a match to its set-up.
    LeaveMatch,
    Breeding,
    /// The report of the skirmish or the test flight that is on.
    FlightReport,
    FightReport(Box<FightSummary>),
    Flight(Stage),
    /// Back to the open refit, or else to the workshop.
    Workshop,
    Refit,
    Tournament,
    /// The replay viewer, with its title.
    Viewer(String),
    Saves,
    Mods,
    Songbook,
    MessageLog,
    Lives,
    /// The choices of a player whose ship can no longer fight.
    WayOut,
    RunSummary,
    Research,
    GalaxyMap,
    /// The galaxy map, whether it is open or not, gliding to this system.
    ShowOnMap(Square),
    SystemMap,
    Portal(BridgeKind),
    /// Every card of a portal, and not only the first three.
    AllBridges(BridgeKind),
    Stargate,
    SiteEntrance(Site),
    Travel,
    /// The ways to travel to one system.
    WaysTo(Square),
    Shop,
    ShopServices,
    Spoils,
    PerkOffer,
    Perks,
    Radio,
    /// The choices of the encounter with this id.
    Conversation(String),
    Trade,
    Survey,
    Cargo,
    /// The item in the hold that has this number.
    CargoItem(u32),
    Logbook,
    LogEntries(LogTopic),
    Notes,
    ExploredSystems,
}

/// The open screens. The first one sets a stage and is never closed, so there is always a top.
pub(crate) struct Stack(Vec<Box<dyn Screen>>);

impl Stack {
    pub(crate) fn new(bottom: impl Screen) -> Self {
        Self(vec![Box::new(bottom)])
    }

    pub(crate) fn top(&self) -> &dyn Screen {
        &*self.0[self.0.len() - 1]
    }

    pub(crate) fn top_mut(&mut self) -> &mut dyn Screen {
        let top = self.0.len() - 1;
        &mut *self.0[top]
    }

    /// The top screen, if it is a `T`.
    pub(crate) fn top_as<T: Screen>(&self) -> Option<&T> {
        (self.top() as &dyn Any).downcast_ref()
    }

    /// The topmost screen that is a `T`.
    pub(crate) fn find<T: Screen>(&self) -> Option<&T> {
        self.0.iter().rev().find_map(|screen| (&**screen as &dyn Any).downcast_ref())
    }

    /// Every screen that is a `T`, from the top down.
    pub(crate) fn all_mut<T: Screen>(&mut self) -> impl Iterator<Item = &mut T> {
        self.0.iter_mut().rev().filter_map(|screen| (&mut **screen as &mut dyn Any).downcast_mut())
    }

    /// The topmost screen that is a `T`.
    pub(crate) fn find_mut<T: Screen>(&mut self) -> Option<&mut T> {
        self.all_mut().next()
    }

    /// The index of the topmost screen that sets a stage.
    fn stage_index(&self) -> usize {
        self.0.iter().rposition(|screen| screen.stage().is_some()).unwrap_or(0)
    }

    pub(crate) fn stage(&self) -> Stage {
        self.0[self.stage_index()].stage().unwrap_or(Stage::Workshop)
    }

    /// The screen that sets the stage.
    pub(crate) fn stage_screen_mut(&mut self) -> &mut dyn Screen {
        let index = self.stage_index();
        &mut *self.0[index]
    }

    /// The screen that sets the stage and those that are open over it, from the top down.
    pub(crate) fn on_stage(&self) -> impl Iterator<Item = &dyn Screen> {
        self.0[self.stage_index()..].iter().rev().map(|screen| &**screen)
    }

    pub(crate) fn push(&mut self, screen: Box<dyn Screen>) {
        self.top_mut().cancel_gestures();
        self.0.push(screen);
    }

    pub(crate) fn close(&mut self) {
        self.keep(self.0.len() - 1);
    }

    /// Closes every screen over the one that sets the stage.
    pub(crate) fn close_all(&mut self) {
        self.keep(self.stage_index() + 1);
    }

    /// Closes the screen that sets the stage, and every screen over it.
    pub(crate) fn close_stage(&mut self) {
        self.keep(self.stage_index());
    }

    /// Closes every screen over the topmost `T`.
    pub(crate) fn close_down_to<T: Screen>(&mut self) {
        let index = self.0.iter().rposition(|screen| (&**screen as &dyn Any).is::<T>());
        self.keep(index.map_or(self.0.len(), |index| index + 1));
    }

    /// Closes every screen but the first, and opens `screen` over that.
    pub(crate) fn reset_to(&mut self, screen: impl Screen) {
        self.keep(1);
        self.push(Box::new(screen));
    }

    /// Puts another screen in place of the first.
    pub(crate) fn replace_bottom(&mut self, screen: impl Screen) {
        self.0[0] = Box::new(screen);
    }

    fn keep(&mut self, count: usize) {
        self.0.truncate(count.max(1));
    }

    /// Draws the top screen, over the nearest one on its stage that stays visible.
    pub(crate) fn show(&mut self, ui: &mut Ui, cx: &mut Context) {
        let top = self.0.len() - 1;
        let beneath = (self.stage_index()..top).rfind(|&index| self.0[index].stays_visible());
        for index in beneath.into_iter().chain([top]) {
            let id = ui.scope_id().with(("screen", index));
            let mut screen_ui = ui.new_child(UiBuilder::new().scope_id(id).max_rect(ui.max_rect()));
            if index != top {
                screen_ui.disable();
            }
            self.0[index].show(&mut screen_ui, cx);
        }
    }
}
