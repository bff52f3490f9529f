//! What each mark of an encounter looks like.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};
use hullsong_encounter::{Look, Thing};
use hullsong_game::RunView;
use hullsong_render::{Fire, Glow, Orb, Scene, linear};

use crate::likeness::{rubble, toward_light};

/// Two merging cores touch after this long.
const MERGES_S: f32 = 60.0;

pub(crate) fn draw(run: RunView, lag_s: f32, scene: &mut Scene) {
    for it in run.happenstances() {
        scene.haze +=
            it.stage.haze.map_or(Vec3::ZERO, |haze| linear(haze.rgb()) * it.stage_s().min(1.0));
        for thing in &it.story.things {
            let at = thing.at - thing.velocity * lag_s;
            if at.distance(scene.lens.centre) < 9.0 * thing.radius_m + 2.0 * scene.lens.height_m {
                draw_mark(thing, at, toward_light(run.sky(), at), scene);
            }
        }
    }
}

/// The `count` directions round a circle, turned by a share of it.
pub(crate) fn spokes(count: usize, turned: f32) -> impl Iterator<Item = (f32, Vec2)> {
    (0..count)
        .map(move |it| (it as f32, Vec2::from_angle(TAU * (it as f32 / count as f32 + turned))))
}

fn draw_mark(thing: &Thing, at: Vec2, sunward: Vec2, scene: &mut Scene) {
    let (radius_m, light, time_s) = (thing.radius_m, linear(thing.colour.rgb()), scene.time_s);
    let star = |at, radius_m| {
        let mut fire = Fire::default();
        (fire.light, fire.corona, fire.reach, fire.spots) = (light * 1.3, light, 1.2, 0.4);
        Orb::star(fire).at(at, radius_m)
    };
    let mut ground = rubble();
    (ground.low, ground.high) = (light * 0.25, light * 0.8);
    let outline = |corners, turned, radius_m: f32| {
        spokes(corners, turned).map(move |(_, way)| {
            let next = Vec2::from_angle(TAU / corners as f32).rotate(way);
            Glow::beam(
                at + way * radius_m,
                at + next * radius_m,
                0.35 + 0.06 * radius_m,
                light * 0.9,
            )
        })
    };
    let Some(look) = thing.look else { return };
    match look {
        Look::Beacon => {
            let out = (0.6 * time_s).fract();
            scene.under.extend(outline(3, 0.05 * time_s, radius_m).chain(outline(
                3,
                0.5 - 0.08 * time_s,
                0.55 * radius_m,
            )));
            scene.under.extend([
                Glow::halo(at, radius_m, light * 2.5),
                Glow::ring(at, 3.5 * radius_m * out, 0.5 * radius_m, light * (1.0 - out) * 0.6),
            ]);
        }
        Look::Crate => {
            scene.under.extend([
                Glow::halo(at, 2.5 * radius_m, light * (0.35 + 0.25 * (4.0 * time_s).sin())),
                Glow::square(at, 0.3 * radius_m, light * 2.0),
            ]);
            scene.under.extend(outline(4, 0.03 * time_s, radius_m));
        }
        Look::Cloud => scene.under.extend(spokes(9, 0.01 * time_s).flat_map(|(puff, way)| {
            let (out, mote) = (
                0.45 + 0.2 * (0.7 * time_s + 2.0 * puff).sin(),
                (0.15 * time_s + 0.37 * puff).fract(),
            );
            [
                Glow::halo(at + way * out * radius_m, 0.95 * radius_m, light * 0.3),
                Glow::halo(
                    at + way.perp() * mote * radius_m,
                    0.06 * radius_m,
                    light * 6.0 * (1.0 - mote),
                ),
            ]
        })),
        Look::Comet => {
            let back = -thing.velocity.normalize_or(Vec2::X);
            scene.under.extend([
                Glow::fan(at, at + back * 9.0 * radius_m, 2.5 * radius_m, light * 0.8),
                Glow::halo(at, 2.5 * radius_m, light * 1.5),
                Glow::disc(at, 0.5 * radius_m, light + 0.3),
            ]);
        }
        Look::Creature => draw_creature(thing, at, light, scene),
        Look::Gate => {
            scene.under.push(Glow::gloom(at, radius_m, 1.0));
            scene.under.extend(outline(7, 0.02 * time_s, radius_m).chain(outline(
                7,
                -0.03 * time_s,
                0.8 * radius_m,
            )));
            scene.under.extend(
                (0..4)
                    .map(|it| (0.4 * time_s + it as f32 / 4.0).fract())
                    .map(|out| Glow::ring(at, 0.75 * radius_m * out, 0.2 * radius_m, light * out)),
            );
        }
        Look::Hole => {
            scene
                .orbs
                .push(Orb::hole(light * 2.0 + 0.3, light * 0.7).marked(0, 0.3).at(at, radius_m));
            scene.bend = (at, 1.9 * radius_m);
        }
        Look::Binary => {
            let left = (1.0 - thing.age_s / MERGES_S).max(0.0);
            scene.orbs.extend(
                spokes(2, -40.0 * left.powf(0.55)).map(|(_, way)| {
                    star(at + way * radius_m * (0.25 + left.sqrt()), 0.3 * radius_m)
                }),
            );
            scene.under.extend((0..3).map(|it| (0.3 * time_s + it as f32 / 3.0).fract()).map(
                |out| {
                    Glow::ring(at, 3.7 * radius_m * out, 0.4 * radius_m, light * 0.4 * (1.0 - out))
                },
            ));
        }
        Look::Planet => {
            (ground.lumps, ground.air, ground.cloud) = (0.0, light, 0.4);
            scene.orbs.push(Orb::planet(ground, sunward).marked(7, 0.02 * time_s).at(at, radius_m));
        }
        Look::Junk => {
            let scraps = spokes(11, 0.01 * time_s).map(|(scrap, way)| {
                (
                    at + way * radius_m * (1.0 + 0.2 * (3.0 * scrap).sin()),
                    radius_m * (0.16 + 0.08 * (5.0 * scrap).sin()),
                )
            });
            let heaps = [(at, radius_m)].into_iter().chain(scraps).zip(0..);
            scene.orbs.extend(heaps.map(|((at, radius_m), mark)| {
                Orb::planet(ground, sunward).marked(mark, 0.1 * time_s).at(at, radius_m)
            }));
        }
        Look::Star => scene.orbs.push(star(at, radius_m)),
        Look::Sights => {
            scene.over.extend(
                [1.0, (1.0 - thing.age_s / 2.0).max(0.05)]
                    .map(|it| Glow::ring(at, radius_m * it, 0.12 * radius_m, light * 1.6)),
            );
            scene.over.extend(spokes(4, 0.0).map(|(_, way)| {
                Glow::beam(at + way * 0.8 * radius_m, at + way * 1.25 * radius_m, 0.4, light)
            }));
        }
        _ => scene.under.extend(
            spokes(40, 0.01 * time_s)
                .map(|(_, way)| Glow::square(at + way * radius_m, 0.5, light * 2.0)),
        ),
    }
}

