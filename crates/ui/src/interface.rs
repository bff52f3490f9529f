//! The crate's one entry point: it routes input to the stack of screens, and answers for them.

mod dispatch;
mod routes;
mod updates;

use std::{rc::Rc, sync::Arc};

use glam::Vec2;
use hullsong_content::Content;
use hullsong_editor::DesignLibrary;
use hullsong_game::{OpenRefit, PlayerId, Tournament, View};
use hullsong_pilot::Helm;
use hullsong_render::Scene;
use hullsong_scene::{HudCover, SceneBuilder};

use crate::{
    Options, PerformanceOverlay, Request, Stage,
    input::{Action, Device, Repeat, steering},
    screens::{
        error::ErrorDialog, menu::Menu, tournament::TournamentScreen, viewer::Viewer,
        workshop::Workshop,
    },
    stack::{Shared, Stack},
};

/// The game's speed while the pad's face buttons play notes.
const SINGING_SPEED: f32 = 0.3;

/// The game as the screens read it.
#[derive(Clone, Copy)]
pub struct World<'a> {
    /// The state of the current game.
    pub view: View<'a>,
    /// The camera, and where ships are drawn between ticks.
    pub scene_builder: &'a SceneBuilder,
}

/// Every screen, the state of the input devices, and the player's options.
pub struct Interface {
    /// The workshop is always its first screen, so that the draft and its history outlast a flight.
    stack: Stack,
    shared: Shared,
    performance: PerformanceOverlay,
    direction_repeat: Repeat,
    /// `None` until the window first gets the focus, which on a bare display may be never.
    has_focus: Option<bool>,
    /// Whether a screen has answered the latest event of one pad, which must not also count as an event
    /// of the pad in use.
    is_pad_event_taken: bool,
}

impl Interface {
    /// An interface that shows the workshop, until one of the `show_` methods opens another stage.
    pub fn new(content: Arc<Content>, library: Rc<dyn DesignLibrary>, options: Options) -> Self {
        Self {
            stack: Stack::new(Workshop::new(content.clone(), library.clone())),
            shared: Shared::new(content, library, options),
            performance: PerformanceOverlay::default(),
            direction_repeat: Repeat::default(),
            has_focus: None,
            is_pad_event_taken: false,
        }
    }

