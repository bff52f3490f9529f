//! Saving and restoring an arena.

use hullsong_ship::{Catalogue, DataError, Ship, ShipRecord};
use serde::{Deserialize, Serialize};

use crate::{Arena, ArenaRules, Vessel, arena::State, physics::Physics, vessel::Status};

/// The tag of a physics snapshot. Change it with rapier's version, or with how the arena uses
/// rapier.
const SNAPSHOT_STAMP: &str = "rapier2d 0.36.1, layout 2";

/// What a save keeps of an [`Arena`]. The physics snapshot is only a cache beside it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ArenaRecord {
    vessels: Vec<(ShipRecord, Status)>,
    state: State,
}

impl Arena {
    /// The arena as plain data.
    pub fn record(&self) -> ArenaRecord {
        let vessels =
            self.vessels.iter().map(|vessel| (vessel.ship.record(), vessel.status.clone()));
        ArenaRecord { vessels: vessels.collect(), state: self.state.clone() }
    }

    /// Rapier's contacts and caches, as an opaque blob. With it a restored arena goes on bit for
    /// bit; without it, ships that were touching settle slightly differently.
    pub fn physics_snapshot(&self) -> Option<Vec<u8>> {
        postcard::to_stdvec(&(SNAPSHOT_STAMP, &self.physics)).ok()
    }

    /// Rebuilds the arena that `record` was made from. A `snapshot` from another version is
    /// dropped.
    pub fn restore(
        record: ArenaRecord,
        snapshot: Option<&[u8]>,
        rules: ArenaRules,
        catalogue: &Catalogue,
    ) -> Result<Self, DataError> {
        let ArenaRecord { vessels, state } = record;
        let in_order = vessels.is_sorted_by(|(_, earlier), (_, later)| earlier.id < later.id)
            && vessels.last().is_none_or(|(_, last)| last.id < state.next_id);
        if !in_order {
            return Err(DataError::at("vessels", "the ships' ids are out of order"));
        }
        let vessels = (vessels.into_iter())
            .map(|(ship, status)| Ok(Vessel { ship: Ship::restore(ship, catalogue)?, status }))
            .collect::<Result<_, DataError>>()?;
        let physics = snapshot
            .and_then(|bytes| postcard::take_from_bytes::<&str>(bytes).ok())
            .filter(|&(stamp, _)| stamp == SNAPSHOT_STAMP)
            .and_then(|(_, rest)| postcard::from_bytes(rest).ok())
            .unwrap_or_else(Physics::new);
        Ok(Self { rules, vessels, state, physics, events: Vec::new(), alarms: Vec::new() })
    }
}
