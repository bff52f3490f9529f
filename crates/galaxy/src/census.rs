//! Where the stars are. The count of each tile is split among its quarters by their density, so
//! any tile learns its exact count in at most 17 steps, and empty space is skipped at once.

use glam::UVec2;
use rand::Rng;
use rand_chacha::ChaCha8Rng;

use crate::{
    Area, CENTRE, Square,
    binomial::binomial,
    density::{Density, corners},
    square::LEVELS,
    streams::stream,
};

/// A node of the quadtree, whose side is 2 to the power of its `level`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Tile {
    pub(crate) low: Square,
    pub(crate) level: u32,
    pub(crate) stars: u32,
}

impl Tile {
    pub(crate) fn side(self) -> u32 {
        1 << self.level
    }

    pub(crate) fn area(self) -> Area {
        Area::new(self.low.at(), UVec2::splat(self.side()))
    }

    pub(crate) fn holds(self, square: Square) -> bool {
        self.low.shared_level(square) <= self.level
    }

    /// In half light-years, so that it is whole.
    pub(crate) fn twice_middle(self) -> UVec2 {
        self.low.at() * 2 + self.side()
    }
}

pub(crate) struct Census {
    pub(crate) seed: u64,
    pub(crate) density: Density,
}

impl Census {
    pub(crate) fn root(&self) -> Tile {
        Tile { low: Square([0; 2]), level: LEVELS, stars: self.density.stars() }
    }

    pub(crate) fn stream(&self, purpose: &str, tile: Tile) -> ChaCha8Rng {
        stream(self.seed, purpose, tile.low, tile.level as u8)
    }

    /// The quarters of a tile that is larger than one square, some of which may be empty.
    pub(crate) fn split(&self, tile: Tile) -> [Tile; 4] {
        let level = tile.level - 1;
        let mut quarters = corners(UVec2::ZERO).map(|corner| {
            let low = Square((tile.low.at() + (corner << level)).into());
            // The black hole is counted first, so that it is always there.
            Tile { low, level, stars: (low.shared_level(CENTRE) <= level).into() }
        });
        let weights = quarters.map(|it| self.density.weight(it.low.at(), level));
        let rooms = quarters.map(|it| (1_u64 << (2 * level)) - u64::from(it.stars));
        let mut left = u64::from(tile.stars - u32::from(tile.holds(CENTRE)));
        let mut rng = self.stream("stars", tile);
        for (index, quarter) in quarters.iter_mut().enumerate() {
            let drawn = share(left, weights[index], weights[index..].iter().sum(), &mut rng);
            let least = left.saturating_sub(rooms[index + 1..].iter().sum());
            let stars = drawn.clamp(least, rooms[index]);
            (quarter.stars, left) = (quarter.stars + stars as u32, left - stars);
        }
        quarters
    }

    /// The tiles that hold the system at `square`, by level. Nothing, if there is none there.
    pub(crate) fn ancestry(&self, square: Square) -> Option<[Tile; LEVELS as usize + 1]> {
        let mut tiles = [self.root(); LEVELS as usize + 1];
        for level in (0..LEVELS as usize).rev() {
            let quarters = self.split(tiles[level + 1]);
            tiles[level] = quarters.into_iter().find(|it| it.stars > 0 && it.holds(square))?;
        }
        Some(tiles)
    }

    /// The tiles of a `level` within `tile` that have a star and meet the `area`.
    pub(crate) fn within(&self, tile: Tile, level: u32, area: Area) -> impl Iterator<Item = Tile> {
        let mut waiting = vec![tile];
        std::iter::from_fn(move || {
            loop {
                match waiting.pop()? {
                    tile if tile.stars == 0 || !area.meets(tile.area()) => {}
                    tile if tile.level == level => return Some(tile),
                    tile => waiting.extend(self.split(tile).into_iter().rev()),
                }
            }
        })
    }

    /// How many stars of `tile` are in the `area`, or any number above `enough`.
    pub(crate) fn count(&self, tile: Tile, area: Area, enough: u32) -> u32 {
        if tile.stars == 0 || !area.meets(tile.area()) {
            return 0;
        }
        if area.covers(tile.area()) {
            return tile.stars;
        }
        self.split(tile).into_iter().fold(0, |sum, quarter| {
            sum + enough.checked_sub(sum).map_or(0, |enough| self.count(quarter, area, enough))
        })
    }
}

/// How many of `count` things fall in a `part` of the `whole`.
fn share(count: u64, part: u64, whole: u64, rng: &mut impl Rng) -> u64 {
    if count == 0 || part == whole {
        return count;
    }
    binomial(count, part as f64 / whole as f64, rng)
}
