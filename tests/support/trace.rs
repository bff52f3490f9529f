//! What happened on each tick, and figures taken from it.

use std::ops::Range;

use glam::Vec2;
use hullsong_arena::{Arena, Event, Tally};
use hullsong_economy::Stores;
use hullsong_pilot::{Motion, ShipId};
use hullsong_ship::{Controls, Ship, TICK_S, ticks};

use super::PS;

/// The ships that a fight began with, and its events.
pub(crate) struct Trace {
    pub(crate) ships: Vec<Track>,
    pub(crate) events: Vec<Event>,
}

/// One ship, from the start for as long as it lived.
pub(crate) struct Track {
    pub(crate) id: ShipId,
    pub(crate) samples: Vec<Sample>,
    pub(crate) tally: Tally,
    alive: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Sample {
    pub(crate) t: f32,
    pub(crate) motion: Motion,
    pub(crate) controls: Controls,
    pub(crate) shots: u64,
    pub(crate) parts: usize,
    /// The price of the parts that are gone.
    pub(crate) lost_pixels: u64,
    pub(crate) radius_m: f32,
    pub(crate) stores: Stores,
}

impl Trace {
    pub(super) fn new(arena: &Arena) -> Self {
        let track = |(id, tally): (ShipId, &Tally)| Track {
            id,
            samples: Vec::new(),
            tally: tally.clone(),
            alive: true,
        };
        let mut trace = Self { ships: arena.tallies().map(track).collect(), events: Vec::new() };
        trace.note(arena, []);
        trace
    }

    pub(super) fn note(&mut self, arena: &Arena, events: impl IntoIterator<Item = Event>) {
        self.events.extend(events);
        for track in &mut self.ships {
            track.tally = arena.tally(track.id).expect("a tally outlives its ship").clone();
            track.alive = arena.vessel(track.id).is_some();
            let sample = arena.vessel(track.id).map(|vessel| Sample {
                t: track.samples.len() as f32 * TICK_S,
                motion: *vessel.motion(),
                controls: *vessel.controls(),
                shots: track.tally.shots(),
                parts: vessel.ship().living().count(),
                lost_pixels: lost_pixels(vessel.ship()),
                radius_m: vessel.ship().mass().radius_m,
                stores: *vessel.ship().stores(),
            });
            track.samples.extend(sample);
        }
    }
}

fn lost_pixels(ship: &Ship) -> u64 {
    let left: u64 = ship.living().map(|(_, part)| part.prototype().price.count()).sum();
    ship.layout().value().count() - left
}

impl Sample {
    pub(crate) fn speed_ps_s(&self) -> f32 {
        self.motion.velocity.length() / PS
    }

    /// The stick, along the arena's axes.
    pub(crate) fn stick(&self) -> Vec2 {
        self.motion.to_arena(self.controls.movement)
    }
}

impl Track {
    pub(crate) fn is_alive(&self) -> bool {
        self.alive
    }

    pub(crate) fn at(&self, t: f32) -> &Sample {
        &self.samples[ticks(t) as usize]
    }

    pub(crate) fn last(&self) -> &Sample {
        &self.samples[self.samples.len() - 1]
    }

    pub(crate) fn during(&self, span: Range<f32>) -> &[Sample] {
        &self.samples[ticks(span.start) as usize..ticks(span.end) as usize]
    }

    /// Where it is as seen from `other`, in PS.
    pub(crate) fn offset_ps(&self, other: &Self, t: f32) -> Vec2 {
        (self.at(t).motion.position - other.at(t).motion.position) / PS
    }

    pub(crate) fn range_ps(&self, other: &Self, t: f32) -> f32 {
        self.offset_ps(other, t).length()
    }

    pub(crate) fn ranges_ps(&self, other: &Self, span: Range<f32>) -> Vec<f32> {
        self.during(span).iter().map(|sample| self.range_ps(other, sample.t)).collect()
    }

    /// The angle through which it goes round `other`, anticlockwise.
    pub(crate) fn swept_rad(&self, other: &Self, span: Range<f32>) -> f32 {
        let offset = |sample: &Sample| self.offset_ps(other, sample.t);
        self.during(span).windows(2).map(|pair| offset(&pair[0]).angle_to(offset(&pair[1]))).sum()
    }

    /// The ticks on which it fired.
    pub(crate) fn shot_times(&self) -> Vec<f32> {
        let fired = self.samples.windows(2).filter(|pair| pair[1].shots > pair[0].shots);
        fired.map(|pair| pair[1].t).collect()
    }

    /// From the first shot to the last of each run that has no pause of a second.
    pub(crate) fn bursts(&self) -> Vec<Range<f32>> {
        let times = self.shot_times();
        times.chunk_by(|a, b| b - a < 1.0).map(|run| run[0]..run[run.len() - 1]).collect()
    }
}
