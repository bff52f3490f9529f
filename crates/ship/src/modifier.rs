//! The one way in which a part's figures are changed: by a grade, a technology or a song.

use hullsong_economy::{Amount, Pixels, Supplies};
use serde::{Deserialize, Serialize};

use crate::{Gun, Machines, Prototype, Shot, number::factor};

/// Factors on a part's figures. Machines read only the result.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Modifier {
    /// On its health and its melting point.
    #[serde(deserialize_with = "factor")]
    pub toughness: f32,
    /// On damage, thrust, and what it makes, mends or stops.
    #[serde(deserialize_with = "factor")]
    pub power: f32,
    /// On what it stores.
    #[serde(deserialize_with = "factor")]
    pub capacity: f32,
    /// On what a gun or a rocket uses.
    #[serde(deserialize_with = "factor")]
    pub appetite: f32,
    /// On the speed of its shells.
    #[serde(deserialize_with = "factor")]
    pub shell_speed: f32,
    /// On how often it can act.
    #[serde(deserialize_with = "factor")]
    pub haste: f32,
    /// On its mass.
    #[serde(deserialize_with = "factor")]
    pub mass: f32,
    /// On how fast it sheds heat.
    #[serde(deserialize_with = "factor")]
    pub cooling: f32,
    /// On how far a gun swivels.
    #[serde(deserialize_with = "factor")]
    pub swivel: f32,
    /// On the radius of its shells' blast, and of its own.
    #[serde(deserialize_with = "factor")]
    pub blast: f32,
}

impl Default for Modifier {
    fn default() -> Self {
        Self {
            toughness: 1.0,
            power: 1.0,
            capacity: 1.0,
            appetite: 1.0,
            shell_speed: 1.0,
            haste: 1.0,
            mass: 1.0,
            cooling: 1.0,
            swivel: 1.0,
            blast: 1.0,
        }
    }
}

impl Modifier {
    /// Each factor that is not 1, with what players call it.
    pub fn factors(&self) -> impl Iterator<Item = (&'static str, f32)> + use<> {
        let all = [
            ("toughness", self.toughness),
            ("power", self.power),
            ("capacity", self.capacity),
            ("consumption", self.appetite),
            ("shell speed", self.shell_speed),
            ("rate", self.haste),
            ("mass", self.mass),
            ("cooling", self.cooling),
            ("swivel", self.swivel),
            ("blast radius", self.blast),
        ];
        all.into_iter().filter(|it| it.1 != 1.0)
    }

    /// Changes a prototype.
    pub(crate) fn apply_to(&self, part: &mut Prototype) {
        part.health *= self.toughness;
        part.melts_at_k *= self.toughness;
        part.mass_kg = (part.mass_kg * self.mass).max(1.0);
        part.thermal.cooling *= self.cooling;
        self.apply_to_supply(&mut part.machines);
        let Machines { rocket, wheel, gun, explosive, shield, point_defence, veil, .. } =
            &mut part.machines;
        gun.iter_mut().for_each(|gun| self.apply_to_gun(gun));
        wheel.iter_mut().for_each(|it| it.torque_nm *= self.power);
        explosive
            .iter_mut()
            .for_each(|it| it.radius_m = (it.radius_m * self.blast).clamp(1.0, 100.0));
        shield.iter_mut().for_each(|it| it.heat_mj_per_damage /= self.power);
        point_defence.iter_mut().for_each(|it| it.cooldown_s /= self.haste * self.power);
        veil.iter_mut().for_each(|it| it.rests_s /= self.haste);
        if let Some(rocket) = rocket {
            rocket.thrust_n *= self.power;
            rocket.fuel_per_s = scaled(rocket.fuel_per_s, self.appetite);
        }
    }

    fn apply_to_supply(&self, machines: &mut Machines) {
        let Machines { store, trickle, generator, press, repair, .. } = machines;
        store.iter_mut().for_each(|it| *it = all_scaled(*it, self.capacity));
        trickle.iter_mut().for_each(|it| *it = all_scaled(*it, self.power));
        generator
            .iter_mut()
            .for_each(|it| it.electricity_per_s = scaled(it.electricity_per_s, self.power));
        press.iter_mut().for_each(|it| it.ammo_per_s = scaled(it.ammo_per_s, self.power));
        repair.iter_mut().for_each(|it| it.health_per_s *= self.power);
    }

    pub(crate) fn apply_to_gun(&self, gun: &mut Gun) {
        gun.cost = all_scaled(gun.cost, self.appetite);
        gun.cooldown_s /= self.haste;
        gun.swivel_deg = (gun.swivel_deg * self.swivel).min(180.0);
        match &mut gun.shot {
            Shot::Beam(beam) => {
                beam.damage *= self.power;
                beam.heat_mj *= self.power;
                beam.pull_kns *= self.power;
            }
            Shot::Shell(shell) => {
                shell.damage *= self.power;
                shell.heat_mj *= self.power;
                shell.blast.damage *= self.power;
                shell.blast.radius_m = (shell.blast.radius_m * self.blast).clamp(1.0, 100.0);
                shell.speed_m_s = (shell.speed_m_s * self.shell_speed).clamp(1.0, 2000.0);
                // A shell in flight is saved with its figures, which must load again.
                [&mut shell.damage, &mut shell.heat_mj, &mut shell.blast.damage]
                    .into_iter()
                    .for_each(|it| *it = it.min(1e9));
            }
        }
    }
}

fn scaled(amount: Amount, factor: f32) -> Amount {
    Amount::from_thousandths((amount.thousandths() as f64 * f64::from(factor)).round() as u64)
}

fn all_scaled(supplies: Supplies, factor: f32) -> Supplies {
    Supplies::from_fn(|it| scaled(supplies[it], factor))
}

/// A modifier, and the parts that it is for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Tweak {
    /// Each is a plain kind, the name of a machine, `beam`, `shell` or `all`.
    pub of: Vec<String>,
    /// What players call them together.
    pub called: String,
    /// The change.
    pub by: Modifier,
}

impl Tweak {
    /// Whether it changes this part.
    pub fn touches(&self, part: &Prototype) -> bool {
        self.of.iter().any(|name| part.answers_to(name))
    }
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
