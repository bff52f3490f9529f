//! A shop: its stock, and how it reacts to being shot.

use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use crate::{Shelf, Supplier, Ware};

const UPGRADE_SLOTS: usize = 2;
const BLUEPRINT_SLOTS: usize = 3;
/// A shop closes at the first offence after this many warnings.
const WARNINGS: u32 = 2;

/// One shop. It keeps its own random generator, so its stock does not depend on other play.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Shop {
    upgrades: Shelf,
    blueprints: Shelf,
    rng: ChaCha8Rng,
    is_closed: bool,
    offence: Option<Offence>,
}

/// The last time that a shop was shot.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Offence {
    tick: u64,
    warnings_given: u32,
}

/// What the two shelves of a shop are filled from.
pub struct Suppliers<'a, Owns> {
    /// Better grades of the parts that the buyer owns.
    pub upgrades: Supplier<'a, Owns>,
    /// New kinds of part.
    pub blueprints: Supplier<'a, Owns>,
}

/// How a shop counts the hits that it takes.
#[derive(Clone, Copy, Debug)]
pub struct Tolerance {
    /// Hits that are closer together than this are one offence.
    pub same_offence_ticks: u64,
    /// Earlier offences are forgotten after this long.
    pub forgiven_ticks: u64,
}

/// What a shop does about an offence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShopReaction {
    /// The shop warns the player.
    Warned {
        /// How many more warnings it will give.
        warnings_left: u32,
    },
    /// The shop closes for good.
    Closed,
}

impl Shop {
    /// An open shop with full shelves.
    pub fn new(suppliers: &Suppliers<impl Fn(&str) -> bool>, mut rng: ChaCha8Rng) -> Self {
        let upgrades = Shelf::stocked(UPGRADE_SLOTS, &suppliers.upgrades, &mut rng);
        let blueprints = Shelf::stocked(BLUEPRINT_SLOTS, &suppliers.blueprints, &mut rng);
        Self { upgrades, blueprints, rng, is_closed: false, offence: None }
    }

    /// Replaces each ware that the buyer has come to own.
    pub fn restock(&mut self, suppliers: &Suppliers<impl Fn(&str) -> bool>) {
        self.upgrades.restock(&suppliers.upgrades, &mut self.rng);
        self.blueprints.restock(&suppliers.blueprints, &mut self.rng);
    }

    /// The better grades of part that are for sale.
    pub fn upgrades(&self) -> &[Ware] {
        self.upgrades.wares()
    }

    /// The new kinds of part that are for sale.
    pub fn blueprints(&self) -> &[Ware] {
        self.blueprints.wares()
    }

    /// Whether the shop still trades.
    pub fn is_open(&self) -> bool {
        !self.is_closed
    }

    /// Counts a hit by the player at `tick`. Returns `None` if the hit is no new offence.
    pub fn take_hit(&mut self, tick: u64, tolerance: Tolerance) -> Option<ShopReaction> {
        let age_of = |offence: &Offence| tick.saturating_sub(offence.tick);
        let is_repeat = |offence: Offence| age_of(&offence) < tolerance.same_offence_ticks;
        if self.is_closed || self.offence.is_some_and(is_repeat) {
            return None;
        }
        let remembered = self.offence.filter(|offence| age_of(offence) < tolerance.forgiven_ticks);
        let warnings_given =
            remembered.map_or(0, |offence| offence.warnings_given).saturating_add(1);
        self.offence = Some(Offence { tick, warnings_given });
        self.is_closed = warnings_given > WARNINGS;
        Some(match WARNINGS.checked_sub(warnings_given) {
            Some(warnings_left) => ShopReaction::Warned { warnings_left },
            None => ShopReaction::Closed,
        })
    }
}
