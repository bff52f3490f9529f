//! A design checked and compiled: its cells, its joints and its circuit.

use std::sync::Arc;

use glam::{IVec2, Vec2};
use hullsong_economy::Pixels;

use crate::{
    Catalogue, Design, Facing, Fault, Grid, Machines, Outline, Placement, Prototype,
    circuit::Circuit,
};

/// The longest side of a design, in cells.
const MAX_SIDE: i32 = 128;

/// A part in its place.
#[derive(Clone, Debug)]
pub struct Part {
    prototype: Arc<Prototype>,
    facing: Facing,
    /// The lowest and the highest cell that it covers.
    low: IVec2,
    high: IVec2,
    /// The parts it holds on to.
    joints: Vec<usize>,
}

impl Part {
    fn new(prototype: Arc<Prototype>, placement: &Placement) -> Self {
        let [across, along] = prototype.size.map(i32::from);
        let first = IVec2::from(placement.at);
        let last = first + placement.facing.turn(IVec2::new(across, along) - 1);
        let (low, high) = (first.min(last), first.max(last));
        Self { prototype, facing: placement.facing, low, high, joints: Vec::new() }
    }

    /// Its kind.
    pub fn prototype(&self) -> &Prototype {
        &self.prototype
    }

    /// What it does.
    pub fn machines(&self) -> &Machines {
        &self.prototype.machines
    }

    /// Its middle, in the ship's frame.
    pub fn centre(&self) -> Vec2 {
        (self.low + self.high + 1).as_vec2() / 2.0
    }

    /// Its width and height along the ship's axes, in metres.
    pub fn extent(&self) -> Vec2 {
        (self.high - self.low + 1).as_vec2()
    }

    /// The unit vector of its facing.
    pub fn forward(&self) -> Vec2 {
        self.facing.turn(IVec2::Y).as_vec2()
    }

    /// The corners of a wedge, anticlockwise from the right angle. A block has none.
    pub fn wedge_corners(&self) -> Option<[Vec2; 3]> {
        let corner = |x, y| self.centre() + self.facing.turn(IVec2::new(x, y)).as_vec2() / 2.0;
        (self.prototype.outline == Outline::Wedge)
            .then(|| [corner(-1, -1), corner(1, -1), corner(-1, 1)])
    }

    pub(crate) fn joints(&self) -> &[usize] {
        &self.joints
    }

    fn cells(&self) -> impl Iterator<Item = IVec2> + use<> {
        let (low, high) = (self.low, self.high);
        (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| IVec2::new(x, y)))
    }

    fn holds_toward(&self, side: IVec2) -> bool {
        self.prototype.outline == Outline::Block
            || [IVec2::NEG_X, IVec2::NEG_Y].iter().any(|&leg| self.facing.turn(leg) == side)
    }
}

/// Everything about a ship that damage does not change. Parts keep the indices of the design.
#[derive(Clone, Debug)]
pub struct Layout {
    design: Arc<Design>,
    parts: Vec<Part>,
    grid: Grid,
    /// The design's coordinates of the grid's first cell.
    origin: IVec2,
    core: Option<usize>,
    circuit: Circuit,
}

impl Layout {
    /// Checks that a design can fly: known parts, within the size limit, no overlap, one core,
    /// nothing loose and sound wires.
    pub fn new(design: Design, catalogue: &Catalogue) -> Result<Self, Fault> {
        // This comes first, since a missing core also breaks every wire from it.
        let is_no_core = |kind| catalogue.get(kind).is_ok_and(|known| !known.machines.core);
        if design.parts.iter().all(|placement| is_no_core(&placement.kind)) {
            return Err(no_core());
        }
        let layout = Self::of_any_body(Arc::new(design), catalogue)?;
        let core = layout.core.ok_or_else(no_core)?;
        let mut loose = vec![true; layout.parts.len()];
        layout.take_connected(core, &mut loose);
        match loose.iter().position(|&loose| loose) {
            Some(part) => Err(layout.blame(part, "is loose: nothing joins it to the core")),
            None => Ok(layout),
        }
    }

    /// As [`Self::new`], for wreckage too, which has no core.
    pub(crate) fn of_any_body(design: Arc<Design>, catalogue: &Catalogue) -> Result<Self, Fault> {
        let parts = design.parts.iter().enumerate().map(|(index, placement)| {
            let found = catalogue.get(&placement.kind);
            Ok(Part::new(found.map_err(|fault| fault.within("parts", index))?.clone(), placement))
        });
        let parts = parts.collect::<Result<_, _>>()?;
        Self::assemble(design, parts)
    }

