//! The ways to play besides a run, and the [`Mode`] that holds any of them.

pub(crate) mod arena_match;
pub(crate) mod breeding;
mod fight_system;
pub(crate) mod scenario;
pub(crate) mod skirmish;
pub(crate) mod tournament;

use glam::Vec2;
use hullsong_arena::{Arena, Vessel};
use hullsong_ship::Layout;
use serde::{Deserialize, Serialize};

use self::{arena_match::ArenaMatch, scenario::ScenarioMode, skirmish::Skirmish};
use crate::run::Run;

/// The rules round the fight in a game's arena, with their state.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Mode {
    Scenario(ScenarioMode),
    Skirmish(Box<Skirmish>),
    Run(Box<Run>),
    Match(Box<ArenaMatch>),
}

/// The first place from `range_m` outward along a bearing where `layout` touches nothing.
fn clear_spot(arena: &Arena, from: Vec2, bearing: f32, range_m: f32, layout: &Layout) -> Vec2 {
    let outward = Vec2::from_angle(bearing);
    let length_m = layout.length_m();
    let mut at = from + outward * range_m;
    // Each vessel can be in the way only for as many steps as it is wide.
    for _ in 0..4 * arena.vessels().len() {
        let blocks = |other: &Vessel| {
            other.motion().position.distance(at) < other.ship().mass().radius_m + length_m
        };
        if !arena.vessels().iter().any(blocks) {
            break;
        }
        at += outward * length_m;
    }
    at
}
