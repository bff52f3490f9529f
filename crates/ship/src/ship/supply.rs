//! Free sources and generators.

use hullsong_economy::{Amount, Resource, Supplies};

use super::Ship;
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
    pub(super) fn run_supply(&mut self) {
        let (stores, second) = (&mut self.state.stores, u64::from(TICKS_PER_SECOND));
        let tick = self.state.age_ticks % second;
        self.state.age_ticks += 1;
        // These shares add up to exactly the rate over each second.
        let this_tick = |per_s: Amount| per_s.share(tick + 1, second) - per_s.share(tick, second);

        stores
            .trickle(Supplies::from_fn(|resource| this_tick(self.supply.trickle_per_s[resource])));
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
