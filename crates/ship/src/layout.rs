//! A design checked and compiled: its cells, its joints and its circuit.

use std::sync::Arc;

use glam::{IVec2, Vec2};
use hullsong_economy::{Pixels, Supplies};

use crate::{
    Catalogue, Colour, Defect, Design, Facing, Fault, Grid, Link, Machines, Outline, Placement,
    Prototype, Wire,
    circuit::{Circuit, Parted},
    conductors::Conductors,
};

/// The longest side of a design, in cells.
pub const MAX_SIDE: i32 = 128;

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
        let (low, high) = prototype.footprint(placement.at.into(), placement.facing);
        Self { prototype, facing: placement.facing, low, high, joints: Vec::new() }
    }

    /// Its kind.
    pub fn prototype(&self) -> &Arc<Prototype> {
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

    /// The indices of the parts that it holds on to.
    pub fn joints(&self) -> &[usize] {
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
    /// The core, or failing that the first drone core.
    brain: Option<usize>,
    circuit: Circuit,
    conductors: Conductors,
    defects: Vec<(usize, Defect)>,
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
        let layout = Self::of_draft(design, catalogue)?;
        match layout.loose_without(&[]).first() {
            Some(&part) => Err(layout.blame(part, "is loose: nothing joins it to the core")),
            None => Ok(layout),
        }
    }

    /// As [`Self::new`], for a design that is still being built: it needs at least one part, but
    /// may lack a core and have loose ones.
    pub fn of_draft(design: Design, catalogue: &Catalogue) -> Result<Self, Fault> {
        Self::of_any_body(Arc::new(design), Vec::new(), catalogue)
    }

    pub(crate) fn of_any_body(
        design: Arc<Design>,
        parted: Vec<Parted>,
        catalogue: &Catalogue,
    ) -> Result<Self, Fault> {
        let parts = design.parts.iter().enumerate().map(|(index, placement)| {
            let found = catalogue.get(&placement.kind);
            Ok(Part::new(found.map_err(|fault| fault.within("parts", index))?.clone(), placement))
        });
        let parts = parts.collect::<Result<_, _>>()?;
        Self::assemble(design, parts, parted)
    }

    /// The layout of a design whose parts are these `prototypes`, in order.
    pub(crate) fn of_prototypes(
        design: Design,
        prototypes: &[Arc<Prototype>],
    ) -> Result<Self, Fault> {
        let parts = prototypes.iter().cloned().zip(&design.parts);
        let parts = parts.map(|(prototype, placement)| Part::new(prototype, placement)).collect();
        Self::assemble(Arc::new(design), parts, Vec::new())
    }

    /// The same layout for a `design` that has more wires and settings, which do nothing.
    pub(crate) fn with_defects(self, design: Design, defects: Vec<(usize, Defect)>) -> Self {
        Self { design: Arc::new(design), defects, ..self }
    }

    /// The index of each part that does not fit the catalogue, and why. Only
    /// [`Self::with_stand_ins`] accepts such parts.
    pub fn defects(&self) -> &[(usize, Defect)] {
        &self.defects
    }

    /// The wires of the design that have no link, because of those defects.
    pub fn unconnected_wires(&self) -> &[Wire] {
        &self.design.wires[self.links().len()..]
    }

    /// The layout of some of the `parts`, in order, once they have broken off. It keeps the wires
    /// among them, and those that came from the rest have parted.
    pub(crate) fn of_piece(&self, parts: &[usize]) -> Result<Self, Fault> {
        let index = |part| parts.binary_search(&part).ok();
        let still_parted = self.circuit.parted.iter().filter_map(|Parted { part, port }| {
            Some(Parted { part: index(*part)?, port: port.clone() })
        });
        let (mut wires, mut parted) = (Vec::new(), still_parted.collect::<Vec<_>>());
        for (wire, Link { from, to }) in self.design.wires.iter().zip(self.links()) {
            match (index(from.part), index(to.part)) {
                (Some(_), Some(_)) => wires.push(wire.clone()),
                (None, Some(part)) => parted.push(Parted { part, port: to.port.name.into() }),
                (_, None) => {}
            }
        }
        let placements: Vec<_> =
            parts.iter().map(|&part| self.design.parts[part].clone()).collect();
        let parts = (parts.iter().zip(&placements))
            .map(|(&part, placement)| Part::new(self.parts[part].prototype.clone(), placement))
            .collect();
        let design = Design::new(&self.design.name, placements, wires).painted(self.design.colour);
        Self::assemble(Arc::new(design), parts, parted)
    }

    fn assemble(
        design: Arc<Design>,
        mut parts: Vec<Part>,
        parted: Vec<Parted>,
    ) -> Result<Self, Fault> {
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
        let brain = core.or_else(|| parts.iter().position(|part| part.machines().drone.is_some()));
        let circuit = Circuit::compile(&design, &parts, brain, parted)?;
        let conductors = Conductors::of(&parts);
        Ok(Self {
            design,
            parts,
            grid,
            origin,
            core,
            brain,
            circuit,
            conductors,
            defects: Vec::new(),
        })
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

    /// The core and the parts joined to it, the nearest first.
    pub fn outward(&self) -> Vec<usize> {
        self.core
            .map_or(Vec::new(), |core| self.take_connected(core, &mut vec![true; self.parts.len()]))
    }

    /// The parts that nothing would join to the core if those at these indices were `gone`. With
    /// no core, there are none.
    pub fn loose_without(&self, gone: &[usize]) -> Vec<usize> {
        self.pieces_without(gone).concat()
    }

    /// The same parts, piece by piece.
    pub fn pieces_without(&self, gone: &[usize]) -> Vec<Vec<usize>> {
        let Some(core) = self.core else { return Vec::new() };
        let mut free = vec![true; self.parts.len()];
        gone.iter().for_each(|&part| free[part] = false);
        self.take_connected(core, &mut free);
        let mut pieces = Vec::new();
        for part in 0..free.len() {
            if free[part] {
                pieces.push(self.take_connected(part, &mut free));
            }
        }
        pieces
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
        self.core.is_some() && !self.is_piloted()
    }

    /// Whether it has a core that a pilot can command.
    pub fn is_piloted(&self) -> bool {
        self.core.is_some() && self.circuit.helm.is_some()
    }

    /// Whether it is piloted, and has no loose part and no defect.
    pub fn can_fly(&self) -> bool {
        self.is_piloted() && self.defects.is_empty() && self.loose_without(&[]).is_empty()
    }

    pub(crate) fn brain(&self) -> Option<usize> {
        self.brain
    }

    /// The builder's wires, in the order of the design.
    pub fn links(&self) -> &[Link] {
        &self.circuit.links
    }

    /// The colour of the part at an index.
    pub fn colour_of(&self, part: usize) -> Colour {
        self.design.parts[part].colour.unwrap_or(self.design.colour)
    }

    /// The design's coordinates of the first cell of the ship's frame.
    pub fn origin(&self) -> IVec2 {
        self.origin
    }

    /// The price of all its parts.
    pub fn value(&self) -> Pixels {
        self.parts.iter().map(|part| part.prototype.price).sum()
    }

    /// What its stores hold while it is whole.
    pub fn capacity(&self) -> Supplies {
        self.parts.iter().filter_map(|part| part.machines().store).sum()
    }

    /// Its longest side, in metres.
    pub fn length_m(&self) -> f32 {
        self.grid.size().max_element() as f32
    }

    /// Turns a point in the frame of a `piece` that broke off into this layout's frame.
    pub fn point_from(&self, piece: &Self, point: Vec2) -> Vec2 {
        point + (piece.origin - self.origin).as_vec2()
    }

    pub(crate) fn conductors(&self) -> &Conductors {
        &self.conductors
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
