//! The waves of Skirmish.

use std::sync::Arc;

use hullsong_pilot::PilotKind;
use hullsong_ship::{Fault, Layout, number::positive};
use serde::Deserialize;

use crate::{
    ContentError, Source,
    stock::{self, Ships},
};

/// `skirmish.toml`, with its ships looked up.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SkirmishPlan {
    /// The player's ship.
    pub player: Arc<Layout>,
    /// The quiet before the first wave.
    pub first_wave_s: f32,
    /// The quiet between two waves.
    pub between_waves_s: f32,
    /// How far off a wave appears.
    pub arrival_ps: f32,
    /// At least one, in order of tier.
    waves: Vec<Wave>,
    /// For test flights: at least one.
    trials: Vec<Wave>,
}

/// One wave.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Wave {
    /// Its tier, from 1.
    pub tier: u32,
    /// Who comes, in what.
    pub enemies: Vec<(PilotKind, Arc<Layout>)>,
    /// The hulk of its tier.
    pub hulk: Arc<Layout>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    player: String,
    #[serde(deserialize_with = "positive")]
    first_wave_s: f32,
    #[serde(deserialize_with = "positive")]
    between_waves_s: f32,
    #[serde(deserialize_with = "positive")]
    arrival_ps: f32,
    tiers: Vec<Tier>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Tier {
    waves: Vec<Vec<PilotKind>>,
}

impl SkirmishPlan {
    pub(crate) fn read(source: &Source, ships: &Ships) -> Result<Self, ContentError> {
        Self::link(source.parse()?, ships).map_err(|fault| source.locate(&fault))
    }

    fn link(file: File, ships: &Ships) -> Result<Self, Fault> {
        let File { player, first_wave_s, between_waves_s, arrival_ps, tiers } = file;
        let ship = |key, name: &str| stock::ship(ships, key, name);
        let (mut waves, mut trials) = (Vec::new(), Vec::new());
        for (index, Tier { waves: lists }) in tiers.into_iter().enumerate() {
            let tier = index as u32 + 1;
            let of_tier = |family: &str| {
                ship("waves", &format!("{family}-{tier}"))
                    .map_err(|fault| fault.within("tiers", index))
            };
            let wave = |pilots: &[PilotKind]| {
                let enemies = pilots.iter().map(|&pilot| Ok((pilot, of_tier(pilot.name())?)));
                let enemies = enemies.collect::<Result<_, Fault>>()?;
                Ok::<_, Fault>(Wave { tier, enemies, hulk: of_tier("hulk")? })
            };
            for pilots in lists {
                waves.push(wave(&pilots)?);
            }
            for pilots in [
                &[PilotKind::Fly][..],
                &[PilotKind::Hawk],
                &[PilotKind::Vulture],
                &[PilotKind::Warden],
                &[],
            ] {
                trials.push(wave(pilots)?);
            }
        }
        if waves.is_empty() {
            return Err(Fault::at("tiers", "there must be at least one wave"));
        }
        Ok(Self {
            player: ship("player", &player)?,
            first_wave_s,
            between_waves_s,
            arrival_ps,
            waves,
            trials,
        })
    }

    /// The wave at `index`, or the last one for any beyond it.
    pub fn wave(&self, index: usize) -> &Wave {
        &self.waves[index.min(self.waves.len() - 1)]
    }

    /// What a test flight can meet: each stock enemy alone, and each tier's hulks with no enemy.
    pub fn trials(&self) -> &[Wave] {
        &self.trials
    }

    /// The trial at `index`, or the last one for any beyond it.
    pub fn trial(&self, index: usize) -> &Wave {
        &self.trials[index.min(self.trials.len() - 1)]
    }

    /// The index of a tier's first wave, if there is such a tier.
    pub fn first_wave_of(&self, tier: u32) -> Option<usize> {
        self.waves.iter().position(|wave| wave.tier == tier)
    }

    /// The highest tier.
    pub fn last_tier(&self) -> u32 {
        self.wave(usize::MAX).tier
    }
}
