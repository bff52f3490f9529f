//! A design checked and compiled: its cells, its joints and its circuit.

use std::{collections::BTreeSet, sync::Arc};

use glam::{IVec2, Vec2};
use hullsong_economy::{Pixels, Supplies};

use crate::{
    Catalogue, Colour, DataError, Defect, Design, Facing, Grid, LayoutRules, Link, Machines,
    Mirror, Outline, Placement, Prototype, Wire,
    circuit::{Circuit, SeveredInput},
    conductors::Conductors,
};

/// The longest side of a design, in cells.
pub const MAX_SIDE: i32 = 128;
/// The shortest that a PS can be.
pub const MIN_PS_M: f32 = 8.0;

/// A prototype placed in a layout.
#[derive(Clone, Debug)]
pub struct Part {
    prototype: Arc<Prototype>,
    facing: Facing,
    is_flipped: bool,
    /// The lowest and the highest cell that it covers.
    low: IVec2,
    high: IVec2,
    /// The indices of the parts that it is joined to.
    joints: Vec<usize>,
}

impl Part {
    fn new(prototype: Arc<Prototype>, placement: &Placement) -> Self {
        let (low, high) = prototype.footprint(placement.at.into(), placement.facing);
        let Placement { facing, flip: is_flipped, .. } = *placement;
        Self { prototype, facing, is_flipped, low, high, joints: Vec::new() }
    }

    /// The part's prototype.
    pub fn prototype(&self) -> &Arc<Prototype> {
        &self.prototype
    }

    /// The part's machines.
    pub fn machines(&self) -> &Machines {
        &self.prototype.machines
    }

    /// The part's centre, in the ship's frame.
    pub fn centre(&self) -> Vec2 {
        (self.low + self.high + 1).as_vec2() / 2.0
    }

    /// The part's width and height along the ship's axes, in metres.
    pub fn extent(&self) -> Vec2 {
        (self.high - self.low + 1).as_vec2()
    }

    /// The way that the part faces.
    pub fn facing(&self) -> Facing {
        self.facing
    }

    /// Whether the part is mirrored from side to side, as a long wedge can be.
    pub fn is_flipped(&self) -> bool {
        self.is_flipped
    }

    /// The unit vector along which the part faces.
    pub fn forward(&self) -> Vec2 {
        self.facing.turn(IVec2::Y).as_vec2()
    }

    /// The corners of a wedge, anticlockwise from the right angle. A block has none.
    pub fn wedge_corners(&self) -> Option<[Vec2; 3]> {
        let corner = |x, y| {
            self.centre() + self.facing.turn(IVec2::new(x, y)).as_vec2() * self.extent() / 2.0
        };
        let corners = if self.is_flipped {
            [(1, -1), (1, 1), (-1, -1)]
        } else {
            [(-1, -1), (1, -1), (-1, 1)]
        };
        self.is_wedge().then(|| corners.map(|(x, y)| corner(x, y)))
    }

    /// Whether the part fills only half of its cells.
    pub fn is_wedge(&self) -> bool {
        self.prototype.outline == Outline::Wedge
    }

    /// The part's mirror, if it throws back a beam that travels along `direction`.
    pub fn mirror_against(&self, direction: Vec2) -> Option<Mirror> {
        let faces_beam = self.forward().dot(direction) < 0.0;
        self.machines().mirror.filter(|mirror| faces_beam || !mirror.one_sided)
    }

    /// The indices of the parts that this part is joined to.
    pub fn joints(&self) -> &[usize] {
        &self.joints
    }

    /// The cells that the part covers.
    pub fn cells(&self) -> impl Iterator<Item = IVec2> + use<> {
        cells_between(self.low, self.high)
    }

    /// The part's outermost cells toward one `side`.
    pub(crate) fn edge(&self, side: IVec2) -> impl Iterator<Item = IVec2> + use<> {
        let low = IVec2::select(side.cmpgt(IVec2::ZERO), self.high, self.low);
        let high = IVec2::select(side.cmplt(IVec2::ZERO), self.low, self.high);
        cells_between(low, high)
    }

