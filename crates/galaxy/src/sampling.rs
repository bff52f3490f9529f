//! An unbiased sample of the stars in any area, for a map at any zoom.
//!
//! Each star has a rank, drawn from an exponential distribution. The lowest rank in a tile is
//! handed down the quadtree, so the stars below some rank are found without visiting the rest. The
//! same stars stay in sight as the view moves, and more join them as it zooms in.

use glam::{DVec2, UVec2};
use rand::RngExt;

use crate::{Area, Galaxy, exponential::exponential, quadtree::Tile};

/// One of the galaxy's stars, at an approximate position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StarSample {
    /// The star's position in light-years, to within the tolerance that was asked for.
    pub position: DVec2,
    /// The star's rank. A star with a lower rank shows at a wider zoom.
    pub rank: f64,
}

impl Galaxy {
    /// The cutoff at which [`Self::sample_stars`] finds about this many `stars` in `area`, or a few more.
    pub fn rank_cutoff(&self, stars: f64, area: Area) -> f64 {
        const SAMPLES: u32 = 24;
        let size = area.end - area.low;
        if size.min_element() == 0 {
            return f64::INFINITY;
        }
        let density = |index: u32| {
            let share = UVec2::new(index % SAMPLES, index / SAMPLES) * 2 + 1;
            self.quadtree.density.at(area.low + size * share / (2 * SAMPLES))
        };
        let mean = (0..SAMPLES * SAMPLES).map(density).sum::<f64>() / f64::from(SAMPLES * SAMPLES);
        stars / (mean * size.as_dvec2().element_product() - stars).max(0.0)
    }

    /// The stars in `area` whose rank is below `rank_cutoff`, each placed to within `tolerance_ly`.
    pub fn sample_stars(&self, area: Area, rank_cutoff: f64, tolerance_ly: f64) -> Vec<StarSample> {
        let mut samples = Vec::new();
        let mut stack = vec![(self.quadtree.root(), 0.0)];
        while let Some((tile, rank)) = stack.pop() {
            if tile.stars == 0 || rank >= rank_cutoff || !area.intersects(tile.area()) {
                continue;
            }
            if tile.level == 0 || f64::from(tile.side()) <= tolerance_ly {
                samples.push(StarSample { position: tile.twice_middle().as_dvec2() / 2.0, rank });
            } else {
                stack.extend(self.ranked_quarters(tile, rank));
            }
        }
        samples
    }

    /// The quarters of `tile`, each with its lowest rank. One quarter has the star with the tile's own
    /// lowest `rank`. The distribution is memoryless, so each other quarter adds a fresh draw to that.
    fn ranked_quarters(&self, tile: Tile, rank: f64) -> [(Tile, f64); 4] {
        let mut rng = self.quadtree.rng("ranks", tile);
        let lowest_star = rng.random_range(0..tile.stars);
        let mut stars_before = 0;
        self.quadtree.split(tile).map(|quarter| {
            let has_lowest = (stars_before..stars_before + quarter.stars).contains(&lowest_star);
            stars_before += quarter.stars;
            let excess = if has_lowest { 0.0 } else { exponential(&mut rng) };
            (quarter, rank + excess / f64::from(quarter.stars.max(1)))
        })
    }
}
