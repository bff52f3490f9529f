//! What a refit or a repair would do, and what it would cost.

use std::sync::Arc;

use hullsong_economy::Pixels;
use hullsong_editor::{RefitBill, RefitPricing};
use hullsong_ship::{Design, Layout};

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
