//! Kinds of cargo.

use hullsong_ship::{Tweak, number};
use serde::{Deserialize, Serialize};

use crate::{Condition, Effect};

/// What an item is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Sort {
    Equipment,
    Container,
    Material,
    Data,
    Life,
    Junk,
    Artifact,
}

impl Sort {
    /// Those that are traded freely, which is all but artifacts.
    pub const COMMON: [Self; 6] =
        [Self::Equipment, Self::Container, Self::Material, Self::Data, Self::Life, Self::Junk];

    /// What some of them are called.
    pub fn title(self) -> &'static str {
        ["equipment", "containers", "materials", "data", "life forms", "junk", "artifacts"]
            [self as usize]
    }
}

/// A kind of item, as a file gives it.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Item {
    /// What files call it.
    pub id: String,
    /// What players call it.
    pub name: String,
    /// What it is and does.
    pub text: String,
    /// What it is called until it has been tried.
    pub mystery: Option<String>,
    /// Its sort.
    pub sort: Sort,
    /// Each step is half as likely. With none, it is never found by chance.
    pub rarity: Option<u32>,
    /// In bounties of the tier in which it is found.
    #[serde(deserialize_with = "number::up_to::<1000, _>")]
    pub worth: f32,
    /// Its mass.
    #[serde(deserialize_with = "number::up_to::<100_000, _>")]
    pub mass_kg: f32,
    /// What it does to the ship's parts while it is aboard.
    #[serde(default)]
    pub aboard: Vec<Tweak>,
    /// What using it does.
    #[serde(default, rename = "do")]
    pub effects: Vec<Effect>,
    /// What that takes.
    #[serde(default)]
    pub needs: Vec<Condition>,
    /// It is gone after so many uses. With none, it lasts.
    pub uses: Option<std::num::NonZeroU8>,
    /// From one use to the next.
    #[serde(default, deserialize_with = "number::not_negative")]
    pub rests_s: f32,
    /// After so many jumps, it turns into this item.
    pub becomes: Option<(u8, String)>,
    /// The encounter that begins as it comes aboard.
    pub wakes: Option<String>,
}