    fn joins_toward(&self, side: IVec2) -> bool {
        let upright = if self.is_flipped { IVec2::X } else { IVec2::NEG_X };
        self.prototype.outline == Outline::Block
            || [upright, IVec2::NEG_Y].iter().any(|&leg| self.facing.turn(leg) == side)
    }
}

/// Every cell of the box from `low` to `high`, both included, row by row.
pub fn cells_between(low: IVec2, high: IVec2) -> impl Iterator<Item = IVec2> + Clone {
    (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| IVec2::new(x, y)))
}

/// A checked and compiled design: everything about a ship that damage does not change. Parts keep
/// the indices that they have in the design.
#[derive(Clone, Debug)]
pub struct Layout {
    design: Arc<Design>,
    parts: Vec<Part>,
    grid: Grid,
    /// The design's coordinates of the grid's first cell.
    origin: IVec2,
    core: Option<usize>,
    /// The part that flies the body: the core or, failing that, the first drone core.
    control_part: Option<usize>,
    circuit: Circuit,
    conductors: Conductors,
    defects: Vec<(usize, Defect)>,
    rules: LayoutRules,
    cells: u32,
    signature_parts: Vec<usize>,
}

impl Layout {
    /// Checks that a design can fly: known parts, within the size limit, no overlap, one core,
    /// nothing loose and valid wires.
    pub fn new(design: Design, catalogue: &Catalogue) -> Result<Self, DataError> {
        // This comes first, since a missing core also breaks every wire from it.
        let is_no_core = |kind| catalogue.get(kind).is_ok_and(|known| !known.machines.core);
        if design.parts.iter().all(|placement| is_no_core(&placement.kind)) {
            return Err(no_core());
        }
        let layout = Self::from_draft(design, catalogue)?;
        match layout.loose_without(&[]).first() {
            Some(&part) => {
                Err(part_error(&layout.design, part, "is loose: nothing joins it to the core"))
            }
            None => Ok(layout),
        }
    }

    /// Checks a design that is still being built. Unlike [`Self::new`], it accepts loose parts and
    /// a missing core, but needs at least one part.
    pub fn from_draft(design: Design, catalogue: &Catalogue) -> Result<Self, DataError> {
        Self::compile(Arc::new(design), Vec::new(), catalogue)
    }

    pub(crate) fn compile(
        design: Arc<Design>,
        severed_inputs: Vec<SeveredInput>,
        catalogue: &Catalogue,
    ) -> Result<Self, DataError> {
        let parts = design.parts.iter().enumerate().map(|(index, placement)| {
            let found = catalogue.get(&placement.kind);
            Ok(Part::new(found.map_err(|error| error.within("parts", index))?.clone(), placement))
        });
        let parts = parts.collect::<Result<_, _>>()?;
        Self::assemble(design, parts, severed_inputs, catalogue.rules())
    }

    /// The layout of a design whose parts are these `prototypes`, in order.
    pub(crate) fn from_prototypes(
        design: Design,
        prototypes: &[Arc<Prototype>],
        rules: LayoutRules,
    ) -> Result<Self, DataError> {
        let parts = prototypes.iter().cloned().zip(&design.parts);
        let parts = parts.map(|(prototype, placement)| Part::new(prototype, placement)).collect();
        Self::assemble(Arc::new(design), parts, Vec::new(), rules)
    }

    /// Swaps in the full `design`, whose extra wires and settings do nothing because of `defects`.
    pub(crate) fn with_defects(self, design: Design, defects: Vec<(usize, Defect)>) -> Self {
        Self { design: Arc::new(design), defects, ..self }
    }

    /// The design, naming each mod that one of its parts comes from. While it has a part of an unknown
    /// kind, it also keeps the mods that it named.
    pub fn design_with_mods(&self) -> Design {
        let prototypes = self.parts.iter().map(|part| &*part.prototype);
        Design::clone(&self.design).with_mods(Prototype::mods_of(prototypes, self.design.mods()))
    }

    /// The index of each part that does not fit the catalogue, and why. Only
    /// [`Self::with_placeholders`] accepts such parts.
    pub fn defects(&self) -> &[(usize, Defect)] {
        &self.defects
    }

    /// The design's wires that have no link because of [`Self::defects`].
    pub fn unconnected_wires(&self) -> &[Wire] {
        &self.design.wires[self.links().len()..]
    }

