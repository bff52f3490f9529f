//! Completes or mends a draft, and keeps what was placed well.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use glam::IVec2;
use hullsong_economy::{Amount, Pixels, Resource};
use hullsong_ship::{Design, Facing, Layout, Machines, Prototype, Ship, cells_between};

use crate::{
    GenerateError, Generator, Role,
    board::{Board, Piece, extent, ring},
    kit::{Kind, Kit},
};

/// The room round a draft in which parts may be added.
const MARGIN: i32 = 5;
/// A draft of fewer parts than this is built anew.
const MIN_PARTS_TO_KEEP: usize = 4;
/// A draft is built anew if its load is this many times what any allowed core can carry.
const HOPELESS_OVERLOAD: f32 = 2.0;

pub(crate) fn finish(
    generator: &Generator,
    draft: &Layout,
    budget: Pixels,
) -> Result<Layout, GenerateError> {
    let kit = generator.kit();
    let load: u32 = draft.parts().iter().map(|part| part.prototype().load()).sum();
    let own_core = draft.core().map(|core| draft.parts()[core].prototype());
    let capacity = kit.cores().chain(own_core).map(|core| core.load_capacity).fold(0.0, f32::max);
    let is_worth_mending =
        draft.parts().len() >= MIN_PARTS_TO_KEEP && load as f32 <= HOPELESS_OVERLOAD * capacity;
    let mended = is_worth_mending.then(|| mend(generator, draft, budget)).flatten();
    mended.map_or_else(|| build_anew(generator, draft, budget), Ok)
}

/// Generates a ship in the draft's name and livery, for the role that its guns suit best.
fn build_anew(
    generator: &Generator,
    draft: &Layout,
    budget: Pixels,
) -> Result<Layout, GenerateError> {
    let suitability = |&role: &Role| -> Pixels {
        let spec = generator.book.role(role);
        let is_typical = |part: &&Arc<Prototype>| {
            spec.guns.iter().chain(&spec.signature).any(|kind| kind == part.base_kind())
        };
        draft
            .parts()
            .iter()
            .map(|part| part.prototype())
            .filter(is_typical)
            .map(|part| part.price)
            .sum()
    };
    // Beams need no ammo, so they suit a draft with no guns. Of equals, the last role is taken.
    let role =
        Role::ALL.into_iter().chain([Role::Beam]).max_by_key(suitability).unwrap_or(Role::Beam);
    let seed = draft.value().count();
    let mut recipe =
        generator.recipe(role, generator.book.style_from_number(seed), seed).for_a_voyage();
    recipe.name = draft.design().name().into();
    recipe.livery = draft.design().livery();
    generator.build(&recipe, budget)
}

fn mend(generator: &Generator, draft: &Layout, budget: Pixels) -> Option<Layout> {
    let catalogue = generator.catalogue;
    let low = draft.origin() - MARGIN;
    let high = draft.origin() + draft.grid().size() + MARGIN;
    let board = Board::new(low, high, catalogue.rules().lane_cells);
    let cores = generator.kits.iter().flat_map(Kit::cores).collect();
    let mut mender = Mender { board, kit: generator.kit(), cores, budget, docked: BTreeSet::new() };
    let parts = draft.parts().iter().zip(draft.design().parts());
    for (part, placement) in parts.filter(|(part, _)| part.prototype().placeholder.is_none()) {
        mender.board.add(Piece::of(part.prototype(), placement.clone()));
    }
    let original = draft.design();
    let wires = &original.wires()[..draft.links().len()];
    let design = |board: &Board| -> Design {
        let design = board.design(original.name(), wires).with_about(original.about());
        design.with_livery(original.livery()).with_pilot(original.pilot())
    };
    let compile = |board: &Board| Layout::from_draft(design(board), catalogue).ok();

    mender.add_core()?;
    mender.join_loose_parts(&compile(&mender.board)?);
    mender.clear_lanes(&Ship::new(Arc::new(compile(&mender.board)?)))?;
    mender.add_what_is_missing();
    mender.strengthen_core();
    mender.shed_load();
    mender.meet_budget();
    mender.drop_loose_parts(&compile(&mender.board)?);
    let is_mended = mender.value() <= budget && !mender.is_overloaded();
    Layout::new(design(&mender.board), catalogue).ok().filter(|_| is_mended)
}

