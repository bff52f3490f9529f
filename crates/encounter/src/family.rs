//! The families of stock ships.

use serde::{Deserialize, Serialize};

/// A line of stock ships, with one design for each tier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "the variants are the game's own nouns")]
pub enum ShipFamily {
    Fly,
    Hawk,
    Vulture,
    Warden,
    Hulk,
}

impl ShipFamily {
    /// Every family.
    pub const ALL: [Self; 5] = [Self::Fly, Self::Hawk, Self::Vulture, Self::Warden, Self::Hulk];

    /// The family's name in files, such as `hawk`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Fly => "fly",
            Self::Hawk => "hawk",
            Self::Vulture => "vulture",
            Self::Warden => "warden",
            Self::Hulk => "hulk",
        }
    }

    /// The name of the family's stock ship for `tier`, such as `hawk-3`.
    pub fn stock_name(self, tier: u32) -> String {
        format!("{}-{tier}", self.name())
    }

    /// The family that [`Self::name`] calls `name`.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|family| family.name() == name)
    }

    /// The family of a name that [`Self::stock_name`] gave.
    pub fn of_stock_name(stock_name: &str) -> Option<Self> {
        let (name, tier) = stock_name.rsplit_once('-')?;
        tier.parse::<u32>().ok().and_then(|_| Self::from_name(name))
    }
}
