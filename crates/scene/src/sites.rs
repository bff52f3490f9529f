//! What each site looks like: a wormhole's mouth, a stargate, and the rest.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};
use hullsong_galaxy::{Address, Answer};
use hullsong_game::{Dialling, RunView, Site};
use hullsong_render::{Glow, Scene, linear};

/// The colour of a site, wherever it is shown.
pub fn colour_of_site(site: Site) -> [u8; 3] {
    match site {
        Site::Mouth(_) => [0xc8, 0x90, 0xff],
        Site::Stargate => [0x70, 0xe0, 0xff],
        Site::Jumpgate => [0xff, 0x70, 0x70],
        Site::Catapult => [0xff, 0xc0, 0x60],
        Site::Twin => [0xff, 0xa0, 0xe0],
        _ => [0x90, 0xf0, 0xa0],
    }
}

pub(crate) fn draw(run: RunView, lag_s: f32, scene: &mut Scene) {
    let (radius_m, time_s) = (run.site_radius_m(), scene.time_s);
    for (site, berth) in run.sites() {
        let (at, light) = (berth.at - berth.velocity * lag_s, linear(colour_of_site(site)));
        if at.distance(scene.lens.centre) > 2.0 * (radius_m + scene.lens.height_m) {
            continue;
        }
        let round =
            |share: f32, radii: f32| at + Vec2::from_angle(TAU * share).perp() * radius_m * radii;
        let strut = |from, to, width: f32| Glow::beam(from, to, radius_m * width, light * 0.5);
        match site {
            Site::Mouth(_) => {
                scene.bend = (at, radius_m * 1.1);
                scene.under.push(Glow::gloom(at, radius_m * 1.2, 1.0));
                scene.under.extend((0..7).map(|ring| {
                    let out = (ring as f32 / 7.0 - 0.12 * time_s).rem_euclid(1.0);
                    let off = Vec2::from_angle(0.5 * time_s) * radius_m * 0.25 * (1.0 - out);
                    Glow::ring(
                        at + off,
                        radius_m * out * out,
                        radius_m * 0.12 * out,
                        light * (4.0 * out * (1.0 - out)).min(1.0),
                    )
                }));
            }
            Site::Stargate => draw_stargate(at, radius_m, light, run.dialling(), scene),
            Site::Jumpgate => {
                scene.under.push(Glow::halo(
                    at,
                    radius_m,
                    light * (0.5 + 0.2 * (2.0 * time_s).sin()),
                ));
                for pylon in (0..4).map(|it| it as f32 / 4.0 + 0.125) {
                    scene.under.extend([
                        strut(round(pylon, 0.75), round(pylon, 1.25), 0.09),
                        strut(round(pylon - 0.08, 1.0), round(pylon + 0.08, 1.0), 0.05),
                    ]);
                }
            }
            Site::Catapult => {
                scene.under.extend((0..3).map(|it| it as f32 / 3.0 + 0.02 * time_s).flat_map(
                    |arm| {
                        [
                            strut(round(arm, 1.0), round(arm + 0.09, 0.45), 0.06),
                            strut(round(arm, 1.0), round(arm + 0.2, 1.0), 0.04),
                        ]
                    },
                ));
                scene.under.extend((0..3).map(|it| {
                    Glow::ring(
                        at,
                        radius_m * (0.3 * time_s + it as f32 / 3.0).fract(),
                        radius_m * 0.05,
                        light * 0.4,
                    )
                }));
            }
            Site::Twin => {
                scene.under.push(Glow::ring(at, radius_m, radius_m * 0.2, light * 0.4));
                scene.under.extend(
                    [0.0, 0.5].map(|it| round(it + 0.1 * time_s, 0.7)).into_iter().flat_map(|it| {
                        [
                            Glow::halo(it, radius_m * 0.5, light * 1.5),
                            Glow::square(it, radius_m * 0.12, light * 2.0),
                        ]
                    }),
                );
            }
            _ => draw_bubble(at, radius_m * 1.4, light, scene),
        }
    }
    if let Some((at, radius_m, swept)) = run.slingshot() {
        let dot = |index: i32| {
            Glow::square(
                at + Vec2::from_angle(TAU * index as f32 / 72.0) * radius_m,
                radius_m * 0.014,
                Vec3::new(0.3, 0.8, 1.0) * (1.0 + 4.0 * swept),
            )
        };
        scene.under.extend((0..72).map(dot));
    }
}

/// The skin of the wandering region, from without or within.
pub(crate) fn draw_bubble(at: Vec2, radius_m: f32, light: Vec3, scene: &mut Scene) {
    for (layer, tint) in
        [light, Vec3::new(0.2, 0.3, 0.8), Vec3::new(0.6, 0.5, 0.1)].into_iter().enumerate()
    {
        let wobble = Vec2::from_angle(0.4 * scene.time_s + 2.1 * layer as f32) * 0.035 * radius_m;
        scene.under.push(Glow::ring(at + wobble, radius_m, radius_m * 0.3, tint * 0.35));
    }
}

fn draw_stargate(
    at: Vec2,
    radius_m: f32,
    own: Vec3,
    dialling: Option<Dialling>,
    scene: &mut Scene,
) {
    let (answer, lamps) =
        (dialling.and_then(|it| it.answer()), dialling.map_or(0, |it| it.lamps()));
    let beat = |hz: f32| 0.5 + 0.5 * (TAU * hz * scene.time_s).sin();
    // Of its lamps, and of the pool inside.
    let (lamp, pool) = match answer {
        None => (Vec3::new(2.4, 1.2, 0.2), 0.0),
        Some((Answer::Own, _)) => (Vec3::splat(2.0), 0.0),
        Some((Answer::TooLarge, _)) => (Vec3::new(3.0, 0.1, 0.1), 0.0),
        Some((Answer::Malformed, _)) => (Vec3::new(2.4, 1.8, 0.1) * beat(2.5), 0.0),
        Some((Answer::NoGate, since_s)) => {
            (own * (1.5 - since_s).max(0.0), (0.7 - since_s).max(0.0))
        }
        Some((Answer::Locked, _)) => (Vec3::new(1.6, 0.3, 2.4) * beat(1.2), 0.1),
        Some((Answer::Open, since_s)) => (own * 3.0, (3.0 * since_s).min(1.0)),
    };
    let steel = Vec3::new(0.16, 0.2, 0.26);
    scene.under.extend([
        Glow::ring(at, radius_m * 1.16, radius_m * 0.3, steel),
        Glow::ring(at, radius_m, radius_m * 0.06, own * 0.7),
    ]);
    scene.under.push(Glow::ring(at, radius_m * 0.98, radius_m * 2.5, lamp * 0.25 * pool));
    scene.under.extend((0..4).map(|it| {
        Glow::ring(
            at,
            radius_m * (0.7 * scene.time_s + it as f32 / 4.0).fract(),
            radius_m * 0.2,
            own * pool,
        )
    }));
    for index in 0..Address::DIGITS {
        let way = Vec2::from_angle(-TAU * index as f32 / Address::DIGITS as f32).perp() * radius_m;
        let light = if index < lamps || answer.is_some() { lamp + steel } else { steel * 1.5 };
        scene.under.extend([-0.07, 0.07].map(|side| {
            Glow::beam(at + way * 1.02, at + way * 1.24 + way.perp() * side, radius_m * 0.04, light)
        }));
    }
}
