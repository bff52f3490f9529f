//! Planets and moons.

use hullsong_economy::checked;
use serde::{Deserialize, Serialize};

/// What a planet or a moon is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[expect(missing_docs, reason = "the variants are the usual terms of astronomy")]
pub enum PlanetKind {
    Rocky,
    Earthlike,
    Ocean,
    GasGiant,
    IceGiant,
    /// Only the moons of giants are icy.
    Icy,
}

impl PlanetKind {
    /// The name that the player sees.
    pub fn title(self) -> &'static str {
        match self {
            Self::Rocky => "Rocky",
            Self::Earthlike => "Earthlike",
            Self::Ocean => "Ocean",
            Self::GasGiant => "Gas giant",
            Self::IceGiant => "Ice giant",
            Self::Icy => "Icy",
        }
    }

    /// Whether this is a gas giant or an ice giant.
    pub fn is_giant(self) -> bool {
        matches!(self, Self::GasGiant | Self::IceGiant)
    }
}

/// A planet or a moon, at its true scale.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Planet {
    /// What the planet is made of.
    pub kind: PlanetKind,
    /// The mass, in Earth masses.
    #[serde(deserialize_with = "checked::quantity")]
    pub mass_earth: f64,
    /// The radius, in Earth radii.
    #[serde(deserialize_with = "checked::quantity")]
    pub radius_earth: f64,
    /// The equilibrium temperature, from starlight alone.
    #[serde(deserialize_with = "checked::quantity")]
    pub temperature_k: f64,
    /// Whether the planet has rings.
    pub rings: bool,
    /// The seed of the planet's colours, markings and surface.
    pub seed: u32,
}
