//! The Hilbert curve over the grid, which orders the systems for travel by Plus and Minus.

use glam::UVec2;

use crate::{Galaxy, Square, quadtree::Tile, square::LEVELS};

/// The index of `point` along the Hilbert curve of this `order`, which runs from (0, 0) to
/// (side − 1, 0).
pub fn hilbert_index(point: UVec2, order: u8) -> u64 {
    fast_hilbert::xy2h(point.x, point.y, order)
}

fn index_of(square: Square) -> u64 {
    hilbert_index(square.coords(), LEVELS as u8)
}

#[derive(Clone, Copy)]
enum Direction {
    Forward,
    Backward,
}

impl Direction {
    /// Orders the tiles of one `level` in this direction. The curve fills a tile before it leaves, so
    /// the `index` of any of a tile's squares will do.
    fn sort_key(self, index: u64, level: u32) -> i64 {
        let tile_index = (index >> (2 * level)) as i64;
        match self {
            Self::Forward => tile_index,
            Self::Backward => -tile_index,
        }
    }
}

impl Galaxy {
    /// The next system along the curve from any square. After the last comes the first.
    pub fn plus(&self, square: Square) -> Square {
        self.next_on_curve(square, Direction::Forward)
    }

    /// The previous system along the curve from any square. Before the first comes the last.
    pub fn minus(&self, square: Square) -> Square {
        self.next_on_curve(square, Direction::Backward)
    }

    fn next_on_curve(&self, square: Square, direction: Direction) -> Square {
        let first_after = |start| self.first_after(self.quadtree.root(), start, direction);
        first_after(Some(index_of(square))).or_else(|| first_after(None)).unwrap_or(square)
    }

    /// The first system of `tile` that comes after the index `start`, or the very first without one.
    fn first_after(&self, tile: Tile, start: Option<u64>, direction: Direction) -> Option<Square> {
        let key_of = |tile: &Tile| direction.sort_key(index_of(tile.low), tile.level);
        let tiles_ahead = start.map(|start| key_of(&tile) - direction.sort_key(start, tile.level));
        if tile.stars == 0 || tiles_ahead.is_some_and(i64::is_negative) {
            return None;
        }
        if tile.level == 0 {
            return (tiles_ahead != Some(0)).then_some(tile.low);
        }
        let mut quarters = self.quadtree.split(tile);
        quarters.sort_by_key(key_of);
        quarters.into_iter().find_map(|quarter| self.first_after(quarter, start, direction))
    }
}