    /// The layout of some of the parts, broken off. Their wires have parted.
    pub(crate) fn of_piece(&self, parts: &[usize]) -> Result<Self, Fault> {
        let placements: Vec<_> =
            parts.iter().map(|&part| self.design.parts[part].clone()).collect();
        let parts = (parts.iter().zip(&placements))
            .map(|(&part, placement)| Part::new(self.parts[part].prototype.clone(), placement))
            .collect();
        let (name, colour) = (self.design.name.clone(), self.design.colour);
        Self::assemble(Arc::new(Design { name, colour, parts: placements, wires: vec![] }), parts)
    }

    fn assemble(design: Arc<Design>, mut parts: Vec<Part>) -> Result<Self, Fault> {
        let (origin, size) = bounds(&design, &parts)?;
        let mut grid = Grid::new(size);
        let mut core = None;
        for (index, part) in parts.iter_mut().enumerate() {
            (part.low, part.high) = (part.low - origin, part.high - origin);
            for cell in part.cells() {
                if let Some(other) = grid.part_at(cell) {
                    let cause = format!("overlaps the {}", design.parts[other]);
                    return Err(blame(&design, index, &cause));
                }
                grid.set(cell, index);
            }
            if part.machines().core && core.replace(index).is_some() {
                return Err(blame(&design, index, "is a second core; a ship has one"));
            }
        }
        for index in 0..parts.len() {
            parts[index].joints = joints(index, &parts, &grid);
        }
        let circuit = Circuit::compile(&design, &parts)?;
        Ok(Self { design, parts, grid, origin, core, circuit })
    }

    fn blame(&self, part: usize, cause: &str) -> Fault {
        blame(&self.design, part, cause)
    }

    /// Collects the `free` parts joined to `start`, and marks them as no longer free.
    pub(crate) fn take_connected(&self, start: usize, free: &mut [bool]) -> Vec<usize> {
        let mut group = vec![start];
        free[start] = false;
        let mut visited = 0;
        while let Some(&part) = group.get(visited) {
            visited += 1;
            let joints = self.parts[part].joints.iter();
            group.extend(joints.filter(|&&next| std::mem::take(&mut free[next])));
        }
        group
    }

    /// The design that it was made from.
    pub fn design(&self) -> &Arc<Design> {
        &self.design
    }

    /// Its parts.
    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    /// Its cells.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The index of its core. Wreckage has none.
    pub fn core(&self) -> Option<usize> {
        self.core
    }

    /// Whether it has a core that no pilot can command, so that it never moves or fires.
    pub fn is_hulk(&self) -> bool {
        self.core.is_some() && self.circuit.control.is_none()
    }

    /// The price of all its parts.
    pub fn value(&self) -> Pixels {
        self.parts.iter().map(|part| part.prototype.price).sum()
    }

    /// Its longest side, in metres.
    pub fn length_m(&self) -> f32 {
        self.grid.size().max_element() as f32
    }

    /// Turns a point in the frame of a `piece` that broke off into this layout's frame.
    pub fn point_from(&self, piece: &Self, point: Vec2) -> Vec2 {
        point + (piece.origin - self.origin).as_vec2()
    }

    pub(crate) fn circuit(&self) -> &Circuit {
        &self.circuit
    }
}

fn no_core() -> Fault {
    Fault::at("parts", "the ship has no core; add { kind = \"core\", at = [0, 0] }")
}

fn blame(design: &Design, part: usize, cause: &str) -> Fault {
    Fault::at("at", format!("the {} {cause}", design.parts[part])).within("parts", part)
}

/// The first cell and the size of the box round `parts`.
fn bounds(design: &Design, parts: &[Part]) -> Result<(IVec2, IVec2), Fault> {
    let first = parts.first().ok_or_else(no_core)?;
    let (mut low, mut high) = (first.low, first.high);
    for (index, part) in parts.iter().enumerate() {
        (low, high) = (low.min(part.low), high.max(part.high));
        if high.saturating_sub(low).max_element() >= MAX_SIDE {
            return Err(blame(design, index, "takes the ship past the limit of 128 × 128 cells"));
        }
    }
    Ok((low, high - low + 1))
}

fn joints(index: usize, parts: &[Part], grid: &Grid) -> Vec<usize> {
    let part = &parts[index];
    let mut joints = Vec::with_capacity(4);
    for cell in part.cells() {
        for side in Facing::ALL.map(|facing| facing.turn(IVec2::Y)) {
            let Some(other) = grid.part_at(cell + side) else { continue };
            let holds = part.holds_toward(side) && parts[other].holds_toward(-side);
            if holds && other != index && !joints.contains(&other) {
                joints.push(other);
            }
        }
    }
    joints
}
