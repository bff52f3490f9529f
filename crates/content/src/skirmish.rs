//! The waves of Skirmish.

use std::sync::Arc;

use hullsong_pilot::PilotKind;
use hullsong_ship::{DataError, Layout, number::positive};
use serde::Deserialize;

use crate::{
    ContentError, ShipFamily, Source,
    stock::{self, StockShips},
};

/// `skirmish.toml`, with its ships looked up.
#[derive(Clone, Debug)]
pub struct SkirmishConfig {
    /// The player's ship.
    pub player: Arc<Layout>,
    /// The pause before the first wave.
    pub first_wave_s: f32,
    /// The pause between two waves.
    pub between_waves_s: f32,
    /// How far from the player a wave appears.
    pub arrival_ps: f32,
    /// The waves, in order of tier. There is at least one.
    waves: Vec<Wave>,
    /// Each family of each tier alone. A saved test flight names one by its index.
    test_flights: Vec<Wave>,
}

/// A group of enemies that arrive together.
#[derive(Clone, Debug)]
pub struct Wave {
    /// The wave's tier, from 1.
    pub tier: u32,
    /// The family of each enemy.
    pub enemies: Vec<ShipFamily>,
    /// The design of the hulks in the wave's tier.
    pub hulk: Arc<Layout>,
}

impl Wave {
    /// A wave with one enemy of each of `families`. Hulks are no enemies: every wave has them anyway.
    fn new(tier: u32, families: &[ShipFamily], ships: &StockShips) -> Result<Self, DataError> {
        let design = |family: ShipFamily| stock::ship(ships, "waves", &family.stock_name(tier));
        let enemies =
            Vec::from_iter(families.iter().copied().filter(|&family| family != ShipFamily::Hulk));
        enemies.iter().try_for_each(|&family| design(family).map(drop))?;
        Ok(Self { tier, enemies, hulk: design(ShipFamily::Hulk)? })
    }
}

/// The pilot that flies the ships of a `family`.
pub fn pilot_of(family: ShipFamily) -> PilotKind {
    match family {
        ShipFamily::Fly => PilotKind::Fly,
        ShipFamily::Hawk => PilotKind::Hawk,
        ShipFamily::Vulture => PilotKind::Vulture,
        ShipFamily::Warden => PilotKind::Warden,
        ShipFamily::Hulk => PilotKind::Idle,
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SkirmishFile {
    player: String,
    #[serde(deserialize_with = "positive")]
    first_wave_s: f32,
    #[serde(deserialize_with = "positive")]
    between_waves_s: f32,
    #[serde(deserialize_with = "positive")]
    arrival_ps: f32,
    tiers: Vec<TierEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TierEntry {
    waves: Vec<Vec<ShipFamily>>,
}

impl SkirmishConfig {
    pub(crate) fn read(source: &Source, ships: &StockShips) -> Result<Self, ContentError> {
        Self::resolve(source.parse()?, ships).map_err(|fault| source.locate(&fault))
    }

    fn resolve(file: SkirmishFile, ships: &StockShips) -> Result<Self, DataError> {
        let SkirmishFile { player, first_wave_s, between_waves_s, arrival_ps, tiers } = file;

        let mut waves = Vec::new();
        let mut test_flights = Vec::new();
        for (index, entry) in tiers.iter().enumerate() {
            let wave = |families: &[ShipFamily]| {
                Wave::new(index as u32 + 1, families, ships)
                    .map_err(|fault| fault.within("tiers", index))
            };
            for families in &entry.waves {
                waves.push(wave(families)?);
            }
            for family in ShipFamily::ALL {
                test_flights.push(wave(&[family])?);
            }
        }
        if waves.is_empty() {
            return Err(DataError::at("tiers", "there must be at least one wave"));
        }
        Ok(Self {
            player: stock::ship(ships, "player", &player)?,
            first_wave_s,
            between_waves_s,
            arrival_ps,
            waves,
            test_flights,
        })
    }

    /// The wave at `index`, or the last one for any beyond it.
    pub fn wave(&self, index: usize) -> &Wave {
        &self.waves[index.min(self.waves.len() - 1)]
    }

    /// The index of the test flight that has only the hulks of a `tier`, or else of the first.
    pub fn hulk_flight_of(&self, tier: u32) -> usize {
        self.test_flights
            .iter()
            .position(|wave| wave.tier == tier && wave.enemies.is_empty())
            .unwrap_or(0)
    }

    /// The test flight at `index`, or the last one for any beyond it.
    pub fn test_flight(&self, index: usize) -> &Wave {
        &self.test_flights[index.min(self.test_flights.len() - 1)]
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
