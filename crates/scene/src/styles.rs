//! The look and the sound of each style of gun.

use glam::{Vec2, Vec3};
use hullsong_render::{Glow, Scene};
use hullsong_ship::Style;
use hullsong_sound::Sound;

pub(crate) const PLASMA: Vec3 = Vec3::new(0.15, 1.0, 0.35);
pub(crate) const VOID: Vec3 = Vec3::new(0.5, 0.2, 1.0);
const EXHAUST: Vec3 = Vec3::new(2.6, 1.0, 0.25);

/// The sound of a shot, unless it is that of a plain laser or cannon.
pub(crate) fn sound_of(style: Style) -> Option<Sound> {
    Some(match style {
        Style::Heavy => Sound::HeavyLaser,
        Style::Turret => Sound::Turret,
        Style::Lance => Sound::Lance,
        Style::Neutron => Sound::Neutron,
        Style::Flak => Sound::Flak,
        Style::Driver => Sound::Driver,
        Style::Missile => Sound::Missile,
        Style::Mine => Sound::Mine,
        Style::Plasma => Sound::Plasma,
        Style::Antimatter => Sound::Antimatter,
        Style::Stasis => Sound::Stasis,
        Style::Bubble => Sound::Bubble,
        _ => return None,
    })
}

/// A beam, which at full strength is `width_m` wide.
pub(crate) fn draw_beam(
    style: Style,
    [from, to]: [Vec2; 2],
    width_m: f32,
    light: Vec3,
    scene: &mut Scene,
) {
    let (way, length_m) = (to - from).normalize_and_length();
    // Marks that lie so far apart, and run along the beam at this speed.
    let marks = |apart_m: f32, speed_m_s: f32| {
        let first_m = (scene.time_s * speed_m_s).rem_euclid(apart_m);
        let count = ((length_m - first_m) / apart_m).ceil().clamp(0.0, 80.0) as usize;
        (0..count).map(move |mark| from + way * (first_m + apart_m * mark as f32))
    };
    match style {
        Style::Heavy => scene.over.push(Glow::beam(from, to, width_m * 2.2, light * 1.2)),
        Style::Turret => scene.over.push(Glow::beam(from, to, width_m * 0.6, light)),
        Style::Lance => {
            let wings = marks(5.0, -60.0).flat_map(|at| {
                [1.0, -1.0]
                    .map(|side| Glow::streak(at, at + way + way.perp() * side, 0.3, light * 1.5))
            });
            scene.over.extend(wings.chain([Glow::streak(from, to, width_m * 2.0, light * 0.3)]));
        }
        Style::Neutron => scene
            .over
            .extend(marks(2.5, 90.0).map(|at| Glow::square(at, width_m * 0.6, light * 1.5))),
        _ => scene.over.push(Glow::beam(from, to, width_m, light)),
    }
    scene.over.push(Glow::halo(from, 1.5, light));
}

/// A shell whose tail lies `back` from its `head`. Its `light` tells whose it is.
pub(crate) fn draw_shell(
    style: Style,
    head: Vec2,
    back: Vec2,
    light: Vec3,
    ps: f32,
    scene: &mut Scene,
) {
    let throb = 1.0 + 0.4 * (9.0 * scene.time_s).sin();
    let tail =
        |length_m: f32, width_m, light| Glow::flame(head, head + back * length_m, width_m, light);
    let body = |length_m: f32, width_m| Glow::beam(head, head + back * length_m, width_m, light);
    let rim = |radius_m: f32| Glow::ring(head, radius_m, radius_m * 0.4, light);
    let glows: &[Glow] = match style {
        Style::Flak => &[body(1.2, 0.55)],
        Style::Driver => &[tail(26.0, 0.3, light * 0.4), body(7.0, 0.55)],
        Style::Missile => &[
            Glow::flame(head + back * 1.6, head + back * 7.0 * throb, 0.6, EXHAUST),
            body(1.6, 0.7),
        ],
        Style::Mine => &[Glow::halo(head, 0.26 * ps, light * throb), rim(0.16 * ps * throb)],
        Style::Plasma => {
            &[tail(7.0, 1.3, PLASMA * 1.5), Glow::halo(head, 3.0, (PLASMA + light * 0.25) * 3.0)]
        }
        Style::Antimatter => {
            &[Glow::halo(head, 5.0 * throb, light), Glow::disc(head, 0.9, Vec3::ZERO), rim(1.3)]
        }
        Style::Stasis => &[tail(12.0, 0.7, light * 0.25), Glow::square(head, 1.0, light + 1.5)],
        Style::Bubble => &[
            Glow::disc(head, 1.5, VOID * 0.06),
            rim(1.6 + 0.15 * throb),
            Glow::halo(head, 3.0, VOID * 0.6),
        ],
        _ => &[tail(8.0, 0.4, light * 0.3), body(2.0, 0.95)],
    };
    scene.over.extend(glows);
}
