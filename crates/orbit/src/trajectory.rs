//! How a satellite moves while it is outside the physics engine. Velocities are in metres per tick.

use glam::DVec2;
use hullsong_economy::checked;
use serde::{Deserialize, Serialize};

use crate::{KeplerOrbit, UniformRotation, rotation::unit_vector};

/// The share of its speed through the air that a falling satellite loses in a tick.
const DRAG_PER_TICK: f64 = 0.01;

/// The position and the velocity of one satellite, relative to another.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RelativeState {
    /// The relative position.
    pub offset_m: DVec2,
    /// The relative velocity, in metres per tick.
    pub velocity: DVec2,
}

/// The gravity, ground and atmosphere of a star or a planet.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attractor {
    /// The gravitational parameter GM, in m³ per tick². It is negative for a negative mass.
    #[serde(deserialize_with = "checked::quantity")]
    pub pull: f64,
    /// The radius of the surface.
    #[serde(deserialize_with = "checked::radius")]
    pub radius_m: f64,
    /// The radius of the top of the atmosphere.
    #[serde(deserialize_with = "checked::quantity")]
    pub air_m: f64,
    /// The radius beyond which gravity is ignored.
    #[serde(deserialize_with = "checked::magnitude")]
    pub reach_m: f64,
    /// The rotation of the surface and the atmosphere.
    pub spin: UniformRotation,
}

impl Attractor {
    /// The acceleration at `offset_m` from the attractor's centre, in metres per tick².
    pub(crate) fn acceleration_at(&self, offset_m: DVec2) -> DVec2 {
        let range_m = offset_m.length().max(self.radius_m);
        if range_m > self.reach_m {
            DVec2::ZERO
        } else {
            -offset_m * self.pull / (range_m * range_m * range_m)
        }
    }

    /// The velocity of the ground, or of the air, at `offset_m` from the attractor's centre.
    pub(crate) fn surface_velocity(&self, offset_m: DVec2) -> DVec2 {
        offset_m.perp() * self.spin.rad_per_tick()
    }
}

/// How a satellite moves relative to its parent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Trajectory {
    /// The satellite stays where it is.
    #[default]
    Fixed,
    /// The satellite stands this many metres from its planet's centre, and turns with the planet.
    Landed(#[serde(deserialize_with = "checked::quantity")] f64, UniformRotation),
    /// The satellite orbits its parent.
    Kepler(KeplerOrbit),
    /// The satellite has this velocity, and every attractor within reach accelerates it.
    NBody(#[serde(deserialize_with = "checked::quantity")] DVec2),
    /// The satellite has this velocity, and falls through its planet's air until it lands.
    Ballistic(#[serde(deserialize_with = "checked::quantity")] DVec2),
}

impl Trajectory {
    /// The trajectory of a satellite that lands at `offset_m` from the centre of `planet` at `tick`.
    pub(crate) fn landed(offset_m: DVec2, planet: &Attractor, tick: u64) -> Self {
        let rad = libm::atan2(offset_m.y, offset_m.x);
        Self::Landed(offset_m.length(), UniformRotation::new(rad, tick, planet.spin.rad_per_tick()))
    }

    /// The state at `tick`, for a trajectory that is a function of time.
    pub(crate) fn state_at(&self, tick: u64) -> Option<RelativeState> {
        match *self {
            Self::Landed(range_m, rotation) => {
                let offset_m = unit_vector(rotation.angle_at(tick)) * range_m;
                Some(RelativeState {
                    offset_m,
                    velocity: offset_m.perp() * rotation.rad_per_tick(),
                })
            }
            Self::Kepler(orbit) => Some(orbit.state_at(tick)),
            Self::Fixed | Self::NBody(_) | Self::Ballistic(_) => None,
        }
    }

    /// The velocity, for a trajectory that is integrated tick by tick.
    pub(crate) fn integrated_velocity(&self) -> Option<DVec2> {
        match *self {
            Self::NBody(velocity) | Self::Ballistic(velocity) => Some(velocity),
            Self::Fixed | Self::Landed(..) | Self::Kepler(_) => None,
        }
    }

    /// Integrates a ballistic fall over the tick that ends at `tick`, and returns the displacement.
    pub(crate) fn fall(&mut self, offset_m: DVec2, planet: &Attractor, tick: u64) -> DVec2 {
        let Self::Ballistic(velocity) = self else { return DVec2::ZERO };
        let wind = planet.surface_velocity(offset_m);
        *velocity += planet.acceleration_at(offset_m) + (wind - *velocity) * DRAG_PER_TICK;
        let displacement_m = *velocity;
        if (offset_m + displacement_m).length() <= planet.radius_m {
            *self = Self::landed(offset_m + displacement_m, planet, tick);
        }
        displacement_m
    }
}
