//! Finds the vessels near a line or a point without looking at them all.

use glam::{IVec2, Vec2};
use hullsong_pilot::Team;
use hullsong_ship::{TICK_S, Veiling};

use crate::Vessel;

const TILE_M: f32 = 16.0;
/// Keeps the table small for any number of vessels.
const MOST_TILES_A_SIDE: usize = 512;

/// All that is needed to tell that a shot misses a vessel, so that most never touch the vessel itself.
#[derive(Clone, Copy)]
pub(crate) struct Presence {
    /// An index into the arena's vessels.
    pub(crate) index: usize,
    pub(crate) centre: Vec2,
    /// Holds everywhere that it has been during this tick.
    pub(crate) radius_m: f32,
    /// The team whose shots pass through it.
    pub(crate) ally: Option<Team>,
}

/// Who touched each tile during this tick. The tiles wrap round, so far ones share a list.
pub(crate) struct Neighbourhood {
    side: i32,
    /// Where each tile's list begins, and then where the last one ends.
    starts: Vec<u32>,
    lists: Vec<Presence>,
}

impl Neighbourhood {
    /// Leaves out whatever is out of phase.
    pub(crate) fn of(vessels: &[Vessel]) -> Self {
        let side = (4 * vessels.len().isqrt()).next_power_of_two().clamp(16, MOST_TILES_A_SIDE);
        let (starts, lists) = (vec![0; side * side + 1], Vec::new());
        let mut near = Self { side: side as i32, starts, lists };
        let mut entries = Vec::new();
        for (index, vessel) in
            vessels.iter().enumerate().filter(|it| !it.1.ship.is_veiled(Veiling::Phase))
        {
            let (ship, motion) = (&vessel.ship, vessel.motion());
            let (centre, ally) = (motion.position, vessel.is_working().then_some(vessel.team()));
            let radius_m = ship.shield_radius_m().unwrap_or(ship.mass().radius_m)
                + motion.velocity.length() * TICK_S;
            let presence = Presence { index, centre, radius_m, ally };
            near.tiles(centre - radius_m, centre + radius_m)
                .for_each(|it| entries.push((it, presence)));
        }
        entries.iter().for_each(|it| near.starts[it.0] += 1);
        (1..near.starts.len()).for_each(|tile| near.starts[tile] += near.starts[tile - 1]);
        near.lists = entries.iter().map(|it| it.1).collect();
        for &(tile, presence) in entries.iter().rev() {
            near.starts[tile] -= 1;
            near.lists[near.starts[tile] as usize] = presence;
        }
        near
    }

    /// Fills `found` with the index of each `wanted` vessel that may touch the box with these corners.
    pub(crate) fn within(
        &self,
        [a, b]: [Vec2; 2],
        wanted: impl Fn(&Presence) -> bool,
        found: &mut Vec<usize>,
    ) {
        found.clear();
        self.tiles(a.min(b), a.max(b)).for_each(|tile| {
            let list = &self.lists[self.starts[tile] as usize..self.starts[tile + 1] as usize];
            found.extend(list.iter().filter(|it| wanted(it)).map(|it| it.index));
        });
        found.sort_unstable();
        found.dedup();
    }

    fn tiles(&self, low: Vec2, high: Vec2) -> impl Iterator<Item = usize> + use<> {
        // Rounding toward zero only makes the tiles on the axes larger, and needs no call to `floor`.
        let [low, high] = [low, high].map(|it| (it / TILE_M).as_ivec2());
        let (side, count) =
            (self.side, high.saturating_sub(low).min(IVec2::splat(self.side - 1)) + 1);
        let wrap = move |first: i32, step: i32| first.wrapping_add(step) & (side - 1);
        let row =
            move |y| (0..count.x).map(move |x| (wrap(low.y, y) * side + wrap(low.x, x)) as usize);
        (0..count.y).flat_map(row)
    }
}
