//! Drones, missiles and whatever else a ship has let go. Each was paid for once, so its parts are
//! never both in flight and back on the ship.

use std::collections::BTreeSet;

use hullsong_pilot::ShipId;
use hullsong_ship::ticks;

use crate::{Arena, Vessel};

/// A piece whose parts are rebuilt on its mother crumbles within this long.
const SCRAPPED_S: f32 = 0.5;

impl Vessel {
    /// The cells of the design that its parts were placed on. A piece keeps those of its mother's.
    fn cells(&self) -> impl Iterator<Item = [i32; 2]> {
        self.ship.layout().design().parts().iter().map(|placement| placement.at)
    }
}

/// The cells of each of the `vessels` that a ship has launched.
pub(crate) fn cells_in_flight(mother: ShipId, vessels: &[Vessel]) -> BTreeSet<[i32; 2]> {
    let launched = vessels.iter().filter(|piece| piece.status.mother == Some(mother));
    launched.flat_map(Vessel::cells).collect()
}

impl Arena {
    /// Turns the drones that a ship launched into wreckage.
    pub fn shut_down_drones_of(&mut self, mother: ShipId) {
        self.launched_by(mother).for_each(|drone| drone.ship.shut_down());
    }

    /// Shuts down each piece that a ship launched and that `is_replaced`, and lets it crumble.
    pub(crate) fn scrap_launched(&mut self, mother: ShipId, is_replaced: impl Fn(&Vessel) -> bool) {
        for piece in self.launched_by(mother).filter(|piece| is_replaced(piece)) {
            piece.ship.shut_down();
            let left = piece.status.crumbles_in_ticks.unwrap_or(u32::MAX);
            piece.status.crumbles_in_ticks = Some(left.min(ticks(SCRAPPED_S)));
        }
    }

    /// The same for the pieces that have any of these `parts` of the ship.
    pub(crate) fn scrap_launched_with(&mut self, mother: ShipId, parts: &[usize]) {
        let Some(vessel) = self.vessel(mother) else { return };
        let placements = vessel.ship.layout().design().parts();
        let lost = parts.iter().filter(|&&part| !vessel.ship.has(part));
        let rebuilt: BTreeSet<_> = lost.map(|&part| placements[part].at).collect();
        self.scrap_launched(mother, |piece| piece.cells().any(|cell| rebuilt.contains(&cell)));
    }

    fn launched_by(&mut self, mother: ShipId) -> impl Iterator<Item = &mut Vessel> {
        self.vessels.iter_mut().filter(move |piece| piece.status.mother == Some(mother))
    }
}
