//! Where the stars are. Each tile of a quadtree splits its star count among its quarters by their
//! density, so any tile's exact count takes at most 17 steps, and empty space is skipped at once.

use glam::UVec2;
use rand::Rng;
use rand_chacha::ChaCha8Rng;

use crate::{
    Area, CENTRE, Square,
    binomial::binomial,
    density::{Density, corners},
    rng::local_rng,
    square::LEVELS,
};

/// A node of the [`Quadtree`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Tile {
    /// The square with the lowest coordinates.
    pub(crate) low: Square,
    /// The tile's side is 2 to this power.
    pub(crate) level: u32,
    pub(crate) stars: u32,
}

impl Tile {
    pub(crate) fn side(self) -> u32 {
        1 << self.level
    }

    pub(crate) fn area(self) -> Area {
        Area::new(self.low.coords(), UVec2::splat(self.side()))
    }

    pub(crate) fn contains(self, square: Square) -> bool {
        self.low.shared_level(square) <= self.level
    }

    /// The tile's middle in half light-years, in which it is a whole number.
    pub(crate) fn twice_middle(self) -> UVec2 {
        self.low.coords() * 2 + self.side()
    }
}

/// The star counts of one galaxy. No tile is stored: each is computed from the root on demand.
pub(crate) struct Quadtree {
    pub(crate) seed: u64,
    pub(crate) density: Density,
}

impl Quadtree {
    pub(crate) fn root(&self) -> Tile {
        Tile { low: Square([0; 2]), level: LEVELS, stars: self.density.stars() }
    }

    pub(crate) fn rng(&self, purpose: &str, tile: Tile) -> ChaCha8Rng {
        local_rng(self.seed, purpose, tile.low, tile.level as u8)
    }

    /// The quarters of `tile`, which must be larger than one square. Some may have no stars.
    pub(crate) fn split(&self, tile: Tile) -> [Tile; 4] {
        let level = tile.level - 1;
        let mut quarters = corners(UVec2::ZERO).map(|corner| {
            let low = Square((tile.low.coords() + (corner << level)).into());
            // The central black hole is counted first, so that it is always there.
            Tile { low, level, stars: (low.shared_level(CENTRE) <= level).into() }
        });
        let weights = quarters.map(|quarter| self.density.weight(quarter.low.coords(), level));
        let free_squares =
            quarters.map(|quarter| (1_u64 << (2 * level)) - u64::from(quarter.stars));
        let mut unplaced = u64::from(tile.stars - u32::from(tile.contains(CENTRE)));
        let mut rng = self.rng("stars", tile);
        for (index, quarter) in quarters.iter_mut().enumerate() {
            let drawn =
                draw_share(unplaced, weights[index], weights[index..].iter().sum(), &mut rng);
            // The later quarters must have room for the stars that this one leaves.
            let min_stars = unplaced.saturating_sub(free_squares[index + 1..].iter().sum());
            let stars = drawn.clamp(min_stars, free_squares[index]);
            quarter.stars += stars as u32;
            unplaced -= stars;
        }
        quarters
    }

    /// The tiles that contain the system at `square`, indexed by level. `None` if the square is empty.
    pub(crate) fn ancestors(&self, square: Square) -> Option<[Tile; LEVELS as usize + 1]> {
        let mut tiles = [self.root(); LEVELS as usize + 1];
        for level in (0..LEVELS as usize).rev() {
            let mut quarters = self.split(tiles[level + 1]).into_iter();
            tiles[level] =
                quarters.find(|quarter| quarter.stars > 0 && quarter.contains(square))?;
        }
        Some(tiles)
    }

    /// The tiles of `level` below `tile` that have a star and intersect `area`.
    pub(crate) fn descendants(
        &self,
        tile: Tile,
        level: u32,
        area: Area,
    ) -> impl Iterator<Item = Tile> {
        let mut stack = vec![tile];
        std::iter::from_fn(move || {
            loop {
                match stack.pop()? {
                    tile if tile.stars == 0 || !area.intersects(tile.area()) => {}
                    tile if tile.level == level => return Some(tile),
                    tile => stack.extend(self.split(tile).into_iter().rev()),
                }
            }
        })
    }

    /// How many stars of `tile` are in `area`. Counting may stop once it is past `limit`.
    pub(crate) fn count(&self, tile: Tile, area: Area, limit: u32) -> u32 {
        if tile.stars == 0 || !area.intersects(tile.area()) {
            return 0;
        }
        if area.covers(tile.area()) {
            return tile.stars;
        }
        self.split(tile).into_iter().fold(0, |sum, quarter| {
            sum + limit.checked_sub(sum).map_or(0, |limit| self.count(quarter, area, limit))
        })
    }
}

/// Draws how many of `count` stars fall in a region that has `weight` out of `total_weight`.
fn draw_share(count: u64, weight: u64, total_weight: u64, rng: &mut impl Rng) -> u64 {
    if count == 0 || weight == total_weight {
        return count;
    }
    binomial(count, weight as f64 / total_weight as f64, rng)
}
