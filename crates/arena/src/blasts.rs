//! Explosions, which hurt everything near them.

use glam::Vec2;
use hullsong_ship::{Explosive, TICK_S};
use serde::{Deserialize, Serialize};

use crate::{
    Arena, Event,
    neighbourhood::{Neighbourhood, Presence},
    vessel::Culprit,
};

/// From a part's end to its explosion, so that a chain of them can be seen to run.
const FUSE_TICKS: u32 = 4;
/// The push on each body that a blast reaches, for each point of its damage.
const PUSH_NS: f32 = 40.0;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Blast {
    pub(crate) at: Vec2,
    velocity: Vec2,
    explosive: Explosive,
    fuse_ticks: u32,
    /// Who is paid for what it kills.
    set_off_by: Option<Culprit>,
}

impl Blast {
    pub(crate) fn new(at: Vec2, velocity: Vec2, explosive: Explosive, by: Option<Culprit>) -> Self {
        Self { at, velocity, explosive, fuse_ticks: FUSE_TICKS, set_off_by: by }
    }
}

impl Arena {
    pub(crate) fn blasts(&mut self, near: &Neighbourhood) {
        for blast in &mut self.state.blasts {
            blast.at += blast.velocity * TICK_S;
            blast.fuse_ticks = blast.fuse_ticks.saturating_sub(1);
        }
        let due: Vec<_> = self.state.blasts.extract_if(.., |blast| blast.fuse_ticks == 0).collect();
        let mut candidates = Vec::new();
        for Blast { at, velocity, explosive, set_off_by, .. } in due {
            self.events.push(Event::Exploded { at, velocity, radius_m: explosive.radius_m });
            let reaches =
                |it: &Presence| it.centre.distance(at) <= it.radius_m + explosive.radius_m;
            near.within(
                [at - explosive.radius_m, at + explosive.radius_m],
                reaches,
                &mut candidates,
            );
            for &index in &candidates {
                let vessel = &mut self.vessels[index];
                if vessel.is_proof() || !vessel.ship.blast(vessel.to_ship(at), explosive) {
                    continue;
                }
                let outward = (vessel.motion().position - at).normalize_or_zero();
                vessel.push(outward * explosive.damage * PUSH_NS, at);
                if let Some(attacker) = set_off_by {
                    self.blame(index, attacker);
                }
            }
        }
    }
}
