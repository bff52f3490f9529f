//! A close pass of a black hole, which throws a ship to another star.

use std::ops::Range;

use glam::Vec2;
use hullsong_galaxy::{CENTRE, Galaxy, Square, StarClass};
use hullsong_pilot::Motion;
use hullsong_ship::TICK_S;
use hullsong_starsystem::{Entrance, LiveSystem};

use crate::Flight;

/// A pass must stay within this many of the black hole's radii.
const PASS_RADII: f32 = 2.5;
const PASS_SPEED_PS_S: Range<f32> = 2.6..6.0;
/// A pass must sweep this angle round the black hole.
const PASS_RAD: f32 = 1.9;
/// The swept angle is multiplied by this in each tick in which the ship is not on a valid pass.
const DECAY_PER_TICK: f32 = 0.97;
/// The ship is thrown to the star that is nearest to a point this far ahead of it.
const THROW_LY: f64 = 30.0;

/// A black hole that can throw a ship, and the ship's progress round it.
#[derive(Clone, Copy, Debug)]
pub struct Slingshot {
    /// The black hole's position in the arena.
    pub centre: Vec2,
    /// The distance from the centre within which a pass must stay.
    pub radius_m: f32,
    /// The angle that the ship has swept so far. Its sign gives the direction.
    pub swept_rad: f32,
}

impl Slingshot {
    /// The slingshot of a `system`, if it has a black hole other than the galaxy's central one.
    pub fn of(system: &LiveSystem, swept_rad: f32) -> Option<Self> {
        let mut stars = system.system().stars().filter(|_| system.square() != CENTRE);
        let (index, _) = stars.find(|(_, star)| star.class == StarClass::BlackHole)?;
        let hole = system.body(index)?;
        Some(Self { centre: hole.position, radius_m: PASS_RADII * hole.radius_m, swept_rad })
    }

    /// How much of a pass the ship has made. The ship is thrown at 1.
    pub fn fraction(self) -> f32 {
        self.swept_rad.abs() / PASS_RAD
    }

    /// Follows a ship that moves as `own` for one tick. A pass on autopilot does not count, so
    /// that the autopilot never throws a ship by accident.
    pub fn step(&mut self, own: &Motion, ps: f32, is_autopilot_off: bool) {
        let (outward, distance_m) = (own.position - self.centre).normalize_and_length();
        let speed_ps_s = own.velocity.length() / ps;
        if is_autopilot_off && distance_m < self.radius_m && PASS_SPEED_PS_S.contains(&speed_ps_s) {
            self.swept_rad += outward.perp_dot(own.velocity) / distance_m * TICK_S;
        } else {
            self.swept_rad *= DECAY_PER_TICK;
        }
    }

    /// The flight of a ship that moves as `own` in the system `here`, once its pass is complete.
    pub fn throw(self, own: &Motion, here: Square, galaxy: &Galaxy) -> Option<Flight> {
        if self.swept_rad.abs() < PASS_RAD {
            return None;
        }
        let aim = here.middle() + own.velocity.normalize_or_zero().as_dvec2() * THROW_LY;
        let to = galaxy.systems_by_distance(aim).find(|&star| star != here)?;
        Some(Flight::timed(3.0, here, to, Entrance::Field))
    }
}
