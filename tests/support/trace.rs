//! A record of every tick of a fight, and measurements taken from it.

use std::ops::Range;

use glam::Vec2;
use hullsong_arena::{Arena, Event, ShipStats};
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
    pub(crate) stats: ShipStats,
    is_alive: bool,
}

/// The state of one ship on one tick.
#[derive(Clone, Copy)]
pub(crate) struct Sample {
    pub(crate) time_s: f32,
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
        let track = |(id, stats): (ShipId, &ShipStats)| Track {
            id,
            samples: Vec::new(),
            stats: stats.clone(),
            is_alive: true,
        };
        let mut trace = Self { ships: arena.all_stats().map(track).collect(), events: Vec::new() };
        trace.record(arena, []);
        trace
    }

    pub(super) fn record(&mut self, arena: &Arena, events: impl IntoIterator<Item = Event>) {
        self.events.extend(events);
        for track in &mut self.ships {
            track.stats = arena.stats(track.id).expect("statistics outlive their ship").clone();
            track.is_alive = arena.vessel(track.id).is_some();
            let sample = arena.vessel(track.id).map(|vessel| Sample {
                time_s: track.samples.len() as f32 * TICK_S,
                motion: *vessel.motion(),
                controls: *vessel.controls(),
                shots: track.stats.shots(),
                parts: vessel.ship().live_parts().count(),
                lost_pixels: lost_pixels(vessel.ship()),
                radius_m: vessel.ship().mass().radius_m,
                stores: *vessel.ship().stores(),
            });
            track.samples.extend(sample);
        }
    }
}

fn lost_pixels(ship: &Ship) -> u64 {
    let left: u64 = ship.live_parts().map(|(_, part)| part.prototype().price.count()).sum();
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
        self.is_alive
    }

    pub(crate) fn at(&self, time_s: f32) -> &Sample {
        &self.samples[ticks(time_s) as usize]
    }

    pub(crate) fn last(&self) -> &Sample {
        &self.samples[self.samples.len() - 1]
    }

    pub(crate) fn during(&self, span: Range<f32>) -> &[Sample] {
        &self.samples[ticks(span.start) as usize..ticks(span.end) as usize]
    }

    /// The ship's position relative to `other`, in PS.
    pub(crate) fn offset_ps(&self, other: &Self, time_s: f32) -> Vec2 {
        (self.at(time_s).motion.position - other.at(time_s).motion.position) / PS
    }

    pub(crate) fn range_ps(&self, other: &Self, time_s: f32) -> f32 {
        self.offset_ps(other, time_s).length()
    }

    pub(crate) fn ranges_ps(&self, other: &Self, span: Range<f32>) -> Vec<f32> {
        self.during(span).iter().map(|sample| self.range_ps(other, sample.time_s)).collect()
    }

    /// The angle through which the ship goes round `other`, anticlockwise.
    pub(crate) fn swept_rad(&self, other: &Self, span: Range<f32>) -> f32 {
        let offset = |sample: &Sample| self.offset_ps(other, sample.time_s);
        self.during(span).windows(2).map(|pair| offset(&pair[0]).angle_to(offset(&pair[1]))).sum()
    }

    /// The times at which the ship fired.
    pub(crate) fn shot_times(&self) -> Vec<f32> {
        let fired = self.samples.windows(2).filter(|pair| pair[1].shots > pair[0].shots);
        fired.map(|pair| pair[1].time_s).collect()
    }

    /// The times of the first and the last shot of each burst. A pause of a second ends a burst.
    pub(crate) fn bursts(&self) -> Vec<Range<f32>> {
        let times = self.shot_times();
        times.chunk_by(|a, b| b - a < 1.0).map(|run| run[0]..run[run.len() - 1]).collect()
    }
}