/// A bell that pulses, with tendrils that trail behind it.
fn draw_creature(thing: &Thing, at: Vec2, light: Vec3, scene: &mut Scene) {
    let phase = scene.time_s * if thing.chases_m_s == 0.0 { 1.6 } else { 6.0 } + thing.radius_m;
    let (radius_m, back) = (
        thing.radius_m * (0.85 + 0.07 * phase.sin()),
        -thing.velocity.normalize_or(Vec2::from_angle(thing.radius_m)),
    );
    for tendril in (-3..=3).map(|it| it as f32) {
        let joint = |step: f32| {
            at + back * radius_m * (0.5 + 0.36 * step)
                + back.perp()
                    * radius_m
                    * (0.2 * tendril + 0.04 * step * (phase - step + tendril).sin())
        };
        scene.under.extend((0..6).map(|it| it as f32).map(|step| {
            Glow::streak(
                joint(step),
                joint(step + 1.0),
                0.11 * radius_m,
                light * (1.5 - 0.22 * step),
            )
        }));
    }
    scene.under.extend([
        Glow::halo(at, 2.0 * radius_m, light * 0.4),
        Glow::disc(at, radius_m, light * 0.1),
        Glow::ring(at, radius_m, 0.35 * radius_m, light * 1.2),
    ]);
    scene.under.extend(
        spokes(5, 0.02 * phase).map(|(_, way)| {
            Glow::halo(at + way * 0.35 * radius_m, 0.3 * radius_m, light * 2.5 + 0.2)
        }),
    );
}
