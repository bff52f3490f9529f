//! What a ship's sensors and autopilots can know of the world outside it.

use glam::Vec2;

use crate::{
    choices::choices,
    circuit::{Signals, Slot},
};

choices! {
    /// The choices of the `target` input of a sensor or an autopilot.
    pub(crate) enum TargetFilter {
        Enemies = "enemies",
        Anything = "anything",
        Mother = "mother",
    }
}

/// Another body as a ship's machines see it, along the ship's own axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sighting {
    pub(crate) offset: Vec2,
    pub(crate) velocity: Vec2,
    pub(crate) radius_m: f32,
}

impl Sighting {
    /// A body at `offset` from the centre of mass, moving at `velocity` relative to the ship.
    pub fn new(offset: Vec2, velocity: Vec2, radius_m: f32) -> Self {
        Self { offset, velocity, radius_m }
    }
}

/// One ship's place in the world, for one tick. The default is at rest in empty space.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Surroundings {
    /// The ship's velocity along its own axes. Near a planet, it is relative to that planet.
    pub velocity: Vec2,
    /// The ship's spin, in rad/s anticlockwise.
    pub spin: f32,
    /// The acceleration of gravity, along the ship's own axes.
    pub gravity: Vec2,
    /// Whether the ship is near enough to a star for panels and scoops to work their best.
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
    pub(crate) fn target(&self, signals: &Signals, input: Slot) -> Option<Sighting> {
        match signals.choice(input, TargetFilter::ALL) {
            TargetFilter::Enemies => self.enemy,
            TargetFilter::Anything => self.enemy.or(self.hulk),
            TargetFilter::Mother => self.mother,
        }
    }
}
