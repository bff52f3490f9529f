//! Small shapes that several kinds of scenery are laid out with.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};
use hullsong_render::{Camera, Glow};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Circle {
    pub(crate) centre: Vec2,
    pub(crate) radius_m: f32,
}

/// Half the width and half the height of a view whose width over its height is `aspect`.
pub(crate) fn half_view(camera: Camera, aspect: f32) -> Vec2 {
    Vec2::new(aspect, 1.0) * camera.height_m / 2.0
}

/// `count` unit vectors spaced evenly round a circle, and rotated by `turns` of it.
pub(crate) fn spokes(count: usize, turns: f32) -> impl Iterator<Item = Vec2> {
    (0..count).map(move |index| Vec2::from_angle(TAU * (index as f32 / count as f32 + turns)))
}

/// The [`spokes`], each with its index, for shapes that vary from one spoke to the next.
pub(crate) fn numbered_spokes(count: usize, turns: f32) -> impl Iterator<Item = (f32, Vec2)> {
    spokes(count, turns).enumerate().map(|(index, direction)| (index as f32, direction))
}

/// The sides of a regular polygon whose corners lie on `circle`, as beams.
pub(crate) fn polygon(
    circle: Circle,
    corners: usize,
    turns: f32,
    line_radius_m: f32,
    colour: Vec3,
) -> impl Iterator<Item = Glow> {
    let corner = move |direction: Vec2| circle.centre + direction * circle.radius_m;
    spokes(corners, turns).map(move |direction| {
        let next = Vec2::from_angle(TAU / corners as f32).rotate(direction);
        Glow::beam(corner(direction), corner(next), line_radius_m, colour)
    })
}
