//! Where a vessel is drawn, which lies between its positions at two ticks.

use glam::Vec2;
use hullsong_arena::Vessel;
use hullsong_pilot::Motion;
use hullsong_render::Hull;
use hullsong_ship::{Part, Ship};

/// A vessel's position and heading in one frame.
#[derive(Clone, Copy, Debug)]
pub struct Pose {
    motion: Motion,
    /// The centre of mass, in the frame of the ship's grid.
    centre_of_mass: Vec2,
}

impl Pose {
    /// Where `vessel` was `lag_s` before the last tick.
    pub(crate) fn of(vessel: &Vessel, lag_s: f32) -> Self {
        Self { motion: vessel.motion().after(-lag_s), centre_of_mass: vessel.ship().mass().centre }
    }

    /// The pose that puts the nose up, and each cell at its coordinates in the design.
    pub(crate) fn as_designed(ship: &Ship) -> Self {
        let centre_of_mass = ship.mass().centre;
        let position = ship.layout().origin().as_vec2() + centre_of_mass;
        Self { motion: Motion::at_rest(position, 0.0), centre_of_mass }
    }

    /// The position of the vessel's centre of mass.
    pub fn position(&self) -> Vec2 {
        self.motion.position
    }

    /// The unit vector along the vessel's nose.
    pub fn nose(&self) -> Vec2 {
        self.motion.nose()
    }

    /// Turns a `point` of the world into one of the ship's frame.
    pub fn to_ship(&self, point: Vec2) -> Vec2 {
        self.motion.to_body(point - self.position()) + self.centre_of_mass
    }

    /// Moves a `hull` from the ship's own frame to the world.
    pub(crate) fn place(&self, hull: Hull) -> Hull {
        let origin = self.position() + self.rotate(hull.origin - self.centre_of_mass);
        hull.at(origin, self.nose())
    }

    /// Where the centre of one of the vessel's parts is.
    pub fn part_centre(&self, part: &Part) -> Vec2 {
        self.position() + self.rotate(part.centre() - self.centre_of_mass)
    }

    pub(crate) fn part_forward(&self, part: &Part) -> Vec2 {
        self.rotate(part.forward())
    }

    /// Rotates a vector from the ship's axes to the world's.
    pub(crate) fn rotate(&self, vector: Vec2) -> Vec2 {
        self.motion.to_arena(vector)
    }
}
