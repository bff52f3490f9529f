//! Fills a hull with plating, smooths its outline with wedges, and paints it.

use glam::IVec2;
use hullsong_ship::{Colour, Facing, Outline};

use crate::{
    Recipe,
    assembly::Assembly,
    board::{Board, Piece, SIDES},
    kit::{Kind, Kit},
};

const LONGEST_WEDGE: u8 = 3;
/// The brightness of the plating that is not armour, as a share of the paint's.
const HULL_SHADE: f32 = 0.62;

/// Fills the free cells of the hull. Armour goes round the core and then toward the threat, as far
/// as the recipe's share of it reaches.
pub(crate) fn fill(assembly: &mut Assembly, recipe: &Recipe, kit: &Kit) -> Option<()> {
    let Assembly { outline, board, core, .. } = assembly;
    let (hull, armour) = kit.hull().zip(kit.armour())?;
    let skin = recipe.skin.as_deref().and_then(|kind| kit.get(kind)).unwrap_or(armour);
    let starboard = outline.cells().filter(|&cell| 2 * cell.x >= outline.mirror_sum);
    let mut cells: Vec<_> = starboard.filter(|&cell| board.is_free(cell)).collect();
    let need_of = |cell: IVec2| {
        let neighbours = || SIDES.into_iter().filter_map(|side| board.piece_at(cell + side));
        let depth = |side| outline.depth(cell, side, 4) as f32;
        let is_by_core = neighbours().any(|piece| piece.kind.machines.core);
        // Armour insulates, so it is the last thing to put behind a gun.
        let is_by_gun = !is_by_core && neighbours().any(|piece| piece.kind.machines.gun.is_some());
        let shields_core = cell.y as f32 > core.y && (cell.x as f32 - core.x) < 2.0;
        let exposure = (4.0 - depth(IVec2::Y)).max(0.8 * (3.0 - depth(IVec2::X)));
        exposure + 5.0 * f32::from(is_by_core) + 2.0 * f32::from(shields_core)
            - 2.0 * f32::from(is_by_gun)
    };
    cells.sort_by_cached_key(|&cell| (-10.0 * need_of(cell)) as i32);
    let armoured = (cells.len() as f32 * recipe.armour_share).round() as usize;
    for (rank, cell) in cells.into_iter().enumerate() {
        let is_at_front = outline.depth(cell, IVec2::Y, 1) == 0;
        let kind = match (rank < armoured, is_at_front) {
            (true, true) => skin,
            (true, false) => armour,
            (false, _) => hull,
        };
        for cell in [cell, outline.mirrored(cell)] {
            if board.is_free(cell) {
                board.add(Piece::new(kind, cell, Facing::Up));
            }
        }
    }
    Some(())
}

/// Puts a wedge in each step of the outline, as long as the step is.
pub(crate) fn add_wedges(assembly: &mut Assembly, recipe: &Recipe, kit: &Kit) {
    let Assembly { outline, board, .. } = assembly;
    let starboard = board.cells().filter(|&cell| 2 * cell.x > outline.mirror_sum);
    for cell in starboard {
        for corner in [[-1, -1], [-1, 1], [1, -1]].map(IVec2::from) {
            let length = room_for_wedge(board, cell, corner);
            let is_armoured = recipe.armour_share > 0.4 && corner.y < 0;
            if let Some(kind) = (1..=length).rev().find_map(|length| kit.wedge(length, is_armoured))
            {
                board.add(wedge(kind, cell, corner));
                board.add(wedge(kind, outline.mirrored(cell), corner * IVec2::new(-1, 1)));
            }
        }
    }
}

/// The length of the wedge that fits with its right angle in one `corner` of a `cell`.
fn room_for_wedge(board: &Board, cell: IVec2, corner: IVec2) -> u8 {
    let toward_wall = IVec2::new(corner.x, 0);
    let along = IVec2::new(0, -corner.y);
    let base = board.piece_at(cell - along).filter(|piece| piece.kind.outline == Outline::Block);
    // A wedge beside a gun's lane would narrow its arc.
    let fits = |&step: &u8| {
        let at = cell + along * i32::from(step);
        board.is_free(at)
            && board.is_solid(at + toward_wall)
            && board.index_at(at - toward_wall).is_none()
            && board.index_at(at + along).is_none()
            && (corner.y > 0 || !board.is_in_lane(at - toward_wall))
    };
    if base.is_some() { (0..LONGEST_WEDGE).take_while(fits).count() as u8 } else { 0 }
}

fn wedge(kind: Kind, cell: IVec2, corner: IVec2) -> Piece {
    let length = i32::from(kind.size[1]);
    let low = if corner.y < 0 { cell } else { cell - IVec2::Y * (length - 1) };
    let (facing, flip) = match (corner.to_array(), length) {
        ([-1, -1], _) => (Facing::Up, false),
        ([1, 1], _) => (Facing::Down, false),
        // The mirror image of a short wedge is a turned one.
        ([1, _], 1) => (Facing::Left, false),
        (_, 1) => (Facing::Right, false),
        ([1, _], _) => (Facing::Up, true),
        _ => (Facing::Down, true),
    };
    let mut piece = Piece::new(kind, low, facing);
    piece.placement.flip = flip;
    piece
}

/// Shades the plain hull, and runs a stripe down each side.
pub(crate) fn paint(assembly: &mut Assembly, recipe: &Recipe, kit: &Kit) {
    let Assembly { outline, board, .. } = assembly;
    let shade =
        Colour::new(recipe.paint.rgb().map(|channel| (f32::from(channel) * HULL_SHADE) as u8));
    let stripe = outline.mirror_sum + (outline.last_column() as f32 * 0.45).round() as i32;
    let hull = kit.hull().map(|hull| &hull.kind);
    for piece in board.pieces_mut().filter(|piece| piece.kind.is_plating()) {
        let column = piece.low.x.max(outline.mirror_sum - piece.low.x);
        if column == stripe || piece.kind.size[1] > 1 {
            piece.placement.colour = Some(recipe.trim);
        } else if Some(&piece.kind.kind) == hull {
            piece.placement.colour = Some(shade);
        }
    }
}
