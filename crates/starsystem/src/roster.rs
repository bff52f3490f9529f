//! Which ships live in a system. Play, the galaxy map and the `atlas` command all ask here.

use std::ops::RangeInclusive;

use hullsong_content::ShipFamily;
use hullsong_economy::Shop;
use hullsong_galaxy::{CENTRE, Galaxy, Square};
use hullsong_pilot::PilotKind;
use rand::{RngExt, seq::IndexedRandom};
use serde::{Deserialize, Serialize};

const HULKS: usize = 3;
/// No system holds more enemies. The centre holds this many, so that every Warden has a place.
pub const MAX_ENEMIES: usize = 10;
/// Up to this tier a system has at most one Vulture, because two are too much for a small ship.
const LAST_TIER_WITH_ONE_VULTURE: u32 = 3;
/// The first tier that has elites.
pub const FIRST_ELITE_TIER: u32 = 3;

/// An enemy or a hulk that belongs to a system, for as long as it lives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Resident {
    /// With the tier, this names the resident's stock ship.
    pub family: ShipFamily,
    /// The tier of the ship, which for a hunter is above that of the system.
    #[serde(deserialize_with = "crate::checked_tier")]
    pub tier: u32,
    /// Identifies the resident, and seeds its guns, its trim and where it starts.
    pub seed: u64,
    /// Whether it follows the player from system to system.
    pub is_hunter: bool,
    /// Whether it is a ship of the player's own making, whose design the run holds.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_rival: bool,
}

impl Resident {
    /// A resident that is neither a hunter nor a rival.
    pub fn new(family: ShipFamily, tier: u32, seed: u64) -> Self {
        Self { family, tier, seed, is_hunter: false, is_rival: false }
    }

    /// The same resident as an elite, if its tier has any.
    pub fn promoted(self) -> Self {
        Self { seed: self.seed - self.seed % 7, ..self }
    }

    /// Whether the resident fights, which a hulk does not.
    pub fn is_enemy(self) -> bool {
        self.family != ShipFamily::Hulk
    }

    /// Whether the resident is a Warden.
    pub fn is_warden(self) -> bool {
        self.family == ShipFamily::Warden
    }

    /// Whether the resident is an elite, which has a special part and better guns.
    pub fn is_elite(self) -> bool {
        let elites_in_seven = match self.tier {
            ..FIRST_ELITE_TIER => 0,
            FIRST_ELITE_TIER..=4 => 1,
            5..=6 => 2,
            7.. => 4,
        };
        self.is_enemy() && !self.is_warden() && !self.is_rival && self.seed % 7 < elites_in_seven
    }

    /// Whether the resident is an ordinary enemy, whose place a hunter or a Warden may take.
    pub fn is_ordinary_enemy(self) -> bool {
        self.is_enemy() && !self.is_warden() && !self.is_hunter && !self.is_rival
    }

    pub(crate) fn pilot_kind(self) -> PilotKind {
        match self.family {
            _ if self.is_rival => PilotKind::Ace,
            ShipFamily::Fly => PilotKind::Fly,
            ShipFamily::Hawk => PilotKind::Hawk,
            ShipFamily::Vulture => PilotKind::Vulture,
            ShipFamily::Warden => PilotKind::Warden,
            ShipFamily::Hulk => PilotKind::Idle,
        }
    }
}

/// What is left in a system that the player has visited.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct SystemMemory {
    /// The enemies and hulks that are still alive.
    pub residents: Vec<Resident>,
    /// `None` if the system never had a shop, or once its station is destroyed.
    pub shop: Option<Shop>,
}

impl SystemMemory {
    /// Whether any enemy is left.
    pub fn has_enemies(&self) -> bool {
        self.residents.iter().any(|resident| resident.is_enemy())
    }
}

/// A count of a system's residents.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Population {
    /// All enemies, including Wardens and hunters.
    pub enemies: usize,
    /// The enemies that are Wardens.
    pub wardens: usize,
    /// The enemies that are hunters.
    pub hunters: usize,
    /// The hulks.
    pub hulks: usize,
}

impl Population {
    /// Counts the `residents`.
    pub fn of(residents: &[Resident]) -> Self {
        let count = |filter: fn(Resident) -> bool| {
            residents.iter().filter(|&&resident| filter(resident)).count()
        };
        Self {
            enemies: count(Resident::is_enemy),
            wardens: count(Resident::is_warden),
            hunters: count(|resident| resident.is_hunter),
            hulks: count(|resident| !resident.is_enemy()),
        }
    }
}

/// How many enemies the systems of a tier hold.
struct EnemyCount {
    range: RangeInclusive<usize>,
    /// The lowest of this many rolls counts, so the first tier of each band is the emptiest.
    rolls: u32,
}

impl EnemyCount {
    fn in_tier(tier: u32) -> Self {
        match tier {
            ..=3 => Self { range: 1..=4, rolls: 4 - tier },
            4..=7 => Self { range: 3..=7, rolls: 8 - tier },
            8.. => Self { range: 8..=MAX_ENEMIES, rolls: 11 - tier },
        }
    }
}

/// The residents of a system before the player has done anything.
pub fn roster(galaxy: &Galaxy, square: Square) -> Vec<Resident> {
    use ShipFamily::{Fly, Hawk, Hulk, Vulture, Warden};
    let tier = galaxy.tier(square);
    let mut rng = galaxy.rng("roster", square);
    let EnemyCount { range, rolls } = EnemyCount::in_tier(tier);
    let is_gate = galaxy.is_tier_gate(square);
    let count = match square {
        CENTRE => MAX_ENEMIES,
        _ if is_gate => *range.start(),
        _ => (0..rolls).map(|_| rng.random_range(range.clone())).min().unwrap_or(1),
    };
    let mut families: Vec<_> = (0..count)
        .filter_map(|_| [Fly, Fly, Hawk, Hawk, Vulture].choose(&mut rng).copied())
        .collect();
    if tier <= LAST_TIER_WITH_ONE_VULTURE {
        for extra_vulture in families.iter_mut().filter(|family| **family == Vulture).skip(1) {
            *extra_vulture = Fly;
        }
    }
    if is_gate {
        families[0] = Warden;
    } else if square == galaxy.home() {
        // Anyone can win a first fight against one Fly.
        families = vec![Fly];
    }
    let resident = |family| Resident::new(family, tier, rng.random());
    families.into_iter().chain([Hulk; HULKS]).map(resident).collect()
}
