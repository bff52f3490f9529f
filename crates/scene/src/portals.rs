//! Draws a system's portals, and the ring of lamps round its shop.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};
use hullsong_galaxy::BridgeKind;
use hullsong_game::RunView;
use hullsong_render::{Glow, Scene, linear_rgb};

const SHUT_RED: Vec3 = Vec3::new(1.0, 0.1, 0.12);
const DOCK_AMBER: Vec3 = Vec3::new(1.0, 0.68, 0.1);
const DOCK_LAMPS: usize = 36;
const SPIRAL_ARMS: usize = 5;
const SPIRAL_STREAKS: usize = 60;

/// The display colour of a kind of bridge, in the world and in the UI.
pub fn colour_of_bridge(kind: BridgeKind) -> [u8; 3] {
    match kind {
        BridgeKind::System => [0x6e, 0xc8, 0xff],
        BridgeKind::Cluster => [0x5c, 0xe6, 0xc0],
        BridgeKind::Sector => [0xa6, 0xec, 0x60],
        BridgeKind::Region => [0xf0, 0xe0, 0x60],
        BridgeKind::District => [0xff, 0xa8, 0x50],
        BridgeKind::Zone => [0xff, 0x86, 0xb4],
        BridgeKind::Sphere => [0xc8, 0x90, 0xff],
        BridgeKind::Quadrant => [0xf0, 0xf0, 0xff],
    }
}

pub(crate) fn draw(run: RunView, scene: &mut Scene) {
    let system = run.system();
    for (kind, centre) in system.portals() {
        let opening = match run.travel().portal_opening() {
            Some((bridge, progress)) if bridge.kind == kind => progress,
            Some(_) | None => 0.0,
        };
        draw_portal(centre, system.portal_radius_m(), portal_colour(run, kind), opening, scene);
    }
    if let Some((centre, radius_m)) = system.dock() {
        let colour = DOCK_AMBER * if system.is_at_shop() { 1.6 } else { 0.6 };
        for lamp in 0..DOCK_LAMPS {
            let angle = TAU * lamp as f32 / DOCK_LAMPS as f32 + 0.05 * scene.time_s;
            let position = centre + Vec2::from_angle(angle) * radius_m;
            scene.glows_behind.push(Glow::square(position, radius_m * 0.012, colour));
        }
    }
}

fn portal_colour(run: RunView, kind: BridgeKind) -> Vec3 {
    let system = run.system();
    let is_shut =
        system.bridges().iter().any(|&bridge| bridge.kind == kind && system.is_shut(bridge));
    if is_shut || run.missions().are_portals_jammed() {
        return SHUT_RED;
    }
    // A portal that the player is not heading for is dim, so that it does not distract from a
    // fight.
    let is_on_course = run.map().next_bridge().is_some_and(|bridge| bridge.kind == kind);
    let brightness = if is_on_course || system.portal_in_reach() == Some(kind) { 1.0 } else { 0.3 };
    linear_rgb(colour_of_bridge(kind)) * brightness
}

/// Draws a rim, with streaks that spiral in to the centre. `opening` runs from 0 to 1 during a
/// jump.
fn draw_portal(centre: Vec2, radius_m: f32, colour: Vec3, opening: f32, scene: &mut Scene) {
    if centre.distance(scene.camera.centre) > radius_m + 2.0 * scene.camera.height_m {
        return;
    }
    scene.glows_behind.extend([
        Glow::ring(
            centre,
            radius_m,
            radius_m * (0.14 + 0.4 * opening),
            colour * (0.3 + 0.5 * opening),
        ),
        Glow::halo(
            centre,
            radius_m * (0.55 + 0.6 * opening),
            colour * (0.35 + 2.5 * opening * opening),
        ),
    ]);
    for streak in 0..SPIRAL_STREAKS {
        let arm_angle = (streak % SPIRAL_ARMS) as f32 * TAU / SPIRAL_ARMS as f32;
        let point = |inward: f32| {
            centre + Vec2::from_angle(arm_angle + 3.0 * inward * inward) * radius_m * (1.0 - inward)
        };
        let inward = (scene.time_s * 0.22 + streak as f32 * 0.618).fract();
        let head = point((inward + 0.07).min(1.0));
        let brightness = 4.0 * inward * (1.0 - inward) * (1.0 + 2.0 * opening);
        scene.glows_behind.push(Glow::streak(
            point(inward),
            head,
            radius_m * 0.014,
            colour * brightness,
        ));
    }
}
