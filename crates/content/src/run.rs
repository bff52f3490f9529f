//! The settings of a run: what the player starts with and what shops sell.

use std::{collections::BTreeMap, sync::Arc};

use hullsong_economy::{Amount, Pixels, Ware};
use hullsong_galaxy::{BridgeKind, TIERS};
use hullsong_ship::{Availability, Catalogue, DataError, Layout, PartGroup, Prototype, number};
use serde::Deserialize;

use crate::{
    ContentError, ShipFamily, Source,
    stock::{self, StockShips},
};

/// The blueprint of a part that `run.toml` does not list, such as a mod's, costs this many times the
/// part's price.
const UNLISTED_BLUEPRINT_FACTOR: u64 = 4;
/// The first upgrade of a part that `run.toml` does not list costs this many times the part's price.
const UNLISTED_UPGRADE_FACTOR: u64 = 2;

/// `run.toml`, with its ships and parts looked up.
#[derive(Clone, Debug)]
pub struct RunConfig {
    /// The player's first ship.
    pub player: Arc<Layout>,
    /// The design of a shop's station.
    pub station: Arc<Layout>,
    /// The Pixels that the player starts with.
    pub pixels: Pixels,
    /// The parts that can be placed from the start.
    pub starting_parts: Vec<Arc<Prototype>>,
    /// The blueprints that shops sell: one for each other ungraded part.
    pub blueprints: Vec<Ware>,
    /// The upgrades that shops sell: one for each higher grade of each part.
    pub upgrades: Vec<Ware>,
    /// Sets of guns that can replace each other on enemies.
    pub variants: Vec<Vec<String>>,
    /// The special parts of elites: those for tier 3, then those for tier 4, and so on.
    pub elite_parts: Vec<Vec<String>>,
    /// The factor on damage to the player at each difficulty.
    pub fragility: Fragility,
    /// The time-freezing matter that a Warden leaves.
    pub matter_from_a_warden: Amount,
    /// How much of each of the player's stores is filled when a Warden loses a signature part.
    pub percent_of_stores_from_a_signature_part: u8,
    /// The research points that a ship makes in a turn.
    pub research_points: ResearchPoints,
    portal_fares: PortalFares,
}

/// The factor on damage to the player at each difficulty.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[expect(missing_docs, reason = "each field is named for its difficulty")]
pub struct Fragility {
    #[serde(deserialize_with = "number::up_to::<100, _>")]
    pub easy: f32,
    #[serde(deserialize_with = "number::up_to::<100, _>")]
    pub normal: f32,
    #[serde(deserialize_with = "number::up_to::<100, _>")]
    pub hard: f32,
}

/// The research points that a ship makes in a turn.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ResearchPoints {
    /// The points from the core.
    #[serde(deserialize_with = "number::up_to::<1000, _>")]
    pub core: f32,
    /// The points from one lab. Several make this times the square root of their number.
    #[serde(deserialize_with = "number::up_to::<1000, _>")]
    pub first_lab: f32,
}

/// The electricity that crossing each [`BridgeKind`] costs.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct PortalFares {
    system: Amount,
    cluster: Amount,
    sector: Amount,
    region: Amount,
    district: Amount,
    zone: Amount,
    sphere: Amount,
    quadrant: Amount,
}

/// How shops sell the upgrades to one grade.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct GradeOffer {
    /// The first tier whose shops sell the grade.
    tier: u32,
    /// The factor on the prices in `upgrades`.
    price_factor: u64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RunFile {
    player: String,
    station: String,
    pixels: Pixels,
    starting_parts: Vec<String>,
    starting_groups: Vec<PartGroup>,
    variants: Vec<Vec<String>>,
    elite_parts: Vec<Vec<String>>,
    fragility: Fragility,
    matter_from_a_warden: Amount,
    percent_of_stores_from_a_signature_part: u8,
    research_points: ResearchPoints,
    #[serde(rename = "tolls")]
    portal_fares: PortalFares,
    blueprints: Vec<Ware>,
    /// One for each grade from the second up.
    grades: Vec<GradeOffer>,
    upgrades: BTreeMap<String, Pixels>,
}

