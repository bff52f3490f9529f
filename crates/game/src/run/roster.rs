//! Who lives in a system. Play, the map and `atlas` all ask here.

use std::ops::RangeInclusive;

use hullsong_galaxy::{CENTRE, Galaxy, Square};
use hullsong_pilot::PilotKind;
use rand::{RngExt, seq::IndexedRandom};
use serde::{Deserialize, Serialize};

const HULKS: usize = 3;
/// No system holds more enemies. The centre holds this many, so that every Warden has a place.
pub(super) const MOST_ENEMIES: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Role {
    Fly,
    Hawk,
    Vulture,
    Warden,
    Hulk,
}

/// One ship or hulk, for as long as it lives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Resident {
    pub(super) role: Role,
    pub(super) tier: u32,
    /// Its identity, and the seed of its guns, its trim and its place in the field.
    pub(super) mark: u64,
    pub(super) is_hunter: bool,
}

impl Resident {
    pub(super) fn pilot(self) -> PilotKind {
        match self.role {
            Role::Fly => PilotKind::Fly,
            Role::Hawk => PilotKind::Hawk,
            Role::Vulture => PilotKind::Vulture,
            Role::Warden => PilotKind::Warden,
            Role::Hulk => PilotKind::Idle,
        }
    }

    /// The name of its stock ship.
    pub(super) fn stock_name(self) -> String {
        format!("{}-{}", if self.is_enemy() { self.pilot().name() } else { "hulk" }, self.tier)
    }

    pub(super) fn is_enemy(self) -> bool {
        self.role != Role::Hulk
    }

    /// Whether a hunter or a Warden may take its place.
    pub(super) fn is_local(self) -> bool {
        self.is_enemy() && self.role != Role::Warden && !self.is_hunter
    }
}

/// How many enemies a system of a `tier` can hold, and the number of rolls of which the lowest
/// counts. The first tier of each band is the emptiest.
fn enemies_in(tier: u32) -> (RangeInclusive<usize>, u32) {
    match tier {
        ..=3 => (1..=4, 4 - tier),
        4..=7 => (3..=7, 8 - tier),
        _ => (8..=MOST_ENEMIES, 11 - tier),
    }
}

/// A system's ships before the player has done anything.
pub(super) fn roster(galaxy: &Galaxy, square: Square) -> Vec<Resident> {
    use Role::{Fly, Hawk, Hulk, Vulture, Warden};
    let (tier, mut rng) = (galaxy.tier(square), galaxy.stream("roster", square));
    let ((counts, rolls), is_gate) =
        (enemies_in(tier), galaxy.gates().any(|(gate, _)| gate == square));
    let count = match square {
        CENTRE => MOST_ENEMIES,
        _ if is_gate => *counts.start(),
        _ => (0..rolls).map(|_| rng.random_range(counts.clone())).min().unwrap_or(1),
    };
    let mut roles: Vec<_> = (0..count)
        .filter_map(|_| [Fly, Fly, Hawk, Hawk, Vulture].choose(&mut rng).copied())
        .collect();
    // Two Vultures at once are too much for a small ship.
    roles.iter_mut().filter(|it| **it == Vulture && tier <= 3).skip(1).for_each(|it| *it = Fly);
    if is_gate {
        roles[0] = Warden;
    } else if square == galaxy.home() {
        // A first fight that anyone can win.
        roles = vec![Fly];
    }
    let resident = |role| Resident { role, tier, mark: rng.random(), is_hunter: false };
    roles.into_iter().chain([Hulk; HULKS]).map(resident).collect()
}