struct Mender<'a> {
    board: Board,
    kit: &'a Kit<'a>,
    /// The allowed cores, in every allowed grade.
    cores: Vec<Kind<'a>>,
    budget: Pixels,
    /// The pieces that hang behind decouplers. Whatever else touched one would keep it from leaving.
    docked: BTreeSet<usize>,
}

impl Mender<'_> {
    fn kinds(&self) -> impl Iterator<Item = &Arc<Prototype>> + Clone {
        self.board.pieces().map(|(_, piece)| &piece.kind)
    }

    fn value(&self) -> Pixels {
        self.kinds().map(|kind| kind.price).sum()
    }

    fn load(&self) -> u32 {
        self.kinds().map(|kind| kind.load()).sum()
    }

    fn core(&self) -> Option<(usize, Piece)> {
        let mut pieces = self.board.pieces();
        pieces
            .find(|(_, piece)| piece.kind.machines.core)
            .map(|(index, piece)| (index, piece.clone()))
    }

    fn is_overloaded(&self) -> bool {
        self.core().is_some_and(|(_, core)| self.load() as f32 > core.kind.load_capacity.round())
    }

    /// The lowest and the highest corner of the box round the ship.
    fn bounds(&self) -> (IVec2, IVec2) {
        let corners = self.board.pieces().map(|(_, piece)| (piece.low, piece.high));
        corners.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default()
    }

    /// Whether a `piece` could go at `low`, in place of any plating: joined to the ship, with its own
    /// lane clear and in nobody else's.
    fn has_room(&self, piece: &Piece, low: IVec2) -> bool {
        let high = low + piece.high - piece.low;
        let is_usable = |cell| {
            self.board.is_free(cell)
                || (!self.board.is_in_lane(cell)
                    && self.board.piece_at(cell).is_some_and(Piece::is_filler))
        };
        let is_docked =
            |cell| self.board.index_at(cell).is_some_and(|index| self.docked.contains(&index));
        cells_between(low, high).all(is_usable)
            && !ring(low, high).any(is_docked)
            && ring(low, high).any(|cell| self.board.is_solid(cell))
            && (self.board.lane(&piece.kind, low, piece.placement.facing))
                .all(|cell| self.board.index_at(cell).is_none())
    }

    /// Puts a `piece` as near to where it is as there is room. Returns whether there was any.
    fn place_near(&mut self, piece: Piece) -> bool {
        let (low, high) = self.bounds();
        let twice_middle = low + high;
        let size = piece.high - piece.low;
        // Ties go away from the spine, so that two mirrored parts move in mirrored ways.
        let cost = |&cell: &IVec2| {
            let new_cells = cells_between(cell, cell + size)
                .filter(|&cell| self.board.index_at(cell).is_none());
            let from_spine = (2 * cell.x + size.x - twice_middle.x).abs();
            (
                cell.distance_squared(piece.low) + 2 * new_cells.count() as i32,
                Reverse(from_spine),
                cell.y,
            )
        };
        let place = self.board.cells().filter(|&cell| self.has_room(&piece, cell)).min_by_key(cost);
        let Some(low) = place else { return false };
        for cell in cells_between(low, low + size) {
            self.board.index_at(cell).and_then(|index| self.board.remove(index));
        }
        self.board.add(piece.moved_to(low));
        true
    }

    /// Takes a part out, and fills its cells with hull so that nothing comes loose.
    fn take_out(&mut self, index: usize) -> Option<Piece> {
        let piece = self.board.remove(index)?;
        for cell in cells_between(piece.low, piece.high) {
            if let Some(hull) = self.kit.hull().filter(|_| self.board.is_free(cell)) {
                self.board.add(Piece::new(hull, cell, Facing::Up));
            }
        }
        Some(piece)
    }

    fn add_core(&mut self) -> Option<()> {
        if let Some((index, _)) = self.core().filter(|(_, core)| core.kind.is_hulk_core()) {
            self.take_out(index);
        }
        let (low, high) = self.bounds();
        let has_core = self.core().is_some()
            || self.place_near(Piece::new(self.kit.core_for(0)?, (low + high) / 2, Facing::Up));
        has_core.then_some(())
    }

    /// Runs hull from each loose group of parts toward the core, until it meets the ship.
    fn join_loose_parts(&mut self, layout: &Layout) {
        let (Some(hull), Some((_, core))) = (self.kit.hull(), self.core()) else { return };
        for group in layout.pieces_without(&[]) {
            let cells = group.iter().map(|&part| IVec2::from(layout.design().parts()[part].at));
            let Some(mut cell) = cells.min_by_key(|cell| cell.distance_squared(core.low)) else {
                continue;
            };
            while cell != core.low {
                let gap = core.low - cell;
                cell += gap.signum() * if gap.x.abs() > gap.y.abs() { IVec2::X } else { IVec2::Y };
                if let Some(index) =
                    self.board.index_at(cell).filter(|_| !self.board.is_solid(cell))
                {
                    self.board.remove(index);
                }
                if self.board.index_at(cell).is_none() {
                    self.board.add(Piece::new(hull, cell, Facing::Up));
                }
            }
        }
    }

    /// Moves each blocked part to the nearest place with a lane. Fails if one has none.
    fn clear_lanes(&mut self, ship: &Ship) -> Option<()> {
        let index_of =
            |part: usize| self.board.index_at(ship.layout().design().parts()[part].at.into());
        let indices = Vec::from_iter(ship.blocked_parts().into_iter().filter_map(index_of));
        self.docked = ship.layout().docked_parts().into_iter().filter_map(index_of).collect();
        // All of them give up their lanes before any looks for a new one.
        let pieces =
            Vec::from_iter(indices.into_iter().filter_map(|index| self.board.remove(index)));
        for piece in &pieces {
            for cell in cells_between(piece.low, piece.high) {
                if let Some(hull) = self.kit.hull().filter(|_| self.board.is_free(cell)) {
                    self.board.add(Piece::new(hull, cell, Facing::Up));
                }
            }
        }
        pieces.into_iter().all(|piece| self.place_near(piece)).then_some(())
    }

    /// Adds guns, thrusters for each direction, and stores for what those use.
    fn add_what_is_missing(&mut self) {
        let (low, high) = self.bounds();
        let middle = (low + high) / 2;
        let is_gun = |machines: &Machines| machines.gun.is_some_and(|gun| !gun.last_resort);
        if !self.kinds().any(|kind| is_gun(&kind.machines)) {
            let gun = self.kit.guns().min_by_key(|gun| gun.price);
            self.add_at(gun, Facing::Up, [IVec2::new(low.x, high.y), high]);
        }
        let engine = self.kit.engines().min_by_key(|engine| engine.price);
        let corners = [low, IVec2::new(high.x, low.y), high, IVec2::new(low.x, high.y)];
        for (facing, [one, other]) in [
            (Facing::Up, [0, 1]),
            (Facing::Down, [2, 3]),
            (Facing::Left, [1, 2]),
            (Facing::Right, [0, 3]),
        ] {
            let pushes = |piece: &Piece| {
                piece.kind.machines.rocket.is_some() && piece.placement.facing == facing
            };
            if !self.board.pieces().any(|(_, piece)| pushes(piece)) {
                self.add_at(engine, facing, [corners[one], corners[other]]);
            }
        }
        for resource in Resource::ALL {
            let others = || self.kinds().filter(|kind| !kind.machines.core);
            let uses = |kind: Kind| {
                kind.machines.gun.is_some_and(|gun| gun.cost[resource] > Amount::ZERO)
                    || (resource == Resource::Fuel && kind.machines.rocket.is_some())
            };
            let holds = |kind: Kind| {
                kind.machines.store.is_some_and(|store| store[resource] > Amount::ZERO)
            };
            if others().any(uses) && !others().any(holds) {
                let store = self.kit.stores(resource).min_by_key(|store| store.price);
                let beside_spine = [middle - IVec2::X * 2, low + high - middle + IVec2::X * 2];
                self.add_at(store, Facing::Up, beside_spine.map(|cell| cell.with_y(middle.y)));
            }
        }
    }

    fn add_at(&mut self, kind: Option<Kind>, facing: Facing, places: [IVec2; 2]) {
        for (kind, low) in kind.into_iter().cycle().zip(places) {
            self.place_near(Piece::new(kind, low, facing));
        }
    }

    /// Swaps an overloaded core for the cheapest that carries the load, or else for the strongest
    /// that the budget allows.
    fn strengthen_core(&mut self) {
        let Some((index, old)) = self.core().filter(|_| self.is_overloaded()) else { return };
        let spare = self.budget + old.kind.price - self.value();
        let is_better =
            |core: &Kind| core.load_capacity > old.kind.load_capacity && core.price <= spare;
        let better = || self.cores.iter().copied().filter(is_better);
        let cheapest = better()
            .filter(|core| core.load_capacity.round() >= self.load() as f32)
            .min_by_key(|core| core.price);
        let strongest = || better().max_by_key(|core| core.load_capacity.to_bits());
        let Some(kind) = cheapest.or_else(strongest) else { return };
        let before = self.board.clone();
        self.take_out(index);
        let low = old.low - (extent(kind, Facing::Up) - 1) / 2;
        // Stores and the like make way for a larger core.
        let in_the_way = cells_between(low, low + extent(kind, Facing::Up) - 1);
        let in_the_way = Vec::from_iter(in_the_way.filter_map(|cell| self.board.index_at(cell)));
        let moved = Vec::from_iter(in_the_way.into_iter().filter_map(|index| self.take_out(index)));
        let mut core = Piece::new(kind, low, Facing::Up);
        core.placement.id = old.placement.id;
        let mut pieces =
            [core].into_iter().chain(moved.into_iter().filter(|piece| !piece.kind.is_plating()));
        if !pieces.all(|piece| self.place_near(piece)) {
            self.board = before;
        }
    }

    /// The part to give up next: one of the kind with the highest total of `measure`, in the facing
    /// that most of them have. At least one of each kind and facing stays.
    fn most_dispensable(&self, measure: impl Fn(&Prototype) -> u64) -> Option<usize> {
        let mut totals = BTreeMap::<_, u64>::new();
        let mut groups = BTreeMap::<_, Vec<usize>>::new();
        let is_candidate = |(index, piece): &(usize, &Piece)| {
            !piece.kind.is_plating() && !self.docked.contains(index)
        };
        for (index, Piece { kind, placement, .. }) in self.board.pieces().filter(is_candidate) {
            *totals.entry(&kind.kind).or_default() += measure(kind);
            groups.entry((&kind.kind, placement.facing.name())).or_default().push(index);
        }
        let ranked =
            groups.into_iter().map(|((kind, _), members)| (totals[kind], members.len(), members));
        let (.., members) = ranked.filter(|&(total, count, _)| total > 0 && count > 1).max()?;
        members.last().copied()
    }

    fn shed_load(&mut self) {
        while self.is_overloaded()
            && let Some(index) = self.most_dispensable(|kind| kind.load().into())
        {
            self.take_out(index);
        }
    }

    fn meet_budget(&mut self) {
        while self.value() > self.budget
            && let Some(index) = self.most_dispensable(|kind| kind.price.count())
        {
            self.take_out(index);
        }
    }

    fn drop_loose_parts(&mut self, layout: &Layout) {
        for part in layout.loose_without(&[]) {
            let at = layout.design().parts()[part].at;
            self.board.index_at(at.into()).and_then(|index| self.board.remove(index));
        }
    }
}
