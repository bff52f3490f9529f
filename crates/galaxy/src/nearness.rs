//! The systems round a point, the nearest first.

use std::{cmp::Reverse, collections::BinaryHeap};

use glam::DVec2;

use crate::{CENTRE, Galaxy, Square, census::Tile};

impl Galaxy {
    /// Every system, in order of its distance from a point in light-years.
    pub fn by_distance(&self, point: DVec2) -> impl Iterator<Item = Square> {
        let entry = move |tile: Tile| {
            let nearest =
                point.clamp(tile.low.middle(), tile.low.middle() + f64::from(tile.side() - 1));
            Reverse((nearest.distance_squared(point).to_bits(), tile.low, tile.level, tile.stars))
        };
        let mut waiting = BinaryHeap::from([entry(self.census.root())]);
        std::iter::from_fn(move || {
            loop {
                let Reverse((_, low, level, stars)) = waiting.pop()?;
                if level == 0 {
                    return Some(low);
                }
                let quarters = self.census.split(Tile { low, level, stars });
                waiting.extend(quarters.into_iter().filter(|it| it.stars > 0).map(entry));
            }
        })
    }

    /// The first of them.
    pub fn nearest(&self, point: DVec2) -> Square {
        self.by_distance(point).next().unwrap_or(CENTRE)
    }
}
