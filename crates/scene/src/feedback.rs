//! What the player hears and feels: rumble, the engines' roar, and the danger that drives the
//! music.

use glam::Vec2;
use hullsong_arena::{Event as ArenaEvent, Vessel, Weapon};
use hullsong_game::{MatchPhase, View};
use hullsong_pilot::Stage;
use hullsong_render::Camera;
use hullsong_sound::{Cue, EngineLevels, WardenMusic};

/// The danger that the music of a match follows, since it has no one player.
const MATCH_DANGER: f32 = 0.7;

/// The sound and the rumble for one frame.
#[derive(Clone, Debug, Default)]
pub struct Feedback {
    /// The sounds to start.
    pub cues: Vec<Cue>,
    /// How loudly the engines roar.
    pub engines: EngineLevels,
    /// The danger that the player is in, from 0 to 1, which the music follows.
    pub danger: f32,
    /// The music of the Warden that is being fought.
    pub warden_music: Option<WardenMusic>,
    /// The strength of the pad's rumble, from 0 to 1.
    pub rumble: f32,
    /// How long the game should freeze, to give weight to a kill.
    pub hit_stop_s: f32,
}

/// How a sound at some point reaches a listener at the camera.
pub(crate) struct Spatial {
    pub(crate) pan: f32,
    pub(crate) gain: f32,
}

impl Spatial {
    pub(crate) fn at(source: Vec2, camera: Camera) -> Self {
        let offset = (source - camera.centre) / camera.height_m;
        Self {
            pan: (offset.x * 1.1).clamp(-0.8, 0.8),
            gain: 1.0 / (1.0 + 2.5 * offset.length_squared()),
        }
    }
}

/// How hard an event shakes the camera and the pad, from 0 to 1.
pub(crate) fn jolt(event: &ArenaEvent, view: View, camera: Camera) -> f32 {
    let is_player = |ship| Some(ship) == view.player_id();
    match *event {
        ArenaEvent::ShellFired { ship, .. } if is_player(ship) => 0.25,
        ArenaEvent::Hit { ship, weapon: Weapon::Beam, .. } if is_player(ship) => 0.1,
        ArenaEvent::Hit { ship, .. } if is_player(ship) => 0.5,
        ArenaEvent::Hit { by, weapon: Weapon::Shell, .. } if is_player(by) => 0.2,
        ArenaEvent::Exploded { at, .. } => 0.25 * Spatial::at(at, camera).gain,
        ArenaEvent::Killed { ship, .. } if is_player(ship) => 1.0,
        ArenaEvent::Killed { at, .. } => 0.8 * Spatial::at(at, camera).gain,
        ArenaEvent::WardenStageBegan { stage: Stage::Entrance | Stage::Staggered, .. } => 0.8,
        _ => 0.0,
    }
}

/// The roar of the player's engines, and of the loudest other ship's.
pub(crate) fn engine_levels(view: View, camera: Camera) -> EngineLevels {
    let mut levels = EngineLevels::default();
    for vessel in view.arena().vessels().iter().filter(|vessel| vessel.is_active()) {
        let throttles: f32 = vessel.ship().burning_rockets().map(|(_, throttle, _)| throttle).sum();
        let roar = 1.0 - (-throttles / 3.0).exp();
        let Spatial { pan, gain } = Spatial::at(vessel.motion().position, camera);
        if Some(vessel.id()) == view.player_id() {
            levels.own = roar;
        } else if roar * gain > levels.others {
            levels.others = roar * gain;
            levels.others_pan = pan;
        }
    }
    levels
}

/// The player's danger: 0 in peace, about a half in an even fight, and 1 when hurt and outmatched.
pub(crate) fn danger(view: View) -> f32 {
    if let Some(arena_match) = view.arena_match() {
        return if arena_match.phase() == MatchPhase::Fight { MATCH_DANGER } else { 0.0 };
    }
    let Some(player) = view.player() else { return 0.0 };
    let live_value = |vessel: &Vessel| -> f32 {
        vessel.ship().live_parts().map(|(_, part)| part.prototype().price.count() as f32).sum()
    };
    let is_attacker = |vessel: &&Vessel| vessel.pilot().target() == Some(player.id());
    let threat: f32 = view.arena().vessels().iter().filter(is_attacker).map(live_value).sum();
    if threat <= 0.0 {
        return 0.0;
    }
    let own = live_value(player).max(1.0);
    let share_lost = 1.0 - own / player.ship().layout().value().count().max(1) as f32;
    (0.2 + 0.7 * threat / (threat + own) + share_lost).min(1.0)
}
