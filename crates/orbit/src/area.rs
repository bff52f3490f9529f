//! The patch of space that has physics.

use glam::{DVec2, Vec2};
use serde::{Deserialize, Serialize};

use crate::{SatelliteId, Tree};

/// The origin moves in whole steps of this, which 32 bits subtract exactly.
const STEP_M: f32 = 1024.0;

/// A frame in metres whose origin is a marker, and which follows someone.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct ActiveArea {
    origin: SatelliteId,
}

impl ActiveArea {
    /// The area round a marker of its own.
    pub fn new(origin: SatelliteId) -> Self {
        Self { origin }
    }

    /// That marker.
    pub fn origin(self) -> SatelliteId {
        self.origin
    }

    /// How a satellite moves against the area, in metres a tick.
    pub fn velocity<Body>(self, tree: &Tree<Body>, id: SatelliteId) -> DVec2 {
        tree.velocity(self.origin, id)
    }

    /// Gives a satellite that has this `velocity` against the area the trajectory that fits. Its
    /// lowest point is `clearance_m` below its middle.
    pub fn release<Body>(
        self,
        tree: &mut Tree<Body>,
        id: SatelliteId,
        velocity: DVec2,
        clearance_m: f64,
    ) -> Option<()> {
        tree.change_parent(id, tree.parent(self.origin)?)?;
        tree.release(id, velocity, clearance_m)
    }

    /// Where a satellite is in the area's metres, however far outside.
    pub fn locate<Body>(self, tree: &Tree<Body>, id: SatelliteId) -> Option<Vec2> {
        tree.offset_m(self.origin, id).map(|offset| offset.as_vec2())
    }

    /// Makes a satellite of a body that is `at` a point of the area.
    pub fn hand_over<Body>(
        self,
        tree: &mut Tree<Body>,
        at: Vec2,
        body: Body,
    ) -> Option<SatelliteId> {
        tree.add_beside(self.origin, at.as_dvec2(), body)
    }

    /// Moves the origin toward a `subject` that has strayed far from it. Returns how far, which must
    /// then be taken off every point in the area.
    pub fn follow<Body>(self, tree: &mut Tree<Body>, subject: Vec2) -> Option<Vec2> {
        let shift = (subject / STEP_M).round() * STEP_M;
        let is_far = subject.abs().max_element() > 2.0 * STEP_M;
        is_far.then(|| tree.shift(self.origin, shift.as_dvec2()).map(|()| shift))?
    }
}
