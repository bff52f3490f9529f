//! The machines that make one resource from another.

use hullsong_economy::Amount;
use serde::Deserialize;

/// A converter from fuel to electricity, which runs while the batteries have room.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Generator {
    /// The electricity made in a second.
    pub electricity_per_s: Amount,
    /// The fuel that one unit of electricity takes.
    pub fuel_per_electricity: u32,
}

/// A converter from fuel to ammo, which runs while the magazines have room.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Press {
    /// The ammo made in a second.
    pub ammo_per_s: Amount,
    /// The fuel that one unit of ammo takes.
    pub fuel_per_ammo: u32,
}
