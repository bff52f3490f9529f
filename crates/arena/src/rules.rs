//! The balance figures of a fight that do not belong to any one part.

use hullsong_pilot::PilotRules;
use hullsong_ship::{
    DamageFactors, Explosive, ShipRules,
    number::{not_negative, positive},
};
use serde::Deserialize;

/// The contents of `balance.toml`.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ArenaRules {
    pub(crate) ships: ShipRules,
    pub(crate) pilots: PilotRules,
    /// The factors on the strain that each kind of shot puts on a shield.
    pub(crate) shields: DamageFactors,
    pub(crate) ramming: Ramming,
    pub(crate) wreckage: Wreckage,
    pub(crate) songs: crate::voice::SongRules,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Ramming {
    #[serde(deserialize_with = "not_negative")]
    pub(crate) harmless_m_s: f32,
    #[serde(deserialize_with = "not_negative")]
    pub(crate) damage_per_kns: f32,
    #[serde(deserialize_with = "positive")]
    pub(crate) radius_m: f32,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Wreckage {
    #[serde(deserialize_with = "positive")]
    pub(crate) lasts_s: f32,
    /// A piece of this many cells stays for `large_lasts_s`, as cover.
    pub(crate) large_cells: u32,
    #[serde(deserialize_with = "positive")]
    pub(crate) large_lasts_s: f32,
    #[serde(deserialize_with = "not_negative")]
    pub(crate) parting_m_s: f32,
    #[serde(deserialize_with = "not_negative")]
    pub(crate) burns_s: f32,
    #[serde(deserialize_with = "not_negative")]
    pub(crate) warden_burns_s: f32,
    pub(crate) burst: Explosive,
}

impl ArenaRules {
    /// The rules that concern a ship on its own.
    pub fn ships(&self) -> ShipRules {
        self.ships
    }
}
