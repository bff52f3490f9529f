//! Patches of dangerous ground. Each shows a warning before it does damage.

use glam::Vec2;
use hullsong_economy::checked;
use serde::{Deserialize, Serialize};

use crate::Surface;

/// A round patch of ground that is dangerous, or is about to be.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Hazard {
    /// The kind of hazard.
    pub kind: HazardKind,
    /// The centre of the patch.
    #[serde(deserialize_with = "checked::position")]
    pub position: Vec2,
    /// The time since the hazard struck, which is negative during its warning.
    #[serde(deserialize_with = "checked::quantity")]
    pub age_s: f32,
    #[serde(deserialize_with = "checked::quantity")]
    pub(super) velocity: Vec2,
}

impl Hazard {
    /// A hazard at the start of its warning.
    pub(super) fn new(kind: HazardKind, position: Vec2, velocity: Vec2) -> Self {
        let position = position.clamp_length_max(Surface::RADIUS_M);
        Self { kind, position, age_s: -kind.stats().warning_s, velocity }
    }

    /// Runs from −1 at the start of the warning, through 0 as the hazard strikes, to 1 at its end.
    pub fn progress(&self) -> f32 {
        let stats = self.kind.stats();
        self.age_s / if self.age_s < 0.0 { stats.warning_s } else { stats.duration_s }
    }
}

/// The kinds of [`Hazard`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum HazardKind {
    /// A wide patch of shaking ground.
    Quake,
    /// A brief bolt of lightning.
    Lightning,
    /// A fire that travels until it burns out or reaches a lake.
    Fire,
    /// The blast of a mine.
    Mine,
    /// A shot from the player's ship, which clears mines and opens vaults.
    Strike,
}

pub(super) struct HazardStats {
    pub(super) warning_s: f32,
    pub(super) duration_s: f32,
    pub(super) radius_m: f32,
    /// The share of a lander's hull that the hazard destroys in a second.
    pub(super) damage_per_s: f32,
}

impl HazardKind {
    pub(super) fn stats(self) -> HazardStats {
        match self {
            Self::Quake => {
                HazardStats { warning_s: 1.5, duration_s: 1.2, radius_m: 13.0, damage_per_s: 0.22 }
            }
            Self::Lightning => {
                HazardStats { warning_s: 1.0, duration_s: 0.2, radius_m: 5.0, damage_per_s: 1.3 }
            }
            Self::Fire => {
                HazardStats { warning_s: 0.8, duration_s: 7.0, radius_m: 4.5, damage_per_s: 0.3 }
            }
            Self::Mine => {
                HazardStats { warning_s: 0.35, duration_s: 0.25, radius_m: 6.5, damage_per_s: 1.5 }
            }
            Self::Strike => {
                HazardStats { warning_s: 1.3, duration_s: 0.3, radius_m: 7.0, damage_per_s: 1.5 }
            }
        }
    }

    /// The radius within which the hazard does damage.
    pub fn radius_m(self) -> f32 {
        self.stats().radius_m
    }
}
