//! `starters.toml`: the ships that a run can start in, and what unlocks them.

use std::fmt;

use hullsong_economy::Pixels;
use hullsong_ship::{DataError, Tweak};
use hullsong_shipgen::{DesignBook, Role};
use serde::Deserialize;

use crate::{
    ContentError, PerkBook, Source,
    stock::{self, StockShips},
};

/// A ship that a run can start in, with a perk of its own and a drawback.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Starter {
    /// What commands, saves and the profile call it.
    pub id: String,
    /// The stock name of its design.
    pub ship: String,
    /// The way of fighting that it is built for.
    pub role: Role,
    /// The generator's style of hull that the bot rebuilds it in.
    pub style: String,
    /// One line on how it flies.
    pub about: String,
    /// The id of its perk.
    pub perk: String,
    /// What `parts` does, in words.
    pub drawback: String,
    /// Its drawback, which lasts through every refit.
    pub parts: Vec<Tweak>,
    /// What unlocks it. With none, it is there from the start.
    pub unlock: Option<Milestone>,
}

/// Something that a player achieves, over any number of runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Milestone {
    /// Reaching this tier.
    Tier(u32),
    /// Destroying this many enemies.
    Kills(u32),
    /// Destroying this many Wardens.
    Wardens(u32),
    /// Salvaging this many parts.
    Salvage(u32),
    /// Learning this many different motifs.
    Motifs(u32),
}

impl Milestone {
    /// The count that achieves the milestone.
    pub fn target(self) -> u32 {
        let (Self::Tier(count)
        | Self::Kills(count)
        | Self::Wardens(count)
        | Self::Salvage(count)
        | Self::Motifs(count)) = self;
        count
    }
}

/// Words the milestone as a task, with no full stop.
impl fmt::Display for Milestone {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Tier(tier) => write!(f, "Reach tier {tier}"),
            Self::Kills(count) => write!(f, "Destroy {count} enemies, over all runs"),
            Self::Wardens(count) => write!(f, "Destroy {count} Wardens, over all runs"),
            Self::Salvage(count) => write!(f, "Salvage {count} parts, over all runs"),
            Self::Motifs(count) => {
                write!(f, "Learn {count} of the 12 motifs, the notes that songs are made of")
            }
        }
    }
}

/// Every starting ship, in the order that menus list them.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Starters {
    /// What a run's first ship and its purse are worth together.
    pub budget: Pixels,
    starters: Vec<Starter>,
}

impl Starters {
    pub(crate) fn read(
        source: &Source,
        ships: &StockShips,
        perks: &PerkBook,
        book: &DesignBook,
    ) -> Result<Self, ContentError> {
        let file: Self = source.parse()?;
        for (index, starter) in file.iter().enumerate() {
            let no_perk = perks
                .get(&starter.perk)
                .is_none()
                .then(|| DataError::at("perk", format!("no perk is called `{}`", starter.perk)));
            let no_style =
                book.style_named(&starter.style).err().map(|why| DataError::at("style", why));
            let no_ship = stock::ship(ships, "ship", &starter.ship).err();
            if let Some(fault) = no_ship.or(no_perk).or(no_style) {
                return Err(source.locate(&fault.within("starters", index)));
            }
        }
        Ok(file)
    }

    /// Every starting ship.
    pub fn iter(&self) -> impl Iterator<Item = &Starter> + Clone {
        self.starters.iter()
    }

    /// The starting ship with this `id`.
    pub fn get(&self, id: &str) -> Option<&Starter> {
        self.iter().find(|starter| starter.id == id)
    }
}