impl RunFile {
    /// Checks that every part which the file names exists, and that every family has a ship in each tier.
    fn check_references(&self, ships: &StockShips, catalogue: &Catalogue) -> Result<(), DataError> {
        for tier in 1..=TIERS {
            for family in ShipFamily::ALL {
                stock::ship(ships, "tiers", &family.stock_name(tier))?;
            }
        }
        let kinds = self
            .starting_parts
            .iter()
            .chain(self.variants.iter().chain(&self.elite_parts).flatten())
            .chain(self.upgrades.keys());
        for kind in kinds {
            catalogue.get(kind)?;
        }
        for (index, ware) in self.blueprints.iter().enumerate() {
            let fault = catalogue.get(&ware.kind).err().or_else(|| {
                let is_sold = (1..=TIERS).contains(&ware.tier);
                (!is_sold)
                    .then(|| DataError::at("tier", format!("`tier` must be from 1 to {TIERS}")))
            });
            fault.map_or(Ok(()), |fault| Err(fault.within("blueprints", index)))?;
        }
        Ok(())
    }

    fn is_starting_part(&self, part: &Prototype) -> bool {
        self.starting_parts.contains(&part.kind) || self.starting_groups.contains(&part.group)
    }

    fn blueprint_for(&self, part: &Prototype) -> Ware {
        match self.blueprints.iter().find(|ware| ware.kind == part.kind) {
            Some(listed) => listed.clone(),
            None => Ware::new(part.kind.clone(), part.price * UNLISTED_BLUEPRINT_FACTOR, 1),
        }
    }

    /// `None` for a part of the first grade.
    fn upgrade_for(&self, part: &Prototype, catalogue: &Catalogue) -> Option<Ware> {
        let offer = self.grades.get(usize::from(part.grade()).checked_sub(2)?)?;
        let unlisted = catalogue.get(part.base_kind()).ok()?.price * UNLISTED_UPGRADE_FACTOR;
        let price = self.upgrades.get(part.base_kind()).copied().unwrap_or(unlisted);
        Some(Ware::new(part.kind.clone(), price * offer.price_factor, offer.tier))
    }
}

impl RunConfig {
    pub(crate) fn read(
        source: &Source,
        ships: &StockShips,
        catalogue: &Catalogue,
    ) -> Result<Self, ContentError> {
        Self::resolve(source.parse()?, ships, catalogue).map_err(|fault| source.locate(&fault))
    }

    fn resolve(
        file: RunFile,
        ships: &StockShips,
        catalogue: &Catalogue,
    ) -> Result<Self, DataError> {
        file.check_references(ships, catalogue)?;
        let (starting_parts, for_sale): (Vec<_>, Vec<_>) = catalogue
            .iter()
            .filter(|part| part.grade() == 1 && !part.is_hulk_core() && !part.artifact)
            .filter(|part| part.availability == Availability::Blueprint)
            .cloned()
            .partition(|part| file.is_starting_part(part));
        Ok(Self {
            player: stock::ship(ships, "player", &file.player)?,
            station: stock::ship(ships, "station", &file.station)?,
            pixels: file.pixels,
            starting_parts,
            blueprints: for_sale.iter().map(|part| file.blueprint_for(part)).collect(),
            upgrades: catalogue
                .iter()
                .filter_map(|part| file.upgrade_for(part, catalogue))
                .collect(),
            variants: file.variants,
            fragility: file.fragility,
            percent_of_stores_from_a_signature_part: file.percent_of_stores_from_a_signature_part,
            matter_from_a_warden: file.matter_from_a_warden,
            research_points: file.research_points,
            portal_fares: file.portal_fares,
            elite_parts: file.elite_parts,
        })
    }

    /// Whether a player starts with a `part`, or shops sell it in its grade by this `tier`.
    pub fn is_sold_by(&self, tier: u32, part: &Prototype) -> bool {
        let lists = |wares: &[Ware], kind: &str| {
            wares.iter().any(|ware| ware.kind == kind && ware.tier <= tier)
        };
        let base = part.base_kind();
        (self.starting_parts.iter().any(|part| part.kind == base) || lists(&self.blueprints, base))
            && (part.grade() == 1 || lists(&self.upgrades, &part.kind))
    }

    /// The electricity that crossing a bridge of this `kind` costs.
    pub fn portal_fare(&self, kind: BridgeKind) -> Amount {
        match kind {
            BridgeKind::System => self.portal_fares.system,
            BridgeKind::Cluster => self.portal_fares.cluster,
            BridgeKind::Sector => self.portal_fares.sector,
            BridgeKind::Region => self.portal_fares.region,
            BridgeKind::District => self.portal_fares.district,
            BridgeKind::Zone => self.portal_fares.zone,
            BridgeKind::Sphere => self.portal_fares.sphere,
            BridgeKind::Quadrant => self.portal_fares.quadrant,
        }
    }
}
