//! Turns the time between frames into whole ticks.

use std::time::Duration;

use hullsong_ship::TICKS_PER_SECOND;

/// A longer gap, as after a sleep, is forgotten and not caught up.
const LONGEST_FRAME: Duration = Duration::from_millis(250);
const NANOS_PER_SECOND: u64 = 1_000_000_000;

/// Keeps the game at 60 ticks a second at any frame rate from 4 up.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pacer {
    /// Billionths of a tick.
    owed: u64,
}

impl Pacer {
    /// As much of the time between two frames as counts.
    pub fn bounded(elapsed: Duration) -> Duration {
        elapsed.min(LONGEST_FRAME)
    }

    /// The ticks to run now that `elapsed` more time has passed.
    pub fn ticks_for(&mut self, elapsed: Duration) -> u64 {
        self.ticks_at(elapsed, 1.0)
    }

    /// The same, with time running at this `speed`.
    pub fn ticks_at(&mut self, elapsed: Duration, speed: f32) -> u64 {
        self.owed += Self::bounded(elapsed).mul_f64(speed.into()).as_nanos() as u64
            * u64::from(TICKS_PER_SECOND);
        let ticks = self.owed / NANOS_PER_SECOND;
        self.owed %= NANOS_PER_SECOND;
        ticks
    }

    /// How far the present is from the last tick to the next, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        self.owed as f32 / NANOS_PER_SECOND as f32
    }
}
