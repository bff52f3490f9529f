//! Free sources, converters, and what a drone lives on.

use hullsong_economy::{Amount, Resource, Stores, Supplies};

use super::{Ship, ShipRules};
use crate::{TICKS_PER_SECOND, What};

/// Near a star, panels and scoops give this many times as much, and can fill the stores.
const SUNLIT: u64 = 8;

/// The sources that are left.
#[derive(Clone, Debug, Default)]
pub(super) struct Supply {
    trickle_per_s: Supplies,
    /// What a star close by adds to that.
    sunlight_per_s: Supplies,
    /// Generators and presses: what each makes in a second, and the fuel for a unit of it.
    converters: Vec<(Resource, Amount, u32)>,
}

impl Supply {
    pub(super) fn of(ship: &Ship) -> Self {
        let machines = ship.living().map(|(_, part)| part.machines());
        let generators = machines
            .clone()
            .filter_map(|it| it.generator)
            .map(|it| (Resource::Electricity, it.electricity_per_s, it.fuel_per_electricity));
        let presses = machines
            .clone()
            .filter_map(|it| it.press)
            .map(|it| (Resource::Ammo, it.ammo_per_s, it.fuel_per_ammo));
        let gathered: Supplies =
            machines.clone().filter(|it| !it.core).filter_map(|it| it.trickle).sum();
        Self {
            trickle_per_s: machines.filter_map(|it| it.trickle).sum(),
            sunlight_per_s: Supplies::from_fn(|it| gathered[it].share(SUNLIT - 1, 1)),
            converters: generators.chain(presses).collect(),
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

    /// The fuel that a piloted ship gains while its tanks are nearly dry, away from any star.
    pub(super) fn free_fuel_per_s(&self, rules: &ShipRules) -> Amount {
        self.supply.trickle_per_s[Resource::Fuel] + limping_per_s(self.stores(), rules)
    }

    pub(super) fn run_supply(&mut self, is_sunlit: bool, rules: &ShipRules) {
        let vigour = self.vigour(What::Stores) as u64;
        let (stores, second) = (&mut self.state.stores, u64::from(TICKS_PER_SECOND));
        let tick = self.state.age_ticks % second;
        self.state.age_ticks += 1;
        // These shares add up to exactly the rate over each second.
        let this_tick = |per_s: Amount| {
            (per_s.share(tick + 1, second) - per_s.share(tick, second)).share(vigour, 1)
        };

        stores
            .trickle(Supplies::from_fn(|resource| this_tick(self.supply.trickle_per_s[resource])));
        if is_sunlit {
            stores.fill(Supplies::from_fn(|it| this_tick(self.supply.sunlight_per_s[it])));
        }
        if self.layout.is_piloted() {
            let per_s = limping_per_s(stores, rules);
            stores.trickle(Supplies::of(Resource::Fuel, this_tick(per_s)));
        }
        for &(resource, per_s, fuel_per_unit) in &self.supply.converters {
            let made = this_tick(per_s).min(stores.room(resource));
            let fuel = made.share(fuel_per_unit.into(), 1);
            // The last quarter of the fuel is kept for the thrusters.
            if stores.level(Resource::Fuel) > 0.25 && stores.pay(Supplies::of(Resource::Fuel, fuel))
            {
                stores.fill(Supplies::of(resource, made));
            }
        }
    }
}

fn limping_per_s(stores: &Stores, rules: &ShipRules) -> Amount {
    stores.capacity()[Resource::Fuel].share(1, rules.limping_s.get().into())
}
