//! Nearest-neighbour search among the systems.

use std::{cmp::Reverse, collections::BinaryHeap};

use glam::DVec2;

use crate::{CENTRE, Galaxy, Square, quadtree::Tile};

impl Galaxy {
    /// Every system, the nearest to `point_ly` first. The search goes only as far as it is iterated.
    pub fn systems_by_distance(&self, point_ly: DVec2) -> impl Iterator<Item = Square> {
        let entry = move |tile: Tile| {
            let low = tile.low.middle();
            let nearest = point_ly.clamp(low, low + f64::from(tile.side() - 1));
            // The bits of a float that is not negative sort as the float does.
            let distance = nearest.distance_squared(point_ly).to_bits();
            Reverse((distance, tile.low, tile.level, tile.stars))
        };
        let mut queue = BinaryHeap::from([entry(self.quadtree.root())]);
        std::iter::from_fn(move || {
            loop {
                let Reverse((_, low, level, stars)) = queue.pop()?;
                if level == 0 {
                    return Some(low);
                }
                let quarters = self.quadtree.split(Tile { low, level, stars });
                queue.extend(quarters.into_iter().filter(|quarter| quarter.stars > 0).map(entry));
            }
        })
    }

    /// The system that is nearest to `point_ly`.
    pub fn nearest_system(&self, point_ly: DVec2) -> Square {
        self.systems_by_distance(point_ly).next().unwrap_or(CENTRE)
    }
}
