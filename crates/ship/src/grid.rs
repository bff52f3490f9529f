//! A layout's grid: which part covers each cell, and raycasts across the cells.

use glam::{IVec2, Vec2};

const EMPTY: u16 = u16::MAX;

/// The cells of a layout. Cell `(x, y)` covers the metres from `(x, y)` to `(x + 1, y + 1)`.
#[derive(Clone, Debug)]
pub struct Grid {
    size: IVec2,
    parts: Vec<u16>,
}

/// Where a line first meets a part.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GridHit {
    /// The index of the part.
    pub part: usize,
    /// The position of the hit along the line, from 0 to 1.
    pub fraction: f32,
}

impl Grid {
    pub(crate) fn new(size: IVec2) -> Self {
        Self { size, parts: vec![EMPTY; size.element_product() as usize] }
    }

    /// The grid's width and length, in cells.
    pub fn size(&self) -> IVec2 {
        self.size
    }

    /// The index of the part built on `cell`, destroyed or not.
    pub fn part_at(&self, cell: IVec2) -> Option<usize> {
        let inside = cell.cmpge(IVec2::ZERO).all() && cell.cmplt(self.size).all();
        let part = inside.then(|| self.parts[self.index(cell)])?;
        (part != EMPTY).then_some(part.into())
    }

    pub(crate) fn set(&mut self, cell: IVec2, part: usize) {
        let index = self.index(cell);
        self.parts[index] = part as u16;
    }

    fn index(&self, cell: IVec2) -> usize {
        (cell.y * self.size.x + cell.x) as usize
    }

    /// The first `solid` part on the line between two points. It visits each cell on the line.
    pub(crate) fn raycast(
        &self,
        from: Vec2,
        to: Vec2,
        solid: impl Fn(usize) -> bool,
    ) -> Option<GridHit> {
        let line = to - from;
        let (mut fraction, last) = self.clip(from, line)?;
        // Rounding toward zero differs from `floor` only below zero, where the cell is clamped.
        let entry = (from + line * fraction).as_ivec2();
        let mut cell = entry.clamp(IVec2::ZERO, self.size - 1);
        let step = line.signum().as_ivec2();
        let per_cell = line.abs().recip();
        let to_border = ((cell + step.max(IVec2::ZERO)).as_vec2() - from) / line;
        let mut next = Vec2::select(line.cmpeq(Vec2::ZERO), Vec2::INFINITY, to_border);
        for _ in 0..self.size.element_sum() {
            if let Some(part) = self.part_at(cell).filter(|&part| solid(part)) {
                return Some(GridHit { part, fraction });
            }
            let axis = usize::from(next.y < next.x);
            fraction = next[axis];
            if fraction > last {
                break;
            }
            cell[axis] += step[axis];
            next[axis] += per_cell[axis];
        }
        None
    }

    /// The fractions of the line at which it enters and leaves the grid.
    fn clip(&self, from: Vec2, line: Vec2) -> Option<(f32, f32)> {
        let mut first = 0.0_f32;
        let mut last = 1.0_f32;
        for axis in 0..2 {
            let side = self.size[axis] as f32;
            if line[axis] != 0.0 {
                let a = -from[axis] / line[axis];
                let b = (side - from[axis]) / line[axis];
                first = first.max(a.min(b));
                last = last.min(a.max(b));
            } else if !(0.0..=side).contains(&from[axis]) {
                return None;
            }
        }
        (first <= last).then_some((first, last))
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    proptest! {
            #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

            #[test]
            fn a_raycast_stops_no_later_than_small_steps_along_the_line(
                cells in prop::collection::vec((0..9, 0..7), 1..12),
                ends in prop::array::uniform4(-6.0_f32..15.0),
            ) {
                let mut grid = Grid::new(IVec2::new(9, 7));
                for (part, &cell) in cells.iter().enumerate() {
                    grid.set(cell.into(), part);
                }
    let from = Vec2::new(ends[0], ends[1]);
    let to = Vec2::new(ends[2], ends[3]);
                let stepped = (0..=2000).map(|step| step as f32 / 2000.0).find(|&fraction| {
                    grid.part_at(from.lerp(to, fraction).floor().as_ivec2()).is_some()
                });
                let walked = grid.raycast(from, to, |_| true);
                if let Some(fraction) = stepped {
                    prop_assert!(walked.is_some_and(|hit| hit.fraction <= fraction + 1e-4));
                }
                if let Some(hit) = walked {
                    let centre = IVec2::from(cells[hit.part]).as_vec2() + 0.5;
                    prop_assert!((from.lerp(to, hit.fraction) - centre).abs().max_element() < 0.501);
                }
            }
        }
}
