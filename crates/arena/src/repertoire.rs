//! The motifs that a singer has, their ranks, and what research has done for its songs.

use std::collections::BTreeMap;

use hullsong_ship::{Motif, Note, number};
use serde::{Deserialize, Serialize};

/// No motif's rank goes higher.
pub const TOP_RANK: u8 = 5;

/// Factors on every song of one singer.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Songcraft {
    /// On the electricity.
    #[serde(deserialize_with = "number::factor")]
    pub cost: f32,
    /// On the wait until the next.
    #[serde(deserialize_with = "number::factor")]
    pub cooldown: f32,
    /// On how long it lasts.
    #[serde(deserialize_with = "number::factor")]
    pub length: f32,
    /// On how far it spreads.
    #[serde(deserialize_with = "number::factor")]
    pub reach: f32,
}

impl Default for Songcraft {
    fn default() -> Self {
        Self { cost: 1.0, cooldown: 1.0, length: 1.0, reach: 1.0 }
    }
}

impl Songcraft {
    /// Both together.
    pub fn and(self, other: Self) -> Self {
        let both = |one: f32, other: f32| (one * other).clamp(0.01, 100.0);
        Self {
            cost: both(self.cost, other.cost),
            cooldown: both(self.cooldown, other.cooldown),
            length: both(self.length, other.length),
            reach: both(self.reach, other.reach),
        }
    }
}

/// What a ship can sing, and how well. The default is every motif, at the first rank.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Repertoire {
    /// By place and then by note. A locked motif has 0.
    ranks: [[u8; 4]; 3],
    pub(crate) craft: Songcraft,
}

impl Default for Repertoire {
    fn default() -> Self {
        Self { ranks: [[1; 4]; 3], craft: Songcraft::default() }
    }
}

impl Repertoire {
    /// Only the motifs that have these `ranks`.
    pub fn new(ranks: &BTreeMap<Motif, u8>, craft: Songcraft) -> Self {
        let rank = |motif| ranks.get(&motif).map_or(0, |&rank| rank.min(TOP_RANK));
        Self { ranks: [0, 1, 2].map(|place| Note::ALL.map(|it| rank(Motif::at(place, it)))), craft }
    }

    /// A motif's rank, which is 0 while it is locked.
    pub fn rank(&self, motif: Motif) -> u8 {
        let (place, note) = motif.place();
        self.ranks[place][note.index()]
    }

    /// Whether there is any song at all.
    pub fn has_a_song(&self) -> bool {
        self.ranks.iter().all(|place| place.iter().any(|&rank| rank > 0))
    }
}
