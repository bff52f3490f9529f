//! Where a body is and how it moves.

use glam::Vec2;
use hullsong_economy::checked;
use serde::{Deserialize, Serialize};

/// The motion of a centre of mass, in the arena's metres.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Motion {
    /// The centre of mass.
    #[serde(deserialize_with = "checked::position")]
    pub position: Vec2,
    /// The cosine and sine of the body's angle. At angle 0 the nose points along +y.
    #[serde(deserialize_with = "checked::rotation")]
    pub rotation: Vec2,
    /// The body's velocity, in m/s.
    #[serde(deserialize_with = "checked::quantity")]
    pub velocity: Vec2,
    /// The body's spin, in rad/s anticlockwise.
    #[serde(deserialize_with = "checked::quantity")]
    pub spin: f32,
}

impl Motion {
    /// A body at rest at `position`, turned anticlockwise by `angle` radians.
    pub fn at_rest(position: Vec2, angle: f32) -> Self {
        Self { position, rotation: Vec2::from_angle(angle), velocity: Vec2::ZERO, spin: 0.0 }
    }

    /// The angle, from −π to π.
    pub fn angle(&self) -> f32 {
        self.rotation.to_angle()
    }

    /// The unit vector along the nose.
    pub fn nose(&self) -> Vec2 {
        self.rotation.perp()
    }

    /// Turns a vector from the body's axes to the arena's.
    pub fn to_arena(&self, vector: Vec2) -> Vec2 {
        self.rotation.rotate(vector)
    }

    /// Turns a vector from the arena's axes to the body's.
    pub fn to_body(&self, vector: Vec2) -> Vec2 {
        Vec2::new(self.rotation.dot(vector), self.rotation.perp_dot(vector))
    }

    /// The velocity of the body's own point that is at `point`.
    pub fn velocity_at(&self, point: Vec2) -> Vec2 {
        self.velocity + (point - self.position).perp() * self.spin
    }

    /// The motion after coasting for `seconds`, which may be negative.
    pub fn after(&self, seconds: f32) -> Self {
        Self {
            position: self.position + self.velocity * seconds,
            rotation: Vec2::from_angle(self.spin * seconds).rotate(self.rotation),
            ..*self
        }
    }
}
