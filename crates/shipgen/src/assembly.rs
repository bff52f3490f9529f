//! Places a manifest's machinery in a hull, as a designer would: the core, then what needs a lane,
//! then supplies beside what they feed. Everything is placed in mirrored pairs, or on the spine.

use glam::{IVec2, Vec2};
use hullsong_ship::{Facing, Machines, Prototype, Setting, Wire, cells_between};

use crate::{
    Recipe,
    board::{Board, Piece, SIDES, extent, ring},
    kit::{Kind, Kit},
    manifest::{Batch, Manifest},
    outline::HullOutline,
};

/// The room round the outline for parts that stick out, and for docked drones.
const MARGIN: i32 = 7;
/// A launched fighter circles its target at this distance and speed.
const FIGHTER_ORBIT_M: f32 = 30.0;
const FIGHTER_SPEED_M_S: f32 = 45.0;

pub(crate) struct Assembly<'a> {
    pub(crate) outline: &'a HullOutline,
    pub(crate) board: Board,
    pub(crate) wires: Vec<Wire>,
    /// The middle of the core.
    pub(crate) core: Vec2,
}

impl<'a> Assembly<'a> {
    /// Returns `None` if the hull has no room for something that the ship cannot do without.
    pub(crate) fn new(
        manifest: &Manifest,
        outline: &'a HullOutline,
        recipe: &Recipe,
        kit: &Kit,
        lane_cells: u8,
    ) -> Option<Self> {
        let (low, high) = outline.bounds();
        let board = Board::new(low - MARGIN, high + MARGIN, lane_cells);
        let length = outline.length() as f32;
        let core = Vec2::new(outline.mirror_sum as f32 / 2.0, recipe.core_position * length);
        let mut assembly = Self { outline, board, wires: Vec::new(), core };
        let on_spine = |_: &Self, low: IVec2, high: IVec2| {
            -99.0 * (low.x + high.x - outline.mirror_sum).abs() as f32
                - middle(low, high).distance(core)
        };
        (assembly.stow(Batch { kind: manifest.core, count: 1 }, on_spine) == 1).then_some(())?;
        assembly.mount_engines(manifest)?;

        let span = outline.last_column() as f32;
        let (rams, aids): (Vec<Batch>, _) =
            manifest.aids.iter().partition(|batch| batch.kind.machines.ram.is_some());
        for batch in rams {
            assembly.mount(batch, Facing::Up, IVec2::Y, |_, low, _| -low.x as f32);
        }
        let mut gun_count = 0;
        for &batch in &manifest.guns {
            let Machines { gun, drone, .. } = &batch.kind.machines;
            let spot = Vec2::new(recipe.gun_spread * span, 0.6 * length);
            // A gun that stands clear of the others has sides for magazines and heat sinks.
            let score = |assembly: &Self, low, high| {
                let crowding = assembly.touching(low, high, |part| part.machines.gun.is_some());
                -0.2 * middle(low, high).distance(spot) - crowding.min(1.0)
            };
            gun_count += if drone.is_some() {
                assembly.dock_drones(batch, kit)
            } else if gun.is_some_and(|gun| gun.fires_over_hull()) {
                assembly.stow(batch, score)
            } else {
                assembly.mount(batch, Facing::Up, IVec2::Y, score)
            };
        }
        let mut inboard = [&aids[..], &manifest.supplies].concat();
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
        (gun_count > 0).then_some(assembly)
    }

    fn mount_engines(&mut self, manifest: &Manifest) -> Option<()> {
        let forward = manifest.engines.forward;
        let small = manifest.engines.manoeuvring;
        let span = self.outline.last_column() as f32;
        let length = self.outline.length() as f32;
        let near_column = |x: f32| move |_: &Self, low, high| -(middle(low, high).x - x).abs();
        let near_row = |y: f32| move |_: &Self, low, high| -(middle(low, high).y - y).abs();
        let placed = [
            self.mount(forward, Facing::Up, IVec2::NEG_Y, near_column(0.45 * span)),
            self.mount(small, Facing::Down, IVec2::Y, near_column(span)),
            self.mount(small, Facing::Left, IVec2::X, near_row(0.72 * length)),
            self.mount(small, Facing::Left, IVec2::X, near_row(0.1 * length)),
        ];
        placed.iter().all(|&count| count > 0).then_some(())
    }

    /// How many of the cells round a box hold a part that passes the `filter`. The core never counts.
    fn touching(&self, low: IVec2, high: IVec2, filter: impl Fn(&Prototype) -> bool) -> f32 {
        let pieces = ring(low, high).filter_map(|cell| self.board.piece_at(cell));
        pieces.filter(|piece| !piece.kind.machines.core && filter(&piece.kind)).count() as f32
    }

