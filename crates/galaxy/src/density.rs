//! The density of stars, in fixed point, so that the weight of any tile is exact.
//!
//! The density is tabulated on a lattice and interpolated bilinearly. The mean of a bilinear function
//! over a square is its value in the middle, so small tiles need no table.

use std::f64::consts::TAU;

use glam::{DVec2, UVec2};

use crate::{CENTRE, SIDE_LY, shape::Shape, square::LEVELS};

/// A cell of the lattice is a tile of this level.
const CELL_LEVEL: u32 = 8;
const CELL_LY: u32 = 1 << CELL_LEVEL;
const LATTICE_SIDE: u32 = SIDE_LY / CELL_LY + 1;
/// The fixed-point density of a star in every square.
const FULL_DENSITY: f64 = (1 << 24) as f64;

/// The density is scaled to [`SUN_DENSITY`] at this distance from the centre, which is the Sun's.
const SUN_DISTANCE_LY: f64 = 26_000.0;
const SUN_DENSITY: f64 = 0.0245;
/// The density of the galaxy's core levels off toward this.
const MAX_DENSITY: f64 = 0.62;

pub(crate) struct Density {
    lattice: Vec<u32>,
    /// The weight of each tile, for each level from [`CELL_LEVEL`] up.
    sums: Vec<Vec<u64>>,
}

impl Density {
    pub(crate) fn of(shape: &Shape) -> Self {
        const SAMPLES: u32 = 720;
        let on_ring = (0..SAMPLES).map(|step| {
            let angle = TAU * f64::from(step) / f64::from(SAMPLES);
            shape.relative_density(DVec2::new(libm::cos(angle), libm::sin(angle)) * SUN_DISTANCE_LY)
        });
        let scale = SUN_DENSITY * f64::from(SAMPLES) / on_ring.sum::<f64>();
        let lattice = table(LATTICE_SIDE, |point| {
            let offset = (point * CELL_LY).as_dvec2() - CENTRE.coords().as_dvec2();
            let share = scale * shape.relative_density(offset) / MAX_DENSITY;
            (FULL_DENSITY * MAX_DENSITY * share / (1.0 + share * share).sqrt()) as u32
        });

        let cell = |low| {
            corners(low).map(|corner| u64::from(lattice[index(corner, LATTICE_SIDE)])).iter().sum()
        };
        let mut sums = vec![table(LATTICE_SIDE - 1, cell)];
        for (finer, level) in (CELL_LEVEL + 1..=LEVELS).enumerate() {
            let side = SIDE_LY >> level;
            let sum = |tile: UVec2| {
                corners(tile * 2).map(|quarter| sums[finer][index(quarter, 2 * side)]).iter().sum()
            };
            sums.push(table(side, sum));
        }
        Self { lattice, sums }
    }

    /// The number of stars in the galaxy.
    pub(crate) fn stars(&self) -> u32 {
        let corners = self.weight(UVec2::ZERO, LEVELS) as f64;
        (corners / 4.0 / FULL_DENSITY * f64::from(CELL_LY * CELL_LY)) as u32
    }

    /// A weight in proportion to the stars expected in a tile. It compares only tiles of one level.
    pub(crate) fn weight(&self, low: UVec2, level: u32) -> u64 {
        if let Some(above_cells) = level.checked_sub(CELL_LEVEL) {
            return self.sums[above_cells as usize][index(low >> level, SIDE_LY >> level)];
        }
        // Distances are in half light-years, in which a tile's middle is a whole number.
        let far = (low % CELL_LY * 2 + (1 << level)).as_u64vec2();
        let near = u64::from(2 * CELL_LY) - far;
        let shares = [near.x * near.y, far.x * near.y, near.x * far.y, far.x * far.y];
        let values = corners(low / CELL_LY)
            .map(|corner| u64::from(self.lattice[index(corner, LATTICE_SIDE)]));
        values.iter().zip(shares).map(|(value, share)| value * share).sum()
    }

    /// The probability of a star at `square`.
    pub(crate) fn at(&self, square: UVec2) -> f64 {
        self.weight(square, 0) as f64 / f64::from(4 * CELL_LY * CELL_LY) / FULL_DENSITY
    }
}

pub(crate) fn corners(low: UVec2) -> [UVec2; 4] {
    [UVec2::ZERO, UVec2::X, UVec2::Y, UVec2::ONE].map(|corner| low + corner)
}

fn index(point: UVec2, side: u32) -> usize {
    (point.y * side + point.x) as usize
}

fn table<T>(side: u32, entry: impl Fn(UVec2) -> T) -> Vec<T> {
    (0..side * side).map(|index| entry(UVec2::new(index % side, index / side))).collect()
}
