//! The shapes that one drag can draw.

use std::collections::BTreeSet;

use glam::IVec2;
use hullsong_ship::{MAX_SIDE, cells_between};

use crate::{Draft, EditError, PartId, PlacedPart};

const SIDES: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];

/// What a drag from one cell to another covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// A straight line, whose cells join edge to edge.
    Line,
    /// The box with those opposite corners.
    Rectangle,
    /// Half of that box, with its right angle where the drag began.
    Triangle,
    /// The enclosed space, or the patch of like parts, where the drag ended.
    Fill,
}

/// One drag.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stroke {
    /// What it draws.
    pub shape: Shape,
    /// The cell where it began.
    pub from: IVec2,
    /// The cell where it ended.
    pub to: IVec2,
}

impl Stroke {
    /// Where copies of something go, so that they cover the stroke and do not overlap. Each copy takes the
    /// cells between its spot plus each of the two `corners`.
    pub fn spots(self, corners: [IVec2; 2], draft: &Draft) -> Result<Vec<IVec2>, EditError> {
        let size = corners[1] - corners[0] + 1;
        let reach = self.to.saturating_sub(self.from);
        let last = reach.clamp(IVec2::splat(-MAX_SIDE), IVec2::splat(MAX_SIDE)) / size;
        let in_box = cells_between(last.min(IVec2::ZERO), last.max(IVec2::ZERO));
        let steps: Vec<_> = match self.shape {
            Shape::Line => line_to(last),
            Shape::Rectangle => in_box.collect(),
            Shape::Triangle => {
                in_box.filter(|&step| is_in_triangle(step.abs(), last.abs())).collect()
            }
            Shape::Fill => {
                let region = match draft.part_at(self.to).and_then(|id| draft.part(id)) {
                    Some(first) => {
                        patch_at(self.to, draft, |part| part.prototype.kind == first.prototype.kind)
                    }
                    None => enclosed_space_at(self.to, draft).ok_or(EditError::NotEnclosed)?,
                };
                return Ok(packed_into(region, corners));
            }
        };
        Ok(steps.into_iter().map(|step| self.from + step * size).collect())
    }

    /// The parts that the stroke touches, in order of id. A fill takes all plating of one sort and colour.
    pub fn parts(self, draft: &Draft) -> Vec<PartId> {
        let cells = match self.shape {
            Shape::Rectangle => return draft.parts_within([self.from, self.to]),
            Shape::Line | Shape::Triangle => {
                self.spots([IVec2::ZERO; 2], draft).unwrap_or_default()
            }
            Shape::Fill => {
                let Some(first) = draft.part_at(self.to).and_then(|id| draft.part(id)) else {
                    return Vec::new();
                };
                let patch = patch_at(self.to, draft, |part| looks_alike(first, part));
                patch.into_iter().map(IVec2::from).collect()
            }
        };
        Vec::from_iter(BTreeSet::from_iter(
            cells.into_iter().filter_map(|cell| draft.part_at(cell)),
        ))
    }
}

fn looks_alike(one: &PlacedPart, other: &PlacedPart) -> bool {
    let plate = |part: &PlacedPart| part.prototype.is_plating().then_some(part.prototype.plate);
    let is_same_plating = plate(one).is_some() && plate(one) == plate(other);
    one.colour == other.colour && (is_same_plating || one.prototype.kind == other.prototype.kind)
}

/// The cells from (0, 0) to the `last`, each one step from the one before.
fn line_to(last: IVec2) -> Vec<IVec2> {
    let length = last.abs();
    let cells = std::iter::successors(Some(IVec2::ZERO), |&cell| {
        // The step is along the axis on which the line next crosses the edge of a cell.
        let crosses_x_first = (2 * cell.x + 1) * length.y < (2 * cell.y + 1) * length.x;
        (cell != length).then(|| cell + if crosses_x_first { IVec2::X } else { IVec2::Y })
    });
    cells.map(|cell| cell * last.signum()).collect()
}

/// Whether a `cell` is in the triangle that has its right angle at (0, 0) and reaches the row and the
/// column of the `last`. Its steps are equal if one side is a multiple of the other.
fn is_in_triangle(cell: IVec2, last: IVec2) -> bool {
    let size = last + 1;
    cell.x * size.y + cell.y * size.x < size.element_product()
}

/// The cells that can be reached from the `start` over cells that are `inside`.
fn flood(start: IVec2, is_inside: impl Fn(IVec2) -> bool) -> BTreeSet<[i32; 2]> {
    let mut reached = BTreeSet::new();
    let mut waiting = vec![start];
    while let Some(cell) = waiting.pop() {
        if is_inside(cell) && reached.insert(cell.to_array()) {
            waiting.extend(SIDES.map(|side| cell + side));
        }
    }
    reached
}

fn patch_at(
    start: IVec2,
    draft: &Draft,
    belongs: impl Fn(&PlacedPart) -> bool,
) -> BTreeSet<[i32; 2]> {
    flood(start, |cell| draft.part_at(cell).and_then(|id| draft.part(id)).is_some_and(&belongs))
}

/// The empty cells round the `start`, unless they lead out of the ship.
fn enclosed_space_at(start: IVec2, draft: &Draft) -> Option<BTreeSet<[i32; 2]>> {
    let [low, high] = draft.bounds()?;
    let space = flood(start, |cell| cell.clamp(low, high) == cell && draft.part_at(cell).is_none());
    let is_on_edge =
        |&cell: &[i32; 2]| (IVec2::from(cell).cmpeq(low) | IVec2::from(cell).cmpeq(high)).any();
    (!space.is_empty() && !space.iter().any(is_on_edge)).then_some(space)
}

/// The spots of as many copies as fit wholly in a `region`, if each goes in the first place that is left.
pub(crate) fn packed_into(mut region: BTreeSet<[i32; 2]>, [low, high]: [IVec2; 2]) -> Vec<IVec2> {
    let mut spots = Vec::new();
    while let Some(first) = region.pop_first().map(IVec2::from) {
        let others = cells_between(first, first + high - low).skip(1).map(|cell| cell.to_array());
        if others.clone().all(|cell| region.contains(&cell)) {
            others.for_each(|cell| _ = region.remove(&cell));
            spots.push(first - low);
        }
    }
    spots
}
