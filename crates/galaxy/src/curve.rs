//! The Hilbert curve over the grid, along which Plus and Minus go.

use glam::UVec2;

use crate::{Galaxy, Square, census::Tile, square::LEVELS};

/// How far along the curve of this `order` a point is. It runs from (0, 0) to (side − 1, 0).
pub fn hilbert_index(at: UVec2, order: u8) -> u64 {
    fast_hilbert::xy2h(at.x, at.y, order)
}

fn index(square: Square) -> u64 {
    hilbert_index(square.at(), LEVELS as u8)
}

impl Galaxy {
    /// The next system along the curve from any square. After the last comes the first.
    pub fn plus(&self, square: Square) -> Square {
        self.along(square, |it| it as i64)
    }

    /// The one before.
    pub fn minus(&self, square: Square) -> Square {
        self.along(square, |it| -(it as i64))
    }

    fn along(&self, square: Square, order: fn(u64) -> i64) -> Square {
        let first_after = |start| self.first_after(self.census.root(), start, order);
        first_after(Some(index(square))).or_else(|| first_after(None)).unwrap_or(square)
    }

    /// The curve fills each tile before it leaves, so a tile's place in it is that of any of its
    /// squares.
    fn first_after(&self, tile: Tile, start: Option<u64>, order: fn(u64) -> i64) -> Option<Square> {
        let place = |index: u64, level: u32| order(index >> (2 * level));
        let beyond = start.map(|it| place(index(tile.low), tile.level) - place(it, tile.level));
        if tile.stars == 0 || beyond.is_some_and(|it| it < 0) {
            return None;
        }
        if tile.level == 0 {
            return (beyond != Some(0)).then_some(tile.low);
        }
        let mut quarters = self.census.split(tile);
        quarters.sort_by_key(|it| place(index(it.low), it.level));
        quarters.into_iter().find_map(|it| self.first_after(it, start, order))
    }
}
