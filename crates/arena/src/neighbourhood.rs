//! Finds the vessels near a line or a point without looking at them all.

use glam::{IVec2, Vec2};
use hullsong_ship::TICK_S;

use crate::Vessel;

const TILE_M: f32 = 32.0;

/// The tiles that each vessel touched during this tick, sorted by column and then row.
pub(crate) struct Neighbourhood(Vec<([i32; 2], usize)>);

impl Neighbourhood {
    pub(crate) fn of(vessels: &[Vessel]) -> Self {
        let mut entries = Vec::new();
        for (index, vessel) in vessels.iter().enumerate() {
            let (centre, reach) = (vessel.motion().position, swept_radius_m(vessel));
            let (low, high) = (tile(centre - reach), tile(centre + reach));
            for x in low.x..=high.x {
                entries.extend((low.y..=high.y).map(|y| ([x, y], index)));
            }
        }
        entries.sort_unstable();
        Self(entries)
    }

    /// Fills `found` with the index of each vessel that may touch the box with these corners.
    pub(crate) fn within(&self, a: Vec2, b: Vec2, found: &mut Vec<usize>) {
        let (low, high) = (tile(a.min(b)), tile(a.max(b)));
        found.clear();
        for x in low.x..=high.x {
            let first = self.0.partition_point(|entry| entry.0 < [x, low.y]);
            let column = self.0[first..].iter().take_while(|entry| entry.0 <= [x, high.y]);
            found.extend(column.map(|entry| entry.1));
        }
        found.sort_unstable();
        found.dedup();
    }
}

/// The radius round a vessel's centre that holds everywhere it has been during this tick.
pub(crate) fn swept_radius_m(vessel: &Vessel) -> f32 {
    vessel.ship.shield_radius_m().unwrap_or(vessel.ship.mass().radius_m)
        + vessel.motion().velocity.length() * TICK_S
}

fn tile(point: Vec2) -> IVec2 {
    (point / TILE_M).floor().as_ivec2()
}
