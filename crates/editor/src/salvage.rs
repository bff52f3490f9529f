//! The parts that a player has cut from other ships. They cost nothing, so they never pay a refund.

use std::collections::BTreeMap;

use hullsong_economy::Pixels;
use hullsong_ship::{Catalogue, Layout};
use serde::{Deserialize, Serialize};

/// How many salvaged parts of each kind are in the hold, and how many are on the ship. Parts of one kind
/// are alike, so it does not matter which on the ship they are.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SalvageStock(BTreeMap<String, SalvageCount>);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct SalvageCount {
    spare: u32,
    fitted: u32,
}

impl SalvageCount {
    fn total(self) -> u32 {
        self.spare.saturating_add(self.fitted)
    }

    /// The same total, with as many as `wanted` of it on the ship.
    fn with_fitted(self, wanted: u32) -> Self {
        let fitted = wanted.min(self.total());
        Self { fitted, spare: self.total() - fitted }
    }
}

impl SalvageStock {
    /// Whether the player has no salvaged part, in the hold or on the ship.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Puts one part of this `kind` in the hold.
    pub fn add(&mut self, kind: &str) {
        let count = self.0.entry(kind.into()).or_default();
        count.spare = count.spare.saturating_add(1);
    }

    /// Takes one part of this `kind` out of the hold, if there is one.
    pub fn remove(&mut self, kind: &str) {
        if let Some(count) = self.0.get_mut(kind) {
            count.spare = count.spare.saturating_sub(1);
        }
        self.0.retain(|_, count| count.total() > 0);
    }

    /// Every kind that the player has salvage of, in order of name.
    pub fn kinds(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    /// The number of parts of this `kind` in the hold.
    pub fn spare(&self, kind: &str) -> u32 {
        self.count(kind).spare
    }

    /// The number of the ship's parts of this `kind` that were salvaged.
    pub fn fitted(&self, kind: &str) -> u32 {
        self.count(kind).fitted
    }

    fn count(&self, kind: &str) -> SalvageCount {
        self.0.get(kind).copied().unwrap_or_default()
    }

    /// Follows a refit from the layout `old` to `new`. An added part comes from the hold if it can. A
    /// removed one is one that was bought if there is any, and otherwise goes back to the hold.
    pub fn refit(&mut self, old: &Layout, new: &Layout) {
        for (kind, count) in &mut self.0 {
            let [built, wanted] = [old, new].map(|layout| count_of(kind, layout));
            *count = count.with_fitted(
                (count.fitted.saturating_add(wanted.saturating_sub(built))).min(wanted),
            );
        }
    }

    /// What the parts were sold for that are on the ship in the `earlier` stock, and are now gone.
    pub fn sold_since(&self, earlier: &Self, catalogue: &Catalogue) -> Pixels {
        let sold = earlier.0.iter().filter_map(|(kind, count)| {
            let missing = count.fitted.saturating_sub(self.count(kind).total());
            Some(catalogue.get(kind).ok()?.price.salvage_pay() * missing.into())
        });
        sold.sum()
    }

    /// Follows a return to the ship of an `earlier` stock, of which the `layout` is all or a part. Whatever
    /// has been salvaged since stays in the hold.
    pub fn return_to(&mut self, earlier: &Self, layout: &Layout) {
        for (kind, before) in &earlier.0 {
            let count = self.0.entry(kind.clone()).or_default();
            count.spare = count.spare.saturating_add(before.fitted.saturating_sub(count.total()));
        }
        for (kind, count) in &mut self.0 {
            *count = count.with_fitted(earlier.fitted(kind).min(count_of(kind, layout)));
        }
        self.0.retain(|_, count| count.total() > 0);
    }

    /// The number of a `layout`'s parts of each kind that were bought, if this is its stock.
    pub fn bought_parts<'a>(&self, layout: &'a Layout) -> BTreeMap<&'a str, u32> {
        let mut counts = BTreeMap::<_, u32>::new();
        for part in layout.parts() {
            *counts.entry(part.prototype().kind.as_str()).or_default() += 1;
        }
        for (kind, count) in &mut counts {
            *count = count.saturating_sub(self.fitted(kind));
        }
        counts
    }
}

fn count_of(kind: &str, layout: &Layout) -> u32 {
    layout.parts().iter().filter(|part| part.prototype().kind == kind).count() as u32
}
