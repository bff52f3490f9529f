//! The one way in which a part's figures are changed, and the grades that are made with it.

use hullsong_economy::{Amount, Pixels, Supplies};
use serde::Deserialize;

use crate::{Machines, Prototype, Shot, number::positive};

/// Factors on a part's figures. Machines read only the result.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Modifier {
    /// On its health and its melting point.
    #[serde(deserialize_with = "positive")]
    pub toughness: f32,
    /// On damage, thrust, and what it makes or mends.
    #[serde(deserialize_with = "positive")]
    pub power: f32,
    /// On what it stores.
    #[serde(deserialize_with = "positive")]
    pub capacity: f32,
    /// On what a gun or a rocket uses.
    #[serde(deserialize_with = "positive")]
    pub appetite: f32,
    /// On the speed of its shells.
    #[serde(deserialize_with = "positive")]
    pub shell_speed: f32,
}

impl Default for Modifier {
    fn default() -> Self {
        Self { toughness: 1.0, power: 1.0, capacity: 1.0, appetite: 1.0, shell_speed: 1.0 }
    }
}

impl Modifier {
    /// Changes a prototype.
    pub fn apply_to(&self, part: &mut Prototype) {
        part.health *= self.toughness;
        part.melts_at_k *= self.toughness;
        let Machines { rocket, gun, store, generator, repair, .. } = &mut part.machines;
        if let Some(rocket) = rocket {
            rocket.thrust_n *= self.power;
            rocket.fuel_per_s = scaled(rocket.fuel_per_s, self.appetite);
        }
        if let Some(gun) = gun {
            gun.cost = Supplies::from_fn(|it| scaled(gun.cost[it], self.appetite));
            self.strengthen(&mut gun.shot);
        }
        if let Some(store) = store {
            *store = Supplies::from_fn(|it| scaled(store[it], self.capacity));
        }
        if let Some(generator) = generator {
            generator.electricity_per_s = scaled(generator.electricity_per_s, self.power);
        }
        if let Some(repair) = repair {
            repair.health_per_s *= self.power;
        }
    }

    fn strengthen(&self, shot: &mut Shot) {
        match shot {
            Shot::Beam(beam) => {
                beam.damage *= self.power;
                beam.heat_mj *= self.power;
            }
            Shot::Shell(shell) => {
                shell.damage *= self.power;
                shell.blast.damage *= self.power;
                shell.speed_m_s = (shell.speed_m_s * self.shell_speed).min(2000.0);
            }
            Shot::Ring(_) => {}
        }
    }
}

fn scaled(amount: Amount, factor: f32) -> Amount {
    Amount::from_thousandths((amount.thousandths() as f64 * f64::from(factor)).round() as u64)
}

/// A better make of every part that is `graded`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Grade {
    /// Follows the part's name.
    numeral: String,
    price_percent: u32,
    modifier: Modifier,
}

impl Grade {
    /// The `plain` part in this grade, which is the `number`th.
    pub(crate) fn of(&self, plain: &Prototype, number: u8) -> Prototype {
        let mut part = plain.clone();
        self.modifier.apply_to(&mut part);
        part.kind = format!("{}-{number}", plain.kind);
        part.name = format!("{} {}", plain.name, self.numeral);
        part.price = Pixels::new(
            plain.price.count().saturating_mul(self.price_percent.into()).div_ceil(100),
        );
        part.upgrade_of = Some((plain.kind.clone(), number));
        part
    }
}
