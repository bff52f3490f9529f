//! A design's figures, taken from a fresh ship through the same flight computer that flies it.

use std::sync::Arc;

use glam::{IVec2, Vec2};
use hullsong_economy::{Pixels, Resource, Supplies};
use hullsong_ship::{Assist, Controls, Facing, Layout, Part, Ship, ShipRules, Shot};

/// The figures of a design in perfect repair.
#[derive(Clone, Debug)]
pub struct Figures {
    ship: Ship,
    rules: ShipRules,
}

impl Figures {
    /// The figures of `layout`.
    pub fn of(layout: Arc<Layout>, rules: ShipRules) -> Self {
        Self { ship: Ship::new(layout), rules }
    }

    pub(crate) fn ship(&self) -> &Ship {
        &self.ship
    }

    /// The price of all its parts.
    pub fn value(&self) -> Pixels {
        self.ship.layout().value()
    }

    /// Its mass.
    pub fn mass_kg(&self) -> f32 {
        self.ship.mass().kg
    }

    /// Its acceleration in one direction, while it holds its heading.
    pub fn acceleration_m_s2(&self, toward: Facing) -> f32 {
        let mut controls = Controls::default();
        (controls.movement, controls.assist) = (toward.turn(IVec2::Y).as_vec2(), Assist::Turn);
        let thrust =
            self.ship.clone().run(&controls, Vec2::ZERO, 0.0, &self.rules, &mut Vec::new());
        thrust.force.dot(controls.movement).max(0.0) / self.mass_kg()
    }

    /// Its fastest turn. A hulk has none.
    pub fn turn_deg_s(&self) -> f32 {
        let rate = self.ship.handling().turn_rate_rad_s().to_degrees();
        if self.ship.layout().is_hulk() { 0.0 } else { rate }
    }

    /// What its guns do in a second to the parts they strike, before blast and heat.
    pub fn damage_per_s(&self) -> f32 {
        let damage = |shot| match shot {
            Shot::Beam(beam) => beam.damage,
            Shot::Shell(shell) => shell.damage,
            _ => 0.0,
        };
        self.ship.usable_guns().fold(0.0, |sum, gun| sum + damage(gun.shot) / gun.cooldown_s)
    }

    /// What its stores hold.
    pub fn capacity(&self) -> Supplies {
        self.ship.stores().capacity()
    }

    /// How long a full store lasts with everything that uses it running flat out. Nothing, if
    /// nothing uses it.
    pub fn lasts_s(&self, resource: Resource) -> Option<f32> {
        let per_s: f32 = self.ship.living().map(|(_, part)| use_per_s(part, resource)).sum();
        (per_s > 0.0).then(|| self.capacity()[resource].units() / per_s)
    }
}

/// How much of a resource a part uses, flat out.
pub(crate) fn use_per_s(part: &Part, resource: Resource) -> f32 {
    let machines = part.machines();
    let gun = machines.gun.map_or(0.0, |gun| gun.cost[resource].units() / gun.cooldown_s);
    let rocket = machines.rocket.map_or(0.0, |rocket| rocket.fuel_per_s.units());
    let generator = machines.generator.map_or(0.0, |generator| {
        generator.electricity_per_s.units() * generator.fuel_per_electricity as f32
    });
    gun + if resource == Resource::Fuel { rocket + generator } else { 0.0 }
}
