//! Free sources, generators, and what a drone lives on.

use hullsong_economy::{Amount, Resource, Supplies};

use super::{Ship, ShipRules};
use crate::{Generator, TICKS_PER_SECOND};

/// The sources that are left.
#[derive(Clone, Debug, Default)]
pub(super) struct Supply {
    trickle_per_s: Supplies,
    generators: Vec<Generator>,
}

impl Supply {
    pub(super) fn of(ship: &Ship) -> Self {
        let machines = ship.living().map(|(_, part)| part.machines());
        Self {
            trickle_per_s: machines.clone().filter_map(|machines| machines.trickle).sum(),
            generators: machines.filter_map(|machines| machines.generator).collect(),
        }
    }
}

impl Ship {
    /// A second of a drone core's upkeep, in the first resource that the stores hold enough of.
    pub(super) fn upkeep(&self) -> Option<Supplies> {
        let brain = self.layout.brain().filter(|&brain| self.has(brain))?;
        let upkeep = self.layout.parts()[brain].machines().drone?.upkeep;
        let wanted = Resource::ALL.into_iter().filter(|&it| upkeep[it] > Amount::ZERO);
        wanted.map(|it| Supplies::of(it, upkeep[it])).find(|&cost| self.state.stores.can_pay(cost))
    }

    /// A drone that cannot pay shuts down for good.
    pub(super) fn pay_upkeep(&mut self) {
        if self.is_drone() && self.state.age_ticks.is_multiple_of(TICKS_PER_SECOND.into()) {
            match self.upkeep() {
                Some(cost) => drop(self.state.stores.pay(cost)),
                None => self.shut_down(),
            }
        }
    }

    /// Turns a drone into wreckage.
    pub fn shut_down(&mut self) {
        self.state.is_drone = false;
        self.state.throttles.fill(0.0);
    }

    pub(super) fn run_supply(&mut self, rules: &ShipRules) {
        let (stores, second) = (&mut self.state.stores, u64::from(TICKS_PER_SECOND));
        let tick = self.state.age_ticks % second;
        self.state.age_ticks += 1;
        // These shares add up to exactly the rate over each second.
        let this_tick = |per_s: Amount| per_s.share(tick + 1, second) - per_s.share(tick, second);

        stores
            .trickle(Supplies::from_fn(|resource| this_tick(self.supply.trickle_per_s[resource])));
        if self.layout.is_piloted() {
            let per_s = stores.capacity()[Resource::Fuel].share(1, rules.limping_s.get().into());
            stores.trickle(Supplies::of(Resource::Fuel, this_tick(per_s)));
        }
        for generator in &self.supply.generators {
            let room =
                stores.capacity()[Resource::Electricity] - stores.held()[Resource::Electricity];
            let made = this_tick(generator.electricity_per_s).min(room);
            let fuel = made.share(generator.fuel_per_electricity.into(), 1);
            // The last quarter of the fuel is kept for the thrusters.
            if stores.level(Resource::Fuel) > 0.25 && stores.pay(Supplies::of(Resource::Fuel, fuel))
            {
                stores.fill(Supplies::of(Resource::Electricity, made));
            }
        }
    }
}
