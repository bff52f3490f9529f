//! The flight envelope: what the player's autopilot can count on from a ship, as it is built,
//! damaged and fuelled now.

use std::f32::consts::PI;

use hullsong_ship::{Propulsion, Ship, ShipRules};

use crate::{CelestialBody, GRAVITY_RANGE_RADII};

/// The autopilot's top speed, which is well short of the physics engine's cap.
const MAX_SPEED_M_S: f32 = 260.0;
/// The autopilot coasts at this many PS a second, which spares fuel.
const CRUISE_LENGTHS_S: f32 = 8.0;
/// With less thrust than this, a ship could not get out of the way of a planet.
const MIN_THRUST_M_S2: f32 = 0.2;
/// The share of the thrust that a stop is planned on. The rest is for gravity and for detours.
const BRAKING_SHARE: f32 = 0.28;
/// The autopilot keeps away from where gravity would take more than this share of the thrust.
const GRAVITY_SHARE: f32 = 0.5;
/// The autopilot plans as if the fuel aboard had to last this long at full use.
const FUEL_LASTS_S: f32 = 300.0;
/// A ship whose weakest side has less than this share of its best thrust turns in order to push.
const WEAK_SIDE_SHARE: f32 = 0.12;
/// Turning on thrusters that all face one way shoves the ship. The autopilot always accepts a shove
/// of this many PS a second squared.
const IDLE_SHOVE_LENGTHS_S2: f32 = 0.01;
/// Under gravity, the autopilot accepts a further shove of this many times the pull.
const SHOVE_PER_PULL: f32 = 1.5;
/// The share of the angular acceleration that the end of a turn is planned on.
pub(crate) const TURN_BRAKING_SHARE: f32 = 0.6;
/// The lag of a ship that can push any way at once.
const MIN_LAG_S: f32 = 0.75;

/// The limits that the autopilot flies a ship within.
#[derive(Clone, Copy, Debug)]
pub struct FlightEnvelope {
    pub(crate) propulsion: Propulsion,
    must_turn: bool,
    /// The acceleration that the ship has fuel for in any direction, after a turn if need be.
    pub(crate) thrust_m_s2: f32,
    /// The acceleration that the ship can keep up for ever, on free fuel alone.
    lasting_m_s2: f32,
    length_m: f32,
}

impl FlightEnvelope {
    /// The envelope of `ship` in its present state.
    pub fn of(ship: &Ship, rules: &ShipRules) -> Self {
        let propulsion = ship.propulsion();
        let main_m_s2 = propulsion.main.length();
        let must_turn = propulsion.weakest_m_s2 < WEAK_SIDE_SHARE * main_m_s2;
        let fed_m_s2 = if must_turn { main_m_s2 } else { propulsion.weakest_m_s2 };
        Self {
            propulsion,
            must_turn,
            thrust_m_s2: fed_m_s2.min(ship.sustainable_m_s2(FUEL_LASTS_S, rules)),
            lasting_m_s2: fed_m_s2.min(ship.sustainable_m_s2(f32::INFINITY, rules)),
            length_m: ship.layout().length_m(),
        }
    }

    /// Whether the ship has thrust enough to go anywhere.
    pub fn can_travel(&self) -> bool {
        self.thrust_m_s2 >= MIN_THRUST_M_S2
    }

    /// Whether the ship has to turn in order to brake or to move sideways.
    pub fn must_turn(&self) -> bool {
        self.must_turn
    }

    /// Whether flight assist, which never turns the ship, could hold it against this pull for ever.
    pub fn can_hover_with_assist(&self, pull_m_s2: f32) -> bool {
        !self.must_turn && pull_m_s2 <= GRAVITY_SHARE * self.lasting_m_s2
    }

    /// The angular acceleration that the ship turns with, while it holds itself up against a pull.
    pub(crate) fn turn_rad_s2(&self, pull_m_s2: f32) -> f32 {
        let shove_m_s2 = IDLE_SHOVE_LENGTHS_S2 * self.length_m + SHOVE_PER_PULL * pull_m_s2;
        self.propulsion.turn_rad_s2(shove_m_s2)
    }

    fn half_turn_s(&self, pull_m_s2: f32) -> f32 {
        (2.0 * PI * (1.0 + 1.0 / TURN_BRAKING_SHARE) / self.turn_rad_s2(pull_m_s2)).sqrt()
    }

    /// The time that the autopilot allows for the ship to answer a change of course.
    pub fn lag_s(&self) -> f32 {
        MIN_LAG_S + if self.must_turn { 2.0 * self.half_turn_s(0.0) } else { 0.0 }
    }

    fn braking_m_s2(&self) -> f32 {
        BRAKING_SHARE * self.thrust_m_s2
    }

    pub(crate) fn top_m_s(&self) -> f32 {
        (CRUISE_LENGTHS_S * self.length_m).min(MAX_SPEED_M_S)
    }

    /// The highest speed at which the ship can close a gap and, after its lag, stop at the end.
    pub(crate) fn stoppable_m_s(&self, gap_m: f32) -> f32 {
        let lost_m_s = self.braking_m_s2() * self.lag_s();
        (lost_m_s * lost_m_s + 2.0 * self.braking_m_s2() * gap_m).sqrt() - lost_m_s
    }

    /// An estimate of the time that the ship takes to cover `range_m`, from rest to rest.
    pub fn trip_s(&self, range_m: f32) -> f32 {
        let braking_m_s2 = self.braking_m_s2().max(0.01);
        let speed_m_s = (range_m * braking_m_s2).sqrt().min(self.top_m_s()).max(0.1);
        // The last term is for a ship that is slow to turn, which creeps past what lies near each
        // end.
        range_m / speed_m_s + speed_m_s / braking_m_s2 + 12.0 * (self.lag_s() - MIN_LAG_S)
    }

    /// How far the ship stays from the centre of `body`: far enough to have thrust to spare, and
    /// room to fall for as long as it takes to turn round.
    pub fn keep_out_m(&self, body: &CelestialBody) -> f32 {
        let is_safe = |&range_m: &f32| {
            let pull_m_s2 = body.pull_m_s2(range_m);
            let fall_m = || {
                let turn_s = self.half_turn_s(pull_m_s2);
                pull_m_s2 * turn_s * turn_s / 2.0 + PI * self.propulsion.shove_m
            };
            pull_m_s2 <= GRAVITY_SHARE * self.thrust_m_s2
                && (!self.must_turn || fall_m() <= range_m - body.danger_radius_m())
        };
        let reach_m = GRAVITY_RANGE_RADII * body.radius_m;
        std::iter::successors(Some(body.danger_radius_m()), |range_m| Some(range_m * 1.05))
            .take_while(|&range_m| range_m > 0.0 && range_m < reach_m)
            .find(is_safe)
            .unwrap_or(reach_m)
    }
}
