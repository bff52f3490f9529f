//! The look of each style of shot in flight.

use glam::{Vec2, Vec3};
use hullsong_game::View;
use hullsong_render::{Glow, ParticleBurst, ParticleKind, PointLight, Scene, linear_rgb};
use hullsong_ship::{ShotStyle, TICK_S};

use crate::effects::Effects;

pub(crate) const PLASMA_GREEN: Vec3 = Vec3::new(0.15, 1.0, 0.35);
pub(crate) const VOID_VIOLET: Vec3 = Vec3::new(0.5, 0.2, 1.0);
pub(crate) const RAIL_BLUE: Vec3 = Vec3::new(0.35, 0.6, 1.0);
const MISSILE_EXHAUST: Vec3 = Vec3::new(2.6, 1.0, 0.25);
/// With more shells in flight than this, each is one plain streak. Their tails would merge into a haze.
const MAX_DETAILED_SHELLS: usize = 1000;
/// In a scene that has more glows than this already, a beam is one plain line.
const MAX_GLOWS_FOR_DETAILED_BEAMS: usize = 3000;
const MAX_SMOKING_MISSILES: usize = 16;
/// The player's shells are gold, to tell them from those to dodge.
const PLAYER_SHELL_GOLD: Vec3 = Vec3::new(1.0, 0.68, 0.12);
/// The shells of other ships lean toward this, so that those of a gold ship are not taken for Pixels.
const HOSTILE_RED: Vec3 = Vec3::new(1.0, 0.06, 0.1);

/// Draws a beam. `width_m` is the width of a plain one, which each style scales.
pub(crate) fn draw_beam(
    style: ShotStyle,
    from: Vec2,
    to: Vec2,
    width_m: f32,
    colour: Vec3,
    scene: &mut Scene,
) {
    if scene.glows_in_front.len() > MAX_GLOWS_FOR_DETAILED_BEAMS {
        return scene.glows_in_front.push(Glow::beam(from, to, width_m, colour));
    }
    let (direction, length_m) = (to - from).normalize_and_length();
    let moving_points = |spacing_m: f32, speed_m_s: f32| {
        let first_m = (scene.time_s * speed_m_s).rem_euclid(spacing_m);
        let count = ((length_m - first_m) / spacing_m).ceil().clamp(0.0, 80.0) as usize;
        (0..count).map(move |index| from + direction * (first_m + spacing_m * index as f32))
    };
    let glows = &mut scene.glows_in_front;
    match style {
        ShotStyle::Heavy => glows.push(Glow::beam(from, to, width_m * 1.7, colour)),
        ShotStyle::Turret => glows.push(Glow::beam(from, to, width_m * 0.6, colour)),
        ShotStyle::BeamTurret => {
            let aside = direction.perp() * width_m * 1.1;
            for side in [aside, -aside] {
                glows.push(Glow::beam(from + side, to + side, width_m * 0.65, colour));
            }
        }
        ShotStyle::BeamLance => {
            // Bright knots race down a wide sheath.
            glows.push(Glow::streak(from, to, width_m * 5.0, colour * 0.16));
            glows.push(Glow::beam(from, to, width_m * 2.0, colour));
            let knot = |centre| Glow::halo(centre, width_m * 4.0, colour * 1.2);
            glows.extend(moving_points(14.0, 140.0).map(knot));
            glows.push(Glow::halo(from, 2.6, colour));
        }
        ShotStyle::Lance => {
            // Chevrons run back toward the gun.
            for tip in moving_points(5.0, -60.0) {
                for side in [1.0, -1.0] {
                    let end = tip + direction + direction.perp() * side;
                    glows.push(Glow::streak(tip, end, 0.3, colour * 1.5));
                }
            }
            glows.push(Glow::streak(from, to, width_m * 2.0, colour * 0.3));
        }
        ShotStyle::Sting => glows.extend(lightning(from, to, width_m * 0.8, colour, scene.time_s)),
        ShotStyle::GreatSting => {
            for phase_s in [0.0, 0.37] {
                glows.extend(lightning(from, to, width_m * 1.3, colour, scene.time_s + phase_s));
            }
        }
        ShotStyle::Neutron => {
            let cube = |centre| Glow::square(centre, width_m * 0.6, colour * 1.5);
            glows.extend(moving_points(2.5, 90.0).map(cube));
        }
        ShotStyle::Plain
        | ShotStyle::Flak
        | ShotStyle::Driver
        | ShotStyle::Missile
        | ShotStyle::Mine
        | ShotStyle::Plasma
        | ShotStyle::Antimatter
        | ShotStyle::Stasis
        | ShotStyle::Bubble
        | ShotStyle::Lunging
        | ShotStyle::Railgun
        | ShotStyle::Siege
        | ShotStyle::FlakBattery
        | ShotStyle::TwinTurret
        | ShotStyle::MissilePod => glows.push(Glow::beam(from, to, width_m, colour)),
    }
    glows.push(Glow::halo(from, 1.3, colour * 1.4));
    scene.lights.push(PointLight { centre: from, radius_m: 6.0, colour });
}

