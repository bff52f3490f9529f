//! Lanes: the cells that must be clear in front of a gun, behind a thruster and beside a radiator.

use glam::{IVec2, Vec2};

use crate::{Facing, Layout, Part};

/// Answers which lanes of one ship are clear. A part that is gone is in nobody's way.
#[derive(Clone, Copy, Debug)]
pub struct Lanes<'a> {
    pub(crate) layout: &'a Layout,
    pub(crate) health: &'a [f32],
}

impl Lanes<'_> {
    /// The part that keeps the gun on `part` from firing along the unit vector `direction`.
    pub fn obstacle_to_fire(self, part: usize, direction: Vec2) -> Option<usize> {
        let mount = &self.layout.parts()[part];
        if mount.machines().gun.is_none_or(|gun| gun.fires_over_hull()) {
            return None;
        }
        let grid = self.layout.grid();
        let reach = direction * grid.size().element_sum() as f32;
        mount.edge(mount.facing().turn(IVec2::Y)).find_map(|cell| {
            let from = cell.as_vec2() + 0.5;
            let is_solid = |other| other != part && self.health[other] > 0.0;
            grid.raycast(from, from + reach, is_solid).map(|hit| hit.part)
        })
    }

    /// The part that is in the exhaust of the rocket on `part`.
    pub fn obstacle_to_exhaust(self, part: usize) -> Option<usize> {
        let mount = &self.layout.parts()[part];
        let astern = mount.facing().turn(IVec2::NEG_Y);
        mount.machines().rocket?;
        mount.edge(astern).find_map(|cell| self.obstacle_beside(cell, astern))
    }

    /// The part that blocks the gun's lane straight ahead, or the rocket's exhaust, of a `part`.
    pub fn obstacle_of(self, part: usize) -> Option<usize> {
        let forward = self.layout.parts()[part].forward();
        self.obstacle_to_fire(part, forward).or_else(|| self.obstacle_to_exhaust(part))
    }

    /// The share of a part's outline that is open to space, from 0 to 1.
    pub fn open_share(self, part: &Part) -> f32 {
        let sides = Facing::ALL.map(|facing| facing.turn(IVec2::Y));
        let edges = sides.into_iter().flat_map(|side| part.edge(side).map(move |at| (at, side)));
        let open = edges.filter(|&(cell, side)| self.obstacle_beside(cell, side).is_none());
        open.count() as f32 / (2.0 * part.extent().element_sum())
    }

    /// The first part within a lane's length of `cell`, toward one `side`.
    fn obstacle_beside(self, cell: IVec2, side: IVec2) -> Option<usize> {
        let cells = (1..=self.layout.rules().lane_cells.into()).map(|step: i32| cell + side * step);
        let mut parts = cells.filter_map(|cell| self.layout.grid().part_at(cell));
        parts.find(|&other| self.health[other] > 0.0)
    }
}
