//! The look of each way between the stars.

use std::f32::consts::TAU;

use glam::{DVec2, Vec2, Vec3};
use hullsong_game::{Passage, RunView, Way};
use hullsong_render::{Glow, Orb, Scene};

use crate::{
    Starlight,
    likeness::rubble,
    sites::draw_bubble,
    starfield::{behind_the_ship, height_ly},
};

/// A number from 0 to 1 that looks like chance.
fn lot(index: usize, salt: f32) -> f32 {
    (index as f32 * salt).fract()
}

/// Streaks that come out of a point, or go into it, and wind round it by `twist` turns.
fn tunnel(at: Vec2, light: Vec3, per_s: f32, twist: f32, scene: &mut Scene) {
    for index in 0..150 {
        let out = (scene.time_s * per_s + lot(index, 0.754_877)).rem_euclid(1.0);
        let place = |out: f32| {
            at + Vec2::from_angle(TAU * (lot(index, 0.618_034) + twist * out))
                * scene.lens.height_m
                * (0.05 + out * out)
        };
        scene.under.push(Glow::streak(
            place(out),
            place(out + 0.03 + 0.05 * out),
            scene.lens.height_m * 0.012 * (0.2 + out),
            light * 2.5 * out,
        ));
    }
}

/// Rings that widen from a point, or close on it.
fn rings(at: Vec2, light: Vec3, per_s: f32, scene: &mut Scene) {
    for index in 0..4 {
        let out = (scene.time_s * per_s + index as f32 / 4.0).rem_euclid(1.0);
        scene.under.push(Glow::ring(
            at,
            scene.lens.height_m * 0.7 * out * out,
            scene.lens.height_m * 0.08 * out,
            light * (1.0 - out) * 2.0 * out,
        ));
    }
}

