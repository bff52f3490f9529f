//! Wormholes join Delaunay neighbours. Each star triangulates a window of its own.

use glam::UVec2;
use spade::{DelaunayTriangulation, Point2, Triangulation};

use crate::{Area, Galaxy, Square};

const LONGEST_LY: f64 = 20.0;
/// The window is five by five blocks of this side.
const BLOCK_LY: u32 = 10;

/// On a grid, four stars often lie on one circle. A nudge that follows from the coordinates alone
/// breaks each such tie in the same way in every window, and is too small to change anything else.
fn nudged(square: Square) -> Point2<f64> {
    let mixed = (u64::from(square.at().x) << 32 | u64::from(square.at().y))
        .wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let mixed = (mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let nudge = |bits: u64| libm::ldexp((bits & 0xfff) as f64, -35);
    Point2::new(square.middle().x + nudge(mixed >> 52), square.middle().y + nudge(mixed >> 40))
}

impl Galaxy {
    /// The systems that the wormholes of the one at `square` lead to, in order. Where stars are
    /// sparse, one of them may have none back.
    pub fn wormholes(&self, square: Square) -> Vec<Square> {
        let block = square.at() / BLOCK_LY * BLOCK_LY;
        let low = block.saturating_sub(UVec2::splat(2 * BLOCK_LY));
        let stars =
            self.systems_in(Area::new(low, block + 3 * BLOCK_LY - low)).map(nudged).collect();
        let Ok(web) = DelaunayTriangulation::<Point2<f64>>::bulk_load(stars) else {
            return Vec::new();
        };
        let own = web.vertices().find(|it| it.position() == nudged(square));
        let ends = own.into_iter().flat_map(|it| it.out_edges()).map(|it| it.to().position());
        let ends: Vec<_> = ends.map(|it| Square::holding(glam::DVec2::new(it.x, it.y))).collect();
        // A nudge can let an edge of the window's rim pass a star that it would have met.
        let way = |to: &Square| to.middle() - square.middle();
        let hides = |near: &Square, far: &Square| {
            way(near).perp_dot(way(far)) == 0.0
                && (1.0..way(far).length_squared()).contains(&way(near).dot(way(far)))
        };
        let mut ends: Vec<_> = ends
            .iter()
            .filter(|far| {
                way(far).length() <= LONGEST_LY && !ends.iter().any(|near| hides(near, far))
            })
            .copied()
            .collect();
        ends.sort();
        ends
    }
}
