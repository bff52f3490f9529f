//! The region of space that has physics.

use glam::{DVec2, Vec2};
use serde::{Deserialize, Serialize};

use crate::{SatelliteId, SatelliteTree};

/// The origin moves by multiples of this distance, which `f32` can subtract exactly.
const ORIGIN_STEP_M: f32 = 1024.0;

/// A frame of reference in metres, whose origin is a satellite that is kept near the player.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct ActiveArea {
    origin: SatelliteId,
}

impl ActiveArea {
    /// The area round `origin`, which should be a satellite with no body, since the area moves it.
    pub fn new(origin: SatelliteId) -> Self {
        Self { origin }
    }

    /// The satellite at the area's origin.
    pub fn origin(self) -> SatelliteId {
        self.origin
    }

    /// The velocity of a satellite relative to the area, in metres per tick.
    pub fn velocity<Body>(self, tree: &SatelliteTree<Body>, id: SatelliteId) -> DVec2 {
        tree.velocity(self.origin, id)
    }

    /// [`SatelliteTree::release`] for a satellite whose `velocity` is relative to the area.
    pub fn release<Body>(
        self,
        tree: &mut SatelliteTree<Body>,
        id: SatelliteId,
        velocity: DVec2,
        clearance_m: f64,
    ) -> Option<()> {
        tree.change_parent(id, tree.parent(self.origin)?)?;
        tree.release(id, velocity, clearance_m)
    }

    /// The position of a satellite in the area, however far away it is.
    pub fn locate<Body>(self, tree: &SatelliteTree<Body>, id: SatelliteId) -> Option<Vec2> {
        tree.offset_m(self.origin, id).map(|offset| offset.as_vec2())
    }

    /// Adds `body` to the tree, at a `position` in the area.
    pub fn insert<Body>(
        self,
        tree: &mut SatelliteTree<Body>,
        position: Vec2,
        body: Body,
    ) -> Option<SatelliteId> {
        tree.add_beside(self.origin, position.as_dvec2(), body)
    }

    /// Moves the origin toward the position `subject`, if that is far from it. Returns the shift, which
    /// the caller must subtract from every position in the area.
    pub fn follow<Body>(self, tree: &mut SatelliteTree<Body>, subject: Vec2) -> Option<Vec2> {
        let is_far = subject.abs().max_element() > 2.0 * ORIGIN_STEP_M;
        if !is_far {
            return None;
        }
        let shift = (subject / ORIGIN_STEP_M).round() * ORIGIN_STEP_M;
        tree.shift(self.origin, shift.as_dvec2())?;
        Some(shift)
    }
}
