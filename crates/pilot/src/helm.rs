//! The helm: the player's input, turned into controls afresh each tick, so that the ship handles
//! the same at any frame rate.

use glam::Vec2;
use hullsong_economy::checked;
use hullsong_ship::{Assist, Controls};
use serde::{Deserialize, Serialize};

use crate::{Contact, Sensors, ShipId, steering::angle_between};

/// Where the player wants to go, at most 1 long.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Movement {
    /// A direction along the arena's axes, which are the screen's.
    Arena(#[serde(deserialize_with = "checked::quantity")] Vec2),
    /// A direction along the ship's own axes.
    Ship(#[serde(deserialize_with = "checked::quantity")] Vec2),
}

/// Where the player wants to point.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Aim {
    /// The mouse: exactly at the point with this offset from the ship.
    Point(#[serde(deserialize_with = "checked::quantity")] Vec2),
    /// A stick: in this direction, with aim assist.
    Direction(#[serde(deserialize_with = "checked::quantity")] Vec2),
    /// Two keys: turning from −1 (clockwise) to 1, with aim assist.
    Turn(#[serde(deserialize_with = "checked::quantity")] f32),
}

/// Aim assist wanders only this share as far from a part that the player has picked as from a core.
const FOCUSED_WANDER_SHARE: f32 = 0.15;

/// A part of an enemy that aim assist and the ship's sensors go for, in place of its middle.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Focus {
    /// The enemy.
    pub ship: ShipId,
    /// The part's offset from the enemy's core, along the enemy's own axes.
    #[serde(deserialize_with = "checked::quantity")]
    pub from_core: Vec2,
}

/// The state of the player's flight input, whatever the device.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Helm {
    /// Where to go.
    pub movement: Movement,
    /// Where to point.
    pub aim: Aim,
    /// Whether each of the two triggers is held.
    pub triggers: [bool; 2],
    /// Whether each of the four spare buttons is held.
    pub buttons: [bool; 4],
    /// Whether flight assist brakes and caps speed.
    pub flight_assist: bool,
    /// Whether keys and sticks track the foe that they aim near.
    #[serde(default = "on", skip_serializing_if = "is_on")]
    pub aim_assist: bool,
    /// The part that the player has picked to aim at.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub focus: Option<Focus>,
}

fn on() -> bool {
    true
}

fn is_on(&switch: &bool) -> bool {
    switch
}

impl Default for Helm {
    fn default() -> Self {
        Self {
            movement: Movement::Ship(Vec2::ZERO),
            aim: Aim::Turn(0.0),
            triggers: [false; 2],
            buttons: [false; 4],
            flight_assist: true,
            aim_assist: true,
            focus: None,
        }
    }
}

impl Helm {
    /// This input with zero for any number that no device should give, because a save or a
    /// recording that held one would not load.
    pub fn bounded(mut self) -> Self {
        let bound = |number: f32| if number.abs() <= 1e6 { number } else { 0.0 };
        let (Movement::Arena(movement) | Movement::Ship(movement)) = &mut self.movement;
        *movement = movement.map(bound);
        match &mut self.aim {
            Aim::Point(aim) | Aim::Direction(aim) => *aim = aim.map(bound),
            Aim::Turn(turn) => *turn = bound(*turn),
        }
        if let Some(focus) = &mut self.focus {
            focus.from_core = focus.from_core.map(bound);
        }
        self
    }

    /// Whether the player is asking to go anywhere.
    pub fn is_moving(&self) -> bool {
        let (Movement::Arena(movement) | Movement::Ship(movement)) = self.movement;
        movement != Vec2::ZERO
    }

    pub(crate) fn decide(&self, sensors: &Sensors, wander: Vec2) -> Controls {
        let mut controls = Controls {
            assist: if self.flight_assist { Assist::Full } else { Assist::Turn },
            triggers: self.triggers,
            buttons: self.buttons,
            ..Controls::default()
        };
        controls.movement = match self.movement {
            Movement::Arena(movement) => sensors.motion.to_body(movement),
            Movement::Ship(movement) => movement,
        };
        let toward = |heading| sensors.turn_toward(heading, 0.0, f32::INFINITY);
        let (manual_turn, assisted) = match self.aim {
            Aim::Point(offset) => {
                // A cursor close to the ship would cross the guns.
                let min_m = 3.0 * sensors.ps;
                let point = offset.normalize_or_zero() * offset.length().max(min_m);
                controls.aim = sensors.motion.to_body(point);
                (toward(offset), None)
            }
            Aim::Direction(direction) => (toward(direction), foe_along(sensors, direction)),
            Aim::Turn(turn) => (turn, foe_along(sensors, sensors.motion.nose())),
        };
        controls.turn = manual_turn;
        if let Some(foe) = assisted.filter(|_| self.aim_assist) {
            // A perfect aim would drill to the core of anything in three seconds.
            let trail = foe.velocity * sensors.pilot_rules.aim_assist_lag_s / foe.radius_m;
            let error = wander - trail.clamp_length_max(1.0);
            let (line, _) = match self.focus.filter(|focus| focus.ship == foe.id) {
                Some(Focus { from_core, .. }) => {
                    let part = foe.core - foe.nose.perp().rotate(from_core);
                    sensors.aim_at(foe, part, error * FOCUSED_WANDER_SHARE, &mut controls)
                }
                None => sensors.aim_at(foe, sensors.weak_point(foe), error, &mut controls),
            };
            // With keys, aim assist turns the ship only while the player fires without turning.
            let keys_steer =
                matches!(self.aim, Aim::Turn(turn) if turn != 0.0 || self.triggers == [false; 2]);
            if !keys_steer {
                controls.turn = sensors.turn_toward(line, sensors.sweep_rad_s(foe), f32::INFINITY);
            }
        }
        controls
    }
}

/// The foe that aim assist tracks: the one nearest to `direction`, with ships before hulks.
fn foe_along<'a>(sensors: &Sensors<'a>, direction: Vec2) -> Option<&'a Contact> {
    let off_rad = |foe: &Contact| angle_between(direction, sensors.offset(foe)).abs();
    (sensors.foes().filter(|foe| off_rad(foe) <= sensors.pilot_rules.aim_assist_deg.to_radians()))
        .min_by_key(|foe| (foe.is_hulk, off_rad(foe).to_bits()))
}
