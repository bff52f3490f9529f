//! Places a manifest's machinery in a hull, as a designer would: what needs a lane, then the core,
//! then supplies beside what they feed. Everything is placed in mirrored pairs, or on the spine.

use glam::{IVec2, Vec2};
use hullsong_ship::{Facing, Prototype, Wire, cells_between};

use crate::{
    Recipe,
    board::{Board, Piece, SIDES, extent, ring},
    bow::Bow,
    kit::{Kind, Kit, needs_bow},
    manifest::{Batch, Manifest},
    outline::{HullOutline, Plate},
    plan::HullPlan,
};

/// The room round the outline for parts that stick out, and for docked drones.
const MARGIN: i32 = 7;
/// Where the main engines gather, from 0 on the spine to 1 at the wing tips.
const ENGINE_SPREAD: f32 = 0.3;
/// What the score of a place loses if a part there would stand wholly in a slab, and not on the deck.
const SLAB_PENALTY: f32 = 9.0;
/// What the score of a place on the spine gains, for a part that has no twin.
const SPINE_BONUS: f32 = 99.0;

pub(crate) struct Assembly<'a> {
    pub(crate) outline: &'a HullOutline<'a>,
    pub(crate) board: Board,
    pub(crate) wires: Vec<Wire>,
    /// The lowest and the highest cell of the core.
    pub(crate) core: (IVec2, IVec2),
}

impl<'a> Assembly<'a> {
    /// Returns `None` if the hull has no room for something that the ship cannot do without.
    pub(crate) fn new(
        manifest: &Manifest,
        bow: &Bow,
        outline: &'a HullOutline<'a>,
        recipe: &Recipe,
        kit: &Kit,
        lane_cells: u8,
    ) -> Option<Self> {
        let plan = outline.scale.plan;
        let (low, high) = outline.bounds();
        let board = Board::new(low - MARGIN, high + MARGIN, lane_cells);
        let mut assembly = Self { outline, board, wires: Vec::new(), core: Default::default() };
        assembly.mount_spine(bow)?;
        assembly.fill_bays(bow, plan)?;
        let length = outline.length() as f32;
        assembly.stow_core(manifest.core, recipe.core_position * length)?;
        assembly.mount_engines(manifest, plan)?;

        let spot = Vec2::new(recipe.turret_spread * outline.last_column() as f32, 0.5 * length);
        // A turret that stands clear of the others has sides for magazines and heat sinks.
        let for_turret = |assembly: &Self, low, high| {
            let crowding = assembly.touching(low, high, |part| part.machines.gun.is_some());
            -0.2 * middle(low, high).distance(spot) - crowding.min(1.0)
        };
        for &batch in manifest.guns.iter().filter(|batch| !needs_bow(batch.kind)) {
            let placed = if batch.kind.machines.drone.is_some() {
                assembly.dock_drones(batch, kit)
            } else {
                assembly.stow(batch, for_turret)
            };
            (placed == batch.count).then_some(())?;
        }
        let aids = manifest.aids.iter().filter(|batch| !needs_bow(batch.kind));
        let mut inboard = Vec::from_iter(aids.chain(&manifest.supplies).copied());
        // Stores go first, while the cells beside the guns and the engines are still free.
        inboard.sort_by_key(|batch| (batch.kind.cells() < 6, batch.kind.boost.is_none()));
        for batch in inboard {
            let placed =
                assembly.stow(batch, |assembly, low, high| assembly.shelter(batch.kind, low, high));
            (placed > 0).then_some(())?;
        }
        if let Some(batch) = manifest.coolers {
            assembly.stow(batch, |assembly, low, high| assembly.cooling(batch.kind, low, high));
        }
        Some(assembly)
    }

    /// Sets a ram on the tip of the nose, or a gun into it.
    fn mount_spine(&mut self, bow: &Bow) -> Option<()> {
        let Some(batch) = bow.spine else { return Some(()) };
        let size = extent(batch.kind, Facing::Up);
        let x = self.outline.scale.first_column - size.x;
        let tip = self.outline.surface(IVec2::new(x, 0), IVec2::Y, Plate::is_block)?.y;
        let front = if bow.has_ram() { tip + size.y } else { self.outline.length() - 1 };
        let low = IVec2::new(x, front.min(tip + (size.y + 1) / 2) - size.y + 1);
        (self.place_best(batch, Facing::Up, &[low], |_, _, _| 0.0) > 0).then_some(())
    }

    /// Stands the parts of each bay side by side on the deck's front edge, so that they step with it.
    fn fill_bays(&mut self, bow: &Bow, plan: &HullPlan) -> Option<()> {
        let scale = &self.outline.scale;
        for (parts, &bay) in bow.bays.iter().zip(&plan.bays) {
            let columns = scale.across.cells_of(bay);
            let (mut inner, mut outer) = (columns.start, columns.end);
            for &(kind, facing) in parts {
                let size = extent(kind, facing);
                let (x, reach) = if facing == Facing::Up {
                    inner += size.x;
                    (inner - size.x, (size.y + 1) / 2)
                } else {
                    outer -= size.x;
                    (outer, 1)
                };
                let low = self.seat(scale.first_column + x, size, IVec2::Y, reach)?;
                let pair = Batch { kind, count: 2 };
                (self.place_best(pair, facing, &[low], |_, _, _| 0.0) > 0).then_some(())?;
            }
        }
        Some(())
    }

