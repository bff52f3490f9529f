//! Modifiers: the one way in which a grade, a technology, a song or a neighbour changes a part's stats.

use hullsong_economy::{Amount, Pixels, Supplies};
use serde::{Deserialize, Serialize};

use crate::{Gun, Machines, Prototype, Rocket, Shot, number::factor};

/// Factors on a part's stats. They are applied to the prototype, so machines see only the result.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Modifier {
    /// The factor on health and melting point.
    #[serde(deserialize_with = "factor")]
    pub toughness: f32,
    /// The factor on damage, on thrust, and on what the part makes, repairs or stops.
    #[serde(deserialize_with = "factor")]
    pub power: f32,
    /// The factor on the size of stores.
    #[serde(deserialize_with = "factor")]
    pub capacity: f32,
    /// The factor on the supplies that a gun or a rocket uses.
    #[serde(rename = "appetite", deserialize_with = "factor")]
    pub consumption: f32,
    /// The factor on the speed of shells.
    #[serde(deserialize_with = "factor")]
    pub shell_speed: f32,
    /// The factor on how often a gun, a point defence or a veil can act.
    #[serde(rename = "haste", deserialize_with = "factor")]
    pub rate: f32,
    /// The factor on mass.
    #[serde(deserialize_with = "factor")]
    pub mass: f32,
    /// The factor on how fast the part sheds heat.
    #[serde(deserialize_with = "factor")]
    pub cooling: f32,
    /// The factor on how far a gun swivels.
    #[serde(deserialize_with = "factor")]
    pub swivel: f32,
    /// The factor on the blast radius of the part's shells and of its own explosive.
    #[serde(deserialize_with = "factor")]
    pub blast: f32,
    /// The factor on the heat that a gun or a rocket puts into itself.
    #[serde(deserialize_with = "factor")]
    pub heat: f32,
    /// The factor on the load that a core can carry.
    #[serde(deserialize_with = "factor")]
    pub load_capacity: f32,
}

impl Default for Modifier {
    fn default() -> Self {
        Self {
            toughness: 1.0,
            power: 1.0,
            capacity: 1.0,
            consumption: 1.0,
            shell_speed: 1.0,
            rate: 1.0,
            mass: 1.0,
            cooling: 1.0,
            swivel: 1.0,
            blast: 1.0,
            heat: 1.0,
            load_capacity: 1.0,
        }
    }
}

impl Modifier {
    /// Each factor that is not 1, with the name of its stat as shown to players.
    pub fn factors(&self) -> impl Iterator<Item = (&'static str, f32)> + use<> {
        let Self {
            toughness,
            power,
            capacity,
            consumption,
            shell_speed,
            rate,
            mass,
            cooling,
            swivel,
            blast,
            heat,
            load_capacity,
        } = *self;
        let all = [
            ("toughness", toughness),
            ("power", power),
            ("capacity", capacity),
            ("consumption", consumption),
            ("shell speed", shell_speed),
            ("rate", rate),
            ("mass", mass),
            ("cooling", cooling),
            ("swivel", swivel),
            ("blast radius", blast),
            ("heat", heat),
            ("core capacity", load_capacity),
        ];
        all.into_iter().filter(|&(_, factor)| factor != 1.0)
    }

    /// Multiplies a prototype's stats by these factors.
    pub(crate) fn apply_to(&self, part: &mut Prototype) {
        part.health *= self.toughness;
        part.melts_at_k *= self.toughness;
        part.mass_kg = (part.mass_kg * self.mass).max(1.0);
        part.thermal.cooling *= self.cooling;
        part.load_capacity *= self.load_capacity;
        self.apply_to_machines(&mut part.machines);
    }

