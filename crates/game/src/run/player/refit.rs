//! What a refit or a repair would do, and what it would cost.

use std::sync::Arc;

use hullsong_economy::Pixels;
use hullsong_editor::{RefitBill, RefitPricing};
use hullsong_ship::{Design, Layout, Placement, Prototype};

use super::PlayerView;
use crate::run::Refusal;

/// A refit that the player can pay for.
pub(in crate::run) struct RefitPlan {
    pub(in crate::run) layout: Arc<Layout>,
    pub(in crate::run) bill: RefitBill,
}

impl RefitPlan {
    /// What the refit costs after its refund, which is nothing if the refund is larger.
    pub(in crate::run) fn price(&self) -> Pixels {
        self.bill.parts + self.bill.repairs - self.bill.refund
    }
}

/// A refit that only upgrades one kind of part.
pub struct Fitting {
    /// How many parts it replaces.
    pub parts: usize,
    /// What it costs, with the repairs that any refit makes.
    pub price: Pixels,
    pub(in crate::run) design: Arc<Design>,
}

/// A repair that the player can pay for.
pub(in crate::run) struct RepairPlan {
    pub(in crate::run) parts: Vec<usize>,
    pub(in crate::run) fee: Pixels,
}

impl PlayerView<'_> {
    /// Prices any refit of the ship as it is now, while it lives.
    pub fn refit_pricing(self) -> Option<RefitPricing> {
        let salvage = self.player.salvage().clone();
        let pricing =
            RefitPricing::new(self.ship().ok()?, self.pixels(), self.blueprints().clone(), salvage);
        Some(pricing.free_if(self.has_free_refit()))
    }

    /// What repairing the whole ship would cost.
    pub fn repair_fee(self) -> Pixels {
        let fee = |(pricing, ship): (RefitPricing, &hullsong_ship::Ship)| {
            pricing.free_if(false).bill(ship.layout()).repairs
        };
        self.refit_pricing().zip(self.ship().ok()).map(fee).unwrap_or_default()
    }

    pub(in crate::run) fn plan_refit(self, design: &Design) -> Result<RefitPlan, Refusal> {
        let layout = Layout::new(design.clone(), self.content.catalogue())?;
        let bill = self.refit_pricing().ok_or(Refusal::NoShip)?.check(&layout)?;
        Ok(RefitPlan { layout: Arc::new(layout), bill })
    }

    /// What it takes to put every lower grade of the part `kind` on the ship up to it, or `None` if there is none.
    pub fn fitting(self, kind: &str) -> Option<Fitting> {
        let catalogue = self.content.catalogue();
        let better = catalogue.get(kind).ok()?;
        let is_worse = |kind: &str| {
            let is_worse = |old: &Prototype| {
                (old.base_kind(), old.size) == (better.base_kind(), better.size)
                    && old.grade() < better.grade()
            };
            catalogue.get(kind).is_ok_and(|old| is_worse(old))
        };
        let design = self.ship().ok()?.layout().design();
        let parts = design.parts().iter().filter(|part| is_worse(&part.kind)).count();
        if parts == 0 {
            return None;
        }
        let upgraded = |part: &Placement| Placement {
            kind: if is_worse(&part.kind) { kind } else { &part.kind }.into(),
            ..part.clone()
        };
        let design = (**design).clone().with_parts(design.parts().iter().map(upgraded).collect());
        let layout = Arc::new(Layout::new(design, catalogue).ok()?);
        let plan = RefitPlan { bill: self.refit_pricing()?.bill(&layout), layout };
        Some(Fitting { parts, price: plan.price(), design: plan.layout.design().clone() })
    }

    /// Plans to repair as many parts as the player can pay for, from the core outward.
    pub(in crate::run) fn plan_repair(self) -> Result<RepairPlan, Refusal> {
        let ship = self.ship()?;
        let mut plan = RepairPlan { parts: Vec::new(), fee: Pixels::default() };
        let mut value = Pixels::default();
        for part in ship.damaged_parts() {
            value += ship.layout().parts()[part].prototype().price;
            match self.afford(value.repair_fee()) {
                Ok(fee) => plan.fee = fee,
                Err(refusal) if plan.parts.is_empty() => return Err(refusal),
                Err(_) => break,
            }
            plan.parts.push(part);
        }
        if plan.parts.is_empty() { Err(Refusal::NothingToRepair) } else { Ok(plan) }
    }
}
