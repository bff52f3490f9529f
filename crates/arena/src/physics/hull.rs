//! A ship's collider: its blocks merged into rectangles, and a triangle for each wedge.

use glam::{IVec2, Vec2};
use hullsong_ship::Ship;
use rapier2d::prelude::*;

/// Shapes are this much smaller than their cells, so that a fresh piece is clear of its ship.
const CLEARANCE_M: f32 = 0.03;

pub(super) fn collider(ship: &Ship) -> ColliderBuilder {
    ColliderBuilder::new(shape(ship))
        .mass_properties(mass_properties(ship))
        .friction(0.2)
        .restitution(0.25)
}

pub(super) fn mass_properties(ship: &Ship) -> MassProperties {
    MassProperties::new(Vec2::ZERO, ship.mass().kg, ship.mass().inertia_kg_m2)
}

pub(super) fn shape(ship: &Ship) -> SharedShape {
    let mass = ship.mass();
    let blocks = rectangles(ship).into_iter().map(|(low, size)| {
        let half = size.as_vec2() / 2.0;
        (low.as_vec2() + half, SharedShape::cuboid(half.x - CLEARANCE_M, half.y - CLEARANCE_M))
    });
    let wedges = ship.live_parts().filter(|(_, part)| part.is_wedge()).filter_map(|(_, part)| {
        let shrunk = |corner: Vec2| (corner - part.centre()) * (1.0 - 2.0 * CLEARANCE_M);
        let [a, b, c] = part.wedge_corners()?.map(shrunk);
        Some((part.centre(), SharedShape::triangle(a, b, c)))
    });
    let shapes = blocks.chain(wedges);
    let placed =
        shapes.map(|(centre, shape)| (Pose::from_translation(centre - mass.centre), shape));
    let mut placed = Vec::from_iter(placed);
    // A ship whose last part has been destroyed stays until the tick ends, and an empty compound panics.
    if placed.is_empty() {
        placed.push((Pose::IDENTITY, SharedShape::ball(CLEARANCE_M)));
    }
    SharedShape::compound(placed)
}

/// The first cell and the size of each rectangle. Each grows along its row and then upward.
fn rectangles(ship: &Ship) -> Vec<(IVec2, IVec2)> {
    let layout = ship.layout();
    let size = ship.layout().grid().size();
    let is_block = |part| ship.has_part(part) && !layout.parts()[part].is_wedge();
    let is_open = |x, y| layout.grid().part_at(IVec2::new(x, y)).is_some_and(is_block);
    // Each row is a bit mask of cells, which fits because no design is wider than 128.
    let row = |y| (0..size.x).fold(0_u128, |bits, x| bits | u128::from(is_open(x, y)) << x);
    let mut open = Vec::from_iter((0..size.y).map(row));
    let mut rectangles = Vec::new();
    for y in 0..open.len() {
        while open[y] != 0 {
            let x = open[y].trailing_zeros();
            let width = (open[y] >> x).trailing_ones();
            let columns = u128::MAX >> (u128::BITS - width) << x;
            let height = open[y..].iter().take_while(|&row| row & columns == columns).count();
            for row in &mut open[y..y + height] {
                *row &= !columns;
            }
            rectangles
                .push((IVec2::new(x as i32, y as i32), IVec2::new(width as i32, height as i32)));
        }
    }
    rectangles
}
