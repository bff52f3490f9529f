//! A grid on which parts are placed, with the lanes that they need kept clear.

use std::sync::Arc;

use glam::IVec2;
use hullsong_ship::{Colour, Design, Facing, Outline, Placement, Prototype, Wire, cells_between};

pub(crate) const SIDES: [IVec2; 4] = [IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y];

/// A part and the box of cells that it covers.
#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub(crate) kind: Arc<Prototype>,
    pub(crate) placement: Placement,
    pub(crate) low: IVec2,
    pub(crate) high: IVec2,
}

/// The width and the height of a `kind` of part when it has this `facing`.
pub(crate) fn extent(kind: &Prototype, facing: Facing) -> IVec2 {
    facing.turn(IVec2::from(kind.size.map(i32::from))).abs()
}

impl Piece {
    /// A new part whose lowest cell is `low`.
    pub(crate) fn new(kind: &Arc<Prototype>, low: IVec2, facing: Facing) -> Self {
        Self::of(kind, Placement::new(&kind.kind, [0, 0], facing)).moved_to(low)
    }

    pub(crate) fn of(kind: &Arc<Prototype>, placement: Placement) -> Self {
        let (low, high) = kind.footprint(placement.at.into(), placement.facing);
        Self { kind: kind.clone(), placement, low, high }
    }

    pub(crate) fn moved_to(mut self, low: IVec2) -> Self {
        let shift = low - self.low;
        self.placement.at = (IVec2::from(self.placement.at) + shift).into();
        Self { low, high: self.high + shift, ..self }
    }

    /// The piece in a `colour` of its own, or with none in the ship's livery.
    pub(crate) fn painted(mut self, colour: Option<Colour>) -> Self {
        self.placement.colour = colour;
        self
    }

    /// Whether the piece is one cell of plating, which any other part may replace.
    pub(crate) fn is_filler(&self) -> bool {
        self.low == self.high && self.kind.is_plating()
    }
}

/// The direction of the lane that a `kind` of part needs, if it needs one.
pub(crate) fn lane_direction(kind: &Prototype, facing: Facing) -> Option<IVec2> {
    if kind.machines.gun.is_some_and(|gun| !gun.fires_over_hull()) {
        Some(facing.turn(IVec2::Y))
    } else {
        kind.machines.rocket.map(|_| facing.turn(IVec2::NEG_Y))
    }
}

/// The cells that touch a box from outside, corners apart.
pub(crate) fn ring(low: IVec2, high: IVec2) -> impl Iterator<Item = IVec2> {
    let rows = (low.x..=high.x).flat_map(move |x| [[x, low.y - 1], [x, high.y + 1]]);
    let columns = (low.y..=high.y).flat_map(move |y| [[low.x - 1, y], [high.x + 1, y]]);
    rows.chain(columns).map(IVec2::from)
}

#[derive(Clone, Copy, Debug, Default)]
struct Cell {
    piece: Option<u32>,
    /// How many lanes run through the cell.
    lanes: u16,
}

#[derive(Clone, Debug)]
pub(crate) struct Board {
    low: IVec2,
    high: IVec2,
    cells: Vec<Cell>,
    /// A piece keeps its index for good, and leaves a gap when it is removed.
    pieces: Vec<Option<Piece>>,
    exhaust_cells: i32,
}

impl Board {
    /// An empty board of the cells from `low` to `high`.
    pub(crate) fn new(low: IVec2, high: IVec2, exhaust_cells: u8) -> Self {
        let cells = vec![Cell::default(); (high - low + 1).element_product() as usize];
        Self { low, high, cells, pieces: Vec::new(), exhaust_cells: exhaust_cells.into() }
    }

