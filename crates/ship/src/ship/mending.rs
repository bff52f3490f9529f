//! Making parts whole again: by a repair bay, or for Pixels.

use std::sync::Arc;

use hullsong_economy::{Amount, Resource, Stores, Supplies};

use super::{Ship, capacity};
use crate::{Catalogue, Design, Fault, Layout, Repair, TICK_S, What};

/// Repair bays work in steps this far apart.
const EVERY_TICKS: u64 = 30;

impl Ship {
    /// The parts that are hurt or gone. Each comes after those that join it to the core, so any
    /// first few of them can be restored.
    pub fn hurt_parts(&self) -> Vec<usize> {
        let mut parts = self.layout.outward();
        parts.retain(|&part| self.condition(part) < 1.0);
        parts
    }

    /// Makes the first few of [`Self::hurt_parts`] whole. A rebuilt tank is empty.
    pub fn restore_parts(&mut self, parts: &[usize]) {
        parts.iter().for_each(|&part| self.heal(part, f32::INFINITY));
        self.refresh();
    }

    /// A whole ship of another `layout`, with as much of this one's stores as fits.
    pub fn rebuilt_as(&self, layout: Arc<Layout>) -> Self {
        let mut ship = Self::new(layout);
        ship.state.stores = Stores::default();
        ship.state.stores.enlarge(ship.layout.capacity());
        ship.state.fragility = self.state.fragility;
        ship.take_on(self.stores().held());
        ship
    }

    /// A ship of only the first few of its layout's [`Layout::outward`] parts, as hurt as they are.
    pub fn cut_down_to(&self, parts: &[usize], catalogue: &Catalogue) -> Result<Self, Fault> {
        let mut parts = parts.to_vec();
        parts.sort_unstable();
        let design = Design::clone(self.layout.of_piece(&parts)?.design());
        let mut ship = self.rebuilt_as(Arc::new(Layout::new(design, catalogue)?));
        for (new, &old) in parts.iter().enumerate() {
            // A lost part may have held others on, so it comes back barely there.
            ship.state.health[new] = (ship.state.health[new] * self.condition(old)).max(1.0);
        }
        Ok(ship)
    }

    /// Lets the repair bays work, and returns the parts that they grew again. They grow none on
    /// a cell of the design whose part `is_in_flight`.
    pub fn run_repairs(&mut self, is_in_flight: impl Fn([i32; 2]) -> bool) -> Vec<usize> {
        let mut regrown = Vec::new();
        if !self.state.age_ticks.is_multiple_of(EVERY_TICKS) {
            return regrown;
        }
        for bay in 0..self.menders.len() * self.vigour(What::Stores) as usize {
            let repair = self.menders[bay % self.menders.len()];
            let Some(part) = self.patient(repair, &is_in_flight) else { continue };
            let lack = self.layout.parts()[part].prototype().health - self.state.health[part];
            let health = lack.min(repair.health_per_s * EVERY_TICKS as f32 * TICK_S);
            let cost = (1000.0 * health * repair.electricity_per_health).ceil() as u64;
            if self.pay(Supplies::of(Resource::Electricity, Amount::from_thousandths(cost))) {
                regrown.extend((!self.has(part)).then_some(part));
                self.heal(part, health);
            }
        }
        if !regrown.is_empty() {
            self.refresh();
        }
        regrown
    }

    /// Any lost part that it can grow on to the ship, or else the worst hurt.
    fn patient(&self, repair: Repair, is_in_flight: impl Fn([i32; 2]) -> bool) -> Option<usize> {
        let parts = self.layout.parts();
        let is_reached = |&part: &usize| {
            self.has(part)
                || (repair.regrows
                    && parts[part].joints().iter().any(|&joint| self.has(joint))
                    && !is_in_flight(self.layout.design().parts()[part].at))
        };
        let hurt = (0..parts.len()).filter(|&part| self.condition(part) < 1.0).filter(is_reached);
        hurt.min_by(|&a, &b| self.condition(a).total_cmp(&self.condition(b)))
    }

    pub(super) fn heal(&mut self, index: usize, health: f32) {
        let part = &self.layout.parts()[index];
        if !self.has(index) {
            self.state.stores.enlarge(capacity([part].into_iter()));
        }
        self.state.health[index] = (self.state.health[index] + health).min(part.prototype().health);
    }
}
