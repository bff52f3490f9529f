//! What a refit costs. Parts are counted by kind, so moving one is free.

use std::{collections::BTreeMap, sync::Arc};

use hullsong_economy::Pixels;
use hullsong_ship::{Catalogue, Design, Layout, Prototype, Ship};

use crate::{Blueprints, Draft, Edit, Editor, PartId, Placed};

/// The longest side of the player's ship in a run, in cells.
pub const MAX_RUN_SIDE: i32 = 48;

/// What a refit comes to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bill {
    /// For the parts that are added.
    pub parts: Pixels,
    /// For the hurt and lost parts that are kept, since a ship leaves a refit whole.
    pub repairs: Pixels,
    /// For the parts that are removed.
    pub refund: Pixels,
}

impl Bill {
    /// What is left of a `purse` once it is paid. Below zero, it cannot be.
    pub fn balance(self, purse: Pixels) -> i128 {
        let [purse, refund, parts, repairs] =
            [purse, self.refund, self.parts, self.repairs].map(|it| i128::from(it.count()));
        purse + refund - parts - repairs
    }
}

/// Why a design cannot be built.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Objection {
    /// It has a part that the player may not place.
    #[error("you have no blueprint for the {0}")]
    NoBlueprint(String),
    /// It is past [`MAX_RUN_SIDE`].
    #[error("your ship must fit in 48 × 48 cells")]
    TooLarge,
    /// It costs this much more than the player has.
    #[error("you are {0} Pixels short")]
    Short(Pixels),
}

/// One kind of part, on the ship as it is and as it would be.
#[derive(Clone, Copy, Debug, Default)]
struct Count {
    price: Pixels,
    built: u64,
    hurt: u64,
    wanted: u64,
}

#[derive(Clone, Debug, Default)]
struct Counts(BTreeMap<String, Count>);

impl Counts {
    fn of(&mut self, part: &Prototype) -> &mut Count {
        self.0.entry(part.kind.clone()).or_insert(Count { price: part.price, ..Count::default() })
    }

    /// Hurt parts are the first to be removed, which is the cheapest.
    fn bill(&self) -> Bill {
        let total = |count: fn(&Count) -> u64| {
            self.0.values().map(|it| it.price * count(it)).sum::<Pixels>()
        };
        Bill {
            parts: total(|it| it.wanted.saturating_sub(it.built)),
            repairs: total(|it| it.hurt.saturating_sub(it.built.saturating_sub(it.wanted)))
                .repair_fee(),
            refund: total(|it| it.built.saturating_sub(it.wanted)).refund(),
        }
    }
}

/// A ship, a purse and some blueprints: all that decides what can be built.
#[derive(Clone, Debug)]
pub struct Terms {
    counts: Counts,
    purse: Pixels,
    blueprints: Blueprints,
}

impl Terms {
    /// The terms for refitting `ship`.
    pub fn new(ship: &Ship, purse: Pixels, blueprints: Blueprints) -> Self {
        let mut counts = Counts::default();
        for (index, part) in ship.layout().parts().iter().enumerate() {
            let count = counts.of(part.prototype());
            count.built += 1;
            count.hurt += u64::from(ship.condition(index) < 1.0);
        }
        Self { counts, purse, blueprints }
    }

    /// The Pixels that the player has.
    pub fn purse(&self) -> Pixels {
        self.purse
    }

    /// Whether the ship has a hurt or lost part.
    pub fn has_damage(&self) -> bool {
        self.counts.0.values().any(|count| count.hurt > 0)
    }

    /// What the player may place.
    pub fn blueprints(&self) -> &Blueprints {
        &self.blueprints
    }

    /// What turning the ship into `layout` comes to.
    pub fn bill(&self, layout: &Layout) -> Bill {
        let mut counts = self.counts.clone();
        layout.parts().iter().for_each(|part| counts.of(part.prototype()).wanted += 1);
        counts.bill()
    }

