//! A ship's collider: its blocks merged into rectangles, and a triangle for each wedge.

use glam::{IVec2, Vec2};
use hullsong_ship::Ship;
use rapier2d::prelude::*;

/// Shapes are this much smaller than their cells, so that a fresh piece is clear of its ship.
const CLEARANCE_M: f32 = 0.03;

/// The ship must have a part left: an empty compound panics, and the arena keeps no empty vessel.
pub(super) fn collider(ship: &Ship) -> ColliderBuilder {
    let mass = ship.mass();
    let blocks = rectangles(ship).into_iter().map(|(low, size)| {
        let half = size.as_vec2() / 2.0;
        (low.as_vec2() + half, SharedShape::cuboid(half.x - CLEARANCE_M, half.y - CLEARANCE_M))
    });
    let wedges = ship.living().filter_map(|(_, part)| {
        let shrunk = |corner: Vec2| (corner - part.centre()) * (1.0 - 2.0 * CLEARANCE_M);
        let [a, b, c] = part.wedge_corners()?.map(shrunk);
        Some((part.centre(), SharedShape::triangle(a, b, c)))
    });
    let shapes = blocks.chain(wedges);
    let placed =
        shapes.map(|(centre, shape)| (Pose::from_translation(centre - mass.centre), shape));
    ColliderBuilder::compound(placed.collect())
        .mass_properties(MassProperties::new(Vec2::ZERO, mass.kg, mass.inertia_kg_m2))
        .friction(0.2)
        .restitution(0.25)
}

/// The first cell and the size of each rectangle. Each grows along its row and then upward.
fn rectangles(ship: &Ship) -> Vec<(IVec2, IVec2)> {
    let (layout, size) = (ship.layout(), ship.layout().grid().size());
    let is_block = |part| ship.has(part) && layout.parts()[part].wedge_corners().is_none();
    let mut open: Vec<Vec<bool>> = (0..size.y)
        .map(|y| {
            (0..size.x)
                .map(|x| layout.grid().part_at(IVec2::new(x, y)).is_some_and(is_block))
                .collect()
        })
        .collect();
    let mut rectangles = Vec::new();
    for y in 0..open.len() {
        while let Some(x) = open[y].iter().position(|&open| open) {
            let columns = x..x + open[y][x..].iter().take_while(|&&open| open).count();
            let mut height = 0;
            while let Some(row) = open.get_mut(y + height).map(|row| &mut row[columns.clone()])
                && !row.contains(&false)
            {
                row.fill(false);
                height += 1;
            }
            let (low, size) = ([x, y].map(|n| n as i32), [columns.len(), height].map(|n| n as i32));
            rectangles.push((low.into(), size.into()));
        }
    }
    rectangles
}
