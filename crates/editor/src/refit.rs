//! What a refit costs. Parts are counted by kind, so moving one is free.

use std::{cmp::Reverse, collections::BTreeMap, sync::Arc};

use hullsong_economy::Pixels;
use hullsong_ship::{Catalogue, Design, Layout, Part, Prototype, Ship};

use crate::{Blueprints, Draft, Edit, Editor, PartId, SalvageStock};

/// The longest side of the player's ship in a run, in cells.
pub const MAX_RUN_SIDE: i32 = 48;
/// How many ever cheaper ships [`RefitPricing::largest_affordable`] asks for before it gives up.
const MAX_DESIGN_ATTEMPTS: usize = 6;

/// The costs and the refund of a refit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RefitBill {
    /// The price of the parts that are added.
    pub parts: Pixels,
    /// The fee for repairing the damaged and lost parts that are kept, since a refit repairs the ship.
    pub repairs: Pixels,
    /// The refund for the parts that are removed.
    pub refund: Pixels,
}

impl RefitBill {
    /// What is left of `purse` after paying the bill. It is negative if the bill cannot be paid.
    pub fn balance(self, purse: Pixels) -> i128 {
        let [purse, refund, parts, repairs] =
            [purse, self.refund, self.parts, self.repairs].map(|pixels| i128::from(pixels.count()));
        purse + refund - parts - repairs
    }
}

/// Why a design cannot be built.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RefitError {
    /// The design has a part with this name, which the player may not place.
    #[error("you have no blueprint for the {0}")]
    NoBlueprint(String),
    /// The design is larger than [`MAX_RUN_SIDE`].
    #[error("your ship must fit in 48 × 48 cells")]
    TooLarge,
    /// The design costs this much more than the player has.
    #[error("you are {0} Pixels short")]
    Short(Pixels),
}

/// How many parts of one kind the ship has, and how many the new design has.
#[derive(Clone, Copy, Debug, Default)]
struct KindCount {
    price: Pixels,
    built: u64,
    damaged: u64,
    wanted: u64,
    /// Salvaged parts in the hold, and among the `built`.
    spare: u64,
    fitted: u64,
}

impl KindCount {
    /// The parts that are added and not taken from the hold.
    fn bought(&self) -> u64 {
        self.wanted.saturating_sub(self.built + self.spare)
    }

    /// The parts that are removed and do not go back to the hold.
    fn sold(&self) -> u64 {
        self.built.saturating_sub(self.wanted.max(self.fitted))
    }
}

#[derive(Clone, Debug, Default)]
struct PartCounts {
    by_kind: BTreeMap<String, KindCount>,
    /// Whether repairs cost nothing, and removed parts pay back in full.
    is_free: bool,
    salvage: SalvageStock,
}

impl PartCounts {
    fn of(&mut self, part: &Prototype) -> &mut KindCount {
        self.by_kind.entry(part.kind.clone()).or_insert_with(|| KindCount {
            price: part.price,
            spare: self.salvage.spare(&part.kind).into(),
            fitted: self.salvage.fitted(&part.kind).into(),
            ..KindCount::default()
        })
    }

    /// Damaged parts count as the first to be sold, which is cheapest for the player.
    fn bill(&self) -> RefitBill {
        let total = |count: fn(&KindCount) -> u64| {
            self.by_kind.values().map(|kind| kind.price * count(kind)).sum::<Pixels>()
        };
        let parts = total(KindCount::bought);
        if self.is_free {
            return RefitBill { parts, repairs: Pixels::default(), refund: total(KindCount::sold) };
        }
        RefitBill {
            parts,
            repairs: total(|kind| kind.damaged.saturating_sub(kind.sold())).repair_fee(),
            refund: total(KindCount::sold).refund(),
        }
    }
}

/// Decides what a player can build, from the ship's parts, the Pixels, the blueprints and the salvage.
#[derive(Clone, Debug)]
pub struct RefitPricing {
    counts: PartCounts,
    purse: Pixels,
    blueprints: Blueprints,
}

