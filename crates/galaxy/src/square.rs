//! Squares and areas of the galaxy's grid.

use std::fmt;

use glam::{DVec2, UVec2};
use serde::{Deserialize, Serialize};

/// The side of the grid, in squares of one light-year.
pub const SIDE_LY: u32 = 1 << LEVELS;

/// The square of the black hole at the galaxy's centre.
pub const CENTRE: Square = Square([SIDE_LY / 2; 2]);

/// The number of times that the grid can be halved, which is the level of the root tile.
pub(crate) const LEVELS: u32 = 17;

/// One square of the grid, which holds at most one system. Files write it as `[x, y]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "[u32; 2]", into = "[u32; 2]")]
pub struct Square(pub(crate) [u32; 2]);

impl Square {
    /// The square at these coordinates, if they are on the grid.
    pub fn new(x: u32, y: u32) -> Option<Self> {
        (x < SIDE_LY && y < SIDE_LY).then_some(Self([x, y]))
    }

    /// The square that contains `point_ly`, or the nearest one if the point is off the grid.
    pub fn containing(point_ly: DVec2) -> Self {
        Self(point_ly.as_uvec2().min(UVec2::splat(SIDE_LY - 1)).into())
    }

    /// The square's coordinates.
    pub fn coords(self) -> UVec2 {
        self.0.into()
    }

    /// The middle of the square, in light-years.
    pub fn middle(self) -> DVec2 {
        self.coords().as_dvec2() + 0.5
    }

    /// The distance between the middles of two squares.
    pub fn distance_ly(self, other: Self) -> f64 {
        self.middle().distance(other.middle())
    }

    /// The level of the smallest tile that contains both squares.
    pub(crate) fn shared_level(self, other: Self) -> u32 {
        let differing = self.coords() ^ other.coords();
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

/// A rectangle of squares, clipped to the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    pub(crate) low: UVec2,
    /// The exclusive upper corner.
    pub(crate) end: UVec2,
}

impl Area {
    /// The area of this `size` whose lowest square is `low`.
    pub fn new(low: UVec2, size: UVec2) -> Self {
        let limit = UVec2::splat(SIDE_LY);
        Self { low: low.min(limit), end: low.saturating_add(size).min(limit) }
    }

    /// The smallest area that contains two points, which are in light-years.
    pub fn between(a: DVec2, b: DVec2) -> Self {
        let low = a.min(b).floor().as_uvec2();
        let end = a.max(b).ceil().as_uvec2();
        Self::new(low, end - low)
    }

    /// Whether all of `other` is in this area.
    pub fn covers(self, other: Self) -> bool {
        (self.low.cmple(other.low) & self.end.cmpge(other.end)).all()
    }

    pub(crate) fn intersects(self, other: Self) -> bool {
        self.low.max(other.low).cmplt(self.end.min(other.end)).all()
    }
}
