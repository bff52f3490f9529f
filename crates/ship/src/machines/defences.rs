//! The machines that keep a ship whole.

use serde::Deserialize;

use crate::number;

/// A prow that is made for collisions.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Ram {
    /// A factor on the harm to what it strikes.
    #[serde(deserialize_with = "number::up_to::<100, _>")]
    pub deals: f32,
    /// And on the harm to its own ship.
    #[serde(deserialize_with = "number::up_to::<100, _>")]
    pub takes: f32,
}

/// A plate that throws beams back the way they came.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Mirror {
    /// The share of a beam that it soaks up itself.
    #[serde(deserialize_with = "number::up_to::<1, _>")]
    pub absorbs: f32,
    /// The share that goes back.
    #[serde(deserialize_with = "number::up_to::<1, _>")]
    pub returns: f32,
}

/// An arc round the ship, on the side that the part faces. It is down while the part is too hot.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Shield {
    /// How much of the circle it covers.
    #[serde(deserialize_with = "number::up_to::<360, _>")]
    pub arc_deg: f32,
    /// What each point of damage that it stops costs.
    #[serde(deserialize_with = "number::up_to::<1, _>")]
    pub electricity_per_damage: f32,
    /// And how much that heats it.
    #[serde(deserialize_with = "number::not_negative")]
    pub heat_mj_per_damage: f32,
}

/// Mends the worst hurt part of the ship, for electricity.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Repair {
    /// How fast.
    #[serde(deserialize_with = "number::positive")]
    pub health_per_s: f32,
    /// What each point costs.
    #[serde(deserialize_with = "number::up_to::<1, _>")]
    pub electricity_per_health: f32,
    /// Whether it grows lost parts again, before it mends any.
    #[serde(default)]
    pub regrows: bool,
}
