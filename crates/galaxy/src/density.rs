//! The share of squares that hold a star, in whole numbers, so that any tile's weight is exact.
//!
//! It is known on a lattice and is bilinear between. The mean of such a function over a square is
//! its value in the middle, so small tiles need no table.

use std::f64::consts::TAU;

use glam::{DVec2, UVec2};

use crate::{CENTRE, SIDE_LY, shape::Shape, square::LEVELS};

/// A cell of the lattice is a tile of this level.
const CELL_LEVEL: u32 = 8;
const CELL_LY: u32 = 1 << CELL_LEVEL;
const POINTS: u32 = SIDE_LY / CELL_LY + 1;
/// A star in every square.
const FULL: f64 = (1 << 24) as f64;

const SUN_RADIUS_LY: f64 = 26_000.0;
const SUN_DENSITY: f64 = 0.0245;
/// The core levels off toward this.
const DENSEST: f64 = 0.62;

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
            shape.crowding(DVec2::new(libm::cos(angle), libm::sin(angle)) * SUN_RADIUS_LY)
        });
        let scale = SUN_DENSITY * f64::from(SAMPLES) / on_ring.sum::<f64>();
        let lattice = table(POINTS, |point| {
            let offset = (point * CELL_LY).as_dvec2() - CENTRE.at().as_dvec2();
            let share = scale * shape.crowding(offset) / DENSEST;
            (FULL * DENSEST * share / (1.0 + share * share).sqrt()) as u32
        });

        let cell = |at| corners(at).map(|it| u64::from(lattice[index(it, POINTS)])).iter().sum();
        let mut sums = vec![table(POINTS - 1, cell)];
        for (finer, level) in (CELL_LEVEL + 1..=LEVELS).enumerate() {
            let side = SIDE_LY >> level;
            let sum =
                |at: UVec2| corners(at * 2).map(|it| sums[finer][index(it, 2 * side)]).iter().sum();
            sums.push(table(side, sum));
        }
        Self { lattice, sums }
    }

    /// How many stars there are in all.
    pub(crate) fn stars(&self) -> u32 {
        let corners = self.weight(UVec2::ZERO, LEVELS) as f64;
        (corners / 4.0 / FULL * f64::from(CELL_LY * CELL_LY)) as u32
    }

    /// In proportion to the stars expected in a tile, among tiles of its level.
    pub(crate) fn weight(&self, low: UVec2, level: u32) -> u64 {
        if let Some(sums) = level.checked_sub(CELL_LEVEL).map(|it| &self.sums[it as usize]) {
            return sums[index(low >> level, SIDE_LY >> level)];
        }
        // In half light-years, so that a tile's middle is whole.
        let far = (low % CELL_LY * 2 + (1 << level)).as_u64vec2();
        let near = u64::from(2 * CELL_LY) - far;
        let shares = [near.x * near.y, far.x * near.y, near.x * far.y, far.x * far.y];
        let values = corners(low / CELL_LY).map(|it| u64::from(self.lattice[index(it, POINTS)]));
        values.iter().zip(shares).map(|(value, share)| value * share).sum()
    }

    /// From 0 to 1.
    pub(crate) fn at(&self, square: UVec2) -> f64 {
        self.weight(square, 0) as f64 / f64::from(4 * CELL_LY * CELL_LY) / FULL
    }
}

pub(crate) fn corners(low: UVec2) -> [UVec2; 4] {
    [UVec2::ZERO, UVec2::X, UVec2::Y, UVec2::ONE].map(|corner| low + corner)
}

fn index(at: UVec2, side: u32) -> usize {
    (at.y * side + at.x) as usize
}

fn table<T>(side: u32, entry: impl Fn(UVec2) -> T) -> Vec<T> {
    (0..side * side).map(|index| entry(UVec2::new(index % side, index / side))).collect()
}
