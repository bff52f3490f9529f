//! The ship's own autopilot, which flies the player to a place and stops there.

use glam::Vec2;
use hullsong_economy::Resource;
use hullsong_ship::{Controls, Ship};
use serde::{Deserialize, Serialize};

use crate::{Sensors, steering::Plan};

/// Well short of the physics engine's cap.
const FASTEST_M_S: f32 = 260.0;
/// It coasts at this many of its own lengths a second, which spares the fuel.
const CRUISE: f32 = 8.0;
/// It keeps to this share of the speed that it could stop from, since detours take thrust too.
const CAUTION: f32 = 0.72;

/// Where the autopilot is bound.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Berth {
    /// The place.
    pub at: Vec2,
    /// How that moves.
    pub velocity: Vec2,
}

impl Berth {
    /// About how long a `ship` takes over so many metres, from rest to rest.
    pub fn trip_s(ship: &Ship, range_m: f32) -> f32 {
        let handling = ship.handling();
        let (braking_m_s2, top_m_s) = (
            0.55 * CAUTION * CAUTION * handling.worst_m_s2().max(0.1 * handling.best_m_s2()),
            top_m_s(ship),
        );
        let speed_m_s = (range_m * braking_m_s2).sqrt().clamp(0.1, top_m_s);
        range_m / speed_m_s + speed_m_s / braking_m_s2.max(0.01)
    }
}

impl Sensors<'_> {
    pub(crate) fn voyage(&self, berth: Berth, mut by_hand: Controls) -> Controls {
        let (way, range_m) = (berth.at - self.motion.position).normalize_and_length();
        let wanted = way * (CAUTION * self.closing_m_s(range_m)).min(top_m_s(self.ship));
        let swerved = wanted + self.swerve(berth.velocity + wanted, None);
        let plan =
            Plan::moving(berth.velocity + swerved.clamp_length_max(wanted.length().max(self.ps)));
        let own = self.steer(&plan, Vec2::ZERO);
        (by_hand.movement, by_hand.turn, by_hand.assist) = (own.movement, own.turn, own.assist);
        by_hand
    }
}

fn top_m_s(ship: &Ship) -> f32 {
    // With the tanks nearly dry, it could not stop from any faster.
    let thrift = (6.0 * ship.stores().level(Resource::Fuel)).clamp(0.2, 1.0);
    (CRUISE * ship.layout().length_m()).min(FASTEST_M_S) * thrift
}