    /// The layout of a piece made of the sorted `parts`. Wires within the piece are kept, and those
    /// that came from the rest of the ship are severed.
    pub(crate) fn of_piece(&self, parts: &[usize]) -> Result<Self, DataError> {
        let index = |part| parts.binary_search(&part).ok();
        let already_severed =
            self.circuit.severed_inputs.iter().filter_map(|SeveredInput { part, port }| {
                Some(SeveredInput { part: index(*part)?, port: port.clone() })
            });
        let mut wires = Vec::new();
        let mut severed_inputs = already_severed.collect::<Vec<_>>();
        for (wire, Link { from, to }) in self.design.wires.iter().zip(self.links()) {
            match (index(from.part), index(to.part)) {
                (Some(_), Some(_)) => wires.push(wire.clone()),
                (None, Some(part)) => {
                    severed_inputs.push(SeveredInput { part, port: to.port.name.into() })
                }
                (_, None) => {}
            }
        }
        let placements: Vec<_> =
            parts.iter().map(|&part| self.design.parts[part].clone()).collect();
        let parts = (parts.iter().zip(&placements))
            .map(|(&part, placement)| Part::new(self.parts[part].prototype.clone(), placement))
            .collect();
        let design =
            Design::new(&self.design.name, placements, wires).with_livery(self.design.livery());
        Self::assemble(Arc::new(design), parts, severed_inputs, self.rules)
    }

