//! Plates the cells of a hull that its machines and their lanes have left free.

use glam::IVec2;
use hullsong_ship::{Colour, Facing, cells_between};

use crate::{
    Recipe,
    assembly::Assembly,
    board::{Board, Piece, extent},
    deck::{self, Cover},
    kit::{Kind, Kit},
    outline::{HullOutline, Plate},
    plan::Zone,
    polygon::Wedge,
};

/// The paint of the deck's rim and of its armour, which is dark so that the slabs stand out.
pub(crate) const DECK_PAINT: Colour = Colour::new([0x4a, 0x50, 0x5e]);

/// Lays the slabs, their wedges and the deck. Returns `None` if the `kit` has no plating.
pub(crate) fn plate(assembly: &mut Assembly, recipe: &Recipe, kit: &Kit) -> Option<()> {
    let (hull, armour) = kit.hull().zip(kit.armour())?;
    let skin = recipe.skin.as_deref().and_then(|kind| kit.get(kind)).unwrap_or(armour);
    let covers = deck::covers(assembly, recipe.armour_share);
    let Assembly { outline, board, .. } = assembly;
    for (cell, cover) in covers {
        let is_empty = |cell| {
            board.index_at(cell).is_none() && (board.is_in_lane(cell) || !outline.contains(cell))
        };
        // Unpainted hull is drawn as bare deck, except on the rim.
        let is_on_rim = cells_between(cell - 1, cell + 1).any(is_empty);
        let (kind, paint) = match cover {
            Cover::Bare => (hull, is_on_rim.then_some(DECK_PAINT)),
            Cover::Citadel => (armour, Some(DECK_PAINT)),
            Cover::Panel => (hull, (!is_on_rim).then_some(recipe.livery.base)),
            Cover::Chamfer(corner) if kit.wedge(1).is_some() => {
                add_wedges(board, outline, Wedge { low: cell, high: cell, corner }, None, kit);
                continue;
            }
            Cover::Slab | Cover::Chamfer(_) => (armour, None),
        };
        add_blocks(board, outline, cell, kind, paint);
    }
    for (cell, plate) in outline.plates().filter(|(cell, _)| cell.x >= outline.mirror_sum) {
        let paint = recipe.livery.trim.filter(|_| plate.zone == Zone::Trim);
        if let Some(wedge) = plate.wedge {
            add_wedges(board, outline, Wedge { low: cell, ..wedge }, paint, kit);
        } else {
            let is_at_front = !outline.plate(cell + IVec2::Y).is_some_and(Plate::is_block);
            add_blocks(board, outline, cell, if is_at_front { skin } else { armour }, paint);
        }
    }
    Some(())
}

/// Adds a block on a starboard `cell` and on its mirror image, where they are free.
fn add_blocks(
    board: &mut Board,
    outline: &HullOutline,
    cell: IVec2,
    kind: Kind,
    paint: Option<Colour>,
) {
    for cell in [cell, outline.mirrored(cell)] {
        if board.is_free(cell) {
            board.add(Piece::new(kind, cell, Facing::Up).painted(paint));
        }
    }
}

/// Adds a starboard `wedge` and its mirror image. Where a machine or a lane has cut it, it is shorter.
fn add_wedges(
    board: &mut Board,
    outline: &HullOutline,
    wedge: Wedge,
    paint: Option<Colour>,
    kit: &Kit,
) {
    let Wedge { low, high, corner } = wedge;
    let is_intact =
        |&cell: &IVec2| board.is_free(cell) && outline.plate(cell) == outline.plate(low);
    let ends = Vec::from_iter(cells_between(low, high).take_while(is_intact));
    let longest = ends
        .iter()
        .enumerate()
        .rev()
        .find_map(|(index, &high)| Some((kit.wedge(u8::try_from(index + 1).ok()?)?, high)));
    let Some((kind, high)) = longest else { return };
    let port_low = outline.mirrored(high).with_y(low.y);
    for (at, corner) in [(low, corner), (port_low, corner.with_x(-corner.x))] {
        if let Some(piece) = turned_wedge(kind, at, high - low + 1, corner) {
            board.add(piece.painted(paint));
        }
    }
}

/// A wedge that is turned, and flipped if it must be, to have this `size` and `corner`.
fn turned_wedge(kind: Kind, low: IVec2, size: IVec2, corner: IVec2) -> Option<Piece> {
    let mut turns = [false, true].into_iter().flat_map(|flip| Facing::ALL.map(|to| (to, flip)));
    let (facing, flip) = turns.find(|&(facing, flip)| {
        let unturned_corner = IVec2::new(if flip { 1 } else { -1 }, -1);
        facing.turn(unturned_corner) == corner && extent(kind, facing) == size
    })?;
    let mut piece = Piece::new(kind, low, facing);
    piece.placement.flip = flip;
    Some(piece)
}
