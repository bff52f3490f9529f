//! `wardens.toml`: each Warden's tactics, and what the player is told about it.

use hullsong_galaxy::TIERS;
use hullsong_pilot::{Attack, Phase, WardenTactics};
use serde::Deserialize;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct WardenFile {
    pub(crate) wardens: [WardenConfig; TIERS as usize],
}

/// The Warden of one tier.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WardenConfig {
    /// The line under its name as it wakes.
    pub epithet: String,
    /// What it says as it dies.
    #[serde(default)]
    pub last_words: String,
    /// The hint that tells the player how to beat it.
    pub advice: String,
    phases: Vec<Phase>,
    /// Its big attacks, in the order of its tactics.
    pub attacks: Vec<NamedAttack>,
}

/// A big attack, with the words that announce it.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NamedAttack {
    /// The attack's name.
    pub name: String,
    /// What the player should do about it.
    pub answer: String,
    attack: Attack,
}

impl WardenConfig {
    /// How the Warden fights.
    pub fn tactics(&self) -> WardenTactics {
        let attacks = self.attacks.iter().map(|named| named.attack.clone()).collect();
        WardenTactics { phases: self.phases.clone(), attacks }
    }
}
