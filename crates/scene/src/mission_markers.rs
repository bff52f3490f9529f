//! Draws what a mission sends the player to: a jammer, a cache, pods, or a freighter's way out.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};
use hullsong_game::{JAMMER_HOLD_S, Mission, RunView};
use hullsong_render::{Glow, Scene};

use crate::structures;

const JAMMER_RED: Vec3 = Vec3::new(1.0, 0.16, 0.12);
const GOAL_GREEN: Vec3 = Vec3::new(0.35, 1.0, 0.3);
const POD_VIOLET: Vec3 = Vec3::new(0.6, 0.3, 1.0);
const RING_DASHES: u32 = 40;

pub(crate) fn draw(run: RunView, scene: &mut Scene) {
    let missions = run.missions();
    let Some(mission) = missions.active() else { return };
    let radius_m = missions.marker_radius_m();
    let size_m = 0.3 * radius_m;
    let (model, colour) = match mission {
        Mission::Blockade => (Some(structures::jammer(size_m.min(30.0), JAMMER_RED)), JAMMER_RED),
        Mission::Maze => (Some(structures::cache(size_m, GOAL_GREEN)), GOAL_GREEN),
        Mission::FlareRace => (Some(structures::pod(size_m, POD_VIOLET)), POD_VIOLET),
        Mission::Escort | Mission::Ambush | Mission::Siege | Mission::Derelicts | Mission::Duel => {
            (None, GOAL_GREEN)
        }
    };
    let held = 1.0 - missions.jammer_left_s() / JAMMER_HOLD_S;
    for centre in missions.markers() {
        draw_ring(centre, radius_m, held, colour, scene);
        let nose = Vec2::from_angle(0.4 * scene.time_s);
        scene.hulls.extend(model.clone().map(|model| model.at(centre, nose)));
    }
}

/// Draws a dashed ring with a pulse inside. The `done` share of its dashes is green.
fn draw_ring(centre: Vec2, radius_m: f32, done: f32, colour: Vec3, scene: &mut Scene) {
    let pulse = (0.6 * scene.time_s).fract();
    scene.glows_behind.extend([
        Glow::halo(centre, 0.7 * radius_m, colour * 0.5),
        Glow::ring(centre, radius_m * pulse, radius_m * 0.12, colour * 0.4 * (1.0 - pulse)),
    ]);
    for dash in 0..RING_DASHES {
        let turns = dash as f32 / RING_DASHES as f32;
        let [from, to] = [turns, turns + 0.5 / RING_DASHES as f32]
            .map(|turns| centre + Vec2::from_angle(-TAU * turns).perp() * radius_m);
        let colour = if turns < done { GOAL_GREEN * 2.0 } else { colour };
        scene.glows_behind.push(Glow::streak(from, to, radius_m * 0.02, colour));
    }
}