impl RefitPricing {
    /// The pricing for refitting `ship`.
    pub fn new(ship: &Ship, purse: Pixels, blueprints: Blueprints, salvage: SalvageStock) -> Self {
        let mut counts = PartCounts { salvage, ..PartCounts::default() };
        for (index, part) in ship.layout().parts().iter().enumerate() {
            let count = counts.of(part.prototype());
            count.built += 1;
            count.damaged += u64::from(ship.health_fraction(index) < 1.0);
        }
        Self { counts, purse, blueprints }
    }

    /// This pricing, in which repairs cost nothing and removed parts pay back in full if it `is_free`.
    pub fn free_if(mut self, is_free: bool) -> Self {
        self.counts.is_free = is_free;
        self
    }

    /// Whether repairs cost nothing, and removed parts pay back in full.
    pub fn is_free(&self) -> bool {
        self.counts.is_free
    }

    /// The Pixels that the player has.
    pub fn purse(&self) -> Pixels {
        self.purse
    }

    /// Whether the ship has a damaged or lost part.
    pub fn has_damage(&self) -> bool {
        self.counts.by_kind.values().any(|count| count.damaged > 0)
    }

    /// The kinds of part that the player may place.
    pub fn blueprints(&self) -> &Blueprints {
        &self.blueprints
    }

    /// The salvaged parts, which may be placed with no blueprint and for nothing.
    pub fn salvage(&self) -> &SalvageStock {
        &self.counts.salvage
    }

    /// The number of parts of this `kind` on the ship and in the hold, all of which are free to place.
    pub fn owned(&self, kind: &str) -> u64 {
        self.counts.by_kind.get(kind).map_or(0, |count| count.built)
            + u64::from(self.salvage().spare(kind))
    }

    /// The bill for turning the ship into `layout`, whether or not the player can have it.
    pub fn bill(&self, layout: &Layout) -> RefitBill {
        self.counts_for(layout).bill()
    }

    fn counts_for(&self, layout: &Layout) -> PartCounts {
        let mut counts = self.counts.clone();
        for part in layout.parts() {
            counts.of(part.prototype()).wanted += 1;
        }
        counts
    }

    /// Whether the `counts` buy a part of this kind without its blueprint.
    fn lacks_blueprint(&self, counts: &PartCounts, kind: &str) -> bool {
        !self.blueprints.has(kind)
            && counts.by_kind.get(kind).is_some_and(|count| count.bought() > 0)
    }

    /// The bill for turning the ship into `layout`, or why the player cannot have it.
    pub fn check(&self, layout: &Layout) -> Result<RefitBill, RefitError> {
        let mut prototypes = layout.parts().iter().map(Part::prototype);
        let counts = self.counts_for(layout);
        if let Some(unowned) = prototypes.find(|part| self.lacks_blueprint(&counts, &part.kind)) {
            return Err(RefitError::NoBlueprint(unowned.name.clone()));
        }
        if layout.grid().size().max_element() > MAX_RUN_SIDE {
            return Err(RefitError::TooLarge);
        }
        let bill = counts.bill();
        match u64::try_from(-bill.balance(self.purse)) {
            Ok(shortfall @ 1..) => Err(RefitError::Short(Pixels::new(shortfall))),
            _ => Ok(bill),
        }
    }

    /// The dearest ship that the player can have while `savings` stay unspent, of those that `design`
    /// makes when it is given the most that a ship may be worth.
    pub fn largest_affordable(
        &self,
        savings: Pixels,
        design: impl Fn(Pixels) -> Option<Layout>,
    ) -> Option<Layout> {
        let paid_for = |kind: &KindCount| kind.price * kind.built.saturating_sub(kind.fitted);
        let built: Pixels = self.counts.by_kind.values().map(paid_for).sum();
        let mut budget = built + self.purse - savings;
        for _ in 0..MAX_DESIGN_ATTEMPTS {
            let layout = design(budget)?;
            // Repairs, and the loss on the parts that are sold, add to the bill and not to the value.
            match u64::try_from(
                i128::from(savings.count()) - self.bill(&layout).balance(self.purse),
            ) {
                Ok(shortfall @ 1..) => budget = layout.value() - Pixels::new(shortfall),
                Ok(0) | Err(_) => return self.check(&layout).is_ok().then_some(layout),
            }
        }
        None
    }