/// A jagged line that writhes as `time_s` passes.
fn lightning(
    from: Vec2,
    to: Vec2,
    width_m: f32,
    colour: Vec3,
    time_s: f32,
) -> impl Iterator<Item = Glow> {
    const KINKS: u8 = 14;
    let aside = (to - from).normalize_or_zero().perp() * 4.0 * width_m;
    let kink = move |index: u8| {
        let swing = if index.is_multiple_of(KINKS) {
            0.0
        } else {
            (f32::from(index * index) * 1.7 + time_s * 47.0).sin()
        };
        from.lerp(to, f32::from(index) / f32::from(KINKS)) + aside * swing
    };
    (0..KINKS).map(move |index| Glow::beam(kink(index), kink(index + 1), width_m, colour))
}

/// Draws every shell in flight, in a colour that tells whose it is.
pub(crate) fn draw_shells(view: View, lag_s: f32, scene: &mut Scene) {
    let is_crowded = view.arena().shells().len() > MAX_DETAILED_SHELLS;
    for shell in view.arena().shells() {
        let is_fired_by_player = Some(shell.shooter()) == view.player_id();
        let hostility = if view.player_id().is_some() { 0.7 } else { 0.0 };
        let colour = if is_fired_by_player {
            PLAYER_SHELL_GOLD
        } else {
            linear_rgb(shell.colour().rgb()).lerp(HOSTILE_RED, hostility)
        };
        let head = shell.position() - shell.velocity() * lag_s;
        let backward = -shell.velocity().normalize_or_zero();
        if is_crowded {
            scene.glows_in_front.push(Glow::beam(head, head + backward * 2.2, 0.65, colour * 2.6));
        } else {
            draw_shell(shell.style(), head, backward, colour * 2.6, view.arena().ps(), scene);
        }
    }
}

/// Leaves one tick's smoke behind each missile, up to a limit.
pub(crate) fn emit_smoke_trails(view: View, effects: &mut Effects) {
    let missiles = view.arena().shells().iter().filter_map(|shell| {
        let is_large = shell.style() == ShotStyle::MissilePod;
        (is_large || shell.style() == ShotStyle::Missile).then_some((shell, is_large))
    });
    for (missile, is_large) in missiles.take(MAX_SMOKING_MISSILES) {
        let (radius_m, lifetime_s) = if is_large { (1.15, 1.1) } else { (0.75, 0.8) };
        let smoke =
            ParticleBurst::new(ParticleKind::Smoke, radius_m, lifetime_s, Vec3::splat(0.13));
        // The puffs are thrown back over the tick's flight, so that they join into a line.
        let throw = -missile.velocity() * TICK_S * 10.0;
        effects.add_bursts(smoke.at(missile.position(), Vec2::ZERO).thrown(throw, 0.5), 1);
    }
}

