//! Shields: which are up, and what a hit costs them.

use glam::Vec2;
use hullsong_economy::{Amount, Resource, Supplies};

use super::{Ship, ShipRules, guns::TOO_HOT};
use crate::{Shield, What};

/// From the ship's farthest corner to its shields.
const STAND_OFF_M: f32 = 1.5;

impl Ship {
    /// How far from the centre of mass its shields stand, if it has any left.
    pub fn shield_radius_m(&self) -> Option<f32> {
        (!self.shields.is_empty()).then_some(self.mass.radius_m + STAND_OFF_M)
    }

    /// Each shield that is up, with the index of its part.
    fn raised_shields(&self) -> impl Iterator<Item = (usize, Shield)> {
        let has_power = self.stores().held()[Resource::Electricity] > Amount::ZERO
            && self.vigour(What::Stores) > 0.0;
        let is_up = move |&(part, _): &_| has_power && self.has(part) && self.heat(part) < TOO_HOT;
        self.shields.iter().copied().filter(is_up)
    }

    /// The coolest of those that cover the side to which the unit vector `outward` points.
    pub fn shield_toward(&self, outward: Vec2) -> Option<usize> {
        let covers = |&(part, shield): &(usize, Shield)| {
            let least = libm::cosf(shield.arc_deg.to_radians() / 2.0);
            self.layout.parts()[part].forward().dot(outward) >= least
        };
        let parts = self.raised_shields().filter(covers).map(|(part, _)| part);
        parts.min_by(|&a, &b| self.heat(a).total_cmp(&self.heat(b)))
    }

    /// Lets the shield on a `part` take a hit.
    pub fn absorb(&mut self, part: usize, damage: f32, rules: &ShipRules) {
        let Some(shield) = self.layout.parts()[part].machines().shield else { return };
        let cost = Amount::from_thousandths(
            (1000.0 * damage * shield.electricity_per_damage).ceil() as u64,
        );
        self.pay(Supplies::of(
            Resource::Electricity,
            cost.min(self.stores().held()[Resource::Electricity]),
        ));
        self.add_heat(
            part,
            damage * shield.heat_mj_per_damage / self.vigour(What::Stores).max(1.0),
            rules,
        );
        if let Some(harvest) = shield.harvest {
            let [held, full] = [self.stores().held(), self.stores().capacity()]
                .map(|it| it[Resource::Electricity]);
            let room = full.share((1000.0 * harvest.up_to) as u64, 1000) - held;
            let won =
                Amount::from_thousandths((1000.0 * damage * harvest.electricity_per_damage) as u64);
            self.take_on(Supplies::of(Resource::Electricity, won.min(room)));
        }
    }
}
