//! Where a vessel is drawn, which is between two ticks.

use glam::Vec2;
use hullsong_arena::Vessel;
use hullsong_pilot::Motion;
use hullsong_render::Hull;
use hullsong_ship::{Part, Ship};

/// A vessel's place in the picture.
#[derive(Clone, Copy, Debug)]
pub struct Pose {
    motion: Motion,
    centre_of_mass: Vec2,
}

impl Pose {
    /// Where `vessel` was `lag_s` before the last tick.
    pub(crate) fn of(vessel: &Vessel, lag_s: f32) -> Self {
        Self { motion: vessel.motion().after(-lag_s), centre_of_mass: vessel.ship().mass().centre }
    }

    /// Nose up, with each cell where the design has it.
    pub(crate) fn as_designed(ship: &Ship) -> Self {
        let centre_of_mass = ship.mass().centre;
        let position = ship.layout().origin().as_vec2() + centre_of_mass;
        Self { motion: Motion::at_rest(position, 0.0), centre_of_mass }
    }

    /// Its centre of mass.
    pub fn position(&self) -> Vec2 {
        self.motion.position
    }

    /// The unit vector along its nose.
    pub fn nose(&self) -> Vec2 {
        self.motion.nose()
    }

    pub(crate) fn place(&self, hull: Hull) -> Hull {
        hull.at(self.motion.position - self.motion.to_arena(self.centre_of_mass), self.nose())
    }

    pub(crate) fn centre(&self, part: &Part) -> Vec2 {
        self.motion.position + self.motion.to_arena(part.centre() - self.centre_of_mass)
    }

    pub(crate) fn forward(&self, part: &Part) -> Vec2 {
        self.direction(part.forward())
    }

    /// Turns a vector from the ship's axes to the picture's.
    pub(crate) fn direction(&self, vector: Vec2) -> Vec2 {
        self.motion.to_arena(vector)
    }
}
