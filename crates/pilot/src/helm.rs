//! The player's wishes, turned into controls afresh each tick, so that the ship handles the same
//! at any frame rate.

use glam::Vec2;
use hullsong_ship::{Assist, Controls};
use serde::{Deserialize, Serialize};

use crate::{Contact, Sensors, steering::angle_between};

/// Where the player wants to go, at most 1 long.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Movement {
    /// Along the arena's axes, which are the screen's.
    Arena(Vec2),
    /// Along the ship's.
    Ship(Vec2),
}

/// Where the player wants to point.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Aim {
    /// At the point this far from the ship, exactly: the mouse.
    Point(Vec2),
    /// This way, with aim assist: a stick.
    Direction(Vec2),
    /// Turning from −1 (clockwise) to 1, with aim assist: two keys.
    Turn(f32),
}

/// What the player's hands are doing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Helm {
    /// Where to go.
    pub movement: Movement,
    /// Where to point.
    pub aim: Aim,
    /// The two triggers.
    pub triggers: [bool; 2],
    /// The four spare buttons.
    pub buttons: [bool; 4],
    /// Whether flight assist brakes and caps speed.
    pub flight_assist: bool,
    /// Whether keys and sticks track the foe that they aim near.
    #[serde(default = "on", skip_serializing_if = "is_on")]
    pub aim_assist: bool,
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
        }
    }
}

impl Helm {
    /// The same wishes, with zero for any number that no device should give. A save or a recording
    /// that held one would not load.
    pub fn bounded(mut self) -> Self {
        let bound = |number: f32| if number.abs() <= 1e6 { number } else { 0.0 };
        let (Movement::Arena(movement) | Movement::Ship(movement)) = &mut self.movement;
        *movement = movement.map(bound);
        match &mut self.aim {
            Aim::Point(aim) | Aim::Direction(aim) => *aim = aim.map(bound),
            Aim::Turn(turn) => *turn = bound(*turn),
        }
        self
    }

    /// Whether the player is asking to go anywhere.
    pub fn is_moving(&self) -> bool {
        let (Movement::Arena(movement) | Movement::Ship(movement)) = self.movement;
        movement != Vec2::ZERO
    }

    pub(crate) fn decide(&self, sensors: &Sensors, wander: Vec2) -> Controls {
        let mut controls = Controls::default();
        controls.assist = if self.flight_assist { Assist::Full } else { Assist::Turn };
        (controls.triggers, controls.buttons) = (self.triggers, self.buttons);
        controls.movement = match self.movement {
            Movement::Arena(movement) => sensors.motion.to_body(movement),
            Movement::Ship(movement) => movement,
        };
        let toward = |heading| sensors.turn_toward(heading, 0.0, f32::INFINITY);
        let (by_hand, assisted) = match self.aim {
            Aim::Point(offset) => {
                // A cursor close to the ship would cross the guns.
                let least_m = 3.0 * sensors.ps;
                let point = offset.normalize_or_zero() * offset.length().max(least_m);
                controls.aim = sensors.motion.to_body(point);
                (toward(offset), None)
            }
            Aim::Direction(direction) => (toward(direction), foe_along(sensors, direction)),
            Aim::Turn(turn) => (turn, foe_along(sensors, sensors.motion.nose())),
        };
        controls.turn = by_hand;
        if let Some(foe) = assisted.filter(|_| self.aim_assist) {
            // A perfect aim would drill to the core of anything in three seconds.
            let trail = foe.velocity * sensors.doctrine.aim_assist_lag_s / foe.radius_m;
            let (line, _) =
                sensors.aim_at(foe, wander - trail.clamp_length_max(1.0), &mut controls);
            // Keys that are turning, or not firing, keep the say over the nose.
            let keys_rule =
                matches!(self.aim, Aim::Turn(turn) if turn != 0.0 || self.triggers == [false; 2]);
            if !keys_rule {
                controls.turn = sensors.turn_toward(line, sensors.sweep_rad_s(foe), f32::INFINITY);
            }
        }
        controls
    }
}

/// The foe that aim assist takes: the nearest to `direction`, and a hulk only failing a ship.
fn foe_along<'a>(sensors: &Sensors<'a>, direction: Vec2) -> Option<&'a Contact> {
    let off_rad = |foe: &Contact| angle_between(direction, sensors.offset(foe)).abs();
    (sensors.foes().filter(|foe| off_rad(foe) <= sensors.doctrine.aim_assist_deg.to_radians()))
        .min_by_key(|foe| (foe.is_hulk, off_rad(foe).to_bits()))
}
