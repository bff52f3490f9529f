//! A spatial hash grid, which finds the vessels near a line or a point without testing them all.

use glam::{IVec2, Vec2};
use hullsong_pilot::Team;
use hullsong_ship::{TICK_S, VeilKind};

use crate::Vessel;

const TILE_M: f32 = 16.0;
/// The limit on the grid's side, which keeps its table small for any number of vessels.
const MAX_TILES_PER_SIDE: usize = 512;

/// A vessel's bounding circle and team. That is enough to tell that a shot misses, so most shots
/// never read the vessel itself.
#[derive(Clone, Copy)]
pub(crate) struct GridEntry {
    /// An index into the arena's vessels.
    pub(crate) index: usize,
    pub(crate) centre: Vec2,
    /// A radius that covers everywhere that the vessel has been during this tick.
    pub(crate) radius_m: f32,
    /// The team whose shots pass through the vessel.
    pub(crate) ally: Option<Team>,
}

/// The vessels that touched each tile during this tick. Tile coordinates wrap round, so distant
/// tiles share a list.
pub(crate) struct SpatialGrid {
    side: i32,
    /// The index of each tile's first entry, followed by the end of the last tile's entries.
    starts: Vec<u32>,
    entries_by_tile: Vec<GridEntry>,
}

impl SpatialGrid {
    /// Indexes the `vessels`, leaving out those that are out of phase.
    pub(crate) fn of(vessels: &[Vessel]) -> Self {
        let side = (4 * vessels.len().isqrt()).next_power_of_two().clamp(16, MAX_TILES_PER_SIDE);

        let mut grid = Self {
            side: side as i32,
            starts: vec![0; side * side + 1],
            entries_by_tile: Vec::new(),
        };
        let mut entries = Vec::new();
        for (index, vessel) in vessels.iter().enumerate() {
            if vessel.ship.is_veiled(VeilKind::Phase) {
                continue;
            }
            let ship = &vessel.ship;
            let motion = vessel.motion();
            let centre = motion.position;
            let ally = vessel.runs_machines().then_some(vessel.team());
            let radius_m = ship.shield_radius_m().unwrap_or(ship.mass().radius_m)
                + motion.velocity.length() * TICK_S;
            let entry = GridEntry { index, centre, radius_m, ally };
            grid.tiles(centre - radius_m, centre + radius_m)
                .for_each(|tile| entries.push((tile, entry)));
        }
        // A counting sort by tile.
        for &(tile, _) in &entries {
            grid.starts[tile] += 1;
        }
        for tile in 1..grid.starts.len() {
            grid.starts[tile] += grid.starts[tile - 1];
        }
        grid.entries_by_tile = entries.iter().map(|&(_, entry)| entry).collect();
        for &(tile, entry) in entries.iter().rev() {
            grid.starts[tile] -= 1;
            grid.entries_by_tile[grid.starts[tile] as usize] = entry;
        }
        grid
    }

    /// Fills `found` with the index of each `wanted` vessel that may touch the box with these
    /// corners.
    pub(crate) fn within(
        &self,
        [a, b]: [Vec2; 2],
        wanted: impl Fn(&GridEntry) -> bool,
        found: &mut Vec<usize>,
    ) {
        found.clear();
        self.tiles(a.min(b), a.max(b)).for_each(|tile| {
            let list =
                &self.entries_by_tile[self.starts[tile] as usize..self.starts[tile + 1] as usize];
            found.extend(list.iter().filter(|entry| wanted(entry)).map(|entry| entry.index));
        });
        found.sort_unstable();
        found.dedup();
    }

    fn tiles(&self, low: Vec2, high: Vec2) -> impl Iterator<Item = usize> + use<> {
        // Rounding toward zero only makes the tiles on the axes larger, and needs no call to
        // `floor`.
        let [low, high] = [low, high].map(|corner| (corner / TILE_M).as_ivec2());
        let side = self.side;
        let count = high.saturating_sub(low).min(IVec2::splat(self.side - 1)) + 1;
        let wrap = move |first: i32, step: i32| first.wrapping_add(step) & (side - 1);
        let row =
            move |y| (0..count.x).map(move |x| (wrap(low.y, y) * side + wrap(low.x, x)) as usize);
        (0..count.y).flat_map(row)
    }
}
