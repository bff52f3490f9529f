//! Angles that advance at a constant rate.

use std::f64::consts::TAU;

use glam::DVec2;
use serde::{Deserialize, Serialize};

/// An angle that advances at a constant rate. It is kept in fixed point, where a whole turn wraps round
/// to zero, so it loses no precision however long it runs.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct UniformRotation {
    /// The angle at tick 0, in units of 2⁻⁶⁴ of a turn.
    phase: u64,
    /// The angle that each tick adds, in the same units.
    per_tick: u64,
}

impl UniformRotation {
    const UNITS_PER_TURN: f64 = 18_446_744_073_709_551_616.0;

    /// The rotation that has the angle `rad` at `tick`.
    pub fn new(rad: f64, tick: u64, rad_per_tick: f64) -> Self {
        let to_units = |rad: f64| (rad / TAU * Self::UNITS_PER_TURN).round() as i128 as u64;
        let per_tick = to_units(rad_per_tick);
        Self { phase: to_units(rad).wrapping_sub(per_tick.wrapping_mul(tick)), per_tick }
    }

    /// The angle at `tick`, from −π to π.
    pub fn angle_at(self, tick: u64) -> f64 {
        Self::to_rad(self.phase.wrapping_add(self.per_tick.wrapping_mul(tick)))
    }

    pub(crate) fn rad_per_tick(self) -> f64 {
        Self::to_rad(self.per_tick)
    }

    fn to_rad(units: u64) -> f64 {
        units as i64 as f64 / Self::UNITS_PER_TURN * TAU
    }
}

/// The unit vector at an angle, with the same result on every machine.
pub(crate) fn unit_vector(rad: f64) -> DVec2 {
    let (sin, cos) = libm::sincos(rad);
    DVec2::new(cos, sin)
}