    /// The score of a place for a supply or an aid: beside what it boosts, and deep in the hull. What
    /// explodes keeps away from the core and from its like.
    fn shelter(&self, kind: &Prototype, low: IVec2, high: IVec2) -> f32 {
        let mut fed: Vec<_> = ring(low, high)
            .filter_map(|cell| Some((self.board.index_at(cell)?, self.board.piece_at(cell)?)))
            .filter(|(_, piece)| {
                kind.boost.is_some_and(|boost| boost.target.includes(&piece.kind.machines))
            })
            .map(|(index, piece)| {
                let boosted = self.touching(piece.low, piece.high, |other| other.kind == kind.kind);
                (index, piece.kind.load() as f32 / (1.0 + 2.0 * boosted))
            })
            .collect();
        fed.dedup_by_key(|&mut (index, _)| index);
        let gain: f32 = fed.iter().map(|&(_, gain)| gain.sqrt()).sum();

        let cover = SIDES.map(|side| self.outline.depth(high, side, 2)).iter().sum::<i32>() as f32;
        let from_core = middle(low, high).distance(self.core) - kind.cells() as f32 / 4.0;
        let danger = if kind.machines.explosive.is_some() {
            self.touching(low, high, |other| other.machines.explosive.is_some())
                + (3.5 - from_core).max(0.0)
        } else {
            0.1 * from_core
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

    /// Places a `batch` wholly inside the hull, where `score` is highest. Returns how many it placed.
    fn stow(&mut self, batch: Batch, score: impl Fn(&Self, IVec2, IVec2) -> f32) -> u32 {
        let size = extent(batch.kind, Facing::Up);
        let is_inside = |&low: &IVec2| {
            2 * low.x + size.x > self.outline.mirror_sum
                && cells_between(low, low + size - 1).all(|cell| self.outline.contains(cell))
        };
        let places: Vec<_> = self.outline.cells().filter(is_inside).collect();
        self.place_best(batch, Facing::Up, &places, score)
    }

    /// Places a `batch` in the hull's surface toward one `side`, with half of each part sticking out.
    fn mount(
        &mut self,
        batch: Batch,
        facing: Facing,
        side: IVec2,
        score: impl Fn(&Self, IVec2, IVec2) -> f32,
    ) -> u32 {
        let size = extent(batch.kind, facing);
        let across = side.perp().abs();
        let (low, high) = self.outline.bounds();
        let place_at = |line: i32| {
            let lines = (line..line + size.dot(across)).map(|line| across * line);
            let surface = lines.map(|cell| Some(self.outline.surface(cell, side)?.dot(side)));
            let surface = surface.collect::<Option<Vec<_>>>()?;
            let length = size.dot(side.abs());
            // The part reaches in at least as far as the lowest point of the surface under it.
            let outer = (surface.iter().max()? + length / 2).min(surface.iter().min()? + length);
            let along = if side.element_sum() > 0 { outer - length + 1 } else { -outer };
            Some(across * line + side.abs() * along)
        };
        let places = (low.dot(across)..=high.dot(across)).filter_map(place_at);
        let places: Vec<_> =
            places.filter(|low| 2 * low.x + size.x > self.outline.mirror_sum).collect();
        self.place_best(batch, facing, &places, score)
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
                let for_symmetry = if port_of(low) == low { 99.0 } else { 0.0 };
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

    /// Hangs fighters on the flanks, each with a decoupler, an autopilot and an enemy sensor.
    fn dock_drones(&mut self, Batch { kind, count }: Batch, kit: &Kit) -> u32 {
        let Some(([decoupler, autopilot, sensor], hull)) = kit.drone_fittings().zip(kit.hull())
        else {
            return 0;
        };
        let size = extent(kind, Facing::Up).max(IVec2::new(2, 1));
        let mut docked = 0;
        for y in 1..self.outline.length() {
            let edge =
                |y| self.outline.surface(IVec2::new(0, y), IVec2::X).map_or(0, |cell| cell.x);
            let x = (y - 2..=y + size.y).map(edge).max().unwrap_or(0) + 2;
            let low = IVec2::new(x, y - 1);
            let high = IVec2::new(x, y) + size - 1;
            let pylon = (edge(y) + 1..x).map(|x| IVec2::new(x, y));
            let mut needed = cells_between(low, high).chain(pylon.clone());
            let is_clear = needed.all(|cell| self.board.is_free(cell))
                && ring(low, high).all(|cell| self.board.index_at(cell).is_none());
            if docked >= count || !is_clear {
                continue;
            }
            for is_port in [false, true] {
                docked += 1;
                let mut add = |kind: Kind, low: IVec2, name: Option<&str>| {
                    let far_corner = IVec2::new(low.x + i32::from(kind.size[0]) - 1, low.y);
                    let low = if is_port { self.outline.mirrored(far_corner) } else { low };
                    let mut piece = Piece::new(kind, low, Facing::Up);
                    piece.placement.id = name.map(|name| format!("{name}{docked}"));
                    if kind.machines.autopilot {
                        piece.placement.settings = fighter_orders().into();
                    }
                    self.board.add(piece);
                };
                for cell in pylon.clone() {
                    add(if cell.x == x - 1 { decoupler } else { hull }, cell, None);
                }
                add(kind, IVec2::new(x, y), Some("fighter"));
                add(sensor, low, Some("eye"));
                add(autopilot, low + IVec2::X, Some("pilot"));
                self.wires.extend(fighter_wires(docked));
            }
            // Anything else that touched the drone would keep it from leaving.
            for cell in ring(low, high).chain(cells_between(low, high)) {
                self.board.reserve(cell);
                self.board.reserve(self.outline.mirrored(cell));
            }
        }
        docked
    }
}

fn middle(low: IVec2, high: IVec2) -> Vec2 {
    (low + high).as_vec2() / 2.0
}

fn fighter_orders() -> [(String, Setting); 4] {
    [
        ("mode".into(), Setting::Name("orbit".into())),
        ("target".into(), Setting::Name("enemies".into())),
        ("radius".into(), Setting::Number(FIGHTER_ORBIT_M)),
        ("speed".into(), Setting::Number(FIGHTER_SPEED_M_S)),
    ]
}

fn fighter_wires(number: u32) -> [Wire; 5] {
    let ports = [
        ("pilot", "move", "move"),
        ("pilot", "turn", "turn"),
        ("eye", "aim", "aim"),
        ("eye", "lead", "lead"),
        ("eye", "found", "fire"),
    ];
    ports.map(|(part, from, to)| {
        Wire::new(format!("{part}{number}.{from}"), format!("fighter{number}.{to}"))
    })
}
