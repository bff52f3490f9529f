//! Finds the wedges that turn the steps of a ship's outline into slopes.

use std::{cmp::Reverse, collections::BTreeSet, sync::Arc};

use glam::IVec2;
use hullsong_ship::{Facing, LayoutRules, MAX_SIDE, Outline, Prototype};

use crate::{Draft, PartId, Pattern, PlacedPart};

/// The wedges that fill each step beside the plating among some `parts`, placed as in the `draft`. Each is
/// the longest of the `offered` parts that fits and has that plating's plate. None is in a lane.
pub fn smoothing_wedges(
    draft: &Draft,
    parts: &[PartId],
    offered: &[Arc<Prototype>],
    rules: LayoutRules,
) -> Pattern {
    let lanes = Vec::from_iter(draft.parts().filter_map(|(_, part)| lane_of(part, rules)));
    let outline = Steps { draft, lanes };
    let mut wedges = Vec::new();
    for wall in parts.iter().filter_map(|&id| draft.part(id)).filter(|part| is_plain_block(part)) {
        let suits = |wedge: &&Arc<Prototype>| {
            wedge.outline == Outline::Wedge
                && wedge.is_plating()
                && wedge.plate == wall.prototype.plate
                && wedge.grade() <= wall.prototype.grade()
        };
        for (cell, facing, is_flipped) in places_beside(wall) {
            let room = outline.room_at(cell, facing, is_flipped);
            let fitting =
                offered.iter().filter(suits).filter(|wedge| i32::from(wedge.size[1]) <= room);
            // A wedge of one cell is never flipped, since one of its turns is the same.
            let longest = fitting.max_by_key(|wedge| (wedge.size[1], wedge.grade()));
            if let Some(wedge) = longest.filter(|wedge| wedge.size[1] > 1 || !is_flipped) {
                let (low, _) = wedge.footprint(cell, facing);
                let new = PlacedPart::new(wedge.clone(), facing);
                wedges.push(PlacedPart { low, is_flipped, colour: wall.colour, ..new });
            }
        }
    }
    // Where two wedges want one cell, the longer wins, and then the one that lies along the ship.
    wedges.sort_by_key(|wedge| {
        (Reverse(wedge.prototype.size[1]), matches!(wedge.facing, Facing::Left | Facing::Right))
    });
    let mut taken = BTreeSet::new();
    wedges.retain(|wedge| {
        let is_free = wedge.cells().all(|cell| !taken.contains(&cell));
        taken.extend(wedge.cells().filter(|_| is_free));
        is_free
    });
    Pattern::of_parts(wedges)
}

fn is_plain_block(part: &PlacedPart) -> bool {
    part.prototype.is_plating() && part.prototype.outline == Outline::Block
}

/// The direction from a wedge to what holds its long side.
fn wall_side(facing: Facing, is_flipped: bool) -> IVec2 {
    facing.turn(if is_flipped { IVec2::X } else { IVec2::NEG_X })
}

/// The first cell and the orientation of each wedge that would have its long side against a `wall`.
fn places_beside(wall: &PlacedPart) -> impl Iterator<Item = (IVec2, Facing, bool)> {
    let orientations = Facing::ALL.into_iter().flat_map(|facing| [(facing, false), (facing, true)]);
    wall.cells().flat_map(move |cell| {
        orientations.clone().map(move |(facing, is_flipped)| {
            (IVec2::from(cell) - wall_side(facing, is_flipped), facing, is_flipped)
        })
    })
}

/// The box that a gun fires through, a thruster's exhaust fills, or a radiator sheds its heat into.
fn lane_of(part: &PlacedPart, rules: LayoutRules) -> Option<[IVec2; 2]> {
    let [low, high] = part.corners();
    let machines = &part.prototype.machines;
    let forward = part.facing.turn(IVec2::Y);
    let reach = if machines.gun.is_some_and(|gun| !gun.fires_over_hull()) {
        forward * MAX_SIDE
    } else if machines.rocket.is_some() {
        -forward * i32::from(rules.lane_cells)
    } else {
        return (part.prototype.thermal.radiation > 0.0).then_some([low - 1, high + 1]);
    };
    Some([low.min(low + reach), high.max(high + reach)])
}

struct Steps<'a> {
    draft: &'a Draft,
    lanes: Vec<[IVec2; 2]>,
}

impl Steps<'_> {
    fn has_block(&self, cell: IVec2) -> bool {
        self.draft.part_at(cell).and_then(|id| self.draft.part(id)).is_some_and(is_plain_block)
    }

    fn is_empty(&self, cell: IVec2) -> bool {
        self.draft.part_at(cell).is_none()
    }

    /// The length of the longest wedge that can start at a `cell`, or zero if that is in no step.
    fn room_at(&self, cell: IVec2, facing: Facing, is_flipped: bool) -> i32 {
        let forward = facing.turn(IVec2::Y);
        let side = wall_side(facing, is_flipped);
        if !self.has_block(cell - forward) {
            return 0;
        }
        let is_open = |&cell: &IVec2| {
            self.is_empty(cell)
                && self.has_block(cell + side)
                && self.is_empty(cell - side)
                && self.lanes.iter().all(|&[low, high]| cell.clamp(low, high) != cell)
        };
        let run = (0..).map(|step| cell + forward * step).take_while(is_open).count() as i32;
        // A pocket has a step at each end, and each gets half of it.
        if self.is_empty(cell + forward * run) { run } else { run / 2 }
    }
}
