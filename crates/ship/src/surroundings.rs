//! What a ship's sensors and autopilots can know of the world outside it.

use glam::Vec2;

use crate::circuit::{Board, Slot};

/// Something in sight, along the ship's own axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sighting {
    pub(crate) offset: Vec2,
    pub(crate) velocity: Vec2,
    pub(crate) radius_m: f32,
}

impl Sighting {
    /// A body at `offset` from the centre of mass, moving at `velocity` against the ship.
    pub fn new(offset: Vec2, velocity: Vec2, radius_m: f32) -> Self {
        Self { offset, velocity, radius_m }
    }
}

/// One ship's place in the world, for one tick. The default is at rest in empty space.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Surroundings {
    /// Its own velocity, along its own axes. Near a planet, it is against that.
    pub velocity: Vec2,
    /// Its own spin, in rad/s anticlockwise.
    pub spin: f32,
    /// The pull on it, along its own axes.
    pub gravity: Vec2,
    /// It is near a star.
    pub is_sunlit: bool,
    /// The nearest ship or drone of another team.
    pub enemy: Option<Sighting>,
    /// The nearest hulk of another team.
    pub hulk: Option<Sighting>,
    /// The ship that a drone came from.
    pub mother: Option<Sighting>,
}

impl Surroundings {
    /// What a machine's `target` input picks.
    pub(crate) fn target(&self, board: &Board, input: Slot) -> Option<Sighting> {
        board.choice(input, [self.enemy, self.enemy.or(self.hulk), self.mother])
    }
}