    fn assemble(
        design: Arc<Design>,
        mut parts: Vec<Part>,
        severed_inputs: Vec<SeveredInput>,
        rules: LayoutRules,
    ) -> Result<Self, DataError> {
        let (origin, size) = bounds(&design, &parts)?;
        let mut grid = Grid::new(size);
        let mut core = None;
        for (index, part) in parts.iter_mut().enumerate() {
            part.low -= origin;
            part.high -= origin;
            for cell in part.cells() {
                if let Some(other) = grid.part_at(cell) {
                    let cause = format!("overlaps the {}", design.parts[other]);
                    return Err(part_error(&design, index, &cause));
                }
                grid.set(cell, index);
            }
            if part.machines().core && core.replace(index).is_some() {
                return Err(part_error(&design, index, "is a second core; a ship has one"));
            }
        }
        for index in 0..parts.len() {
            parts[index].joints = joints(index, &parts, &grid);
        }
        let control_part =
            core.or_else(|| parts.iter().position(|part| part.machines().drone.is_some()));
        let circuit = Circuit::compile(&design, &parts, control_part, severed_inputs)?;
        let conductors = Conductors::of(&parts);
        Ok(Self {
            cells: parts.iter().map(|part| part.prototype.cells()).sum(),
            signature_parts: (0..parts.len())
                .filter(|&part| parts[part].prototype.signature)
                .collect(),
            rules,
            design,
            parts,
            grid,
            origin,
            core,
            control_part,
            circuit,
            conductors,
            defects: Vec::new(),
        })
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
    pub fn parts_from_core(&self) -> Vec<usize> {
        self.core
            .map_or(Vec::new(), |core| self.take_connected(core, &mut vec![true; self.parts.len()]))
    }

    /// The parts that nothing would join to the core if those at these indices were `gone`. With
    /// no core, there are none.
    pub fn loose_without(&self, gone: &[usize]) -> Vec<usize> {
        self.pieces_without(gone).concat()
    }

    /// The parts of [`Self::loose_without`], grouped into connected pieces.
    pub fn pieces_without(&self, gone: &[usize]) -> Vec<Vec<usize>> {
        let Some(core) = self.core else { return Vec::new() };
        let mut free = vec![true; self.parts.len()];
        for &part in gone {
            free[part] = false;
        }
        self.take_connected(core, &mut free);
        let mut pieces = Vec::new();
        for part in 0..free.len() {
            if free[part] {
                pieces.push(self.take_connected(part, &mut free));
            }
        }
        pieces
    }

    /// The design that the layout was compiled from.
    pub fn design(&self) -> &Arc<Design> {
        &self.design
    }

    /// The layout's parts, in the order of the design.
    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    /// The grid that says which part covers each cell.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The index of the core. Wreckage and drones have none.
    pub fn core(&self) -> Option<usize> {
        self.core
    }

    /// Whether the layout has a core that no pilot can command, so that it never moves or fires.
    pub fn is_hulk(&self) -> bool {
        self.core.is_some() && !self.is_piloted()
    }

    /// Whether the layout has a core that a pilot can command.
    pub fn is_piloted(&self) -> bool {
        self.core.is_some() && self.circuit.controller.is_some()
    }

    /// Whether the layout is piloted, and has no loose part and no defect.
    pub fn can_fly(&self) -> bool {
        self.is_piloted() && self.defects.is_empty() && self.loose_without(&[]).is_empty()
    }

    pub(crate) fn control_part(&self) -> Option<usize> {
        self.control_part
    }

    /// The builder's wires, in the order of the design.
    pub fn links(&self) -> &[Link] {
        &self.circuit.links
    }

    /// The indices of the signature parts.
    pub fn signature_parts(&self) -> &[usize] {
        &self.signature_parts
    }

    /// The colour of the part at an index.
    pub fn colour_of(&self, part: usize) -> Colour {
        self.design.parts[part].colour.unwrap_or(self.design.colour)
    }

    /// The design's coordinates of the first cell of the ship's frame.
    pub fn origin(&self) -> IVec2 {
        self.origin
    }

    /// The total price of the layout's parts.
    pub fn value(&self) -> Pixels {
        self.parts.iter().map(|part| part.prototype.price).sum()
    }

    /// The capacity of the layout's stores while it has all its parts.
    pub fn capacity(&self) -> Supplies {
        self.parts.iter().filter_map(|part| part.machines().store).sum()
    }

    /// The layout's longest side, in metres.
    pub fn length_m(&self) -> f32 {
        self.grid.size().max_element() as f32
    }

    /// The decouplers, and the parts that would come away if all of them let go.
    pub fn docked_parts(&self) -> BTreeSet<usize> {
        let is_decoupler = |&part: &usize| self.parts[part].machines().decoupler.is_some();
        let decouplers = Vec::from_iter((0..self.parts.len()).filter(is_decoupler));
        let released =
            if decouplers.is_empty() { Vec::new() } else { self.loose_without(&decouplers) };
        released.into_iter().chain(decouplers).collect()
    }

    /// The number of cells that the parts cover.
    pub fn cells(&self) -> u32 {
        self.cells
    }

    /// The length of a PS when this is the player's ship: the side of a square of the same area.
    pub fn ps_m(&self) -> f32 {
        (self.cells as f32).sqrt().max(MIN_PS_M)
    }

    /// The rules for placing parts that the layout was compiled under.
    pub fn rules(&self) -> &LayoutRules {
        &self.rules
    }

    /// Turns a point in the frame of a `piece` that broke off into this layout's frame.
    pub fn point_from_piece(&self, piece: &Self, point: Vec2) -> Vec2 {
        point + (piece.origin - self.origin).as_vec2()
    }

    pub(crate) fn conductors(&self) -> &Conductors {
        &self.conductors
    }

    pub(crate) fn circuit(&self) -> &Circuit {
        &self.circuit
    }
}

fn no_core() -> DataError {
    DataError::at("parts", "the ship has no core; add { kind = \"core\", at = [0, 0] }")
}

fn part_error(design: &Design, part: usize, cause: &str) -> DataError {
    DataError::at("at", format!("the {} {cause}", design.parts[part])).within("parts", part)
}

/// The first cell and the size of the box round `parts`.
fn bounds(design: &Design, parts: &[Part]) -> Result<(IVec2, IVec2), DataError> {
    let first = parts.first().ok_or_else(no_core)?;
    let mut low = first.low;
    let mut high = first.high;
    for (index, part) in parts.iter().enumerate() {
        low = low.min(part.low);
        high = high.max(part.high);
        if high.saturating_sub(low).max_element() >= MAX_SIDE {
            return Err(part_error(
                design,
                index,
                "takes the ship past the limit of 128 × 128 cells",
            ));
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
            let holds = part.joins_toward(side) && parts[other].joins_toward(-side);
            if holds && other != index && !joints.contains(&other) {
                joints.push(other);
            }
        }
    }
    joints
}