    /// Places the core on the spine, as near as it can to this `row`.
    fn stow_core(&mut self, kind: Kind, row: f32) -> Option<()> {
        let mirror_sum = self.outline.mirror_sum;
        self.stow(Batch { kind, count: 1 }, |_, low, high| {
            let is_on_spine = low.x + high.x == mirror_sum;
            if is_on_spine { -(middle(low, high).y - row).abs() } else { f32::NEG_INFINITY }
        });
        let (_, core) = self.board.pieces().find(|(_, piece)| piece.kind.machines.core)?;
        self.core = (core.low, core.high);
        Some(())
    }

    /// Hangs the main engines from the deck's after edge, and sinks the side thrusters in the flanks.
    fn mount_engines(&mut self, manifest: &Manifest, plan: &HullPlan) -> Option<()> {
        let forward = manifest.engines.forward;
        let reach = i32::from(forward.kind.size[1].div_ceil(2));
        let column = ENGINE_SPREAD * self.outline.last_column() as f32;
        let near_column = |low, high| -0.5 * (middle(low, high).x - column).abs();
        self.mount(forward, Facing::Up, IVec2::NEG_Y, reach, near_column)?;
        for flank in plan.flanks {
            let rows = self.outline.scale.along.cells_of(flank);
            let row = (rows.start + rows.end - 1) as f32 / 2.0;
            let in_flank = |low, high| -2.0 * (middle(low, high).y - row).abs();
            self.mount(manifest.engines.manoeuvring, Facing::Left, IVec2::X, 0, in_flank)?;
        }
        Some(())
    }

    /// How many of the cells round a box hold a part that passes the `filter`. The core never counts.
    fn touching(&self, low: IVec2, high: IVec2, filter: impl Fn(&Prototype) -> bool) -> f32 {
        let pieces = ring(low, high).filter_map(|cell| self.board.piece_at(cell));
        pieces.filter(|piece| !piece.kind.machines.core && filter(&piece.kind)).count() as f32
    }

    /// The score of a place for a supply or an aid: beside what it boosts, and deep in the hull. What
    /// explodes keeps away from the core and from its like. Shots come from ahead and are aimed at the
    /// core, so that way is left to armour.
    fn shelter(&self, kind: &Prototype, low: IVec2, high: IVec2) -> f32 {
        let mut fed: Vec<_> = ring(low, high)
            .filter_map(|cell| Some((self.board.index_at(cell)?, self.board.piece_at(cell)?)))
            .filter(|(_, piece)| {
                kind.boost.is_some_and(|boost| boost.target.includes(&piece.kind.machines))
            })
            .map(|(index, piece)| {
                let boosted = self.touching(piece.low, piece.high, |other| other.kind == kind.kind);
                // Guns and main engines face ahead, and are worth more than thrusters that steer.
                let worth = if piece.placement.facing == Facing::Up { 1.0 } else { 0.05 };
                (index, worth * piece.kind.load() as f32 / (1.0 + 2.0 * boosted))
            })
            .collect();
        fed.dedup_by_key(|&mut (index, _)| index);
        let gain: f32 = fed.iter().map(|&(_, gain)| gain.sqrt()).sum();

        let cover = SIDES.map(|side| self.outline.depth(high, side, 2)).iter().sum::<i32>() as f32;
        let from_core = middle(low, high).distance(middle(self.core.0, self.core.1))
            - kind.cells() as f32 / 4.0;
        let is_ahead_of_core = f32::from(low.y > self.core.1.y && low.x <= self.core.1.x);
        let danger = if kind.machines.explosive.is_some() {
            self.touching(low, high, |other| other.machines.explosive.is_some())
                + (3.5 - from_core).max(0.0)
                + 2.0 * SPINE_BONUS * is_ahead_of_core
        } else {
            0.1 * from_core + 3.0 * is_ahead_of_core
        };
        4.0 * gain + 0.4 * cover - danger - 0.02 * high.y as f32
    }

    /// The score of a place for a heat sink or a radiator. Away from a gun it is no place at all.
    fn cooling(&self, kind: &Prototype, low: IVec2, high: IVec2) -> f32 {
        let guns = self.touching(low, high, |part| part.machines.gun.is_some());
        let open = ring(low, high).filter(|&cell| !self.outline.contains(cell)).count() as f32;
        let crowding = self.touching(low, high, |part| part.kind == kind.kind);
        let exposure = if kind.thermal.radiation > 0.0 { open } else { -open };
        if guns > 0.0 { guns + exposure - crowding } else { f32::NEG_INFINITY }
    }

