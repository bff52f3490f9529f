//! The behaviours that a prototype can carry, and their figures.

use hullsong_economy::{Amount, Supplies};
use serde::Deserialize;

use crate::{Fault, number};

/// The machines of one prototype: at most one of each.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Machines {
    /// The ship lives while this part does.
    pub core: bool,
    /// Puts the pilot's controls on outputs. A ship whose core has none is a hulk.
    pub control: Option<Control>,
    /// Pushes.
    pub rocket: Option<Rocket>,
    /// Shoots.
    pub gun: Option<Gun>,
    /// Adds this much to what the ship can hold.
    pub store: Option<Supplies>,
    /// Gives this much a second for nothing, up to a quarter of capacity.
    pub trickle: Option<Supplies>,
    /// Makes electricity from fuel.
    pub generator: Option<Generator>,
    /// Blows up when destroyed.
    pub explosive: Option<Explosive>,
}

impl Machines {
    /// The names of the machines that are there, as files spell them.
    pub fn names(&self) -> Vec<&'static str> {
        let all = [
            ("core", self.core),
            ("control", self.control.is_some()),
            ("rocket", self.rocket.is_some()),
            ("gun", self.gun.is_some()),
            ("store", self.store.is_some()),
            ("trickle", self.trickle.is_some()),
            ("generator", self.generator.is_some()),
            ("explosive", self.explosive.is_some()),
        ];
        all.into_iter().filter_map(|(name, there)| there.then_some(name)).collect()
    }

    pub(crate) fn check(&self) -> Result<(), Fault> {
        let cause = match self.gun {
            _ if self.control.is_some() && !self.core => "only a core can carry `control`",
            Some(gun) if gun.reach_ps > 12.0 => "`reach_ps` must be at most 12",
            Some(gun) if !(1..=2).contains(&gun.trigger) => "`trigger` must be 1 or 2",
            _ => return Ok(()),
        };
        Err(Fault::at("machines", cause))
    }
}

/// The control machine, with the little push that lets a bare core crawl.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Control {
    #[serde(deserialize_with = "number::positive")]
    pub(crate) crawl_n: f32,
    #[serde(deserialize_with = "number::positive")]
    pub(crate) gyro_nm: f32,
}

/// An engine.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Rocket {
    /// Its push at full throttle.
    #[serde(deserialize_with = "number::positive")]
    pub thrust_n: f32,
    /// What it burns at full throttle.
    pub fuel_per_s: Amount,
    /// How fast it heats itself at full throttle.
    #[serde(deserialize_with = "number::not_negative")]
    pub heat_mw: f32,
}

/// A weapon.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Gun {
    /// The trigger of its default wire: 1 or 2.
    pub trigger: u8,
    /// From one shot to the next.
    #[serde(deserialize_with = "number::positive")]
    pub cooldown_s: f32,
    /// How far it reaches, in player ships.
    #[serde(deserialize_with = "number::positive")]
    pub reach_ps: f32,
    /// How far it swivels to each side of its facing.
    #[serde(deserialize_with = "number::not_negative")]
    pub swivel_deg: f32,
    /// What a shot uses.
    #[serde(default)]
    pub cost: Supplies,
    /// The heat that a shot leaves in the gun.
    #[serde(default, deserialize_with = "number::not_negative")]
    pub heat_mj: f32,
    /// It fires only while no other gun of the ship can.
    #[serde(default)]
    pub last_resort: bool,
    /// What comes out.
    pub shot: Shot,
}

/// What a gun fires.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Shot {
    /// A pulse of light that arrives at once.
    Beam(Beam),
    /// A shell that has to fly there.
    Shell(Shell),
}

/// One pulse of a laser.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Beam {
    /// Damage to the part it hits.
    #[serde(deserialize_with = "number::not_negative")]
    pub damage: f32,
    /// Heat put into that part.
    #[serde(deserialize_with = "number::not_negative")]
    pub heat_mj: f32,
}

/// A cannon's shell.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Shell {
    /// Its speed on leaving the gun.
    #[serde(deserialize_with = "number::positive")]
    pub speed_m_s: f32,
    /// Its mass, which sets the kick at both ends.
    #[serde(deserialize_with = "number::positive")]
    pub mass_kg: f32,
    /// Damage to the part it hits.
    #[serde(deserialize_with = "number::not_negative")]
    pub damage: f32,
    /// The hole it blasts.
    pub blast: Explosive,
}

/// A converter from fuel to electricity, which runs while the batteries have room.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Generator {
    /// What it makes.
    pub electricity_per_s: Amount,
    /// The fuel that one unit of electricity takes.
    pub fuel_per_electricity: u32,
}

/// An explosion.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Explosive {
    /// Where its damage has fallen to nothing.
    #[serde(deserialize_with = "number::positive")]
    pub radius_m: f32,
    /// Damage to a part at its centre.
    #[serde(deserialize_with = "number::not_negative")]
    pub damage: f32,
}

impl Explosive {
    /// An explosion of this size.
    pub fn new(radius_m: f32, damage: f32) -> Self {
        Self { radius_m, damage }
    }
}
