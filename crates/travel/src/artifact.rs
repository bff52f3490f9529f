//! The artifacts that carry a ship between stars.

use serde::{Deserialize, Serialize};

/// An artifact that the player can travel by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[expect(missing_docs, reason = "`description` describes each variant")]
pub enum Artifact {
    Beacon,
    Key,
    Twins,
    RandomDrive,
}

impl Artifact {
    /// Every artifact.
    pub const ALL: &[Self] = &[Self::Beacon, Self::Key, Self::Twins, Self::RandomDrive];

    /// The artifact's name, with a capital.
    pub fn title(self) -> &'static str {
        match self {
            Self::Beacon => "Recall beacon",
            Self::Key => "Star key",
            Self::Twins => "Twin stones",
            Self::RandomDrive => "Random drive",
        }
    }

    /// What the artifact does, for the player.
    pub fn description(self) -> &'static str {
        match self {
            Self::Beacon => "Leave it in a system, and it calls you back there from anywhere.",
            Self::Key => "It opens the way to one system, which has a shop, from anywhere.",
            Self::Twins => "Leave one in each of two systems, and they make a free bridge.",
            Self::RandomDrive => "From each place it leads to one other, often between the stars.",
        }
    }
}
