//! Drones, missiles and whatever else a ship has let go. Each was paid for once, so its parts are
//! never both in flight and back on the ship.

use std::collections::BTreeSet;

use hullsong_pilot::ShipId;
use hullsong_ship::ticks;

use crate::Vessel;

/// A piece whose parts are rebuilt on its mother crumbles within this long.
const SCRAP_LIFETIME_S: f32 = 0.5;

/// The cells of the design that a piece's parts were placed on, which are the same as on its
/// mother.
fn cells(piece: &Vessel) -> impl Iterator<Item = [i32; 2]> {
    piece.ship.layout().design().parts().iter().map(|placement| placement.at)
}

/// The cells of all the `vessels` that `mother` has launched.
pub(crate) fn cells_in_flight(mother: ShipId, vessels: &[Vessel]) -> BTreeSet<[i32; 2]> {
    let launched = vessels.iter().filter(|piece| piece.status.mother == Some(mother));
    launched.flat_map(cells).collect()
}

/// The `vessels` that `mother` has launched.
pub(crate) fn launched_by(
    mother: ShipId,
    vessels: &mut [Vessel],
) -> impl Iterator<Item = &mut Vessel> {
    vessels.iter_mut().filter(move |piece| piece.status.mother == Some(mother))
}

/// Whether a piece has a part on any of the `rebuilt` cells of its mother.
pub(crate) fn has_any_cell(piece: &Vessel, rebuilt: &BTreeSet<[i32; 2]>) -> bool {
    cells(piece).any(|cell| rebuilt.contains(&cell))
}

/// Shuts a launched piece down, and makes it crumble soon.
pub(crate) fn scrap(piece: &mut Vessel) {
    piece.ship.shut_down();
    let left = piece.status.crumbles_in_ticks.unwrap_or(u32::MAX);
    piece.status.crumbles_in_ticks = Some(left.min(ticks(SCRAP_LIFETIME_S)));
}
