//! The three ways to count points. They differ only in these two functions.

use std::num::NonZeroU16;

use serde::{Deserialize, Serialize};

/// What a ship with two labs makes in a turn. The other rule sets go at that pace.
const USUAL_POINTS: u32 = 8;
const PERCENT: u32 = 100;

/// How points are counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum RuleSet {
    /// Points come from the core and from labs.
    #[default]
    Labs,
    /// There is one point, so one technology is researched at a time.
    OnePoint,
    /// There are a hundred, each a per cent of the effort.
    Percent,
}

impl RuleSet {
    /// All three.
    pub const ALL: &[Self] = &[Self::Labs, Self::OnePoint, Self::Percent];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        ["labs", "one-point", "percent"][self as usize]
    }

    /// Its name on the screen.
    pub fn title(self) -> &'static str {
        ["Labs", "One point", "Per cent"][self as usize]
    }

    /// The points of a turn, for a ship that makes so many.
    pub(crate) fn available(self, made: u32) -> u32 {
        match self {
            Self::Labs => made,
            Self::OnePoint => 1,
            Self::Percent => PERCENT,
        }
    }

    /// What a technology of so many `points` takes.
    pub(crate) fn total(self, points: NonZeroU16) -> u32 {
        let scaled = u32::from(points.get()) * self.available(USUAL_POINTS);
        ((scaled + USUAL_POINTS / 2) / USUAL_POINTS).max(1)
    }
}
