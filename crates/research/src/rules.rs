//! The ways to count research points. They differ only in the points of a turn and in the costs.

use std::num::NonZeroU16;

use serde::{Deserialize, Serialize};

/// The income of a ship with two labs. The rule sets that ignore labs go at the pace of such a ship.
const TYPICAL_INCOME: u32 = 8;
const PERCENT: u32 = 100;

/// How research points are counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum RuleSet {
    /// Points come from the core and from labs.
    #[default]
    Labs,
    /// There is one point, so one technology is researched at a time.
    OnePoint,
    /// There are a hundred points, each one per cent of the effort.
    Percent,
}

impl RuleSet {
    /// Every rule set.
    pub const ALL: &[Self] = &[Self::Labs, Self::OnePoint, Self::Percent];

    /// The rule set's name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Labs => "labs",
            Self::OnePoint => "one-point",
            Self::Percent => "percent",
        }
    }

    /// The name that the player sees.
    pub fn title(self) -> &'static str {
        match self {
            Self::Labs => "Labs",
            Self::OnePoint => "One point",
            Self::Percent => "Per cent",
        }
    }

    /// The points of a turn, for a ship whose core and labs make `income`.
    pub(crate) fn available(self, income: u32) -> u32 {
        match self {
            Self::Labs => income,
            Self::OnePoint => 1,
            Self::Percent => PERCENT,
        }
    }

    /// The cost of a technology whose file gives these `points`, rounded to the nearest point.
    pub(crate) fn cost(self, points: NonZeroU16) -> u32 {
        let scaled = u32::from(points.get()) * self.available(TYPICAL_INCOME);
        ((scaled + TYPICAL_INCOME / 2) / TYPICAL_INCOME).max(1)
    }
}