    fn apply_to_machines(&self, machines: &mut Machines) {
        #[rustfmt::skip]
        let Machines {
            store, trickle, generator, press, repair, gun, wheel, explosive, shield, point_defence,
            veil, rocket, ram,
            // No modifier changes these.
            core: _, control: _, drive: _, hold_kg: _, lab: _, detonator: _, decoupler: _, drone: _,
            autopilot: _, mixer: _, sensor: _, logic: _, mirror: _, radar: _, choir: _,
        } = machines;
        if let Some(store) = store {
            *store = all_scaled(*store, self.capacity);
        }
        if let Some(trickle) = trickle {
            *trickle = all_scaled(*trickle, self.power);
        }
        if let Some(generator) = generator {
            generator.electricity_per_s = scaled(generator.electricity_per_s, self.power);
        }
        if let Some(press) = press {
            press.ammo_per_s = scaled(press.ammo_per_s, self.power);
        }
        if let Some(repair) = repair {
            repair.health_per_s *= self.power;
        }
        if let Some(gun) = gun {
            self.apply_to_gun(gun);
        }
        if let Some(wheel) = wheel {
            wheel.torque_nm *= self.power;
        }
        if let Some(ram) = ram {
            ram.deals *= self.power;
        }
        if let Some(explosive) = explosive {
            explosive.radius_m = (explosive.radius_m * self.blast).clamp(1.0, 100.0);
        }
        if let Some(shield) = shield {
            shield.heat_mj_per_damage /= self.power;
        }
        if let Some(point_defence) = point_defence {
            point_defence.cooldown_s /= self.rate * self.power;
        }
        if let Some(veil) = veil {
            veil.rests_s /= self.rate;
        }
        if let Some(rocket) = rocket {
            self.apply_to_rocket(rocket);
        }
    }

    pub(crate) fn apply_to_rocket(&self, rocket: &mut Rocket) {
        rocket.thrust_n *= self.power;
        rocket.fuel_per_s = scaled(rocket.fuel_per_s, self.consumption);
        rocket.heat_mw *= self.heat;
    }

    pub(crate) fn apply_to_gun(&self, gun: &mut Gun) {
        gun.cost = all_scaled(gun.cost, self.consumption);
        gun.cooldown_s /= self.rate;
        if let Some(burst) = &mut gun.burst {
            burst.recharge_s /= self.rate;
        }
        gun.heat_mj *= self.heat;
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
                // A shell in flight is saved with its stats, which must stay within what loads.
                for stat in [&mut shell.damage, &mut shell.heat_mj, &mut shell.blast.damage] {
                    *stat = stat.min(1e9);
                }
            }
        }
    }
}

pub(crate) fn scaled(amount: Amount, factor: f32) -> Amount {
    Amount::from_thousandths((amount.thousandths() as f64 * f64::from(factor)).round() as u64)
}

fn all_scaled(supplies: Supplies, factor: f32) -> Supplies {
    Supplies::from_fn(|resource| scaled(supplies[resource], factor))
}

/// A modifier and the parts that it applies to, as a technology, an item or a star gives it.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tweak {
    /// The parts that the tweak applies to. Each entry is a base kind, the name of a machine,
    /// `beam`, `shell` or `all`.
    #[serde(rename = "of")]
    pub parts: Vec<String>,
    /// The name for those parts that is shown to players, such as "Beam weapons".
    #[serde(rename = "called")]
    pub label: String,
    /// The change to the stats of each matching part.
    #[serde(rename = "by")]
    pub modifier: Modifier,
}

impl Tweak {
    /// Whether the tweak changes this part.
    pub fn applies_to(&self, part: &Prototype) -> bool {
        self.parts.iter().any(|name| part.matches_name(name))
    }
}

/// A [`Tweak`] as a ship stores it. It has no label, so that rewording one changes no saved state.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct StoredTweak {
    parts: Vec<String>,
    modifier: Modifier,
}

impl From<Tweak> for StoredTweak {
    fn from(Tweak { parts, modifier, .. }: Tweak) -> Self {
        Self { parts, modifier }
    }
}

impl From<StoredTweak> for Tweak {
    fn from(StoredTweak { parts, modifier }: StoredTweak) -> Self {
        Self { parts, label: String::new(), modifier }
    }
}

/// A higher grade, in which every `graded` part also comes.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Grade {
    /// The numeral that follows the part's name, such as "II".
    numeral: String,
    price_percent: u32,
    modifier: Modifier,
}

impl Grade {
    /// The prototype of the `base` part in this grade, whose number is `number`.
    pub(crate) fn of(&self, base: &Prototype, number: u8) -> Prototype {
        let mut part = base.clone();
        self.modifier.apply_to(&mut part);
        part.kind = format!("{}-{number}", base.kind);
        part.name = format!("{} {}", base.name, self.numeral);
        part.price =
            Pixels::new(base.price.count().saturating_mul(self.price_percent.into()).div_ceil(100));
        part.upgrade_of = Some((base.kind.clone(), number));
        part
    }
}
