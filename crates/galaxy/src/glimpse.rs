//! A fair sample of the stars in any area, for a map at any zoom.
//!
//! Each star has a rank, drawn from an exponential distribution. The lowest rank in a tile is
//! handed down the quadtree, so the stars below some rank are found without visiting the rest. The
//! same stars stay in sight as the view moves, and more join them as it closes in.

use glam::{DVec2, UVec2};
use rand::RngExt;

use crate::{Area, Galaxy, census::Tile, exponential::exponential};

/// A real star, as seen from afar.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Glimpse {
    /// Where it is in light-years, to within the grain that was asked for.
    pub at: DVec2,
    /// The lower, the farther off it shows.
    pub rank: f64,
}

impl Galaxy {
    /// The rank below which about `stars` of those in an `area` lie, or a little more.
    pub fn rank_showing(&self, stars: f64, area: Area) -> f64 {
        const SAMPLES: u32 = 24;
        let size = area.end - area.low;
        if size.min_element() == 0 {
            return f64::INFINITY;
        }
        let sample = |index: u32| {
            let share = UVec2::new(index % SAMPLES, index / SAMPLES) * 2 + 1;
            self.census.density.at(area.low + size * share / (2 * SAMPLES))
        };
        let mean = (0..SAMPLES * SAMPLES).map(sample).sum::<f64>() / f64::from(SAMPLES * SAMPLES);
        stars / (mean * size.as_dvec2().element_product() - stars).max(0.0)
    }

    /// The stars in an `area` whose rank is below this one, each placed to within `grain_ly`.
    pub fn glimpses(&self, area: Area, below_rank: f64, grain_ly: f64) -> Vec<Glimpse> {
        let (mut found, mut waiting) = (Vec::new(), vec![(self.census.root(), 0.0)]);
        while let Some((tile, rank)) = waiting.pop() {
            if tile.stars == 0 || rank >= below_rank || !area.meets(tile.area()) {
                continue;
            }
            if tile.level == 0 || f64::from(tile.side()) <= grain_ly {
                found.push(Glimpse { at: tile.twice_middle().as_dvec2() / 2.0, rank });
            } else {
                waiting.extend(self.ranked_quarters(tile, rank));
            }
        }
        found
    }

    /// One quarter has the tile's own first star. The distribution has no memory, so each other's
    /// first comes a fresh wait after it.
    fn ranked_quarters(&self, tile: Tile, rank: f64) -> [(Tile, f64); 4] {
        let mut rng = self.census.stream("ranks", tile);
        let (first, mut before) = (rng.random_range(0..tile.stars), 0);
        self.census.split(tile).map(|quarter| {
            let has_first = (before..before + quarter.stars).contains(&first);
            before += quarter.stars;
            let wait = if has_first { 0.0 } else { exponential(&mut rng) };
            (quarter, rank + wait / f64::from(quarter.stars.max(1)))
        })
    }
}
