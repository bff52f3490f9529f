//! Decides what covers the deck that the machines have left free, so that little of it stays bare.

use glam::IVec2;
use hullsong_ship::cells_between;

use crate::{assembly::Assembly, outline::Plate, plan::Zone};

/// The directions from the middle of a cell to its corners.
const CORNERS: [IVec2; 4] = [IVec2::ONE, IVec2::new(1, -1), IVec2::new(-1, 1), IVec2::NEG_ONE];

/// What a free cell of the deck is plated with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cover {
    /// Dark hull, between the machines.
    Bare,
    /// Dark armour, round the core and ahead of it.
    Citadel,
    /// Hull in the ship's colour.
    Panel,
    /// Armour in the ship's livery.
    Slab,
    /// A wedge that rounds off a slab, with the direction to its right angle.
    Chamfer(IVec2),
}

/// The cover of each free cell of the starboard deck. About the `armour_share` of them are armour.
pub(crate) fn covers(assembly: &Assembly, armour_share: f32) -> Vec<(IVec2, Cover)> {
    let Assembly { outline, board, core, .. } = assembly;
    let is_plated = |cell, filter: fn(Plate) -> bool| {
        outline.plate(cell).is_some_and(filter) && board.is_free(cell)
    };
    let is_free_deck = |cell| is_plated(cell, Plate::is_open_deck);
    let is_by_core = |cell: IVec2| (cell - cell.clamp(core.0, core.1)).abs().max_element() <= 1;
    let shields_core = |cell: IVec2| is_by_core(cell.with_y(cell.y.min(core.1.y)));
    // A strip of one cell between machines would be clutter, so only broader patches are painted.
    let is_in_patch = |cell: IVec2| {
        let is_open = |cell| is_plated(cell, |_| true) && !(is_by_core(cell) && is_free_deck(cell));
        let mut squares = CORNERS.into_iter().map(|corner| cell + corner);
        squares.any(|far| cells_between(cell.min(far), cell.max(far)).all(is_open))
    };
    // Armour goes round the core first, and then from ahead of it outward and astern, as a chevron.
    let exposure = |cell: IVec2| {
        let starboard = cell.x.max(outline.mirrored(cell).x);
        if is_by_core(cell) { i32::MAX } else { cell.y - starboard }
    };
    let cells = outline.plates().map(|(cell, _)| cell);
    let cells =
        Vec::from_iter(cells.filter(|&cell| cell.x >= outline.mirror_sum && is_free_deck(cell)));
    let mut exposures = Vec::from_iter(cells.iter().map(|&cell| exposure(cell)));
    exposures.sort_unstable_by(|one, other| other.cmp(one));
    let unarmoured = exposures.get((exposures.len() as f32 * armour_share) as usize).copied();
    let is_armoured =
        |cell| Some(exposure(cell)) > unarmoured || shields_core(cell) && armour_share > 0.0;
    let is_slab = |cell| {
        is_plated(cell, |plate| plate.is_block() && plate.zone != Zone::Deck)
            || is_free_deck(cell) && is_in_patch(cell) && is_armoured(cell)
    };
    let chamfer = |cell: IVec2| {
        let is_low = |cell| outline.plate(cell).is_some_and(Plate::is_open_deck) && !is_slab(cell);
        CORNERS.into_iter().filter(|_| outline.mirrored(cell) != cell).find(|corner| {
            let sides = [corner.with_x(0), corner.with_y(0)];
            // A slab of two cells by two would be all wedges, and nothing would hold it.
            sides.into_iter().all(|side| is_slab(cell + side) && is_low(cell - side))
                && sides.into_iter().any(|side| is_slab(cell + 2 * side))
        })
    };
    let cover = |cell| match (is_in_patch(cell), is_armoured(cell)) {
        (true, true) => chamfer(cell).map_or(Cover::Slab, Cover::Chamfer),
        (true, false) => Cover::Panel,
        (false, true) if shields_core(cell) => Cover::Citadel,
        (false, _) => Cover::Bare,
    };
    cells.into_iter().map(|cell| (cell, cover(cell))).collect()
}