pub(crate) fn draw_way(passage: &Passage, run: RunView, ship: Vec2, scene: &mut Scene) {
    let (lens, time_s) = (scene.lens, scene.time_s);
    let place = |at| behind_the_ship(at, ship, lens, run);
    (scene.has_stars, scene.nebula) = (false, 0.35);
    match passage.way() {
        Way::Wormhole => {
            scene.bend = (ship, 0.3 * lens.height_m);
            tunnel(ship, Vec3::new(0.5, 0.2, 1.0), 0.7, 0.3, scene);
        }
        Way::Stargate => {
            scene.haze = Vec3::new(0.0, 0.06, 0.16);
            tunnel(ship, Vec3::new(0.2, 0.7, 1.0), 1.3, 0.0, scene);
            rings(ship, Vec3::new(0.3, 0.7, 1.0), 0.9, scene);
        }
        Way::BlackHole => {
            (scene.bend, scene.has_stars, scene.nebula) = ((ship, 0.4 * lens.height_m), true, 1.5);
            tunnel(ship, Vec3::new(1.0, 0.3, 0.05), -0.6, 1.2, scene);
        }
        Way::Teleporter => rings(ship, Vec3::new(1.5, 1.5, 0.5), -2.0, scene),
        Way::Artifact => {
            rings(ship, Vec3::new(1.0, 0.3, 0.7), 0.4, scene);
            let corner = |index: usize| {
                ship + Vec2::from_angle(time_s + TAU * 3.0 * index as f32 / 7.0)
                    * lens.height_m
                    * 0.3
            };
            scene.under.extend((0..7).map(|it| {
                Glow::beam(
                    corner(it),
                    corner(it + 1),
                    lens.height_m * 0.008,
                    Vec3::new(1.0, 0.6, 0.2),
                )
            }));
        }
        Way::PlusMinus => {
            scene.haze = Vec3::new(0.02, 0.16, 0.05);
            let mut bead = [0.0, 0.0].into();
            // A thread that folds as the curve does.
            for (index, turn) in
                "URDRRULURULLDLUUURDRRULURULLDL".bytes().cycle().take(60).enumerate()
            {
                let next: Vec2 = bead
                    + lens.height_m
                        * 0.1
                        * [Vec2::Y, Vec2::X, Vec2::NEG_Y, Vec2::NEG_X]
                            ["URDL".bytes().position(|it| it == turn).unwrap_or(0)];
                let light = Vec3::new(0.2, 1.0, 0.4)
                    * (0.15
                        + 2.0
                            * (1.0 - (0.4 * time_s - index as f32 / 30.0).rem_euclid(1.0)).powi(6));
                let start = ship - Vec2::new(0.15, 0.65) * lens.height_m;
                scene.under.extend(
                    [-0.5, 0.0, 0.5]
                        .map(|it| start + Vec2::X * it * lens.height_m)
                        .map(|it| Glow::streak(it + bead, it + next, lens.height_m * 0.012, light)),
                );
                bead = next;
            }
        }
        Way::Hyperspace => {
            (scene.haze, scene.nebula) =
                (Vec3::new(0.3, 0.012, 0.03) * (1.0 + 0.2 * time_s.sin()), 0.8);
            scene.bend = (
                ship + Vec2::from_angle(0.3 * time_s) * 0.35 * lens.height_m,
                -0.15 * lens.height_m,
            );
        }
        Way::AboveSpace => {
            let (height, doubt_ly) = passage.height().unwrap_or_default();
            scene.haze = Starlight::at(run.galaxy(), passage.at()) * 0.25 * height as f32 / 10.0
                + Vec3::new(0.0, 0.02, 0.02);
            draw_grid(passage.at(), height_ly(run), place, scene);
            scene.under.push(Glow::ring(
                ship,
                place(passage.at() + DVec2::X * doubt_ly).distance(ship),
                0.02 * lens.height_m,
                Vec3::new(0.8, 0.4, 0.1),
            ));
        }
        Way::Ftl if !passage.is_steered() => {
            scene.haze = Vec3::new(0.1, 0.06, 0.02);
            let mark = |hour: usize| {
                Vec2::from_angle(TAU * hour as f32 / 12.0 + 0.3 * time_s) * 0.16 * lens.height_m
            };
            scene.under.extend((0..12).map(|it| {
                Glow::beam(
                    ship + mark(it),
                    ship + mark(it) * 1.2,
                    0.008 * lens.height_m,
                    Vec3::new(1.0, 0.6, 0.2),
                )
            }));
            scene.under.push(Glow::ring(
                ship,
                0.15 * lens.height_m,
                0.08 * lens.height_m,
                Vec3::new(0.8, 0.5, 0.15),
            ));
        }
        Way::Ftl => {
            let ahead = passage.velocity().normalize_or_zero().as_vec2() * lens.height_m;
            scene.haze = Vec3::new(0.01, 0.04, 0.12);
            scene.under.extend((0..70).map(|index| {
                let at = ship
                    + ahead.perp() * (2.0 * lot(index, 0.618_034) - 1.0)
                    + ahead * (1.0 - 2.0 * (0.9 * time_s + lot(index, 0.754_877)).fract());
                Glow::streak(
                    at,
                    at + ahead * 0.14,
                    0.005 * lens.height_m,
                    Vec3::new(0.08, 0.17, 0.4),
                )
            }));
        }
        Way::Catapult => {
            let path = run.aim_of_the_catapult().map(|it| it.1).unwrap_or_default();
            scene.under.extend(path.into_iter().step_by(4).map(|it| {
                Glow::square(place(it), 0.006 * lens.height_m, Vec3::new(2.0, 1.2, 0.3))
            }));
            let behind = -passage.velocity().normalize_or_zero().as_vec2() * lens.height_m;
            scene.under.push(Glow::flame(
                ship,
                ship + behind * 0.5,
                0.05 * lens.height_m,
                Vec3::new(0.8, 0.35, 0.05) * behind.length().min(1.0),
            ));
        }
        Way::Wanderer => {
            scene.haze = Vec3::new(0.03, 0.09, 0.04);
            draw_bubble(lens.centre, 0.75 * lens.height_m, Vec3::new(0.3, 0.9, 0.4), scene);
        }
        _ => (scene.has_stars, scene.nebula) = (true, 0.6),
    }
    for rock in passage.rocks() {
        let mut terrain = rubble();
        (terrain.low, terrain.high, terrain.air, terrain.lumps) =
            (terrain.low * 3.0, terrain.high * 2.5, Vec3::new(0.3, 0.6, 1.4), 0.15);
        scene.orbs.push(
            Orb::planet(terrain, rock.velocity.normalize_or_zero())
                .marked(rock.id as u16, rock.angle)
                .at(rock.position, 1.07 * rock.radius_m),
        );
    }
}

/// The lines of the map, far below.
fn draw_grid(at: DVec2, height_ly: f64, place: impl Fn(DVec2) -> Vec2, scene: &mut Scene) {
    for side_ly in
        [16.0, 64.0, 256.0, 1024.0, 4096.0].into_iter().filter(|it| it / height_ly > 0.08)
    {
        let (lines, strength) =
            ((1.2 * height_ly / side_ly) as i32 + 1, (side_ly / height_ly - 0.08).min(0.3) as f32);
        for (line, across) in (-lines..=lines).flat_map(|it| DVec2::AXES.map(|axis| (it, axis))) {
            let middle = at
                + across
                    * (((at.dot(across) / side_ly).round() + f64::from(line)) * side_ly
                        - at.dot(across));
            let [from, to] = [-1.3, 1.3].map(|it| place(middle + across.perp() * it * height_ly));
            scene.under.push(Glow::streak(
                from,
                to,
                0.004 * scene.lens.height_m,
                Vec3::new(0.2, 1.0, 0.7) * strength,
            ));
        }
    }
}
