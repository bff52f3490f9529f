//! How songs look: their rings, and the light on the parts that they hold.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};
use hullsong_game::View;
use hullsong_render::{Glow, Scene, linear};
use hullsong_ship::{How, Part, Ship};

use crate::Pose;

const BEADS: usize = 90;

/// The colour of a song, wherever it is shown.
pub fn colour_of_song(how: How) -> [u8; 3] {
    match how {
        How::Surge => [0xff, 0xd8, 0x4d],
        How::Hush => [0x88, 0x98, 0xff],
        How::Burn => [0xff, 0x5c, 0x38],
        How::Mend => [0x5c, 0xe6, 0xa0],
    }
}

pub(crate) fn light_of(how: How) -> Vec3 {
    linear(colour_of_song(how))
}

/// A front, and behind it a wavy line for each note, with more waves for a higher one.
pub(crate) fn draw_rings(view: View, scene: &mut Scene) {
    let ps = view.arena().ps();
    for ring in view.arena().spreading_rings() {
        let light = light_of(ring.song().how()) * ring.left().max(0.0).sqrt();
        scene.over.push(Glow::ring(ring.centre(), ring.radius_m(), 0.9 * ps, light * 0.6));
        for (place, note) in ring.song().0.into_iter().enumerate() {
            let (radius_m, waves) =
                (ring.radius_m() * (0.9 - 0.12 * place as f32), 6.0 + 3.0 * note.index() as f32);
            let point = |bead: usize| {
                let angle = TAU * bead as f32 / BEADS as f32;
                ring.centre()
                    + Vec2::from_angle(angle)
                        * radius_m
                        * (1.0 + 0.035 * (waves * angle + 9.0 * ring.left()).sin())
            };
            scene.over.extend(
                (0..BEADS).map(|it| Glow::streak(point(it), point(it + 1), 0.06 * ps, light * 1.6)),
            );
        }
    }
}

/// The light of the spell that holds a part, if one does.
pub(crate) fn tint(ship: &Ship, part: &Part, time_s: f32) -> Option<Vec3> {
    let spell = ship.spells().iter().find(|it| it.what() == part.machines().sung_as())?;
    let shimmer = 1.3 + 0.5 * (7.0 * time_s - 0.8 * part.centre().y).sin();
    Some(light_of(spell.how()) * if spell.how() == How::Hush { 0.5 } else { shimmer })
}

/// Beads go round a ship that is under a spell, and go out one by one as it wears off.
pub(crate) fn draw_spells(ship: &Ship, pose: Pose, scene: &mut Scene) {
    for (index, spell) in ship.spells().iter().enumerate() {
        let (radius_m, light) =
            (ship.mass().radius_m * (1.2 + 0.15 * index as f32), light_of(spell.how()));
        scene.under.push(Glow::halo(pose.position(), radius_m * 2.0, light * 0.25));
        for bead in 0..((4.0 * spell.left_s()).ceil() as usize).min(20) {
            let way = Vec2::from_angle(TAU * bead as f32 / 20.0 + scene.time_s);
            scene.over.push(Glow::halo(
                pose.position() + way * radius_m,
                0.4 + 0.07 * radius_m,
                light * 3.0,
            ));
        }
    }
}