    /// Hands over what the screens have asked for since the last call, in order.
    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.shared.requests)
    }

    /// What the HUD covered of the view in the last frame.
    pub fn hud_cover(&self) -> &HudCover {
        &self.shared.hud_cover
    }

    /// What the player asks of the ship for the coming ticks. `from_ship` turns a position in the
    /// window into an offset from the ship, in metres.
    pub fn take_helm(&mut self, from_ship: impl FnOnce(Vec2) -> Vec2) -> Helm {
        let helm = steering::helm(&self.shared.input, from_ship);
        self.shared.input.forget_taps();
        self.assisted(helm)
    }

    /// What each player of a match asks of their ship for the coming ticks. `from_ship` turns a position
    /// in the window into an offset from that player's ship.
    pub fn take_match_helms(
        &mut self,
        from_ship: impl Fn(PlayerId, Vec2) -> Vec2,
    ) -> Vec<(PlayerId, Helm)> {
        let helms = self.shared.setup.arena.people().map(|(player, seat)| {
            let input = self.shared.controllers.get(seat.controller);
            let helm = input.map(|input| steering::helm(input, |point| from_ship(player, point)));
            (player, self.assisted(helm.unwrap_or_default()))
        });
        let helms = helms.collect();
        self.shared.controllers.forget_taps();
        helms
    }

    fn assisted(&self, helm: Helm) -> Helm {
        let Options { flight_assist, aim_assist, .. } = self.shared.options;
        Helm { flight_assist, aim_assist, ..helm }
    }

    /// The player's options.
    pub fn options(&self) -> &Options {
        &self.shared.options
    }

    /// What the player is doing.
    pub fn stage(&self) -> Stage {
        self.stack.stage()
    }

    /// The name of the top screen, for a crash report.
    pub fn screen_name(&self) -> String {
        self.stack.top().name()
    }

    /// The picture to draw in place of the fight, behind the workshop or a map.
    pub fn scene(&self) -> Option<Scene> {
        self.stack.on_stage().find_map(|screen| screen.scene())
    }

    /// Whether the game must stand still. The fight behind the title menu never does.
    pub fn is_paused(&self) -> bool {
        self.stage() != Stage::Title && self.stack.on_stage().any(|screen| screen.pauses_game())
    }

    /// How fast the game should run, where 1 is real time.
    pub fn game_speed(&self) -> f32 {
        let chosen = self.shared.options.game_speed.fraction();
        match self.stage() {
            Stage::Flight | Stage::Run | Stage::Trial => {
                let is_singing =
                    self.is_flight_on_top() && self.shared.input.is_held(Action::NoteLayer);
                if is_singing { chosen.min(SINGING_SPEED) } else { chosen }
            }
            Stage::Match => chosen,
            Stage::Watch => self.stack.find().map_or(1.0, Viewer::speed),
            Stage::Title | Stage::Workshop | Stage::Tournament => 1.0,
        }
    }

    /// Whether the player is flying, with no screen open over the fight.
    fn is_flight_on_top(&self) -> bool {
        self.stack.top().stage().is_some_and(Stage::is_flown)
    }

    /// Whether a match is on, with no screen open over it.
    fn is_match_on_top(&self) -> bool {
        self.stack.top().stage() == Some(Stage::Match)
    }

    /// Whether the player has gone to another window.
    pub fn has_lost_focus(&self) -> bool {
        self.has_focus == Some(false)
    }

    /// Whether the pointer is aiming the ship.
    pub fn aims_by_pointer(&self) -> bool {
        self.is_flight_on_top()
            && !self.has_lost_focus()
            && self.shared.input.aiming_pointer().is_some()
    }

    /// Whether jolts should reach the pad.
    pub fn rumbles(&self) -> bool {
        self.shared.options.rumble
            && self.stage().is_flown()
            && self.shared.input.device() == Device::Pad
    }

    /// Whether a text field is open. Only then should egui get key presses and IME events.
    pub fn wants_text(&self) -> bool {
        self.stack.top().wants_text()
    }

    /// Whether the microphone should be open: only while a song can be sung or the pitch meter shows.
    pub fn wants_microphone(&self, view: View) -> bool {
        let is_landing = view.run().is_some_and(|run| run.planets().landing().is_some());
        let can_sing = self.is_flight_on_top() && view.player().is_some() && !is_landing;
        self.shared.options.microphone
            && self.has_focus == Some(true)
            && (can_sing || self.shows_pitch_meter())
    }

    fn shows_pitch_meter(&self) -> bool {
        self.stack.top_as().is_some_and(Menu::shows_pitch_meter)
    }

    /// Whether the player has yet to dismiss an error from [`Self::show_error`].
    pub fn is_showing_error(&self) -> bool {
        self.stack.find::<ErrorDialog>().is_some()
    }

    /// Whether the window should close when the game that is being watched ends.
    pub fn closes_with_the_game(&self) -> bool {
        let has_menu = self.stack.top_as::<Viewer>().is_none();
        self.stack.find::<Viewer>().is_some_and(|viewer| viewer.closes_at_the_end(has_menu))
    }

    /// The refit that is open, if closing the game now would lose work on it.
    pub fn unapplied_refit(&self) -> Option<OpenRefit> {
        self.stack.find::<Workshop>()?.unapplied_refit()
    }

    /// The tournament that is being played or has been.
    pub fn tournament(&self) -> Option<&Tournament> {
        self.stack.find::<TournamentScreen>()?.tournament()
    }

    /// The performance overlay, while it is on.
    pub fn performance_overlay(&mut self) -> Option<&mut PerformanceOverlay> {
        self.shared.options.performance.then_some(&mut self.performance)
    }
}
