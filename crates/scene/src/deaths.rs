//! The stages of a large ship's death: blasts that run along its wreck, and then one that ends it.

use glam::Vec2;
use hullsong_arena::Event as ArenaEvent;
use hullsong_game::View;
use hullsong_render::Camera;
use hullsong_ship::Design;
use hullsong_sound::{Cue, Sound};

use crate::{effects::Effects, event_effects, hulls::paint, sound_cues};

/// A smaller ship than this dies in one blast.
const MIN_RADIUS_M: f32 = 8.0;
const BLAST_INTERVAL_S: f32 = 0.16;
/// A ship has one blast before its last for each so many metres of its radius.
const RADIUS_PER_BLAST_M: f32 = 2.0;
const MAX_BLASTS: f32 = 10.0;
/// A Warden has this many blasts, however large it is.
const WARDEN_BLASTS: u8 = 26;
/// A Warden that has been shot down to a stump still dies over at least this radius.
const MIN_WARDEN_RADIUS_M: f32 = 14.0;
const MAX_DEATHS: usize = 12;
/// Each blast is this far round the wreck from the one before, so that none line up.
const GOLDEN_ANGLE_RAD: f32 = 2.4;

/// Whether a ship of this radius dies in stages.
pub(crate) fn is_staged(radius_m: f32) -> bool {
    radius_m >= MIN_RADIUS_M
}

pub(crate) fn is_warden(design: &Design, view: View) -> bool {
    let catalogue = view.content().catalogue();
    design.parts().iter().any(|part| catalogue.get(&part.kind).is_ok_and(|part| part.signature))
}

#[derive(Clone, Copy, Debug)]
struct Death {
    centre: Vec2,
    velocity: Vec2,
    radius_m: f32,
    colour: glam::Vec3,
    blasts_left: u8,
    next_in_s: f32,
}

/// The deaths that are under way.
#[derive(Clone, Debug, Default)]
pub(crate) struct Deaths(Vec<Death>);

impl Deaths {
    pub(crate) fn observe(&mut self, event: &ArenaEvent, view: View, effects: &mut Effects) {
        let ArenaEvent::Killed { ref design, at: centre, velocity, radius_m, .. } = *event else {
            return;
        };
        let colour = paint(design) + 0.12;
        let is_warden = is_warden(design, view);
        let radius_m = if is_warden { radius_m.max(MIN_WARDEN_RADIUS_M) } else { radius_m };
        if !is_staged(radius_m) || self.0.len() >= MAX_DEATHS {
            event_effects::final_blast(centre, velocity, radius_m, colour, effects);
        } else {
            let blasts_left = if is_warden {
                WARDEN_BLASTS
            } else {
                (radius_m / RADIUS_PER_BLAST_M).min(MAX_BLASTS) as u8
            };
            self.0.push(Death { centre, velocity, radius_m, colour, blasts_left, next_in_s: 0.0 });
        }
    }

    /// The time until the last blast of the newest death.
    pub(crate) fn left_s(&self) -> f32 {
        self.0.last().map_or(0.0, |death| f32::from(death.blasts_left) * BLAST_INTERVAL_S)
    }

    /// Sets off the blasts that fall due in these `seconds`, and returns their sounds.
    pub(crate) fn advance(
        &mut self,
        seconds: f32,
        camera: Camera,
        effects: &mut Effects,
    ) -> Vec<Cue> {
        let mut cues = Vec::new();
        self.0.retain_mut(|death| {
            death.centre += death.velocity * seconds;
            death.next_in_s -= seconds;
            if death.next_in_s > 0.0 {
                return true;
            }
            let Death { centre, velocity, radius_m, colour, blasts_left, .. } = *death;
            if blasts_left == 0 {
                event_effects::final_blast(centre, velocity, radius_m, colour, effects);
                cues.extend(sound_cues::placed(Sound::FinalBlast, centre, 0.0, camera));
                return false;
            }
            // The blasts close in on the core, and rise in pitch.
            let step = f32::from(blasts_left);
            let offset = Vec2::from_angle(step * GOLDEN_ANGLE_RAD)
                * radius_m
                * (0.09 * step).min(0.45 + 0.12 * (step % 3.0));
            event_effects::blast(centre + offset, velocity, (0.16 * radius_m).min(5.0), effects);
            cues.extend(sound_cues::placed(
                Sound::DeathBlast,
                centre + offset,
                4.0 - step.min(MAX_BLASTS),
                camera,
            ));
            death.blasts_left -= 1;
            death.next_in_s = BLAST_INTERVAL_S;
            true
        });
        cues
    }
}
