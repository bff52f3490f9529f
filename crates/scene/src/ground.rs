//! A world's surface, with the lander on it. Each thing has a shape of its own as well as a colour.

use glam::{Vec2, Vec3};
use hullsong_encounter::{Feature, FeatureKind, Lander, Peril, PerilKind, Surface};
use hullsong_galaxy::Nature;
use hullsong_game::{Landing, RunView};
use hullsong_render::{Glow, Hull, Lens, Orb, Plate, Scene, Sign, Wear};

use crate::{
    likeness::{rubble, terrain},
    wonders::spokes,
};

const HEIGHT_M: f32 = 74.0;
const WATER: Vec3 = Vec3::new(0.01, 0.05, 0.13);
const LANDER: Vec3 = Vec3::new(0.05, 0.65, 0.9);
const WARNING: Vec3 = Vec3::new(1.0, 0.25, 0.1);
const ROCKS: u32 = 170;

/// The light of a kind of thing on the ground, wherever it is shown.
pub fn colour_of_feature(kind: FeatureKind) -> [u8; 3] {
    match kind {
        FeatureKind::Deposit => [0xff, 0xd8, 0x4d],
        FeatureKind::Critter => [0x90, 0xf0, 0x70],
        FeatureKind::Beast | FeatureKind::Mine => [0xff, 0x5c, 0x58],
        FeatureKind::Vault | FeatureKind::Relic => [0xff, 0x86, 0xdc],
        _ => [0x70, 0xe0, 0xff],
    }
}

pub(crate) fn scene(
    landing: &Landing,
    run: RunView,
    (time_s, lag_s): (f32, f32),
    has_flashes: bool,
) -> Scene {
    let (lander, at) = (&landing.lander, landing.lander.at - landing.lander.velocity * lag_s);
    let mut scene = Scene::new(Lens::new(at + lander.velocity * 0.2, HEIGHT_M), 0);
    (scene.time_s, scene.has_planet, scene.nebula) = (time_s, false, 0.3);
    scene.alarm = (1.0 - 2.5 * lander.unhurt_s).max(0.0) * f32::from(has_flashes);
    if let Some(Nature::Planet(planet)) =
        run.sky().system().members().get(landing.member).map(|it| it.nature)
    {
        let (mut land, mut rock) = (terrain(&planet), rubble());
        if land.sea > 0.0 {
            land.low = land.high * 0.35;
        }
        (land.sea, land.cloud, land.rings, land.craters, land.embers) = (0.0, 0.0, 0.0, 1.0, 0.0);
        (land.low, land.high, rock.low, rock.high) =
            (land.low * 0.6, land.high * 0.6, land.low * 0.5, land.high * 0.7);
        scene.orbs.push(
            Orb::planet(land, Vec2::new(-0.1, 0.15))
                .marked(planet.mark as u16, 0.0)
                .at(Vec2::ZERO, 1.22 * Surface::RADIUS_M),
        );
        scene.orbs.extend((0..ROCKS).map(|index| {
            let place = Vec2::from_angle(2.4 * index as f32 + (index as f32).sin())
                * Surface::RADIUS_M
                * (index as f32 / ROCKS as f32).sqrt();
            Orb::planet(rock, Vec2::new(-0.6, 0.8))
                .marked(index as u16, 0.0)
                .at(place, 0.4 + 1.3 * (7.0 * index as f32).sin().powi(8))
        }));
    }
    for &(middle, radius_m) in &lander.surface.lakes {
        let ripple = (0.2 * time_s + radius_m).fract();
        scene.under.extend([
            Glow::disc(middle, radius_m, WATER),
            Glow::ring(middle, radius_m * ripple, 1.2, WATER * 1.5 * (1.0 - ripple)),
        ]);
    }
    scene.under.extend(
        spokes(160, 0.0).map(|(_, way)| Glow::square(way * (Surface::RADIUS_M + 2.0), 0.3, LANDER)),
    );
    lander.in_sight().for_each(|it| draw_feature(it, &mut scene));
    lander
        .perils
        .iter()
        .for_each(|it| draw_peril(it, if has_flashes { 1.0 } else { 0.15 }, &mut scene));
    draw_lander(lander, at, &mut scene);
    scene
}

fn draw_feature(it: &Feature, scene: &mut Scene) {
    let (at, time_s) = (it.at, scene.time_s + f32::from(it.number));
    let light = hullsong_render::linear(colour_of_feature(it.kind))
        * if it.stunned_s > 0.0 { 0.4 } else { 1.0 };
    let outline = |corners: usize, turned, radius_m: f32| {
        spokes(corners, turned).map(move |(_, way)| {
            Glow::beam(
                at + way * radius_m,
                at + Vec2::from_angle(std::f32::consts::TAU / corners as f32).rotate(way)
                    * radius_m,
                0.3,
                light,
            )
        })
    };
    let legs = |count, length_m: f32| {
        let scuttle = if it.stunned_s > 0.0 { 0.0 } else { 0.03 * (14.0 * time_s).sin() };
        spokes(count, scuttle).map(move |(_, way)| {
            Glow::streak(
                at + way * 0.4 * length_m,
                at + way * length_m,
                0.16 * length_m,
                light * 2.0,
            )
        })
    };
    scene.under.extend([Glow::gloom(at, 3.5, 0.55), Glow::halo(at, 4.0, light * 0.3)]);
    match it.kind {
        FeatureKind::Deposit => scene.under.extend(outline(4, 0.0, 1.2).chain([Glow::halo(
            at,
            1.3,
            light * (2.0 + (3.0 * time_s).sin()),
        )])),
        FeatureKind::Critter => {
            scene.under.extend(legs(6, 1.4).chain([Glow::disc(at, 0.7, light)]))
        }
        FeatureKind::Beast => scene.under.extend(
            legs(8, 2.8).chain([Glow::disc(at, 1.3, light * 0.4)]).chain(outline(
                3,
                0.3 * time_s,
                1.0,
            )),
        ),
        FeatureKind::Mine => scene.under.extend(outline(3, 0.25, 1.1).chain([Glow::square(
            at,
            0.4,
            light * 3.0 * (2.0 * time_s).fract(),
        )])),
        FeatureKind::Vault => {
            scene.under.extend(outline(6, 0.0, 3.2).chain(outline(6, 0.083, 2.0)))
        }
        FeatureKind::Relic => scene
            .under
            .extend(outline(6, 0.1 * time_s, 1.3).chain([Glow::halo(at, 2.5, light * 4.0)])),
        _ => scene.under.extend(outline(4, 0.125, 1.5).chain([Glow::ring(
            at,
            4.0 * (0.5 * time_s).fract(),
            0.5,
            light * 0.6,
        )])),
    }
    scene.over.extend(
        spokes(3, time_s)
            .filter(|_| it.stunned_s > 0.0)
            .map(|(_, way)| Glow::square(at + way * 1.8, 0.3, Vec3::splat(1.5))),
    );
}

