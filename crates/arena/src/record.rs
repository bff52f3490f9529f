//! An arena as plain data.

use hullsong_ship::{Catalogue, Fault, Ship, ShipRecord};
use serde::{Deserialize, Serialize};

use crate::{Arena, Rules, Vessel, arena::State, physics::Physics, vessel::Status};

/// Changes with rapier's version or with how the arena uses it.
const SNAPSHOT_STAMP: &str = "rapier2d 0.36.1, layout 2";

/// The arena's own description of its state, which is the truth of a save.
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

    /// The arena that `record` was made from. A `snapshot` from another version is dropped.
    pub fn restore(
        record: ArenaRecord,
        snapshot: Option<&[u8]>,
        rules: Rules,
        catalogue: &Catalogue,
    ) -> Result<Self, Fault> {
        let ArenaRecord { vessels, state } = record;
        let in_order = vessels.is_sorted_by(|a, b| a.1.id < b.1.id)
            && vessels.last().is_none_or(|last| last.1.id < state.next_id);
        if !in_order {
            return Err(Fault::at("vessels", "the ships' ids are out of order"));
        }
        let vessels = (vessels.into_iter())
            .map(|(ship, status)| Ok(Vessel { ship: Ship::restore(ship, catalogue)?, status }))
            .collect::<Result<_, Fault>>()?;
        let physics = snapshot
            .and_then(|bytes| postcard::take_from_bytes::<&str>(bytes).ok())
            .filter(|&(stamp, _)| stamp == SNAPSHOT_STAMP)
            .and_then(|(_, rest)| postcard::from_bytes(rest).ok())
            .unwrap_or_else(Physics::new);
        Ok(Self { rules, vessels, state, physics, events: Vec::new(), alarms: Vec::new() })
    }
}
