//! Two-body orbits, as functions of time. Throughout, `e` is the eccentricity.

use std::f64::consts::{PI, TAU};

use glam::DVec2;
use hullsong_economy::checked;
use serde::{Deserialize, Serialize};

use crate::{RelativeState, UniformRotation, rotation::unit_vector};

/// Newton's method converges in far fewer iterations than this.
const MAX_ITERATIONS: usize = 60;
/// A parabola has no semi-major axis, so an eccentricity this near to 1 gives no [`KeplerOrbit`].
const PARABOLA_TOLERANCE: f64 = 1e-7;

/// Solves Kepler's equation for the eccentric anomaly or, if `eccentricity` is above 1, the hyperbolic
/// anomaly. Angles are in radians.
pub fn solve_kepler(eccentricity: f64, mean_anomaly: f64) -> f64 {
    let e = eccentricity;
    let is_ellipse = e < 1.0;
    let whole_turns = if is_ellipse { (mean_anomaly / TAU).round() * TAU } else { 0.0 };
    let mean = mean_anomaly - whole_turns;
    // These first guesses lie beyond the root of a convex curve, so Newton's method cannot overshoot.
    let mut anomaly = if is_ellipse {
        (mean.abs() + e).min(PI).copysign(mean)
    } else {
        libm::asinh(mean / (e - 1.0))
    };
    for _ in 0..MAX_ITERATIONS {
        let step = if is_ellipse {
            let (sin, cos) = libm::sincos(anomaly);
            (anomaly - e * sin - mean) / (1.0 - e * cos)
        } else {
            (e * libm::sinh(anomaly) - anomaly - mean) / (e * libm::cosh(anomaly) - 1.0)
        };
        anomaly -= step;
        if step.abs() < 1e-13 {
            break;
        }
    }
    anomaly + whole_turns
}

/// The mean anomaly as a function of time.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum MeanAnomaly {
    /// On an ellipse, the mean anomaly wraps round.
    Round(UniformRotation),
    /// On a hyperbola, the mean anomaly grows without limit from the value `rad` at `tick`.
    Open {
        #[serde(deserialize_with = "checked::quantity")]
        rad: f64,
        tick: u64,
        #[serde(deserialize_with = "checked::quantity")]
        rad_per_tick: f64,
    },
}

/// An elliptical or hyperbolic orbit.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct KeplerOrbit {
    #[serde(deserialize_with = "checked::quantity")]
    semi_axis_m: f64,
    #[serde(deserialize_with = "checked::quantity")]
    eccentricity: f64,
    /// The unit vectors toward the periapsis, and along the motion at the periapsis.
    #[serde(deserialize_with = "checked::quantity")]
    axes: [DVec2; 2],
    mean: MeanAnomaly,
}

impl KeplerOrbit {
    /// An anticlockwise ellipse with these elements.
    pub fn ellipse(
        semi_axis_m: f64,
        eccentricity: f64,
        periapsis_rad: f64,
        mean_anomaly: UniformRotation,
    ) -> Self {
        let major = unit_vector(periapsis_rad);
        let mean = MeanAnomaly::Round(mean_anomaly);
        Self { semi_axis_m, eccentricity, axes: [major, major.perp()], mean }
    }

    /// The orbit of a body that has `state` at `tick`, relative to a mass whose gravitational parameter
    /// is `gm`. `None` if the body is not attracted, falls straight down, or is on a parabola.
    pub(crate) fn from_state(state: RelativeState, gm: f64, tick: u64) -> Option<Self> {
        let RelativeState { offset_m, velocity } = state;
        let outward = offset_m / offset_m.length();
        let angular_momentum = offset_m.perp_dot(velocity);
        let eccentricity_vector = -velocity.perp() * angular_momentum / gm - outward;
        let e = eccentricity_vector.length();
        if !(gm > 0.0 && (e - 1.0).abs() > PARABOLA_TOLERANCE) {
            return None;
        }
        let major = eccentricity_vector.normalize_or(outward);
        let minor = major.perp() * angular_momentum.signum();
        let semi_axis_m = angular_momentum * angular_momentum / gm / (1.0 - e * e).abs();
        // The position along each axis, in lengths of that semi-axis.
        let x = offset_m.dot(major) / semi_axis_m;
        let y = offset_m.dot(minor) / semi_axis_m / axis_ratio(e);
        let rad_per_tick = (gm / (semi_axis_m * semi_axis_m * semi_axis_m)).sqrt();
        let mean = if e < 1.0 {
            let rad = libm::atan2(y, x + e) - e * y;
            MeanAnomaly::Round(UniformRotation::new(rad, tick, rad_per_tick))
        } else {
            MeanAnomaly::Open { rad: e * y - libm::asinh(y), tick, rad_per_tick }
        };
        let orbit = Self { semi_axis_m, eccentricity: e, axes: [major, minor], mean };
        rad_per_tick.is_finite().then_some(orbit)
    }

    /// The offset and the velocity at `tick`, relative to the orbit's focus.
    pub fn state_at(&self, tick: u64) -> RelativeState {
        let e = self.eccentricity;
        // A hyperbola has the formulas of an ellipse, with hyperbolic functions and one sign changed.
        let ((sin, cos), rad_per_tick, sign) = match self.mean {
            MeanAnomaly::Round(rotation) => {
                let anomaly = solve_kepler(e, rotation.angle_at(tick));
                (libm::sincos(anomaly), rotation.rad_per_tick(), 1.0)
            }
            MeanAnomaly::Open { rad, tick: epoch, rad_per_tick } => {
                let elapsed = tick.wrapping_sub(epoch) as i64 as f64;
                let anomaly = solve_kepler(e, rad + rad_per_tick * elapsed);
                ((libm::sinh(anomaly), libm::cosh(anomaly)), rad_per_tick, -1.0)
            }
        };
        let major = self.axes[0] * self.semi_axis_m;
        let minor = self.axes[1] * self.semi_axis_m * axis_ratio(e);
        RelativeState {
            offset_m: major * sign * (cos - e) + minor * sin,
            velocity: (minor * cos - major * sin) * rad_per_tick / (sign * (1.0 - e * cos)),
        }
    }

    /// The point of an ellipse at an eccentric `anomaly`, relative to its focus, for drawing the orbit.
    pub fn point(&self, anomaly: f64) -> DVec2 {
        let e = self.eccentricity;
        let on_circle = unit_vector(anomaly);
        (self.axes[0] * (on_circle.x - e) + self.axes[1] * on_circle.y * axis_ratio(e))
            * self.semi_axis_m
    }
}

/// The ratio of the semi-minor axis to the semi-major axis.
fn axis_ratio(e: f64) -> f64 {
    (1.0 - e * e).abs().sqrt()
}