fn draw_peril(it: &Peril, flash: f32, scene: &mut Scene) {
    let (at, radius_m, progress, time_s) = (it.at, it.kind.radius_m(), it.progress(), scene.time_s);
    let (left, light) = (
        1.0 - progress,
        match it.kind {
            PerilKind::Lightning => Vec3::new(0.5, 0.6, 1.6),
            PerilKind::Strike => LANDER,
            PerilKind::Quake => Vec3::new(0.9, 0.55, 0.2),
            _ => WARNING,
        },
    );
    if progress < 0.0 {
        return scene.under.extend([
            Glow::ring(at, radius_m, 0.7, light * 0.9),
            Glow::ring(at, radius_m * (1.0 + progress), radius_m, light * 0.25),
        ]);
    }
    match it.kind {
        PerilKind::Quake => scene.under.extend(spokes(9, at.x).flat_map(|(crack, way)| {
            let bend = at + (way + way.perp() * 0.3 * (5.0 * crack).sin()) * radius_m * 0.5;
            [
                Glow::beam(at, bend, 0.5 * left, light),
                Glow::beam(bend, at + way * radius_m, 0.35 * left, light),
                Glow::ring(at, radius_m * (3.0 * progress).fract(), 1.5, light * 0.06),
            ]
        })),
        PerilKind::Fire => scene.over.extend(spokes(7, 0.3 * time_s).map(|(tongue, way)| {
            let root = at + way * 0.5 * radius_m;
            Glow::flame(
                root,
                root + Vec2::Y * radius_m * (1.1 + 0.4 * (11.0 * time_s + 3.0 * tongue).sin()),
                0.55 * radius_m,
                Vec3::new(1.6, 0.4, 0.05) * (5.0 * left).min(1.0),
            )
        })),
        _ => {
            let joint = |step: f32| {
                at + Vec2::new(
                    f32::from(it.kind == PerilKind::Lightning)
                        * 2.5
                        * (7.0 * step + at.x).sin()
                        * step.min(1.0),
                    9.0 * step,
                )
            };
            scene.over.extend((0..8).filter(|_| it.kind != PerilKind::Mine).map(|it| {
                Glow::beam(joint(it as f32), joint(it as f32 + 1.0), 1.2 * left, light * 3.0)
            }));
            scene.over.extend([
                Glow::halo(at, 2.5 * radius_m, (light + 0.3) * 5.0 * left * flash),
                Glow::ring(at, radius_m * (0.5 + progress), 2.0, light * 2.0 * left),
            ]);
        }
    }
}

fn draw_lander(lander: &Lander, at: Vec2, scene: &mut Scene) {
    let plate = |x, y, size: [f32; 2], sign| {
        Plate::new(Vec2::new(x, y), Vec2::Y, size.into(), LANDER, sign)
    };
    let wheels = [(-1.4, 1.0), (1.4, 1.0), (-1.4, -1.0), (1.4, -1.0)]
        .map(|(x, y)| plate(x, y, [0.75, 1.3], Sign::Armour));
    let body = [
        plate(0.0, -0.4, [2.0, 2.0], Sign::Core),
        plate(0.0, 1.15, [1.5, 1.1], Sign::Mount),
        plate(0.0, 1.15, [0.35, 1.4], Sign::ThinBarrel).barrel(1.4),
    ];
    let wear = Wear::WHOLE.open_on([true; 4]).cracked(1.0 - lander.hull);
    scene.hulls.push(
        Hull::new(wheels.into_iter().chain(body).collect(), [wear].into()).at(at, lander.heading),
    );
    scene.under.extend([
        Glow::gloom(at, 4.5, 0.7),
        Glow::fan(at, at + lander.heading * 20.0, 8.0, Vec3::new(0.1, 0.11, 0.1)),
    ]);
    let (zapped, since_s) = lander.zap;
    scene.over.extend(
        (since_s < 0.15)
            .then(|| Glow::beam(at + lander.heading * 2.5, zapped, 0.6, Vec3::new(0.6, 2.0, 0.8))),
    );
    let sights = lander.sights().filter(|_| {
        lander.in_sight().any(|it| it.kind == FeatureKind::Vault && it.at.distance(at) < 40.0)
    });
    scene.over.extend(sights.into_iter().flat_map(|it| {
        spokes(4, 0.0)
            .map(move |(_, way)| Glow::streak(it + way, it + way * 2.5, 0.3, LANDER * 3.0))
    }));
}
