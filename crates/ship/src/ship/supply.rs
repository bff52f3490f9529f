//! Free sources of supplies, converters, and a drone's upkeep.

use hullsong_economy::{Amount, Resource, Stores, Supplies};

use super::{Ship, ShipRules};
use crate::{TICKS_PER_SECOND, modifier::scaled};

/// Near a star, panels and scoops give this many times as much, and can fill the stores.
const SUNLIT_FACTOR: u64 = 8;
/// Converters leave this share of the fuel for the thrusters.
const FUEL_RESERVE: f32 = 0.25;

/// The sources of supplies that a ship has left.
#[derive(Clone, Debug, Default)]
pub(super) struct Supply {
    trickle_per_s: Supplies,
    /// What a nearby star adds to the trickle.
    sunlight_per_s: Supplies,
    converters: Vec<Converter>,
    /// Whether the ship gains the free fuel that keeps a pilot from being stranded.
    is_piloted: bool,
}

/// A generator or a press, which makes a resource from fuel.
#[derive(Clone, Copy, Debug)]
struct Converter {
    makes: Resource,
    per_s: Amount,
    fuel_per_unit: u32,
}

impl Supply {
    pub(super) fn of(ship: &Ship) -> Self {
        let machines = || ship.live_parts().map(|(_, part)| part.machines());
        let efficiency = ship.loadout.efficiency();
        let generators =
            machines().filter_map(|machines| machines.generator).map(|generator| Converter {
                makes: Resource::Electricity,
                per_s: scaled(generator.electricity_per_s, efficiency),
                fuel_per_unit: generator.fuel_per_electricity,
            });
        let presses = machines().filter_map(|machines| machines.press).map(|press| Converter {
            makes: Resource::Ammo,
            per_s: scaled(press.ammo_per_s, efficiency),
            fuel_per_unit: press.fuel_per_ammo,
        });
        let collectors = machines().filter(|machines| !machines.core);
        let collected: Supplies = collectors.filter_map(|machines| machines.trickle).sum();
        Self {
            trickle_per_s: machines().filter_map(|machines| machines.trickle).sum(),
            sunlight_per_s: Supplies::from_fn(|resource| {
                collected[resource].share(SUNLIT_FACTOR - 1, 1)
            }),
            converters: generators.chain(presses).collect(),
            is_piloted: ship.layout.is_piloted(),
        }
    }

    /// The fuel that a piloted ship gains while its tanks are nearly dry, away from any star.
    pub(super) fn free_fuel_per_s(&self, stores: &Stores, rules: &ShipRules) -> Amount {
        self.trickle_per_s[Resource::Fuel] + limping_per_s(stores, rules)
    }

    /// Adds one tick's supplies to `stores`. `strength` is the factor that songs put on them.
    pub(super) fn run(
        &self,
        stores: &mut Stores,
        age_ticks: u64,
        strength: f32,
        is_sunlit: bool,
        rules: &ShipRules,
    ) {
        let second = u64::from(TICKS_PER_SECOND);
        let tick = age_ticks % second;
        // These shares add up to exactly the rate over each second.
        let this_tick = |per_s: Amount| {
            (per_s.share(tick + 1, second) - per_s.share(tick, second)).share(strength as u64, 1)
        };

        stores.trickle(Supplies::from_fn(|resource| this_tick(self.trickle_per_s[resource])));
        if is_sunlit {
            stores.fill(Supplies::from_fn(|resource| this_tick(self.sunlight_per_s[resource])));
        }
        if self.is_piloted {
            let per_s = limping_per_s(stores, rules);
            stores.trickle(Supplies::of(Resource::Fuel, this_tick(per_s)));
        }
        for &Converter { makes, per_s, fuel_per_unit } in &self.converters {
            let made = this_tick(per_s).min(stores.room(makes));
            let fuel = Supplies::of(Resource::Fuel, made.share(fuel_per_unit.into(), 1));
            if stores.level(Resource::Fuel) > FUEL_RESERVE && stores.pay(fuel) {
                stores.fill(Supplies::of(makes, made));
            }
        }
    }
}

/// The free fuel that every piloted ship gains, so that it can always limp on.
fn limping_per_s(stores: &Stores, rules: &ShipRules) -> Amount {
    stores.capacity()[Resource::Fuel].share(1, rules.limping_s.get().into())
}

impl Ship {
    /// A second of a drone core's upkeep, in the first resource that the stores hold enough of.
    pub(super) fn upkeep(&self) -> Option<Supplies> {
        let control_part = self.layout.control_part().filter(|&part| self.has_part(part))?;
        let upkeep = self.layout.parts()[control_part].machines().drone?.upkeep;
        let accepted =
            Resource::ALL.into_iter().filter(|&resource| upkeep[resource] > Amount::ZERO);
        let mut costs = accepted.map(|resource| Supplies::of(resource, upkeep[resource]));
        costs.find(|&cost| self.state.stores.can_pay(cost))
    }

    /// Pays a drone's upkeep once a second. A drone that cannot pay shuts down for good.
    pub(super) fn pay_upkeep(&mut self) {
        if self.is_drone() && self.state.age_ticks.is_multiple_of(TICKS_PER_SECOND.into()) {
            let is_paid = self.upkeep().is_some_and(|cost| self.pay(cost));
            if !is_paid {
                self.shut_down();
            }
        }
    }

    /// Turns a drone into wreckage.
    pub fn shut_down(&mut self) {
        self.state.is_drone = false;
        self.state.throttles.fill(0.0);
    }
}
