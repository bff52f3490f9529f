//! The machines that keep a ship whole.

use hullsong_economy::Supplies;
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
    /// What it wins back from a hit.
    pub harvest: Option<Harvest>,
}

/// Electricity that a shield makes from what it stops.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Harvest {
    /// For each point of damage.
    #[serde(deserialize_with = "number::up_to::<1, _>")]
    pub electricity_per_damage: f32,
    /// It fills the batteries no higher than this share.
    #[serde(deserialize_with = "number::up_to::<1, _>")]
    pub up_to: f32,
}

/// A little gun that burns hostile shells out of the sky, all by itself.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct PointDefence {
    /// How near a shell must be.
    #[serde(deserialize_with = "number::up_to::<12, _>")]
    pub reach_ps: f32,
    /// From one to the next.
    #[serde(deserialize_with = "number::positive")]
    pub cooldown_s: f32,
    /// What each takes.
    #[serde(default)]
    pub cost: Supplies,
}

/// What a veil does while it is up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Veiling {
    /// Only a radar sees the ship, until it fires.
    Cloak,
    /// Shots and blasts pass through the ship, and its own guns are still.
    Phase,
}

/// A cloak or a phase switch.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Veil {
    /// Which.
    pub does: Veiling,
    /// How long it stays up.
    #[serde(deserialize_with = "number::positive")]
    pub lasts_s: f32,
    /// From then until it can go up again.
    #[serde(deserialize_with = "number::not_negative")]
    pub rests_s: f32,
    /// What raising it takes.
    #[serde(default)]
    pub cost: Supplies,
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
