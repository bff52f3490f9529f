//! A design's figures, taken from a fresh ship through the same flight computer that flies it.

use std::sync::Arc;

use glam::{IVec2, Vec2};
use hullsong_economy::{Pixels, Resource, Supplies};
use hullsong_ship::{Facing, Layout, Part, Ship, Shot};

/// The figures of a design in perfect repair.
#[derive(Clone, Debug)]
pub struct Figures {
    ship: Ship,
    /// Clockwise from the nose, every 45°.
    accelerations_m_s2: [f32; 8],
    uses_per_s: [f32; 3],
    damage_per_s: f32,
}

impl Figures {
    /// The figures of `layout`.
    pub fn of(layout: Arc<Layout>) -> Self {
        let ship = Ship::new(layout);
        let damage = |shot| match shot {
            Shot::Beam(beam) => beam.damage,
            // What it really does depends on how tough the target is.
            Shot::Shell(shell) if shell.bubble => shell.blast.damage,
            Shot::Shell(shell) => shell.damage,
            _ => 0.0,
        };
        let total_use = |it| ship.living().map(|(_, part)| use_per_s(part, it)).sum();
        Self {
            accelerations_m_s2: compass().map(|direction| ship.acceleration_m_s2(direction)),
            uses_per_s: Resource::ALL.map(total_use),
            damage_per_s: (ship.usable_guns())
                .fold(0.0, |sum, gun| sum + damage(gun.shot) / gun.cooldown_s),
            ship,
        }
    }

    /// The fresh ship that they were taken from.
    pub fn ship(&self) -> &Ship {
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
        self.accelerations_m_s2[[0, 4, 6, 2][toward as usize]]
    }

    /// The same as vectors, in eight directions clockwise from the nose.
    pub fn accelerations(&self) -> [Vec2; 8] {
        std::array::from_fn(|way| compass()[way] * self.accelerations_m_s2[way])
    }

    /// Its centre of mass, in the metres of the design.
    pub fn centre_of_mass(&self) -> Vec2 {
        self.ship.layout().origin().as_vec2() + self.ship.mass().centre
    }

    /// Its fastest turn. A hulk has none.
    pub fn turn_deg_s(&self) -> f32 {
        let rate = self.ship.handling().turn_rate_rad_s().to_degrees();
        if self.ship.layout().is_piloted() { rate } else { 0.0 }
    }

    /// What its guns do in a second to the parts they strike, before blast and heat.
    pub fn damage_per_s(&self) -> f32 {
        self.damage_per_s
    }

    /// What its stores hold.
    pub fn capacity(&self) -> Supplies {
        self.ship.stores().capacity()
    }

    /// How long a full store lasts with every gun, thruster and generator running flat out.
    /// Nothing, if none of them uses it.
    pub fn lasts_s(&self, resource: Resource) -> Option<f32> {
        let per_s = self.uses_per_s[resource as usize];
        (per_s > 0.0).then(|| self.capacity()[resource].units() / per_s)
    }
}

fn compass() -> [Vec2; 8] {
    let ways = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];
    ways.map(|way| IVec2::from(way).as_vec2().normalize())
}

/// How much of a resource a part's gun, thruster or generator uses, flat out.
pub(crate) fn use_per_s(part: &Part, resource: Resource) -> f32 {
    let machines = part.machines();
    let gun = machines.gun.map_or(0.0, |gun| gun.cost[resource].units() / gun.cooldown_s);
    let rocket = machines.rocket.map_or(0.0, |rocket| rocket.fuel_per_s.units());
    let generator = machines.generator.map_or(0.0, |generator| {
        generator.electricity_per_s.units() * generator.fuel_per_electricity as f32
    });
    gun + if resource == Resource::Fuel { rocket + generator } else { 0.0 }
}
