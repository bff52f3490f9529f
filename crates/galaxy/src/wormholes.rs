//! Wormholes, which join neighbours in a Delaunay triangulation of the stars. Each system triangulates
//! only a window round itself.

use glam::{DVec2, UVec2};
use spade::{DelaunayTriangulation, Point2, Triangulation};

use crate::{Area, Galaxy, Square};

const MAX_LENGTH_LY: f64 = 20.0;
/// The window is five by five blocks with this side.
const BLOCK_LY: u32 = 10;

impl Galaxy {
    /// The systems that the wormholes at `square` lead to, in order. Where stars are sparse, one of
    /// them may have no wormhole back.
    pub fn wormholes(&self, square: Square) -> Vec<Square> {
        let neighbours = self.delaunay_neighbours(square);
        let offset = |to: Square| to.middle() - square.middle();
        // On the window's edge, perturbation can let a link pass a star that lies exactly on it.
        let blocks = |near: DVec2, far: DVec2| {
            near.perp_dot(far) == 0.0 && (1.0..far.length_squared()).contains(&near.dot(far))
        };
        let is_open = |&end: &Square| {
            offset(end).length() <= MAX_LENGTH_LY
                && !neighbours.iter().any(|&other| blocks(offset(other), offset(end)))
        };
        let mut ends: Vec<_> = neighbours.iter().copied().filter(is_open).collect();
        ends.sort();
        ends
    }

    fn delaunay_neighbours(&self, square: Square) -> Vec<Square> {
        let block = square.coords() / BLOCK_LY * BLOCK_LY;
        let low = block.saturating_sub(UVec2::splat(2 * BLOCK_LY));
        let window = Area::new(low, block + 3 * BLOCK_LY - low);
        let stars = self.systems_in(window).map(perturbed).collect();
        let Ok(triangulation) = DelaunayTriangulation::<Point2<f64>>::bulk_load(stars) else {
            return Vec::new();
        };
        let own = triangulation.vertices().find(|vertex| vertex.position() == perturbed(square));
        let Some(own) = own else { return Vec::new() };
        let ends = own.out_edges().map(|edge| edge.to().position());
        ends.map(|end| Square::containing(DVec2::new(end.x, end.y))).collect()
    }
}

/// The middle of `square`, moved by a hash of its coordinates. On a grid, four stars often lie on one
/// circle. This breaks each such tie alike in every window, and is too small to change anything else.
fn perturbed(square: Square) -> Point2<f64> {
    let packed = u64::from(square.coords().x) << 32 | u64::from(square.coords().y);
    let hash = packed.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let hash = (hash ^ hash >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let shift = |bits: u64| libm::ldexp((bits & 0xfff) as f64, -35);
    Point2::new(square.middle().x + shift(hash >> 52), square.middle().y + shift(hash >> 40))
}
