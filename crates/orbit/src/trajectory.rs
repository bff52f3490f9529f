//! How a satellite moves while it is not in the physics engine. Time is counted in ticks.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::{Kepler, Turning, kepler::unit};

/// What a satellite is to those round it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attractor {
    /// GM, in m³ a tick². A negative mass has a negative one.
    pub pull: f64,
    /// Of its surface.
    pub radius_m: f64,
    /// Its air reaches this far from its centre.
    pub air_m: f64,
    /// And its pull this far.
    pub reach_m: f64,
    /// Its day.
    pub spin: Turning,
}

impl Attractor {
    /// Its pull on something at this `offset` from it.
    pub(crate) fn pull_at(&self, offset: DVec2) -> DVec2 {
        let range_m = offset.length().max(self.radius_m);
        if range_m > self.reach_m {
            DVec2::ZERO
        } else {
            -offset * self.pull / (range_m * range_m * range_m)
        }
    }
}

/// A way to move, relative to the parent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Trajectory {
    /// It stays where it is.
    #[default]
    Fixed,
    /// It stands this far from its planet's centre, and turns with it.
    Landed(f64, Turning),
    /// It orbits its parent, as a function of time.
    Kepler(Kepler),
    /// It has this velocity, and everything within reach pulls it.
    NBody(DVec2),
    /// It has this velocity, and falls through its planet's air until it has landed.
    Ballistic(DVec2),
}

/// The share of its speed through the air that a falling thing loses in a tick.
const DRAG: f64 = 0.01;

impl Trajectory {
    /// At this `offset` from the centre of a `planet`, at this `tick`.
    pub(crate) fn landed(offset: DVec2, planet: &Attractor, tick: u64) -> Self {
        Self::Landed(
            offset.length(),
            Turning::new(libm::atan2(offset.y, offset.x), tick, planet.spin.rad_per_tick()),
        )
    }

    /// The offset and the velocity, for those that are functions of time.
    pub(crate) fn at(&self, tick: u64) -> Option<(DVec2, DVec2)> {
        match *self {
            Self::Landed(range_m, turning) => {
                let offset = unit(turning.at(tick)) * range_m;
                Some((offset, offset.perp() * turning.rad_per_tick()))
            }
            Self::Kepler(orbit) => Some(orbit.at(tick)),
            _ => None,
        }
    }

    /// One tick of a fall, which ends at `tick`. Returns the way that it has come.
    pub(crate) fn fall(&mut self, offset: DVec2, planet: &Attractor, tick: u64) -> DVec2 {
        let Self::Ballistic(velocity) = self else { return DVec2::ZERO };
        let wind = offset.perp() * planet.spin.rad_per_tick();
        *velocity += planet.pull_at(offset) + (wind - *velocity) * DRAG;
        let way = *velocity;
        if (offset + way).length() <= planet.radius_m {
            *self = Self::landed(offset + way, planet, tick);
        }
        way
    }
}
