//! Places on the grid.

use std::fmt;

use glam::{DVec2, UVec2};
use serde::{Deserialize, Serialize};

/// The side of the grid, in squares of one light-year.
pub const SIDE_LY: u32 = 1 << LEVELS;

/// Where the black hole is.
pub const CENTRE: Square = Square([SIDE_LY / 2; 2]);

/// How often the grid can be halved.
pub(crate) const LEVELS: u32 = 17;

/// One square of the grid, which holds at most one system. It is written `[x, y]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "[u32; 2]", into = "[u32; 2]")]
pub struct Square(pub(crate) [u32; 2]);

impl Square {
    /// The square at these coordinates, if they are on the grid.
    pub fn new(x: u32, y: u32) -> Option<Self> {
        (x < SIDE_LY && y < SIDE_LY).then_some(Self([x, y]))
    }

    /// The square that holds a point in light-years, or the nearest to it.
    pub fn holding(point: DVec2) -> Self {
        Self(point.as_uvec2().min(UVec2::splat(SIDE_LY - 1)).into())
    }

    /// Its coordinates.
    pub fn at(self) -> UVec2 {
        self.0.into()
    }

    /// Its middle, in light-years.
    pub fn middle(self) -> DVec2 {
        self.at().as_dvec2() + 0.5
    }

    /// How far it is from another.
    pub fn distance_ly(self, other: Self) -> f64 {
        self.middle().distance(other.middle())
    }

    /// The level of the smallest tile that holds both.
    pub(crate) fn shared_level(self, other: Self) -> u32 {
        let differing = self.at() ^ other.at();
        u32::BITS - (differing.x | differing.y).leading_zeros()
    }
}

impl TryFrom<[u32; 2]> for Square {
    type Error = &'static str;

    fn try_from([x, y]: [u32; 2]) -> Result<Self, Self::Error> {
        Self::new(x, y).ok_or("each coordinate must be from 0 to 131071")
    }
}

impl From<Square> for [u32; 2] {
    fn from(square: Square) -> Self {
        square.0
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.0[0], self.0[1])
    }
}

/// A box of squares. Whatever of it lies off the grid is empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    pub(crate) low: UVec2,
    /// Just past its last square.
    pub(crate) end: UVec2,
}

impl Area {
    /// The box of this `size` whose lowest square is `low`.
    pub fn new(low: UVec2, size: UVec2) -> Self {
        let limit = UVec2::splat(SIDE_LY);
        Self { low: low.min(limit), end: low.saturating_add(size).min(limit) }
    }

    /// The least box that holds two points, in light-years.
    pub fn between(a: DVec2, b: DVec2) -> Self {
        let (low, end) = (a.min(b).floor().as_uvec2(), a.max(b).ceil().as_uvec2());
        Self::new(low, end - low)
    }

    /// Whether all of `other` is in it.
    pub fn covers(self, other: Self) -> bool {
        (self.low.cmple(other.low) & self.end.cmpge(other.end)).all()
    }

    pub(crate) fn meets(self, other: Self) -> bool {
        self.low.max(other.low).cmplt(self.end.min(other.end)).all()
    }
}
