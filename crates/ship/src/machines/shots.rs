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
    /// A ring that spreads all round, and that no armour stops.
    Ring(Ring),
}

/// A wave of heat.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Ring {
    /// How long it takes to get to the end of its reach.
    #[serde(deserialize_with = "number::from_one_to::<60, _>")]
    pub spreads_s: f32,
    /// The heat that it gives every part of a foe close by, where 1 melts the part.
    #[serde(deserialize_with = "number::up_to::<10, _>")]
    pub heat: f32,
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
