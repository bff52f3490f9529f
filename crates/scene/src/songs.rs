//! How songs look: the rings that carry them, and their effects on ships.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};
use hullsong_game::View;
use hullsong_render::{Glow, Scene, linear_rgb};
use hullsong_ship::{How, Part, Ship};

use crate::Pose;

/// The number of straight segments in one wavy line of a ring.
const WAVE_SEGMENTS: usize = 90;
/// The number of dots in a full countdown circle, and the number that go out in a second.
const COUNTDOWN_DOTS: usize = 20;
const COUNTDOWN_DOTS_PER_S: f32 = 4.0;

/// The display colour of a song, in the world and in the UI.
pub fn colour_of_song(how: How) -> [u8; 3] {
    match how {
        How::Surge => [0xff, 0xd8, 0x4d],
        How::Hush => [0x88, 0x98, 0xff],
        How::Burn => [0xff, 0x5c, 0x38],
        How::Mend => [0x5c, 0xe6, 0xa0],
    }
}

pub(crate) fn linear_colour(how: How) -> Vec3 {
    linear_rgb(colour_of_song(how))
}

/// Draws each spreading song as a ring with a wavy line inside it for each note. A higher note has
/// more waves.
pub(crate) fn draw_rings(view: View, scene: &mut Scene) {
    let ps = view.arena().ps();
    let glows = &mut scene.glows_in_front;
    for ring in view.arena().song_rings() {
        let colour = linear_colour(ring.song().how()) * ring.fraction_left().max(0.0).sqrt();
        glows.push(Glow::ring(ring.centre(), ring.radius_m(), 0.5 * ps, colour * 0.12));
        for (index, note) in ring.song().0.into_iter().enumerate() {
            let radius_m = ring.radius_m() * (0.9 - 0.12 * index as f32);
            let waves = 6.0 + 3.0 * note.index() as f32;
            let point = |segment: usize| {
                let angle = TAU * segment as f32 / WAVE_SEGMENTS as f32;
                let ripple = 1.0 + 0.035 * (waves * angle + 9.0 * ring.fraction_left()).sin();
                ring.centre() + Vec2::from_angle(angle) * radius_m * ripple
            };
            for segment in 0..WAVE_SEGMENTS {
                glows.push(Glow::streak(
                    point(segment),
                    point(segment + 1),
                    0.04 * ps,
                    colour * 0.6,
                ));
            }
        }
    }
}

/// The colour that a song's effect gives to a part, if any effect applies to the part.
pub(crate) fn part_tint(ship: &Ship, part: &Part, time_s: f32) -> Option<Vec3> {
    let effect = ship
        .song_effects()
        .iter()
        .find(|effect| effect.what() == part.machines().song_category())?;
    let brightness = match effect.how() {
        How::Hush => 0.5,
        How::Surge | How::Burn | How::Mend => {
            1.3 + 0.5 * (7.0 * time_s - 0.8 * part.centre().y).sin()
        }
    };
    Some(linear_colour(effect.how()) * brightness)
}

/// Draws a circle of dots round a ship for each song's effect on it. The dots go out one by one as
/// the effect wears off.
pub(crate) fn draw_effects(ship: &Ship, pose: Pose, scene: &mut Scene) {
    for (index, effect) in ship.song_effects().iter().enumerate() {
        let radius_m = ship.mass().radius_m * (1.2 + 0.15 * index as f32);
        let colour = linear_colour(effect.how());
        scene.glows_behind.push(Glow::halo(pose.position(), radius_m * 1.5, colour * 0.05));
        let dots = (COUNTDOWN_DOTS_PER_S * effect.left_s()).ceil() as usize;
        for dot in 0..dots.min(COUNTDOWN_DOTS) {
            let angle = TAU * dot as f32 / COUNTDOWN_DOTS as f32 + scene.time_s;
            let centre = pose.position() + Vec2::from_angle(angle) * radius_m;
            scene.glows_in_front.push(Glow::halo(centre, 0.25 + 0.03 * radius_m, colour * 1.6));
        }
    }
}
