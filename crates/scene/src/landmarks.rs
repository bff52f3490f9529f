//! What stands in a system of a run: its portals, and the berth of its shop.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};
use hullsong_galaxy::BridgeKind;
use hullsong_game::RunView;
use hullsong_render::{Glow, Scene, linear};

const SHUT: Vec3 = Vec3::new(1.0, 0.1, 0.12);
const BERTH: Vec3 = Vec3::new(1.0, 0.68, 0.1);

/// The colour of a kind of bridge, wherever it is shown.
pub fn colour_of_bridge(kind: BridgeKind) -> [u8; 3] {
    const COLOURS: [u32; 8] =
        [0x6ec8ff, 0x5ce6c0, 0xa6ec60, 0xf0e060, 0xffa850, 0xff86b4, 0xc890ff, 0xf0f0ff];
    let [_, rgb @ ..] = COLOURS[kind as usize].to_be_bytes();
    rgb
}

pub(crate) fn draw(run: RunView, scene: &mut Scene) {
    for (kind, at) in run.portals() {
        let is_shut = run.bridges().iter().any(|&it| it.kind == kind && run.is_shut(it));
        let opening = run.opening().filter(|it| it.0.kind == kind).map_or(0.0, |it| it.1);
        // Those that are not on the course keep out of the way of a fight.
        let is_next = run.next_bridge().is_some_and(|it| it.kind == kind);
        let strength = if is_next || run.portal_at_hand() == Some(kind) { 1.0 } else { 0.3 };
        draw_portal(
            at,
            run.portal_radius_m(),
            if is_shut { SHUT } else { linear(colour_of_bridge(kind)) * strength },
            opening,
            scene,
        );
    }
    if let Some((at, radius_m)) = run.dock() {
        let light = BERTH * if run.is_at_the_shop() { 1.6 } else { 0.6 };
        let lamp = |index| {
            at + Vec2::from_angle(TAU * index as f32 / 36.0 + 0.05 * scene.time_s) * radius_m
        };
        scene.under.extend((0..36).map(|index| Glow::square(lamp(index), radius_m * 0.012, light)));
    }
}

/// A rim, and motes that spiral in toward its eye.
fn draw_portal(at: Vec2, radius_m: f32, light: Vec3, opening: f32, scene: &mut Scene) {
    if (at - scene.lens.centre).length() > radius_m + 2.0 * scene.lens.height_m {
        return;
    }
    scene.under.push(Glow::ring(
        at,
        radius_m,
        radius_m * (0.14 + 0.4 * opening),
        light * (0.3 + 0.5 * opening),
    ));
    scene.under.push(Glow::halo(
        at,
        radius_m * (0.55 + 0.6 * opening),
        light * (0.35 + 2.5 * opening * opening),
    ));
    for mote in 0..60 {
        let inward = (scene.time_s * 0.22 + mote as f32 * 0.618).fract();
        let place = |inward: f32| {
            at + Vec2::from_angle((mote % 5) as f32 * TAU / 5.0 + 3.0 * inward * inward)
                * radius_m
                * (1.0 - inward)
        };
        let strength = 4.0 * inward * (1.0 - inward) * (1.0 + 2.0 * opening);
        scene.under.push(Glow::streak(
            place(inward),
            place((inward + 0.07).min(1.0)),
            radius_m * 0.014,
            light * strength,
        ));
    }
}
