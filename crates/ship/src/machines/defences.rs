//! The stats of the machines that protect and repair a ship.

use hullsong_economy::Supplies;
use serde::Deserialize;

use crate::number;

/// A prow that is made for collisions.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ram {
    /// The factor on a collision's damage to the other ship.
    #[serde(deserialize_with = "number::up_to::<100, _>")]
    pub deals: f32,
    /// The factor on a collision's damage to the ram's own ship.
    #[serde(deserialize_with = "number::up_to::<100, _>")]
    pub takes: f32,
}

/// A plate that throws beams back the way they came.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mirror {
    /// The share of a beam that the mirror absorbs as damage and heat.
    #[serde(deserialize_with = "number::up_to::<1, _>")]
    pub absorbs: f32,
    /// The share of a beam that is reflected.
    #[serde(deserialize_with = "number::up_to::<1, _>")]
    pub returns: f32,
    /// Whether only the side that the part faces reflects.
    #[serde(default)]
    pub one_sided: bool,
}

/// An arc round the ship, on the side that the part faces. It is down while the part is too hot.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shield {
    /// The angle of the arc that the shield covers.
    #[serde(deserialize_with = "number::up_to::<360, _>")]
    pub arc_deg: f32,
    /// The electricity used for each point of damage that the shield stops.
    #[serde(deserialize_with = "number::up_to::<1, _>")]
    pub electricity_per_damage: f32,
    /// The heat that the shield's part gains for each point of damage that it stops.
    #[serde(deserialize_with = "number::not_negative")]
    pub heat_mj_per_damage: f32,
    /// The electricity that the shield wins back from a hit, if any.
    pub harvest: Option<Harvest>,
}

impl Shield {
    /// Whether the shield goes all the way round the ship.
    pub fn is_dome(&self) -> bool {
        self.arc_deg >= 360.0
    }
}

/// Electricity that a shield makes from what it stops.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Harvest {
    /// The electricity gained for each point of damage stopped.
    #[serde(deserialize_with = "number::up_to::<1, _>")]
    pub electricity_per_damage: f32,
    /// The share of the batteries' capacity beyond which the harvest adds nothing.
    #[serde(deserialize_with = "number::up_to::<1, _>")]
    pub up_to: f32,
}

/// A small automatic gun that shoots down hostile missiles and mines.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PointDefence {
    /// The range at which it shoots a shell down.
    #[serde(deserialize_with = "number::up_to::<12, _>")]
    pub reach_ps: f32,
    /// The time from one shot to the next.
    #[serde(deserialize_with = "number::positive")]
    pub cooldown_s: f32,
    /// The supplies that one shot uses.
    #[serde(default)]
    pub cost: Supplies,
}

/// What a veil does while it is up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum VeilKind {
    /// Only a radar sees the ship, until it fires.
    Cloak,
    /// Shots and blasts pass through the ship, and its own guns are still.
    Phase,
}

/// A cloak or a phase switch.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Veil {
    /// Whether the veil is a cloak or a phase switch.
    #[serde(rename = "does")]
    pub kind: VeilKind,
    /// How long the veil stays up.
    #[serde(deserialize_with = "number::positive")]
    pub lasts_s: f32,
    /// The time from the veil's end until it can be raised again.
    #[serde(deserialize_with = "number::not_negative")]
    pub rests_s: f32,
    /// The supplies used to raise the veil.
    #[serde(default)]
    pub cost: Supplies,
}

/// A repair bay, which uses electricity to repair the ship's most damaged part.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Repair {
    /// The health that the bay restores in a second.
    #[serde(deserialize_with = "number::positive")]
    pub health_per_s: f32,
    /// The electricity used for each point of health.
    #[serde(deserialize_with = "number::up_to::<1, _>")]
    pub electricity_per_health: f32,
    /// Whether the bay regrows lost parts, which it then does before repairing any.
    #[serde(default)]
    pub regrows: bool,
    /// Whether the bay works only on drone cores, decouplers, autopilots and sensors.
    #[serde(default)]
    pub drones_only: bool,
}
