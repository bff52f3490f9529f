//! A spatial hash grid, which finds the vessels near a line or a point without testing them all.

use glam::{IVec2, Vec2};
use hullsong_pilot::Team;
use hullsong_ship::{TICK_S, VeilKind};

use crate::Vessel;

const TILE_M: f32 = 16.0;
/// A vessel is listed this far beyond its circle, so that a line of up to twice this length, as most
/// shells fly in a tick, needs only the tile of its middle.
const MARGIN_M: f32 = 2.0;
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

/// The vessels that were in or near each tile during this tick. Tile coordinates wrap round, so distant
/// tiles share a list.
pub(crate) struct SpatialGrid {
    side: i32,
    /// The index of each tile's first entry, followed by the end of the last tile's entries.
    starts: Vec<u32>,
    entries_by_tile: Vec<GridEntry>,
    /// For each tile, the [`team_bit`]s of the teams whose shots something there may stop.
    stops: Vec<u32>,
}

impl SpatialGrid {
    /// Indexes the `vessels`, leaving out those that are out of phase.
    pub(crate) fn of(vessels: &[Vessel]) -> Self {
        let side = (4 * vessels.len().isqrt()).next_power_of_two().clamp(16, MAX_TILES_PER_SIDE);

        let mut grid = Self {
            side: side as i32,
            starts: vec![0; side * side + 1],
            entries_by_tile: Vec::new(),
            stops: vec![0; side * side],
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
            let reach_m = radius_m + MARGIN_M;
            grid.tiles(centre - reach_m, centre + reach_m)
                .for_each(|tile| entries.push((tile, entry)));
        }
        // A counting sort by tile.
        for &(tile, entry) in &entries {
            grid.stops[tile] |= !entry.ally.and_then(team_bit).unwrap_or(0);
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

    /// Fills `found` with the index of each vessel whose circle meets the line of a `team`'s shot, but
    /// for that team's own. This runs for every shot, and most end at one test of a bit.
    pub(crate) fn along(&self, [from, to]: [Vec2; 2], team: Team, found: &mut Vec<usize>) {
        found.clear();
        let (middle, line) = (from.midpoint(to), to - from);
        let meets_line = |entry: &GridEntry| {
            let offset = entry.centre - from;
            let along = (offset.dot(line) / line.length_squared().max(1e-6)).clamp(0.0, 1.0);
            offset.distance_squared(line * along) <= entry.radius_m * entry.radius_m
        };
        if line.length_squared() > 4.0 * MARGIN_M * MARGIN_M {
            let stops_shot = |entry: &GridEntry| entry.ally != Some(team) && meets_line(entry);
            return self.within([from, to], stops_shot, found);
        }
        let tile = self.tile_at(tile_of(middle), 0, 0);
        if self.stops[tile] & team_bit(team).unwrap_or(u32::MAX) == 0 {
            return;
        }
        // A tile lists each vessel once and in order, so what is found needs no sorting.
        for entry in self.entries_in(tile) {
            let reach_m = entry.radius_m + MARGIN_M;
            // One branch for both tests is easier to predict than two.
            let is_near = (entry.centre.distance_squared(middle) <= reach_m * reach_m)
                & (entry.ally != Some(team));
            if is_near && meets_line(entry) {
                found.push(entry.index);
            }
        }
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
        let entries = self.tiles(a.min(b), a.max(b)).flat_map(|tile| self.entries_in(tile));
        found.extend(entries.filter(|entry| wanted(entry)).map(|entry| entry.index));
        found.sort_unstable();
        found.dedup();
    }

    fn entries_in(&self, tile: usize) -> &[GridEntry] {
        &self.entries_by_tile[self.starts[tile] as usize..self.starts[tile + 1] as usize]
    }

    fn tiles(&self, low: Vec2, high: Vec2) -> impl Iterator<Item = usize> {
        let [low, high] = [low, high].map(tile_of);
        let count = high.saturating_sub(low).min(IVec2::splat(self.side - 1)) + 1;
        (0..count.y).flat_map(move |y| (0..count.x).map(move |x| self.tile_at(low, x, y)))
    }

    fn tile_at(&self, first: IVec2, x: i32, y: i32) -> usize {
        let wrapped = first.wrapping_add(IVec2::new(x, y)) & (self.side - 1);
        (wrapped.y * self.side + wrapped.x) as usize
    }
}

/// A bit of its own, for each of the teams 0 to 30.
fn team_bit(team: Team) -> Option<u32> {
    (0..31).contains(&team.0).then(|| 1 << team.0)
}

/// Rounding toward zero only makes the tiles on the axes larger, and needs no call to `floor`.
fn tile_of(point: Vec2) -> IVec2 {
    (point / TILE_M).as_ivec2()
}
