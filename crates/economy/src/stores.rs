//! The pooled tanks, magazines and batteries of one connected body.

use serde::{Deserialize, Serialize};

use crate::{Amount, Resource, Supplies};

/// The resources that a body holds, and its capacity for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stores {
    held: Supplies,
    capacity: Supplies,
}

impl Stores {
    /// Stores that are filled to `capacity`.
    pub fn full(capacity: Supplies) -> Self {
        Self { held: capacity, capacity }
    }

    /// What the stores hold.
    pub fn held(&self) -> Supplies {
        self.held
    }

    /// The most that the stores can hold.
    pub fn capacity(&self) -> Supplies {
        self.capacity
    }

    /// How full one store is, from 0 to 1.
    pub fn level(&self, resource: Resource) -> f32 {
        self.held[resource].units() / self.capacity[resource].units().max(f32::MIN_POSITIVE)
    }

    /// Whether all of `cost` is in the stores.
    pub fn can_pay(&self, cost: Supplies) -> bool {
        Resource::ALL.into_iter().all(|resource| self.held[resource] >= cost[resource])
    }

    /// Takes all of `cost` or none of it, and returns whether it was taken.
    pub fn pay(&mut self, cost: Supplies) -> bool {
        let affordable = self.can_pay(cost);
        if affordable {
            self.held = Supplies::from_fn(|resource| self.held[resource] - cost[resource]);
        }
        affordable
    }

    /// Adds as much of `supplies` as fits.
    pub fn fill(&mut self, supplies: Supplies) {
        self.fill_up_to(supplies, self.capacity);
    }

    /// Adds `supplies` from a free source, which fills the stores only to a quarter of capacity.
    pub fn trickle(&mut self, supplies: Supplies) {
        self.fill_up_to(
            supplies,
            Supplies::from_fn(|resource| self.capacity[resource].share(1, 4)),
        );
    }

    fn fill_up_to(&mut self, supplies: Supplies, limit: Supplies) {
        self.held = Supplies::from_fn(|resource| {
            let held = self.held[resource];
            held + supplies[resource].min(limit[resource] - held)
        });
    }

    /// How much more of a resource fits.
    pub fn room(&self, resource: Resource) -> Amount {
        self.capacity[resource] - self.held[resource]
    }

    /// Adds empty tanks of this `capacity`.
    pub fn enlarge(&mut self, capacity: Supplies) {
        self.capacity = [self.capacity, capacity].into_iter().sum();
    }

    /// Takes away tanks of this `capacity`, with their share of what is held.
    pub fn split_off(&mut self, capacity: Supplies) -> Self {
        let held = Supplies::from_fn(|resource| {
            let whole = self.capacity[resource].thousandths();
            self.held[resource].share(capacity[resource].thousandths().min(whole), whole)
        });
        self.held = Supplies::from_fn(|resource| self.held[resource] - held[resource]);
        self.capacity = Supplies::from_fn(|resource| self.capacity[resource] - capacity[resource]);
        Self { held, capacity }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fuel(thousandths: u64) -> Supplies {
        Supplies::of(Resource::Fuel, Amount::from_thousandths(thousandths))
    }

    #[test]
    fn a_lost_tank_takes_its_share_and_nothing_is_rounded_away() {
        let mut stores = Stores::full(fuel(3000));
        stores.pay(fuel(2000));
        let lost = stores.split_off(fuel(1000));
        assert_eq!((lost.held(), stores.held()), (fuel(333), fuel(667)));
        assert_eq!(stores.capacity(), fuel(2000));
    }

    #[test]
    fn a_free_source_stops_at_a_quarter_and_takes_nothing_away() {
        let mut stores = Stores::full(fuel(1000));
        stores.trickle(fuel(10));
        assert_eq!(stores.held(), fuel(1000));
        stores.pay(fuel(1000));
        stores.trickle(fuel(900));
        assert_eq!(stores.held(), fuel(250));
    }

    #[test]
    fn a_cost_is_paid_whole_or_not_at_all() {
        let mut stores = Stores::full(fuel(10));
        assert!(!stores.pay(fuel(11)));
        assert_eq!(stores.held(), fuel(10));
    }
}
