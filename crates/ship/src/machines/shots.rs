//! What guns fire, and what blows up.

use serde::Deserialize;

use crate::number;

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

/// How a gun's shots look and sound. It changes nothing else.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is named for the stock gun that has it")]
pub enum Style {
    #[default]
    Plain,
    Heavy,
    Turret,
    Lance,
    Neutron,
    Flak,
    Driver,
    Missile,
    Mine,
    Plasma,
    Antimatter,
    Stasis,
    Bubble,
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
    /// How much it drags the two ships together, in kilonewton seconds.
    #[serde(default, deserialize_with = "number::up_to::<10_000, _>")]
    pub pull_kns: f32,
    /// It passes all plating, and strikes the first gun, engine, store or core.
    #[serde(default)]
    pub passes_armour: bool,
}

/// A cannon's shell.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Shell {
    /// Its speed on leaving the gun.
    #[serde(deserialize_with = "number::from_one_to::<2000, _>")]
    pub speed_m_s: f32,
    /// Its mass, which sets the kick at both ends.
    #[serde(deserialize_with = "number::up_to::<10_000, _>")]
    pub mass_kg: f32,
    /// Damage to the part it hits.
    #[serde(deserialize_with = "number::not_negative")]
    pub damage: f32,
    /// The hole it blasts.
    pub blast: Explosive,
    /// If above zero it is a mine, which comes to rest and waits this long for a foe.
    #[serde(default, deserialize_with = "number::up_to::<120, _>")]
    pub lurks_s: f32,
    /// If above zero it is a missile, which turns this fast toward the nearest foe.
    #[serde(default, deserialize_with = "number::up_to::<3600, _>")]
    pub homing_deg_s: f32,
    /// Heat put into each part at the centre of its blast.
    #[serde(default, deserialize_with = "number::not_negative")]
    pub heat_mj: f32,
    /// Nothing can destroy it: it goes on through what it breaks, until its damage is spent.
    #[serde(default)]
    pub stasis: bool,
    /// Every part within its blast is gone, however tough. Only a shield feels its damage.
    #[serde(default)]
    pub bubble: bool,
}

/// An explosion.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Explosive {
    /// Where its damage has fallen to nothing.
    #[serde(deserialize_with = "number::from_one_to::<100, _>")]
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