    fn index(&self, cell: IVec2) -> Option<usize> {
        let offset = cell - self.low;
        let is_inside = cell.cmpge(self.low).all() && cell.cmple(self.high).all();
        is_inside.then(|| (offset.y * (self.high.x - self.low.x + 1) + offset.x) as usize)
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = IVec2> + use<> {
        cells_between(self.low, self.high)
    }

    pub(crate) fn index_at(&self, cell: IVec2) -> Option<usize> {
        self.cells[self.index(cell)?].piece.map(|piece| piece as usize)
    }

    pub(crate) fn piece_at(&self, cell: IVec2) -> Option<&Piece> {
        self.pieces[self.index_at(cell)?].as_ref()
    }

    /// Whether a `cell` holds a part that others can join on every side.
    pub(crate) fn is_solid(&self, cell: IVec2) -> bool {
        self.piece_at(cell).is_some_and(|piece| piece.kind.outline == Outline::Block)
    }

    pub(crate) fn pieces(&self) -> impl Iterator<Item = (usize, &Piece)> + Clone {
        self.pieces.iter().enumerate().filter_map(|(index, piece)| Some((index, piece.as_ref()?)))
    }

    pub(crate) fn is_in_lane(&self, cell: IVec2) -> bool {
        self.index(cell).is_some_and(|index| self.cells[index].lanes > 0)
    }

    /// Whether a `cell` is on the board, empty, and in nobody's lane.
    pub(crate) fn is_free(&self, cell: IVec2) -> bool {
        let cell = self.index(cell).map(|index| self.cells[index]);
        cell.is_some_and(|cell| cell.piece.is_none() && cell.lanes == 0)
    }

    /// The cells that must be clear for a `kind` of part whose lowest cell is `low`.
    pub(crate) fn lane(
        &self,
        kind: &Prototype,
        low: IVec2,
        facing: Facing,
    ) -> impl Iterator<Item = IVec2> + use<> {
        let high = low + extent(kind, facing) - 1;
        let boxed = lane_direction(kind, facing).map(|direction| {
            let is_exhaust = direction != facing.turn(IVec2::Y);
            let length =
                if is_exhaust { self.exhaust_cells } else { (self.high - self.low).max_element() };
            let near_low = IVec2::select(direction.cmpgt(IVec2::ZERO), high, low);
            let near_high = IVec2::select(direction.cmplt(IVec2::ZERO), low, high);
            let [first, last] = [direction, direction * length];
            let lane_low = (near_low + first).min(near_low + last).max(self.low);
            cells_between(lane_low, (near_high + first).max(near_high + last).min(self.high))
        });
        boxed.into_iter().flatten()
    }

    /// Whether a new part would cover only free cells, and have its own lane clear.
    pub(crate) fn fits(&self, kind: &Prototype, low: IVec2, facing: Facing) -> bool {
        cells_between(low, low + extent(kind, facing) - 1).all(|cell| self.is_free(cell))
            && self.lane(kind, low, facing).all(|cell| self.index_at(cell).is_none())
    }

    /// Keeps a `cell` empty from now on.
    pub(crate) fn reserve(&mut self, cell: IVec2) {
        if let Some(index) = self.index(cell) {
            self.cells[index].lanes += 1;
        }
    }

    /// Places a `piece` on cells that are empty, and keeps its lane clear.
    pub(crate) fn add(&mut self, piece: Piece) -> usize {
        self.cover(&piece, Some(self.pieces.len() as u32));
        for cell in self.lane(&piece.kind, piece.low, piece.placement.facing) {
            self.reserve(cell);
        }
        self.pieces.push(Some(piece));
        self.pieces.len() - 1
    }

    pub(crate) fn remove(&mut self, index: usize) -> Option<Piece> {
        let piece = self.pieces.get_mut(index)?.take()?;
        self.cover(&piece, None);
        for cell in self.lane(&piece.kind, piece.low, piece.placement.facing) {
            if let Some(index) = self.index(cell) {
                self.cells[index].lanes -= 1;
            }
        }
        Some(piece)
    }

    fn cover(&mut self, piece: &Piece, with: Option<u32>) {
        for cell in cells_between(piece.low, piece.high) {
            if let Some(index) = self.index(cell) {
                self.cells[index].piece = with;
            }
        }
    }

    /// The placed parts from the nose back, with those of the `wires` whose ends are still there.
    pub(crate) fn design(&self, name: &str, wires: &[Wire]) -> Design {
        let mut parts: Vec<_> = self.pieces().map(|(_, piece)| piece.placement.clone()).collect();
        parts.sort_by_key(|part| (-part.at[1], part.at[0]));
        let is_there =
            |id: &str| id == "core" || parts.iter().any(|part| part.id.as_deref() == Some(id));
        let wires =
            wires.iter().filter(|wire| wire.ids().into_iter().all(is_there)).cloned().collect();
        Design::new(name, parts, wires)
    }
}
