//! The figures of a run: what it starts with, what shops sell, and who waits in each tier.

use std::{collections::BTreeMap, sync::Arc};

use hullsong_economy::{Amount, Pixels, Ware};
use hullsong_galaxy::{BridgeKind, TIERS};
use hullsong_pilot::Tactics;
use hullsong_ship::{Catalogue, Fault, Group, Layout, Prototype};
use serde::Deserialize;

use crate::{
    ContentError, Source,
    stock::{self, Ships},
};

/// A part that `run.toml` does not name, as a mod's is, has its blueprint at this many times its price.
const UNLISTED_FACTOR: u64 = 4;
/// The same for the first upgrade of such a part.
const UNLISTED_UPGRADE_FACTOR: u64 = 2;
const FAMILIES: [&str; 5] = ["fly", "hawk", "vulture", "hulk", "warden"];

/// `run.toml`, with its ships and parts looked up. Each tier has the stock ships `fly-N`, `hawk-N`,
/// `vulture-N`, `hulk-N` and `warden-N`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RunPlan {
    /// The player's first ship.
    pub player: Arc<Layout>,
    /// What a shop is built as.
    pub station: Arc<Layout>,
    /// The player's first Pixels.
    pub pixels: Pixels,
    /// The parts that can be placed from the start.
    pub starting_parts: Vec<Arc<Prototype>>,
    /// The other plain parts.
    pub blueprints: Vec<Ware>,
    /// Every better grade.
    pub upgrades: Vec<Ware>,
    /// Sets of guns that stand in for each other on enemies.
    pub variants: Vec<Vec<String>>,
    /// The factor on harm to the player, from the easiest difficulty to the hardest.
    pub fragility: [f32; 3],
    /// The time-freezing matter that a Warden leaves.
    pub matter_from_a_warden: Amount,
    /// The research points of the core, and of the first lab.
    pub research_points: [f32; 2],
    tolls: [Amount; BridgeKind::ALL.len()],
    wardens: [WardenPlan; TIERS as usize],
}

/// One Warden.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct WardenPlan {
    /// Its trick, and what to do about it.
    pub advice: String,
    /// How it flies.
    #[serde(default)]
    pub tactics: Tactics,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    player: String,
    station: String,
    pixels: Pixels,
    starting_parts: Vec<String>,
    starting_groups: Vec<Group>,
    variants: Vec<Vec<String>>,
    fragility: [f32; 3],
    matter_from_a_warden: Amount,
    research_points: [f32; 2],
    tolls: [Amount; BridgeKind::ALL.len()],
    blueprints: Vec<Ware>,
    /// For each grade above the plain one, its first tier and the factor on its price.
    grades: Vec<(u32, u64)>,
    upgrades: BTreeMap<String, Pixels>,
    wardens: [WardenPlan; TIERS as usize],
}

impl RunPlan {
    pub(crate) fn read(
        source: &Source,
        ships: &Ships,
        catalogue: &Catalogue,
    ) -> Result<Self, ContentError> {
        Self::link(source.parse()?, ships, catalogue).map_err(|fault| source.locate(&fault))
    }

    fn link(file: File, ships: &Ships, catalogue: &Catalogue) -> Result<Self, Fault> {
        let ship = |key, name: &str| stock::ship(ships, key, name);
        for tier in 1..=TIERS {
            FAMILIES
                .iter()
                .try_for_each(|it| ship("wardens", &format!("{it}-{tier}")).map(drop))?;
        }
        let named = (file.starting_parts.iter().chain(file.variants.iter().flatten()))
            .chain(file.blueprints.iter().map(|ware| &ware.kind))
            .chain(file.upgrades.keys());
        named.into_iter().try_for_each(|kind| catalogue.get(kind).map(drop))?;

        let is_free = |part: &&Arc<Prototype>| {
            file.starting_parts.contains(&part.kind) || file.starting_groups.contains(&part.group)
        };
        let plain = catalogue
            .iter()
            .filter(|part| part.grade() == 1 && !part.makes_a_hulk() && !part.artifact);
        let blueprint = |part: &Arc<Prototype>| {
            let listed = file.blueprints.iter().find(|ware| ware.kind == part.kind).cloned();
            listed.unwrap_or_else(|| Ware::new(part.kind.clone(), part.price * UNLISTED_FACTOR, 1))
        };
        let upgrade = |part: &Arc<Prototype>| {
            let &(tier, factor) = file.grades.get(usize::from(part.grade()).checked_sub(2)?)?;
            let listed = file.upgrades.get(part.plain_kind()).copied();
            let price = listed
                .unwrap_or(catalogue.get(part.plain_kind()).ok()?.price * UNLISTED_UPGRADE_FACTOR);
            Some(Ware::new(part.kind.clone(), price * factor, tier))
        };
        Ok(Self {
            player: ship("player", &file.player)?,
            station: ship("station", &file.station)?,
            pixels: file.pixels,
            starting_parts: plain.clone().filter(is_free).cloned().collect(),
            blueprints: plain.filter(|it| !is_free(it)).map(blueprint).collect(),
            upgrades: catalogue.iter().filter_map(upgrade).collect(),
            variants: file.variants,
            fragility: file.fragility,
            matter_from_a_warden: file.matter_from_a_warden,
            research_points: file.research_points,
            tolls: file.tolls,
            wardens: file.wardens,
        })
    }

    /// The electricity that a bridge takes.
    pub fn toll(&self, kind: BridgeKind) -> Amount {
        self.tolls[kind as usize]
    }

    /// The Warden of a tier, or of the nearest tier that there is.
    pub fn warden(&self, tier: u32) -> &WardenPlan {
        &self.wardens[tier.clamp(1, TIERS) as usize - 1]
    }
}