    /// As much of the design `goal` as the player owns and can afford, from its core outward. A grade
    /// that is not owned is replaced by the best that is. `None` if not even the core can be had.
    pub fn build_affordable(&self, goal: &Layout, catalogue: &Catalogue) -> Option<Design> {
        let built = self.affordable_parts(goal, catalogue)?;
        let mut regraded = Vec::new();
        let mut unbuilt = Vec::new();
        for (index, prototype) in built.into_iter().enumerate() {
            // A new draft numbers its parts in the order of the layout.
            match prototype {
                Some(prototype) => regraded.push((PartId(index), prototype)),
                None => unbuilt.push(PartId(index)),
            }
        }
        let mut editor = Editor::new(Draft::of(goal));
        for edit in [Edit::Erase(unbuilt), Edit::Regrade(regraded)] {
            // An edit that changes nothing is refused, which does no harm here.
            editor.plan(&edit).and_then(|plan| editor.apply(plan)).ok();
        }
        Some(editor.draft().design())
    }

    /// For each part of `goal`, the grade in which it can be built, if any.
    fn affordable_parts(
        &self,
        goal: &Layout,
        catalogue: &Catalogue,
    ) -> Option<Vec<Option<Arc<Prototype>>>> {
        let parts = goal.parts();
        let core = goal.core()?;
        let mut counts = self.counts.clone();
        let mut built = vec![None; parts.len()];
        let mut low = parts[core].centre();
        let mut high = low;
        for index in goal.parts_from_core() {
            let part = &parts[index];
            let KindCount { wanted, spare, fitted, .. } = *counts.of(part.prototype());
            let salvaged = (wanted < spare + fitted).then_some(part.prototype());
            let owned = salvaged.or_else(|| self.owned_grade(part.prototype(), catalogue));
            let Some(prototype) = owned else { continue };
            let new_low = low.min(part.centre() - part.extent() / 2.0);
            let new_high = high.max(part.centre() + part.extent() / 2.0);
            let fits = (new_high - new_low).max_element() <= MAX_RUN_SIDE as f32;
            let is_joined =
                index == core || part.joints().iter().any(|&other| built[other].is_some());
            counts.of(prototype).wanted += 1;
            if is_joined && fits && self.can_afford(&counts) {
                built[index] = Some(prototype.clone());
                low = new_low;
                high = new_high;
            } else {
                counts.of(prototype).wanted -= 1;
            }
        }
        built[core].is_some().then_some(built)
    }

    /// `wanted` if the player owns it, or else the best grade of it that the player does own.
    fn owned_grade<'a>(
        &self,
        wanted: &'a Arc<Prototype>,
        catalogue: &'a Catalogue,
    ) -> Option<&'a Arc<Prototype>> {
        if self.blueprints.has(&wanted.kind) {
            Some(wanted)
        } else {
            self.blueprints.best(wanted.base_kind(), catalogue)
        }
    }

    fn can_afford(&self, counts: &PartCounts) -> bool {
        counts.bill().balance(self.purse) >= 0
    }

    /// The edit that raises each part of `draft` to the best grade that is owned, as far as the
    /// Pixels reach. The most expensive parts go first.
    pub fn upgrade(&self, draft: &Draft, catalogue: &Catalogue) -> Edit {
        let mut counts = self.counts.clone();
        let mut parts: Vec<_> = draft.parts().map(|(id, part)| (id, part.prototype())).collect();
        for (_, prototype) in &parts {
            counts.of(prototype).wanted += 1;
        }
        parts.sort_by_key(|(_, prototype)| Reverse(prototype.price));
        let mut upgrades = Vec::new();
        for (id, old) in parts {
            let best = self.blueprints.best(old.base_kind(), catalogue);
            let Some(new) = best.filter(|best| best.grade() > old.grade()) else { continue };
            let mut after = counts.clone();
            after.of(old).wanted -= 1;
            after.of(new).wanted += 1;
            if self.can_afford(&after) {
                counts = after;
                upgrades.push((id, new.clone()));
            }
        }
        Edit::Regrade(upgrades)
    }
}
