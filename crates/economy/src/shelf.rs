//! The wares that a shop shows. A shelf sells ids, and does not know what they stand for.

use rand::Rng;
use serde::{Deserialize, Serialize};

use crate::{Pixels, pick_by_rarity};

/// A ware grows one step rarer for every so many tiers since it first appeared.
const TIERS_PER_RARITY_STEP: u32 = 2;

/// Something that can be for sale.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ware {
    /// The kind of part that the buyer can place afterwards.
    pub kind: String,
    /// What the ware costs.
    pub price: Pixels,
    /// The first tier whose shops have the ware.
    pub tier: u32,
}

impl Ware {
    /// A ware that sells for `price`, from `tier` on.
    pub fn new(kind: String, price: Pixels, tier: u32) -> Self {
        Self { kind, price, tier }
    }
}

/// A fixed number of slots, each with a different ware.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shelf(Vec<Ware>);

/// What a shelf is filled from.
pub struct Supplier<'a, Owns> {
    /// Every ware of the shelf's sort that the buyer could use.
    pub wares: Vec<&'a Ware>,
    /// The one of those that is always on the shelf, until the buyer owns it.
    pub staple: Option<&'a Ware>,
    /// The shop's tier.
    pub tier: u32,
    /// Whether the buyer has a kind already.
    pub owns: Owns,
}

impl<Owns: Fn(&str) -> bool> Supplier<'_, Owns> {
    /// A ware that suits the tier, is not `shown`, and is owned or not as asked.
    fn pick(&self, shown: &[Ware], owned: bool, rng: &mut impl Rng) -> Option<Ware> {
        let suits = |ware: &&&Ware| {
            ware.tier <= self.tier
                && (self.owns)(&ware.kind) == owned
                && shown.iter().all(|other| other.kind != ware.kind)
        };
        let rarity = |ware: &&&Ware| (self.tier - ware.tier) / TIERS_PER_RARITY_STEP;
        let staple = self.staple.iter().find(suits).filter(|_| !owned);
        let by_chance = || pick_by_rarity(self.wares.iter().filter(suits), rarity, rng);
        staple.or_else(by_chance).copied().cloned()
    }
}

impl Shelf {
    /// A shelf with a number of `slots`. It shows a ware that the buyer owns only when nothing else is left.
    pub fn stocked(
        slots: usize,
        supplier: &Supplier<impl Fn(&str) -> bool>,
        rng: &mut impl Rng,
    ) -> Self {
        let mut wares = Vec::new();
        for _ in 0..slots {
            wares.extend(
                supplier.pick(&wares, false, rng).or_else(|| supplier.pick(&wares, true, rng)),
            );
        }
        Self(wares)
    }

    /// Restocks each slot whose ware the buyer has come to own, while anything else is left.
    pub fn restock(&mut self, supplier: &Supplier<impl Fn(&str) -> bool>, rng: &mut impl Rng) {
        for slot in 0..self.0.len() {
            if (supplier.owns)(&self.0[slot].kind)
                && let Some(ware) = supplier.pick(&self.0, false, rng)
            {
                self.0[slot] = ware;
            }
        }
    }

    /// The ware in each slot.
    pub fn wares(&self) -> &[Ware] {
        &self.0
    }
}
