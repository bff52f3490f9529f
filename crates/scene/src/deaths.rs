//! The stages of a large ship's death: blasts that run along its wreck, and then one that ends it.

use glam::Vec2;
use hullsong_arena::Event as ArenaEvent;

use crate::{effects::Effects, event_effects, hulls::paint};

/// A smaller ship than this dies in one blast.
const MIN_RADIUS_M: f32 = 8.0;
const BLAST_INTERVAL_S: f32 = 0.16;
/// A ship has one blast before its last for each so many metres of its radius.
const RADIUS_PER_BLAST_M: f32 = 2.0;
const MAX_BLASTS: f32 = 10.0;
const MAX_DEATHS: usize = 12;
/// Each blast is this far round the wreck from the one before, so that none line up.
const GOLDEN_ANGLE_RAD: f32 = 2.4;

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
    pub(crate) fn observe(&mut self, event: &ArenaEvent, effects: &mut Effects) {
        let ArenaEvent::Killed { ref design, at: centre, velocity, radius_m, .. } = *event else {
            return;
        };
        let colour = paint(design) + 0.12;
        if radius_m < MIN_RADIUS_M || self.0.len() >= MAX_DEATHS {
            event_effects::final_blast(centre, velocity, radius_m, colour, effects);
        } else {
            let blasts_left = (radius_m / RADIUS_PER_BLAST_M).min(MAX_BLASTS) as u8;
            self.0.push(Death { centre, velocity, radius_m, colour, blasts_left, next_in_s: 0.0 });
        }
    }

    pub(crate) fn advance(&mut self, seconds: f32, effects: &mut Effects) {
        self.0.retain_mut(|death| {
            death.centre += death.velocity * seconds;
            death.next_in_s -= seconds;
            if death.next_in_s > 0.0 {
                return true;
            }
            let Death { centre, velocity, radius_m, colour, blasts_left, .. } = *death;
            if blasts_left == 0 {
                event_effects::final_blast(centre, velocity, radius_m, colour, effects);
                return false;
            }
            // The blasts close in on the core.
            let step = f32::from(blasts_left);
            let offset =
                Vec2::from_angle(step * GOLDEN_ANGLE_RAD) * radius_m * (0.09 * step).min(0.7);
            event_effects::blast(centre + offset, velocity, 0.16 * radius_m, effects);
            death.blasts_left -= 1;
            death.next_in_s = BLAST_INTERVAL_S;
            true
        });
    }
}
