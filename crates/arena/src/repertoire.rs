//! The motifs that a singer has, their ranks, and what research has done for its songs.

use std::collections::BTreeMap;

use hullsong_economy::checked;
use hullsong_ship::{Motif, Note, number};
use serde::{Deserialize, Deserializer, Serialize};

/// The highest rank of a motif.
pub const MAX_MOTIF_RANK: u8 = 5;

/// Factors on every song of one singer.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SongModifier {
    /// The factor on a song's cost in electricity.
    #[serde(deserialize_with = "number::factor")]
    pub cost: f32,
    /// The factor on the wait until the next song.
    #[serde(deserialize_with = "number::factor")]
    pub cooldown: f32,
    /// The factor on how long a song's effect lasts.
    #[serde(deserialize_with = "number::factor")]
    pub length: f32,
    /// The factor on how far a song spreads.
    #[serde(deserialize_with = "number::factor")]
    pub reach: f32,
}

impl Default for SongModifier {
    fn default() -> Self {
        Self { cost: 1.0, cooldown: 1.0, length: 1.0, reach: 1.0 }
    }
}

impl SongModifier {
    /// The modifier that has the effect of both this one and `other`.
    pub fn combined_with(self, other: Self) -> Self {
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
    /// Each motif's rank, by its position in a song and then by its note. A locked motif has 0.
    #[serde(deserialize_with = "motif_ranks")]
    ranks: [[u8; 4]; 3],
    pub(crate) modifier: SongModifier,
}

fn motif_ranks<'de, D: Deserializer<'de>>(deserializer: D) -> Result<[[u8; 4]; 3], D::Error> {
    checked::within(deserializer, "a motif's rank", 0.0..=MAX_MOTIF_RANK.into())
}

impl Default for Repertoire {
    fn default() -> Self {
        Self { ranks: [[1; 4]; 3], modifier: SongModifier::default() }
    }
}

impl Repertoire {
    /// A repertoire of only the motifs in `ranks`.
    pub fn new(ranks: &BTreeMap<Motif, u8>, modifier: SongModifier) -> Self {
        let rank = |motif| ranks.get(&motif).map_or(0, |&rank| rank.min(MAX_MOTIF_RANK));
        Self {
            ranks: [0, 1, 2].map(|place| Note::ALL.map(|note| rank(Motif::at(place, note)))),
            modifier,
        }
    }

    /// A motif's rank, which is 0 while it is locked.
    pub fn rank(&self, motif: Motif) -> u8 {
        let (place, note) = motif.place();
        self.ranks[place][note.index()]
    }

    /// Whether the repertoire has a motif for each position, and so at least one whole song.
    pub fn can_sing(&self) -> bool {
        self.ranks.iter().all(|place| place.iter().any(|&rank| rank > 0))
    }
}
