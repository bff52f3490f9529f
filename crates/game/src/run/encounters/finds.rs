//! The encounters that lie between the stars, called finds, and what the ship does on passing one.

use std::collections::{BTreeMap, BTreeSet};

use hullsong_content::Content;
use hullsong_encounter::{Encounter, EncounterSetting};
use hullsong_galaxy::Square;
use hullsong_travel::Transit;
use rand::RngExt;
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use crate::run::seed::RunSeed;

/// One empty square in this many holds a find that is fixed by the galaxy's seed.
const SQUARES_PER_UNCHARTED_FIND: u32 = 70;
/// One empty square in this many holds a find that is fixed by the run's event seed.
const SQUARES_PER_CHANCE_FIND: u32 = 30;
/// The ship stops at a marker that it passes within this.
const MARKER_RANGE_LY: f64 = 2.5;

/// What the ship does on finding something between the stars.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum StandingOrder {
    /// The ship stops for every find.
    Stop,
    /// The ship stops for a threat, and marks any other find.
    #[default]
    Threats,
    /// The ship marks every find, and flies on.
    Mark,
}

impl StandingOrder {
    /// Every standing order.
    pub const ALL: &[Self] = &[Self::Stop, Self::Threats, Self::Mark];

    /// The order as the player reads it.
    pub fn title(self) -> &'static str {
        match self {
            Self::Stop => "Stop for everything",
            Self::Threats => "Stop only for threats",
            Self::Mark => "Leave a marker, and fly on",
        }
    }
}

/// What the ship does about the find with this id.
pub(in crate::run) enum Sighting {
    Stop(String),
    Marked(String),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Marker {
    encounter: String,
    #[serde(deserialize_with = "hullsong_economy::checked::long_counter")]
    tick: u64,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(in crate::run) struct Finds {
    standing_order: StandingOrder,
    markers: BTreeMap<Square, Marker>,
    /// The squares whose finds have been met or marked.
    found: BTreeSet<Square>,
}

impl Finds {
    pub(super) fn standing_order(&self) -> StandingOrder {
        self.standing_order
    }

    pub(in crate::run) fn set_standing_order(&mut self, order: StandingOrder) {
        self.standing_order = order;
    }

    pub(super) fn markers<'a>(
        &'a self,
        content: &'a Content,
    ) -> impl Iterator<Item = (Square, &'a Encounter)> {
        self.markers.iter().filter_map(|(&square, marker)| {
            Some((square, content.encounter_catalogue().encounter(&marker.encounter)?))
        })
    }

    /// Looks for a marker or a new find, now that a `transit` has entered another square at `tick`.
    pub(in crate::run) fn check_for_find(
        &mut self,
        transit: &Transit,
        tick: u64,
        seed: &RunSeed,
        content: &Content,
    ) -> Option<Sighting> {
        // A marker that was left on this very trip does not stop it.
        let is_reached = |square: &Square, marker: &mut Marker| {
            square.middle().distance(transit.position_ly()) <= MARKER_RANGE_LY
                && marker.tick + u64::from(transit.ticks()) < tick
        };
        if let Some((_, marker)) = self.markers.extract_if(.., is_reached).next() {
            return Some(Sighting::Stop(marker.encounter));
        }
        let square = Square::containing(transit.position_ly());
        let find = find_in(square, seed, content).filter(|_| self.found.insert(square))?;
        let stops = match self.standing_order {
            StandingOrder::Stop => true,
            StandingOrder::Threats => find.way_out.is_some(),
            StandingOrder::Mark => false,
        };
        if stops {
            return Some(Sighting::Stop(find.id.clone()));
        }
        self.markers.insert(square, Marker { encounter: find.id.clone(), tick });
        Some(Sighting::Marked(find.id.clone()))
    }
}

fn find_in<'a>(square: Square, seed: &RunSeed, content: &'a Content) -> Option<&'a Encounter> {
    let galaxy = seed.galaxy();
    let roll = |setting, squares_per_find, mut rng: ChaCha8Rng| {
        let fits =
            |find: &&Encounter| find.setting == setting && find.from_tier <= galaxy.tier(square);
        let has_find = rng.random_ratio(1, squares_per_find);
        has_find.then(|| content.encounter_catalogue().pick_encounter(fits, &mut rng))?
    };
    roll(EncounterSetting::Uncharted, SQUARES_PER_UNCHARTED_FIND, galaxy.rng("uncharted", square))
        .or_else(|| {
            roll(EncounterSetting::Between, SQUARES_PER_CHANCE_FIND, seed.event_rng(1, square))
        })
        .filter(|_| !galaxy.has_system(square))
}
