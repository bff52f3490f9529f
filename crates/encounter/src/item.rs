//! The kinds of cargo.

use std::num::NonZeroU8;

use hullsong_ship::{Tweak, number};
use serde::{Deserialize, Serialize};

use crate::{Condition, Effect};

/// The category of an item, which decides where it is found and who values it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[expect(missing_docs, reason = "the variants are named as the player sees them")]
pub enum ItemSort {
    Equipment,
    Container,
    Material,
    Data,
    Life,
    Junk,
    Artifact,
}

impl ItemSort {
    /// The sorts that are traded freely: all but artifacts.
    pub const COMMON: [Self; 6] =
        [Self::Equipment, Self::Container, Self::Material, Self::Data, Self::Life, Self::Junk];

    /// The sort's name in a sentence, as in “they prize life forms”.
    pub fn title(self) -> &'static str {
        match self {
            Self::Equipment => "equipment",
            Self::Container => "containers",
            Self::Material => "materials",
            Self::Data => "data",
            Self::Life => "life forms",
            Self::Junk => "junk",
            Self::Artifact => "artifacts",
        }
    }
}

/// A kind of item, as its file defines it.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Item {
    /// The id by which files and saves refer to the item.
    pub id: String,
    /// The name that the player sees.
    pub name: String,
    /// The description that the player sees.
    pub text: String,
    /// The name that the player sees until the item has been used once.
    pub mystery: Option<String>,
    /// The item's category.
    pub sort: ItemSort,
    /// Each step of rarity halves the chance of finding the item. Without one, it is never found by
    /// chance.
    pub rarity: Option<u32>,
    /// The item's value, in bounties of the tier in which it is found.
    #[serde(deserialize_with = "number::up_to::<1000, _>")]
    pub worth: f32,
    /// The mass that the item adds to the ship.
    #[serde(deserialize_with = "number::up_to::<100_000, _>")]
    pub mass_kg: f32,
    /// The changes to the ship's parts while the item is aboard.
    #[serde(default)]
    pub aboard: Vec<Tweak>,
    /// The effects of using the item.
    #[serde(default, rename = "do")]
    pub effects: Vec<Effect>,
    /// The conditions for using the item.
    #[serde(default)]
    pub needs: Vec<Condition>,
    /// How many uses the item lasts for. Without a number, it never wears out.
    pub uses: Option<NonZeroU8>,
    /// The cooldown between two uses.
    #[serde(default, deserialize_with = "number::not_negative")]
    pub rests_s: f32,
    /// What the item turns into while it is carried.
    pub becomes: Option<Transformation>,
    /// The id of the encounter that begins when the item comes aboard.
    pub wakes: Option<String>,
}

/// The change of one item into another. A file writes it as `[jumps, "item"]`.
#[derive(Clone, Debug, Deserialize)]
#[serde(from = "(u8, String)")]
pub struct Transformation {
    /// How many jumps the change takes.
    pub after_jumps: u8,
    /// The id of the new item.
    pub item: String,
}

impl From<(u8, String)> for Transformation {
    fn from((after_jumps, item): (u8, String)) -> Self {
        Self { after_jumps, item }
    }
}
