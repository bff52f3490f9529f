//! The arcs of a ship's shields.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};
use hullsong_arena::Vessel;
use hullsong_render::{Glow, Scene};

use crate::{Pose, shot_styles::VOID_VIOLET};

pub(crate) const SHIELD_BLUE: Vec3 = Vec3::new(0.2, 0.6, 1.0);
const OVERHEATED_RED: Vec3 = Vec3::new(1.0, 0.25, 0.1);
/// The number of dashes in a full circle.
const DASHES: usize = 48;

/// Draws a dashed arc on each side that a shield covers. The arc reddens as its shield heats up.
pub(crate) fn draw(vessel: &Vessel, pose: Pose, scene: &mut Scene) {
    let ship = vessel.ship();
    let Some(radius_m) = ship.shield_radius_m().filter(|_| vessel.is_active()) else { return };
    let outward = |dash: f32| Vec2::from_angle(TAU * dash / DASHES as f32);
    let point = |dash: f32| pose.position() - pose.nose().perp().rotate(outward(dash)) * radius_m;
    for dash in (0..DASHES).map(|dash| dash as f32) {
        let Some(part) = ship.shield_toward(outward(dash + 0.5), false) else { continue };
        let shield = ship.layout().parts()[part].machines().shield;
        let is_absorbing = shield.is_some_and(|shield| shield.harvest.is_some());
        let cold = if is_absorbing { VOID_VIOLET } else { SHIELD_BLUE };
        let colour = cold.lerp(OVERHEATED_RED, ship.heat(part)) * 0.9;
        let width_m = 0.3 + 0.05 * radius_m;
        scene.glows_in_front.push(Glow::streak(
            point(dash + 0.15),
            point(dash + 0.85),
            width_m,
            colour,
        ));
    }
}