fn draw_shell(
    style: ShotStyle,
    head: Vec2,
    backward: Vec2,
    colour: Vec3,
    ps: f32,
    scene: &mut Scene,
) {
    let throb = 1.0 + 0.4 * (9.0 * scene.time_s).sin();
    let behind = |distance_m: f32| head + backward * distance_m;
    let tail = |length_m, width_m, colour| Glow::flame(head, behind(length_m), width_m, colour);
    let body = |length_m, width_m| Glow::beam(head, behind(length_m), width_m, colour);
    let rim = |radius_m: f32| Glow::ring(head, radius_m, radius_m * 0.4, colour);
    let aside = backward.perp();
    let slug =
        |at: Vec2, length_m, width_m| Glow::beam(at, at + backward * length_m, width_m, colour);
    let glows: &[Glow] = match style {
        ShotStyle::FlakBattery => &[
            slug(head, 1.6, 0.45),
            slug(behind(1.8) + aside * 0.9, 1.0, 0.35),
            slug(behind(2.6) - aside * 0.9, 1.0, 0.35),
        ],
        ShotStyle::TwinTurret => &[
            tail(9.0, 0.9, colour * 0.15),
            slug(head + aside * 0.75, 2.6, 0.55),
            slug(head - aside * 0.75, 2.6, 0.55),
        ],
        ShotStyle::Siege => &[
            tail(15.0, 1.3, (colour + MISSILE_EXHAUST) * 0.25),
            Glow::halo(head, 3.6, colour * 0.5),
            body(2.2, 1.35),
        ],
        ShotStyle::Railgun => &[
            tail(60.0, 0.8, RAIL_BLUE * 1.6),
            body(12.0, 0.75),
            Glow::ring(behind(8.0), 1.5, 0.4, RAIL_BLUE * 2.0),
            Glow::ring(behind(17.0), 2.1, 0.4, RAIL_BLUE),
            Glow::ring(behind(26.0), 2.7, 0.4, RAIL_BLUE * 0.4),
        ],
        ShotStyle::MissilePod => &[
            Glow::flame(behind(2.4), head + backward * 7.0 * throb, 0.8, MISSILE_EXHAUST),
            Glow::streak(behind(2.0) - aside, behind(2.0) + aside, 0.3, colour),
            body(2.0, 0.7),
        ],
        ShotStyle::Lunging => &[
            Glow::streak(head, behind(2.4) + aside * 1.3, 0.35, colour),
            Glow::streak(head, behind(2.4) - aside * 1.3, 0.35, colour),
            body(1.6, 0.65),
        ],
        ShotStyle::Flak => &[body(1.0, 0.4)],
        ShotStyle::Driver => &[tail(26.0, 0.3, colour * 0.4), body(7.0, 0.55)],
        ShotStyle::Missile => &[
            Glow::flame(behind(1.6), head + backward * 4.5 * throb, 0.45, MISSILE_EXHAUST),
            body(1.2, 0.5),
        ],
        ShotStyle::Mine => &[Glow::halo(head, 0.26 * ps, colour * throb), rim(0.16 * ps * throb)],
        ShotStyle::Plasma => &[
            tail(7.0, 1.3, PLASMA_GREEN * 1.5),
            Glow::halo(head, 3.0, (PLASMA_GREEN + colour * 0.25) * 3.0),
        ],
        ShotStyle::Antimatter => {
            &[Glow::halo(head, 5.0 * throb, colour), Glow::disc(head, 0.9, Vec3::ZERO), rim(1.3)]
        }
        ShotStyle::Stasis => {
            &[tail(12.0, 0.7, colour * 0.25), Glow::square(head, 1.0, colour + 1.5)]
        }
        ShotStyle::Bubble => &[
            Glow::disc(head, 1.5, VOID_VIOLET * 0.06),
            rim(1.6 + 0.15 * throb),
            Glow::halo(head, 3.0, VOID_VIOLET * 0.6),
        ],
        ShotStyle::Plain
        | ShotStyle::Heavy
        | ShotStyle::Turret
        | ShotStyle::Lance
        | ShotStyle::BeamLance
        | ShotStyle::Sting
        | ShotStyle::GreatSting
        | ShotStyle::BeamTurret
        | ShotStyle::Neutron => &[tail(8.0, 0.4, colour * 0.3), body(1.6, 0.65)],
    };
    scene.glows_in_front.extend(glows);
}
