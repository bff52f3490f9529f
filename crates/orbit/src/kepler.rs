//! Two-body orbits, as functions of time.

use std::f64::consts::{PI, TAU};

use glam::DVec2;
use serde::{Deserialize, Serialize};

/// Newton's method has got there long before this.
const MOST_STEPS: usize = 60;
/// A parabola has no semi-axis, so an orbit this near to one is nudged off it.
const NEAR_PARABOLA: f64 = 1e-7;

/// The anomaly that solves Kepler's equation: the eccentric one for an ellipse, and the hyperbolic one
/// for an `eccentricity` above 1. Angles are in radians.
pub fn anomaly(eccentricity: f64, mean: f64) -> f64 {
    let (e, is_bound) = (eccentricity, eccentricity < 1.0);
    let turns = if is_bound { (mean / TAU).round() * TAU } else { 0.0 };
    let mean = mean - turns;
    // From these starts, which lie beyond the root of a convex curve, it cannot overshoot.
    let mut anomaly = if is_bound {
        (mean.abs() + e).min(PI).copysign(mean)
    } else {
        libm::asinh(mean / (e - 1.0))
    };
    for _ in 0..MOST_STEPS {
        let step = if is_bound {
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
    anomaly + turns
}

/// A whole number of turns in 2^64 ticks, and so a rate at which a phase never loses a digit.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Turning {
    /// At tick 0, and what each tick adds, in 2^-64 of a turn.
    phase: u64,
    per_tick: u64,
}

impl Turning {
    const TURN: f64 = 18_446_744_073_709_551_616.0;

    /// At this angle at this `tick`, and gaining so many radians a tick.
    pub fn new(rad: f64, tick: u64, rad_per_tick: f64) -> Self {
        let fixed = |rad: f64| (rad / TAU * Self::TURN).round() as i128 as u64;
        let per_tick = fixed(rad_per_tick);
        Self { phase: fixed(rad).wrapping_sub(per_tick.wrapping_mul(tick)), per_tick }
    }

    /// The angle, from −π to π.
    pub fn at(self, tick: u64) -> f64 {
        self.phase.wrapping_add(self.per_tick.wrapping_mul(tick)) as i64 as f64 / Self::TURN * TAU
    }

    /// The rate.
    pub(crate) fn rad_per_tick(self) -> f64 {
        self.per_tick as i64 as f64 / Self::TURN * TAU
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum MeanAnomaly {
    Round(Turning),
    /// It does not come round: its value at a tick, and what each tick adds.
    Open(f64, u64, f64),
}

/// An ellipse or a hyperbola. Velocities are in metres a tick.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Kepler {
    semi_axis_m: f64,
    eccentricity: f64,
    /// The unit vectors toward the periapsis, and along the motion there.
    axes: [DVec2; 2],
    mean: MeanAnomaly,
}

impl Kepler {
    /// An anticlockwise ellipse whose mean anomaly is `turning`.
    pub fn ellipse(
        semi_axis_m: f64,
        eccentricity: f64,
        periapsis_rad: f64,
        turning: Turning,
    ) -> Self {
        let toward = unit(periapsis_rad);
        Self {
            semi_axis_m,
            eccentricity,
            axes: [toward, toward.perp()],
            mean: MeanAnomaly::Round(turning),
        }
    }

    /// The orbit of something at an `offset` from a mass whose `pull` is GM, in m³ a tick². One that
    /// falls straight down, or is not pulled, has none.
    pub(crate) fn through(offset: DVec2, velocity: DVec2, pull: f64, tick: u64) -> Option<Self> {
        let (range, swirl) = (offset.length(), offset.perp_dot(velocity));
        let toward = -velocity.perp() * swirl / pull - offset / range;
        let (e, toward) = (toward.length(), toward.normalize_or(offset / range));
        if !(pull > 0.0 && (e - 1.0).abs() > NEAR_PARABOLA) {
            return None;
        }
        let (axes, semi_axis_m) =
            ([toward, toward.perp() * swirl.signum()], swirl * swirl / pull / (1.0 - e * e).abs());
        let (x, y) = (
            offset.dot(axes[0]) / semi_axis_m,
            offset.dot(axes[1]) / semi_axis_m / (1.0 - e * e).abs().sqrt(),
        );
        let rate = (pull / (semi_axis_m * semi_axis_m * semi_axis_m)).sqrt();
        let mean = match e < 1.0 {
            true => MeanAnomaly::Round(Turning::new(libm::atan2(y, x + e) - e * y, tick, rate)),
            false => MeanAnomaly::Open(e * y - libm::asinh(y), tick, rate),
        };
        rate.is_finite().then_some(Self { semi_axis_m, eccentricity: e, axes, mean })
    }

    /// The offset from its focus, and its velocity.
    pub fn at(&self, tick: u64) -> (DVec2, DVec2) {
        let e = self.eccentricity;
        let (mean, rate, sign) = match self.mean {
            MeanAnomaly::Round(turning) => (turning.at(tick), turning.rad_per_tick(), 1.0),
            MeanAnomaly::Open(mean, then, rate) => {
                (mean + rate * tick.wrapping_sub(then) as i64 as f64, rate, -1.0)
            }
        };
        let anomaly = anomaly(e, mean);
        let (sin, cos) = if sign > 0.0 {
            libm::sincos(anomaly)
        } else {
            (libm::sinh(anomaly), libm::cosh(anomaly))
        };
        let (along, across) = (
            self.axes[0] * self.semi_axis_m,
            self.axes[1] * self.semi_axis_m * (1.0 - e * e).abs().sqrt(),
        );
        (
            along * sign * (cos - e) + across * sin,
            (across * cos - along * sin) * rate / (sign * (1.0 - e * cos)),
        )
    }

    /// The point of an ellipse at an eccentric `anomaly`, for drawing it.
    pub fn point(&self, anomaly: f64) -> DVec2 {
        let (e, turn) = (self.eccentricity, unit(anomaly));
        (self.axes[0] * (turn.x - e) + self.axes[1] * turn.y * (1.0 - e * e).abs().sqrt())
            * self.semi_axis_m
    }
}

pub(crate) fn unit(rad: f64) -> DVec2 {
    let (sin, cos) = libm::sincos(rad);
    DVec2::new(cos, sin)
}
