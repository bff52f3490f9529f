//! One technology.

use std::num::NonZeroU16;

use serde::{Deserialize, Serialize};

/// The branches of the graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Field {
    Energy,
    Weapons,
    Propulsion,
    Construction,
    Electronics,
    Song,
}

impl Field {
    /// Its name, with a capital.
    pub fn title(self) -> &'static str {
        ["Energy", "Weapons", "Propulsion", "Construction", "Electronics", "Song"][self as usize]
    }
}

/// A technology as its file gives it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Technology<Effect, Benefit> {
    /// What saves and other technologies call it.
    pub id: String,
    /// What players call it.
    pub name: String,
    /// One line on what it is.
    #[serde(default)]
    pub description: String,
    /// Its branch.
    pub field: Field,
    /// What it takes, under [`crate::RuleSet::Labs`].
    pub points: NonZeroU16,
    /// Nobody can tell what it takes until it is done.
    #[serde(default)]
    pub uncertain: bool,
    /// All of these must be learnt first.
    #[serde(default)]
    pub prerequisites: Vec<String>,
    /// None of these may be. In a [`crate::Graph`], each of them lists this one too.
    #[serde(default)]
    pub conflicts: Vec<String>,
    /// What it does for as long as the run lasts.
    #[serde(default = "Vec::new")]
    pub provides: Vec<Effect>,
    /// What it gives once, when it is learnt.
    #[serde(default = "Vec::new")]
    pub benefits: Vec<Benefit>,
}
