//! The shape of a galaxy: its relative density of stars at each point.

use std::{f64::consts::TAU, ops::Range};

use glam::DVec2;
use libm::{atan2, cos, exp, log, sin, tan};
use rand::{Rng, RngExt};

/// The disc fades to nothing between these radii.
const EDGE_LY: Range<f64> = 44_000.0..52_000.0;
/// The side of a cell of the noise's coarsest octave.
const NOISE_CELL_LY: f64 = 9000.0;

/// The morphological type of a galaxy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[expect(missing_docs, reason = "the variants are the usual terms of astronomy")]
pub enum GalaxyType {
    Spiral,
    BarredSpiral,
    Elliptical,
    Irregular,
    Lenticular,
}

impl GalaxyType {
    pub(crate) fn draw(rng: &mut impl Rng) -> Self {
        match rng.random_range(0..200_u32) {
            ..64 => Self::Spiral,
            64..154 => Self::BarredSpiral,
            154..194 => Self::Elliptical,
            194..197 => Self::Irregular,
            _ => Self::Lenticular,
        }
    }

    /// The type's name in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Spiral => "spiral",
            Self::BarredSpiral => "barred-spiral",
            Self::Elliptical => "elliptical",
            Self::Irregular => "irregular",
            Self::Lenticular => "lenticular",
        }
    }

    pub(crate) fn has_arms(self) -> bool {
        matches!(self, Self::Spiral | Self::BarredSpiral)
    }
}

pub(crate) struct Shape {
    kind: GalaxyType,
    /// The direction of the bar or the long axis.
    axis: DVec2,
    /// The disc thins by a factor of e over this distance.
    scale_ly: f64,
    arms: f64,
    /// The radians that an arm turns while its radius grows by a factor of e.
    winding: f64,
    /// The ratio of the short axis to the long one.
    roundness: f64,
    noise_seed: u64,
}

impl Shape {
    pub(crate) fn draw(kind: GalaxyType, rng: &mut impl Rng) -> Self {
        let angle = rng.random_range(0.0..TAU);
        let arms = match rng.random_range(0..20_u32) {
            ..14 => 2.0,
            14..19 => 4.0,
            _ => 3.0,
        };
        let pitch_deg: f64 = rng.random_range(12.0..16.0) + 3.0 * (arms - 2.0);
        Self {
            kind,
            axis: DVec2::new(cos(angle), sin(angle)),
            scale_ly: rng.random_range(10_000.0..12_000.0),
            arms,
            winding: if rng.random() { 1.0 } else { -1.0 } / tan(pitch_deg.to_radians()),
            roundness: rng.random_range(0.62..0.9),
            noise_seed: rng.random(),
        }
    }

    /// The density at `offset` light-years from the centre, where that of the disc alone is about 1.
    pub(crate) fn relative_density(&self, offset: DVec2) -> f64 {
        let point = self.axis.rotate(offset);
        let radius = offset.length();
        let edge = 1.0 - smoothstep(EDGE_LY, radius);
        if edge == 0.0 {
            return 0.0;
        }
        let disc = |radius: f64| exp(-radius / self.scale_ly);
        let bulge = |long_ly: f64, short_ly: f64| {
            exp(-(point / DVec2::new(long_ly, short_ly)).length_squared())
        };
        edge * match self.kind {
            GalaxyType::Spiral => {
                disc(radius) * self.arm_factor(point, 3500.0) + 0.9 * bulge(2800.0, 2600.0)
            }
            GalaxyType::BarredSpiral => {
                let bar = 0.7 * bulge(8000.0, 2000.0) + 0.4 * bulge(2200.0, 1900.0);
                disc(radius)
                    * self.arm_factor(point, 8000.0)
                    * (0.55 + 0.45 * smoothstep(4000.0..12_000.0, radius))
                    + bar
            }
            GalaxyType::Elliptical => {
                let stretched = (point / DVec2::new(1.0, self.roundness)).length();
                disc(stretched) + 0.8 * exp(-stretched / 2500.0)
            }
            GalaxyType::Lenticular => {
                let ring = (radius - 19_000.0) / 2600.0;
                let lane = (radius - 13_500.0) / 1500.0;
                let lens = 1.0 + 0.9 * exp(-ring * ring) - 0.5 * exp(-lane * lane);
                disc(radius) * lens + 0.9 * bulge(4500.0, 4000.0)
            }
            GalaxyType::Irregular => {
                let clumps =
                    exp(3.2 * self.noise(point * 0.55, 0, 6) * smoothstep(0.0..6000.0, radius));
                disc(0.8 * (point / DVec2::new(1.0, self.roundness)).length()) * clumps
            }
        }
    }

    /// The factor by which logarithmic arms that begin at the radius `root_ly` change the disc's density.
    fn arm_factor(&self, point: DVec2, root_ly: f64) -> f64 {
        let radius = point.length();
        let turned = atan2(point.y, point.x) - self.winding * log((radius / root_ly).max(1.0));
        let phase = self.arms * turned + 1.3 * self.noise(point, 1, 4);
        let crest = |phase: f64| (1.0 + cos(phase)) / 2.0;
        let squared = |number: f64| number * number;
        let arm = squared(crest(phase)) * exp(1.5 * self.noise(point * 2.2, 2, 4));
        // Dust runs along the inner edge of each arm.
        let dust = squared(squared(squared(squared(crest(phase - 0.9 * self.winding.signum())))));
        let pattern = (0.3 + 1.9 * arm) * (1.0 - 0.6 * dust);
        1.0 + (pattern - 1.0) * smoothstep(0.4 * root_ly..1.3 * root_ly, radius)
    }

    /// Value noise, mostly within ±0.6.
    fn noise(&self, point: DVec2, layer: u64, octaves: u64) -> f64 {
        let mut point = point / NOISE_CELL_LY;
        let mut weight = 0.55;
        let mut sum = 0.0;
        for octave in 0..octaves {
            let cell = point.floor();
            let salt = self.noise_seed.wrapping_add(layer * 16 + octave);
            let ease = (point - cell).map(|share| share * share * (3.0 - 2.0 * share));
            let corner = |x: i64, y: i64| lattice_value(salt, cell.x as i64 + x, cell.y as i64 + y);
            let row = |y| corner(0, y) + (corner(1, y) - corner(0, y)) * ease.x;
            sum += weight * (row(0) + (row(1) - row(0)) * ease.y);
            // Each octave is turned as well as halved, which hides the grid.
            point = DVec2::new(1.6, 1.2).rotate(point);
            weight *= 0.62;
        }
        sum
    }
}

/// Hashes a point of the noise lattice to a value from −1 to 1, by the mixing step of SplitMix64.
fn lattice_value(salt: u64, x: i64, y: i64) -> f64 {
    let mut bits =
        salt.wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ ((x as u64) << 32) ^ u64::from(y as u32);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    f64::from((bits >> 32) as i32) / f64::from(i32::MAX)
}

/// Eases from 0 to 1 as `value` crosses `range`.
fn smoothstep(range: Range<f64>, value: f64) -> f64 {
    let share = ((value - range.start) / (range.end - range.start)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