    /// Places a `batch` wholly inside the hull, where `score` is highest, and on the deck if it can.
    /// Returns how many it placed.
    fn stow(&mut self, batch: Batch, score: impl Fn(&Self, IVec2, IVec2) -> f32) -> u32 {
        let size = extent(batch.kind, Facing::Up);
        let outline = self.outline;
        let is_inside = |&low: &IVec2| {
            2 * low.x + size.x > outline.mirror_sum
                && cells_between(low, low + size - 1)
                    .all(|cell| outline.plate(cell).is_some_and(Plate::is_block))
        };
        let places = Vec::from_iter(outline.plates().map(|(cell, _)| cell).filter(is_inside));
        self.place_best(batch, Facing::Up, &places, |assembly, low, high| {
            let in_slabs = assembly.scar(cells_between(low, high)) / batch.kind.cells() as f32;
            score(assembly, low, high) - SLAB_PENALTY * in_slabs.sqrt()
        })
    }

    /// How many of these `cells` would otherwise be slabs or wedges.
    fn scar(&self, cells: impl Iterator<Item = IVec2>) -> f32 {
        let plates = cells.filter_map(|cell| self.outline.plate(cell));
        plates.filter(|plate| !plate.is_open_deck()).count() as f32
    }

    /// Places a whole `batch` in the hull's surface toward one `side`, where `score` is highest and it
    /// cuts the least from the slabs. Each part sticks out by its `reach`.
    fn mount(
        &mut self,
        batch: Batch,
        facing: Facing,
        side: IVec2,
        reach: i32,
        score: impl Fn(IVec2, IVec2) -> f32,
    ) -> Option<()> {
        let size = extent(batch.kind, facing);
        let last_line = self.outline.bounds().1.dot(side.perp().abs());
        let places = (0..=last_line).filter_map(|line| self.seat(line, size, side, reach));
        let places = Vec::from_iter(places);
        let placed = self.place_best(batch, facing, &places, |assembly, low, high| {
            let lane = assembly.board.lane(batch.kind, low, facing);
            score(low, high) - assembly.scar(cells_between(low, high).chain(lane))
        });
        (placed == batch.count).then_some(())
    }

    /// The lowest cell of a part of this `size` that sticks out toward one `side` by its `reach`, from
    /// the row or the column `line` up. Ahead and astern it stands on the deck, where there is any.
    fn seat(&self, line: i32, size: IVec2, side: IVec2, reach: i32) -> Option<IVec2> {
        let across = side.perp().abs();
        let surface_of = |line: i32| {
            let last = |filter| self.outline.surface(across * line, side, filter);
            let deck = last(Plate::is_open_deck).filter(|_| side.x == 0);
            Some(deck.or_else(|| last(Plate::is_block))?.dot(side))
        };
        let outer = (line..line + size.dot(across)).map(surface_of).min()?? + reach;
        let along = if side.element_sum() > 0 { outer - size.dot(side) + 1 } else { -outer };
        Some(across * line + side.abs() * along)
    }

    /// Places a `batch` at the best of these starboard `places` and their mirror images.
    fn place_best(
        &mut self,
        Batch { kind, count }: Batch,
        facing: Facing,
        places: &[IVec2],
        score: impl Fn(&Self, IVec2, IVec2) -> f32,
    ) -> u32 {
        let size = extent(kind, facing);
        let port_facing = if facing == Facing::Left { Facing::Right } else { facing };
        let mirror_sum = self.outline.mirror_sum;
        let port_of = |low: IVec2| IVec2::new(mirror_sum - (low.x + size.x - 1), low.y);
        let mut placed = 0;
        while placed < count {
            let wants_one = (count - placed) % 2 == 1;
            let is_usable = |&&low: &&IVec2| {
                let is_single = port_of(low) == low && port_facing == facing;
                let is_pair = port_of(low).x + size.x <= low.x;
                (is_pair || is_single && wants_one) && self.board.fits(kind, low, facing)
            };
            let scored = places.iter().filter(is_usable).map(|&low| {
                let for_symmetry = if port_of(low) == low { SPINE_BONUS } else { 0.0 };
                (low, score(self, low, low + size - 1) + for_symmetry)
            });
            let best =
                scored.filter(|(_, score)| score.is_finite()).max_by(|a, b| a.1.total_cmp(&b.1));
            let Some((low, _)) = best else { break };
            let is_pair = port_of(low) != low;
            // An extra part would put more load on the core than the manifest allows for.
            if is_pair && placed + 1 == count && kind.load() > 0 && placed > 0 {
                break;
            }
            self.board.add(Piece::new(kind, low, facing));
            if is_pair {
                self.board.add(Piece::new(kind, port_of(low), port_facing));
            }
            placed += 1 + u32::from(is_pair);
        }
        placed
    }
}

fn middle(low: IVec2, high: IVec2) -> Vec2 {
    (low + high).as_vec2() / 2.0
}