    /// The same, if the player can have it.
    pub fn check(&self, layout: &Layout) -> Result<Bill, Objection> {
        let bill = self.bill(layout);
        match layout.parts().iter().find(|it| !self.blueprints.has(&it.prototype().kind)) {
            Some(part) => Err(Objection::NoBlueprint(part.prototype().name.clone())),
            None if layout.grid().size().max_element() > MAX_RUN_SIDE => Err(Objection::TooLarge),
            None => match u64::try_from(-bill.balance(self.purse)) {
                Ok(short @ 1..) => Err(Objection::Short(Pixels::new(short))),
                _ => Ok(bill),
            },
        }
    }

    /// As much of a `ghost` as the player owns and can afford, from its core outward. A grade that
    /// is not owned gives way to the best that is. Nothing, if not even its core can be had.
    pub fn realise(&self, ghost: &Layout, catalogue: &Catalogue) -> Option<Design> {
        let (mut counts, parts) = (self.counts.clone(), ghost.parts());
        let mut built: Vec<Option<Arc<Prototype>>> = vec![None; parts.len()];
        let core = ghost.core()?;
        let (mut low, mut high) = (parts[core].centre(), parts[core].centre());
        for index in ghost.outward() {
            let (part, wanted) = (&parts[index], parts[index].prototype());
            let owned = self.blueprints.has(&wanted.kind).then_some(wanted);
            let Some(prototype) =
                owned.or_else(|| self.blueprints.best(wanted.plain_kind(), catalogue))
            else {
                continue;
            };
            let corners = (
                low.min(part.centre() - part.extent() / 2.0),
                high.max(part.centre() + part.extent() / 2.0),
            );
            let is_joined = index == core || part.joints().iter().any(|&it| built[it].is_some());
            counts.of(prototype).wanted += 1;
            if is_joined
                && (corners.1 - corners.0).max_element() <= MAX_RUN_SIDE as f32
                && counts.bill().balance(self.purse) >= 0
            {
                (built[index], (low, high)) = (Some(prototype.clone()), corners);
            } else {
                counts.of(prototype).wanted -= 1;
            }
        }
        built[core].as_ref()?;
        let (mut editor, mut swaps, mut unbuilt) =
            (Editor::new(Draft::of(ghost)), Vec::new(), Vec::new());
        for (id, prototype) in built.into_iter().enumerate().map(|(index, it)| (PartId(index), it))
        {
            match prototype {
                Some(prototype) => swaps.push((id, prototype)),
                None => unbuilt.push(id),
            }
        }
        for edit in [Edit::Erase(unbuilt), Edit::Regrade(swaps)] {
            // Either may change nothing.
            editor.plan(&edit).and_then(|plan| editor.apply(plan)).ok();
        }
        Some(editor.draft().design())
    }

    /// The edit that raises each part of a `draft` to the best grade that is owned, as far as the
    /// Pixels reach. The dearest parts go first.
    pub fn upgrade(&self, draft: &Draft, catalogue: &Catalogue) -> Edit {
        let (mut counts, mut parts) = (self.counts.clone(), draft.parts().collect::<Vec<_>>());
        parts.iter().for_each(|(_, part)| counts.of(part.prototype()).wanted += 1);
        parts.sort_by_key(|(_, part)| std::cmp::Reverse(part.prototype().price));
        let swap = |(id, part): (PartId, &Placed)| {
            let old = part.prototype();
            let new = self
                .blueprints
                .best(old.plain_kind(), catalogue)
                .filter(|it| it.grade() > old.grade())?;
            let mut after = counts.clone();
            after.of(old).wanted -= 1;
            after.of(new).wanted += 1;
            (after.bill().balance(self.purse) >= 0).then(|| {
                counts = after;
                (id, new.clone())
            })
        };
        Edit::Regrade(parts.into_iter().filter_map(swap).collect())
    }
}
