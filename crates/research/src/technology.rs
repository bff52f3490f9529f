//! One technology.

use std::num::NonZeroU16;

use serde::{Deserialize, Serialize};

/// A branch of the technology graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "the variants are named as the player sees them")]
pub enum ResearchField {
    Energy,
    Weapons,
    Propulsion,
    Construction,
    Electronics,
    Song,
}

impl ResearchField {
    /// The name that the player sees.
    pub fn title(self) -> &'static str {
        match self {
            Self::Energy => "Energy",
            Self::Weapons => "Weapons",
            Self::Propulsion => "Propulsion",
            Self::Construction => "Construction",
            Self::Electronics => "Electronics",
            Self::Song => "Song",
        }
    }
}

/// A technology as its file defines it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Technology<Effect, Benefit> {
    /// The id by which saves and other technologies refer to this one.
    pub id: String,
    /// The name that the player sees.
    pub name: String,
    /// A description in one line.
    #[serde(default)]
    pub description: String,
    /// The branch of the graph that the technology is in.
    pub field: ResearchField,
    /// The cost under [`crate::RuleSet::Labs`].
    pub points: NonZeroU16,
    /// Whether the cost is hidden from the player.
    #[serde(default)]
    pub uncertain: bool,
    /// The ids of the technologies that must all be learnt first.
    #[serde(default)]
    pub prerequisites: Vec<String>,
    /// The ids of the technologies that rule this one out. A [`crate::TechGraph`] makes this mutual.
    #[serde(default)]
    pub conflicts: Vec<String>,
    /// The effects that last for the rest of the run.
    #[serde(default = "Vec::new")]
    pub provides: Vec<Effect>,
    /// The rewards that are given once, when the technology is learnt.
    #[serde(default = "Vec::new")]
    pub benefits: Vec<Benefit>,
}
