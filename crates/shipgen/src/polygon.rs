//! Cuts a polygon into whole cells, with runs of wedges along its sloping edges.

use glam::{IVec2, Vec2};
use hullsong_ship::cells_between;

const LONGEST_WEDGE: i32 = 3;

/// A right triangle that fills half of the box of cells from `low` to `high`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Wedge {
    pub(crate) low: IVec2,
    pub(crate) high: IVec2,
    /// The direction from the middle of the box to the right angle, with 1 or -1 on each axis.
    pub(crate) corner: IVec2,
}

/// A polygon whose every edge is level, upright or the slope of a wedge.
#[derive(Clone, Debug)]
pub(crate) struct CutPolygon {
    corners: Vec<IVec2>,
    wedges: Vec<Wedge>,
}

impl CutPolygon {
    /// The nearest such polygon to the one with these `corners`, which run anticlockwise.
    pub(crate) fn new(corners: &[IVec2]) -> Self {
        let mut cut = Self { corners: Vec::new(), wedges: Vec::new() };
        for (mut from, to) in edges(corners) {
            for step in steps_along(to - from) {
                cut.corners.push(from);
                if step.x != 0 && step.y != 0 {
                    let (low, high) = (from.min(from + step), from.max(from + step) - 1);
                    cut.wedges.push(Wedge { low, high, corner: step.signum().perp() });
                }
                from += step;
            }
        }
        cut
    }

    /// Every cell that the polygon covers, with the wedge that it is a part of, if any.
    pub(crate) fn cells(&self) -> impl Iterator<Item = (IVec2, Option<Wedge>)> {
        let low = self.corners.iter().copied().reduce(IVec2::min).unwrap_or_default();
        let high = self.corners.iter().copied().reduce(IVec2::max).unwrap_or_default();
        cells_between(low, (high - 1).max(low)).filter_map(|cell| {
            let covers = |wedge: &&Wedge| cell.clamp(wedge.low, wedge.high) == cell;
            let wedge = self.wedges.iter().find(covers).copied();
            (wedge.is_some() || self.contains(cell.as_vec2() + 0.5)).then_some((cell, wedge))
        })
    }

    pub(crate) fn contains(&self, point: Vec2) -> bool {
        let is_to_the_right = |&(from, to): &(IVec2, IVec2)| {
            let (from, to) = (from.as_vec2(), to.as_vec2());
            (from.y > point.y) != (to.y > point.y)
                && point.x < from.x + (point.y - from.y) * (to.x - from.x) / (to.y - from.y)
        };
        edges(&self.corners).filter(is_to_the_right).count() % 2 == 1
    }
}

/// The area within some `corners`, which is negative if they run clockwise.
pub(crate) fn area(corners: &[IVec2]) -> f32 {
    edges(corners).map(|(from, to)| from.perp_dot(to)).sum::<i32>() as f32 / 2.0
}

fn edges(corners: &[IVec2]) -> impl Iterator<Item = (IVec2, IVec2)> {
    corners.iter().copied().zip(corners.iter().copied().cycle().skip(1))
}

/// Splits an `edge` into wedges of nearly one length, and a straight stretch if it is steeper than
/// any wedge. Each step turns left from the last, so that the edge bulges and its tips stay sharp.
fn steps_along(edge: IVec2) -> Vec<IVec2> {
    let size = edge.abs();
    let (along, across) = if size.y > size.x { (IVec2::Y, IVec2::X) } else { (IVec2::X, IVec2::Y) };
    let count = size.min_element();
    let sloped = size.max_element().min(LONGEST_WEDGE * count);
    let wedges = (0..count).map(|index| across + along * ((sloped + index) / count));
    let straight = along * (size.max_element() - sloped);
    let steps = wedges.chain([straight]).filter(|&step| step != IVec2::ZERO);
    let mut steps = Vec::from_iter(steps.map(|step| step * edge.signum()));
    steps.sort_by(|one, other| 0.cmp(&one.perp_dot(*other)));
    steps
}
