//! Explosions, which damage every vessel near them.

use glam::Vec2;
use hullsong_economy::checked;
use hullsong_pilot::Team;
use hullsong_ship::{Explosive, TICK_S};
use serde::{Deserialize, Serialize};

use crate::{
    Arena, DamageCause, Event,
    spatial_grid::{GridEntry, SpatialGrid},
    vessel::DamageSource,
};

/// The delay from a part's destruction to its explosion, so that a chain reaction can be seen to
/// run.
const FUSE_TICKS: u32 = 4;
/// The push on each body that a blast reaches, for each point of its damage.
const PUSH_NS: f32 = 40.0;

/// An explosion that is about to go off.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Blast {
    #[serde(deserialize_with = "checked::position")]
    pub(crate) at: Vec2,
    #[serde(deserialize_with = "checked::quantity")]
    velocity: Vec2,
    explosive: Explosive,
    fuse_ticks: u32,
    /// The ship that is paid for what the blast kills.
    source: Option<DamageSource>,
    /// The team that a perk's blast does not harm.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    spared: Option<Team>,
}

impl Blast {
    pub(crate) fn new(
        at: Vec2,
        velocity: Vec2,
        explosive: Explosive,
        source: Option<DamageSource>,
    ) -> Self {
        Self { at, velocity, explosive, fuse_ticks: FUSE_TICKS, source, spared: None }
    }

    pub(crate) fn sparing(self, team: Team) -> Self {
        Self { spared: Some(team), ..self }
    }
}

impl Arena {
    pub(crate) fn run_blasts(&mut self, grid: &SpatialGrid) {
        for blast in &mut self.state.blasts {
            blast.at += blast.velocity * TICK_S;
            blast.fuse_ticks = blast.fuse_ticks.saturating_sub(1);
        }
        let due: Vec<_> = self.state.blasts.extract_if(.., |blast| blast.fuse_ticks == 0).collect();
        let mut candidates = Vec::new();
        for Blast { at, velocity, explosive, source, spared, .. } in due {
            self.events.push(Event::Exploded { at, velocity, radius_m: explosive.radius_m });
            let reaches = |entry: &GridEntry| {
                entry.centre.distance(at) <= entry.radius_m + explosive.radius_m
            };
            grid.within(
                [at - explosive.radius_m, at + explosive.radius_m],
                reaches,
                &mut candidates,
            );
            for &index in &candidates {
                let vessel = &mut self.vessels[index];
                // A perk is not aimed, so it must not offend a shop or a stranger.
                let is_spared = spared.is_some_and(|team| !vessel.team().opposes(team));
                if is_spared
                    || vessel.is_immune()
                    || !vessel.ship.apply_blast(vessel.to_ship(at), explosive)
                {
                    continue;
                }
                let outward = (vessel.motion().position - at).normalize_or_zero();
                vessel.push(outward * explosive.damage * PUSH_NS, at);
                let cause =
                    if spared.is_some() { DamageCause::Perk } else { DamageCause::Explosion };
                self.credit_damage(index, source, cause);
                if let Some(attacker) = source {
                    self.record_attacker(index, attacker);
                }
            }
        }
    }
}
