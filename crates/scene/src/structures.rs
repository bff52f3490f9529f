//! The solid parts of gates, catapults and what missions place in space. A large structure is a ring
//! of copies of one module, since a single relief of its size would not fit in the renderer's atlas.

use glam::{Vec2, Vec3};
use hullsong_render::{
    Hull, Scene,
    SolidShape::{Box, Capsule, Cylinder, Disc},
};

use crate::{
    geometry::{Circle, spokes},
    model::{DARK_STEEL, Model, STEEL},
};

const PALE_STEEL: Vec3 = Vec3::new(0.55, 0.58, 0.62);
const STARGATE_SEGMENTS: usize = 24;

/// Puts `count` copies of a `module` round a `circle`, each facing outward.
fn draw_ring(module: Model, circle: Circle, count: usize, turns: f32, scene: &mut Scene) {
    let module = module.hull();
    let place = |outward| module.clone().at(circle.centre + outward * circle.radius_m, outward);
    scene.hulls.extend(spokes(count, turns).map(place));
}

/// Draws a heavy ring round a stargate's `opening`, with a clamp behind each of its `lamps`.
pub(crate) fn draw_stargate(opening: Circle, lamps: usize, colour: Vec3, scene: &mut Scene) {
    let ring = Circle { radius_m: 1.33 * opening.radius_m, ..opening };
    let mut segment = Model::new(0.1 * opening.radius_m);
    segment.add(Box, [0.0, 0.0], [3.9, 2.4], DARK_STEEL).taper = 0.0;
    segment.add(Box, [0.0, 0.25], [3.4, 1.5], STEEL).taper = -0.12;
    segment.add(Box, [0.0, -0.85], [2.4, 0.22], colour).glow = 0.8;
    for x in [-0.9, 0.0, 0.9] {
        segment.add(Box, [x, 0.25], [0.4, 0.7], DARK_STEEL);
    }
    draw_ring(segment, ring, STARGATE_SEGMENTS, 0.0, scene);
    let mut clamp = Model::new(0.1 * opening.radius_m);
    clamp.add(Box, [0.0, 0.3], [1.9, 3.2], PALE_STEEL).taper = -0.45;
    clamp.add(Capsule, [0.0, 0.7], [0.8, 0.8], colour).glow = 0.6;
    draw_ring(clamp, ring, lamps, 0.25, scene);
}

/// Draws the four pylons that hold a jumpgate's `opening`.
pub(crate) fn draw_jumpgate(opening: Circle, colour: Vec3, scene: &mut Scene) {
    let mut pylon = Model::new(0.1 * opening.radius_m);
    for side in [-1.0, 1.0] {
        pylon.rod([0.0, 0.6], [3.6 * side, -0.4], 0.45, STEEL);
        pylon.spike([3.6 * side, 0.2], [4.2 * side, -2.4], 0.9, PALE_STEEL);
        for y in [1.6, 2.5, 3.4] {
            pylon.add(Box, [1.9 * side, y], [2.2, 0.7], Vec3::new(0.03, 0.07, 0.25)).gloss = 1.0;
        }
    }
    pylon.add(Box, [0.0, 1.2], [2.2, 5.6], PALE_STEEL).taper = 0.3;
    pylon.add(Cylinder, [0.0, -1.6], [1.0, 2.6], DARK_STEEL);
    for y in [-2.2, -1.5, -0.8] {
        pylon.add(Box, [0.0, y], [1.4, 0.25], colour).glow = 0.9;
    }
    pylon.add(Capsule, [0.0, 1.4], [1.1, 1.1], colour).glow = 0.5;
    draw_ring(pylon, Circle { radius_m: 1.2 * opening.radius_m, ..opening }, 4, 0.125, scene);
}

/// Draws the three coiled arms that turn round a catapult's `cradle`.
pub(crate) fn draw_catapult(cradle: Circle, colour: Vec3, scene: &mut Scene) {
    let mut arm = Model::new(0.1 * cradle.radius_m);
    arm.rod([0.0, 0.0], [5.0, -1.6], 0.8, STEEL);
    arm.spike([5.0, -1.6], [6.0, -4.6], 1.0, PALE_STEEL);
    for x in [1.4, 2.4, 3.4] {
        arm.rod([x - 0.15, -0.32 * x - 0.5], [x + 0.15, -0.32 * x + 0.5], 0.35, colour).glow = 0.7;
    }
    arm.add(Disc, [0.0, 0.0], [2.8, 2.8], PALE_STEEL);
    arm.add(Capsule, [0.0, 0.0], [1.3, 1.3], colour).glow = 0.6;
    draw_ring(arm, cradle, 3, 0.02 * scene.time_s, scene);
}

/// A blockade's jammer: a dish on a drum, ringed with aerials.
pub(crate) fn jammer(radius_m: f32, colour: Vec3) -> Hull {
    let mut model = Model::new(radius_m);
    for way in spokes(6, 0.0) {
        model.spike(way * 0.4, way, 0.1, STEEL);
        model.add(Capsule, way, [0.1, 0.1], colour).glow = 1.0;
    }
    model.add(Box, Vec2::ZERO, [1.05, 1.05], DARK_STEEL).corner = 0.3 * radius_m;
    model.add(Disc, Vec2::ZERO, [0.85, 0.85], PALE_STEEL).wall = 0.16 * radius_m;
    model.add(Capsule, Vec2::ZERO, [0.35, 0.35], colour).glow = 0.9;
    model.hull()
}

/// A strapped crate with a lamp.
pub(crate) fn cache(radius_m: f32, colour: Vec3) -> Hull {
    let mut model = Model::new(radius_m);
    model.add(Box, Vec2::ZERO, [1.8, 1.3], Vec3::new(0.45, 0.28, 0.08)).corner = 0.15 * radius_m;
    for x in [-0.55, 0.55] {
        model.add(Box, [x, 0.0], [0.22, 1.4], STEEL);
    }
    model.add(Capsule, Vec2::ZERO, [0.4, 0.4], colour).glow = 0.9;
    model.hull()
}

/// A capsule with a glowing window.
pub(crate) fn pod(radius_m: f32, colour: Vec3) -> Hull {
    let mut model = Model::new(radius_m);
    model.add(Box, [0.0, -0.55], [1.3, 0.6], STEEL).taper = 0.5;
    model.add(Capsule, Vec2::ZERO, [0.9, 1.9], PALE_STEEL);
    model.add(Capsule, [0.0, 0.1], [0.5, 1.0], colour).glow = 0.9;
    model.hull()
}
