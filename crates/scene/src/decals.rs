//! The emblems that can be painted on a ship, as flat solids.

use std::f32::consts::TAU;

use glam::{IVec2, Vec2, Vec3};
use hullsong_render::{ReliefBuilder, Solid, SolidShape};
use hullsong_ship::{Decal, Layout, Outline, Part, cells_between};

/// The side of the largest decal, in cells.
const MAX_SIDE: i32 = 4;

/// The square of a slab that a decal is painted on.
#[derive(Clone, Copy)]
pub(crate) struct Patch {
    pub(crate) centre: Vec2,
    pub(crate) side_m: f32,
    pub(crate) height: f32,
    pub(crate) paint: Vec3,
    pub(crate) ink: Vec3,
}

/// The centre and the side of the largest square of like plating that holds the middle of a `part`. Of
/// several, it is the nearest to the part, and then to the ship's spine.
pub(crate) fn room_on(layout: &Layout, part: &Part) -> (Vec2, f32) {
    let is_alike = |cell| {
        layout.grid().part_at(cell).map(|other| layout.parts()[other].prototype()).is_some_and(
            |other| {
                other.plate == part.prototype().plate
                    && other.is_plating()
                    && other.outline == Outline::Block
            },
        )
    };
    let cell = part.centre().as_ivec2();
    let spine_x = layout.grid().size().x as f32 / 2.0;
    let largest = (2..=MAX_SIDE).rev().find_map(|side| {
        let corners = cells_between(cell - (side - 1), cell);
        let fitting =
            corners.filter(|&low| cells_between(low, low + IVec2::splat(side - 1)).all(is_alike));
        let centres = fitting.map(|low| low.as_vec2() + side as f32 / 2.0);
        let nearness = |centre: &Vec2| {
            [centre.distance(part.centre()), (centre.x - spine_x).abs()].map(f32::to_bits)
        };
        // A decal that is off its part's centre by more than half a cell would seem to miss it.
        let nearest = centres
            .filter(|centre| (*centre - part.centre()).abs().max_element() <= 0.5)
            .min_by_key(nearness)?;
        // One on the spine must stay there.
        let keeps_symmetry = part.centre().x != spine_x || nearest.x == spine_x;
        keeps_symmetry.then_some((nearest, side as f32))
    });
    largest.unwrap_or((part.centre(), 1.0))
}

/// Adds a `decal` to a relief. Its lengths are in shares of the patch's side.
pub(crate) fn add_decal(decal: Decal, patch: Patch, relief: &mut ReliefBuilder) {
    use SolidShape::{Box, Disc};
    let Patch { centre, side_m, height, paint, ink } = patch;
    let mut add = |shape, [from, to]: [[f32; 2]; 2], width: f32, taper: f32, colour| {
        let [from, to] = [from, to].map(Vec2::from);
        let length = from.distance(to) + if shape == Disc { width } else { 0.0 };
        let solid = Solid::new(
            shape,
            centre + from.midpoint(to) * side_m,
            Vec2::new(width, length) * side_m,
            colour,
        );
        let forward = (to - from).normalize_or(Vec2::Y);
        relief.add_solid(Solid { forward, height, taper, bevel: 0.0, gloss: 0.3, ..solid });
    };
    let dot = |at: [f32; 2]| [at; 2];
    // The ground keeps the emblem apart from a stripe of its own colour.
    add(Disc, dot([0.0; 2]), 1.0, 0.0, paint);
    match decal {
        Decal::Star => {
            for point in 0..5 {
                let tip = Vec2::from_angle(TAU * point as f32 / 5.0).perp() * 0.49;
                add(Box, [[0.0; 2], tip.into()], 0.32, 1.0, ink);
            }
        }
        Decal::Roundel => {
            for (width, colour) in [(0.92, ink), (0.64, paint), (0.34, ink)] {
                add(Disc, dot([0.0; 2]), width, 0.0, colour);
            }
        }
        Decal::Chevrons => {
            for (y, side) in [0.34, 0.04].into_iter().flat_map(|y| [(y, 1.0), (y, -1.0)]) {
                add(Disc, [[0.0, y], [0.3 * side, y - 0.28]], 0.14, 0.0, ink);
            }
        }
        Decal::Bolt => {
            add(Box, [[-0.13, -0.04], [0.17, 0.47]], 0.27, 1.0, ink);
            add(Box, [[0.13, 0.04], [-0.17, -0.47]], 0.27, 1.0, ink);
        }
        Decal::Skull => {
            add(Disc, dot([0.0, 0.1]), 0.68, 0.0, ink);
            add(Box, [[0.0, -0.4], [0.0, -0.1]], 0.38, 0.0, ink);
            for side in [1.0, -1.0] {
                add(Disc, dot([0.15 * side, 0.06]), 0.2, 0.0, paint);
                add(Box, [[0.065 * side, -0.41], [0.065 * side, -0.26]], 0.045, 0.0, paint);
            }
            add(Box, [[0.0, -0.18], [0.0, -0.05]], 0.12, 1.0, paint);
        }
        Decal::Note => {
            add(Disc, [[-0.16, -0.26], [-0.06, -0.21]], 0.26, 0.0, ink);
            add(Box, [[0.03, -0.22], [0.03, 0.42]], 0.08, 0.0, ink);
            add(Disc, [[0.05, 0.37], [0.25, 0.14]], 0.13, 0.0, ink);
        }
    }
}
