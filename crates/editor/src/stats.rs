//! A design's statistics, measured on an undamaged ship with the flight computer that flies it.

use std::sync::Arc;

use glam::{IVec2, Vec2};
use hullsong_economy::{Pixels, Resource, Supplies};
use hullsong_ship::{Facing, Layout, MountedGun, Part, Ship};

/// The performance of a design when it is undamaged.
#[derive(Clone, Debug)]
pub struct DesignStats {
    ship: Ship,
    /// The acceleration in each direction, every 45° clockwise from the nose.
    accelerations_m_s2: [f32; 8],
    damage_per_s: f32,
    blocked_parts: Vec<usize>,
}

impl DesignStats {
    /// Measures `layout`.
    pub fn of(layout: Arc<Layout>) -> Self {
        let ship = Ship::new(layout);
        Self {
            accelerations_m_s2: compass().map(|direction| ship.acceleration_m_s2(direction)),
            blocked_parts: ship.blocked_parts(),
            damage_per_s: ship.usable_guns().fold(0.0, |sum, gun| sum + gun.damage_per_s()),
            ship,
        }
    }

    /// The undamaged ship that was measured.
    pub fn ship(&self) -> &Ship {
        &self.ship
    }

    /// The price of all parts.
    pub fn value(&self) -> Pixels {
        self.ship.layout().value()
    }

    /// The health of all parts.
    pub fn health(&self) -> f32 {
        self.ship.layout().parts().iter().map(|part| part.prototype().health).sum()
    }

    /// The ship's mass.
    pub fn mass_kg(&self) -> f32 {
        self.ship.mass().kg
    }

    /// The acceleration in one direction, while the ship holds its heading.
    pub fn acceleration_m_s2(&self, toward: Facing) -> f32 {
        let eighths_clockwise = match toward {
            Facing::Up => 0,
            Facing::Right => 2,
            Facing::Down => 4,
            Facing::Left => 6,
        };
        self.accelerations_m_s2[eighths_clockwise]
    }

    /// The accelerations as vectors, in eight directions clockwise from the nose.
    pub fn accelerations(&self) -> [Vec2; 8] {
        std::array::from_fn(|index| compass()[index] * self.accelerations_m_s2[index])
    }

    /// The centre of mass, in the design's coordinates.
    pub fn centre_of_mass(&self) -> Vec2 {
        self.ship.layout().origin().as_vec2() + self.ship.mass().centre
    }

    /// The fastest rate of turn, which is zero for a hulk.
    pub fn turn_deg_s(&self) -> f32 {
        let rate = self.ship.handling().turn_rate_rad_s().to_degrees();
        if self.ship.layout().is_piloted() { rate } else { 0.0 }
    }

    /// The damage that all guns do in a second to the parts they hit, without blast and heat.
    pub fn damage_per_s(&self) -> f32 {
        self.damage_per_s
    }

    /// The guns and the thrusters that have no lane.
    pub fn blocked_parts(&self) -> &[usize] {
        &self.blocked_parts
    }

    /// The capacity of the ship's stores.
    pub fn capacity(&self) -> Supplies {
        self.ship.stores().capacity()
    }

    /// How long a full store lasts with every gun, thruster and generator at full power.
    /// `None` if none of them uses the resource.
    pub fn lasts_s(&self, resource: Resource) -> Option<f32> {
        let loadout = self.ship.loadout();
        let guns = loadout.guns().iter().filter(|mounted| !mounted.is_blocked);
        let fired = guns
            .map(|MountedGun { gun, .. }| gun.cost[resource].units() / gun.sustained_cooldown_s());
        let burnt = self.ship.live_parts().map(|(_, part)| burnt_per_s(part, resource));
        let per_s = fired.sum::<f32>() + burnt.sum::<f32>() * loadout.efficiency();
        (per_s > 0.0).then(|| self.capacity()[resource].units() / per_s)
    }
}

fn compass() -> [Vec2; 8] {
    let directions = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];
    directions.map(|direction| IVec2::from(direction).as_vec2().normalize())
}

/// How much of a resource a part's thruster or generator uses in a second at full power.
pub(crate) fn burnt_per_s(part: &Part, resource: Resource) -> f32 {
    let machines = part.machines();
    let rocket = machines.rocket.map_or(0.0, |rocket| rocket.fuel_per_s.units());
    let generator = machines.generator.map_or(0.0, |generator| {
        generator.electricity_per_s.units() * generator.fuel_per_electricity as f32
    });
    if resource == Resource::Fuel { rocket + generator } else { 0.0 }
}
