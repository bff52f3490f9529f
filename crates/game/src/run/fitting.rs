//! Refits and repairs.

use std::sync::Arc;

use hullsong_economy::{Pixels, Supplies};
use hullsong_editor::Bill;
use hullsong_ship::{Design, Layout};

use super::{News, Refusal, RunView, Turn};
use crate::Event;

impl RunView<'_> {
    /// Whether the ship can be worked on now.
    pub fn may_refit(self) -> Result<(), Refusal> {
        self.ship()?;
        if self.passage().is_some() || self.landing().is_some() {
            return Err(Refusal::UnderWay);
        }
        if self.is_alerted() { Err(Refusal::Alerted) } else { Ok(()) }
    }

    pub(super) fn plan_refit(self, design: &Design) -> Result<(Layout, Bill), Refusal> {
        self.may_refit()?;
        let layout = Layout::new(design.clone(), self.content.catalogue());
        let layout = layout.map_err(|fault| Refusal::Unsound(fault.to_string()))?;
        let bill = self.terms().ok_or(Refusal::NoShip)?.check(&layout)?;
        Ok((layout, bill))
    }

    /// The parts that one press repairs, from the core outward, and what they cost.
    pub(super) fn plan_repair(self) -> Result<(Vec<usize>, Pixels), Refusal> {
        self.may_refit()?;
        let ship = self.ship()?;
        let (mut parts, mut value) = (ship.hurt_parts(), Pixels::default());
        let price = |part: usize| ship.layout().parts()[part].prototype().price;
        self.afford(price(*parts.first().ok_or(Refusal::Whole)?).repair_fee())?;
        let within_reach = parts.iter().take_while(|&&part| {
            value += price(part);
            value.repair_fee() <= self.run.purse
        });
        parts.truncate(within_reach.count());
        let fee = parts.iter().map(|&part| price(part)).sum::<Pixels>().repair_fee();
        Ok((parts, fee))
    }

    /// What repairing the whole ship would cost.
    pub fn repair_fee(self) -> Pixels {
        self.ship()
            .ok()
            .zip(self.terms())
            .map_or_else(Pixels::default, |(ship, terms)| terms.bill(ship.layout()).repairs)
    }
}

impl Turn<'_> {
    pub(super) fn refit(&mut self, layout: Layout, bill: Bill) -> Result<(), Refusal> {
        let (layout, old) = (Arc::new(layout), self.view().ship()?);
        let mut ship = self.run.equip(old.rebuilt_as(layout.clone()), self.content);
        // Research may have made room for more than fitted at first.
        let [had, has] = [old, &ship].map(|it| it.stores().held());
        ship.take_on(Supplies::from_fn(|it| had[it] - has[it]));
        let was_hurt = !old.hurt_parts().is_empty();
        self.run.purse = self.run.purse + bill.refund - bill.parts - bill.repairs;
        self.run.matter.note_refund(bill.refund);
        self.run.record.note_refit(&layout);
        self.run.design = layout.design().clone();
        self.arena.set_ps(layout.length_m());
        self.arena.refit(self.run.player, ship);
        self.tell(News::Refitted);
        self.finish_work(was_hurt);
        Ok(())
    }

    pub(super) fn repair(&mut self, parts: &[usize], fee: Pixels) -> Result<(), Refusal> {
        self.run.purse = self.run.purse - fee;
        self.arena.repair(self.run.player, parts);
        self.tell(News::Repaired(fee, self.view().ship()?.hurt_parts().len()));
        self.finish_work(true);
        Ok(())
    }

    fn finish_work(&mut self, has_repaired: bool) {
        self.events.push(Event::Rebuilt(self.run.player));
        self.set_matter_by_itself();
        if has_repaired {
            self.repair_the_wardens();
        }
    }
}
