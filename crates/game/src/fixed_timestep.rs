//! Turns the time between frames into whole ticks.

use std::time::Duration;

use hullsong_ship::TICKS_PER_SECOND;

/// A longer gap between frames, as after the computer sleeps, is not caught up.
const MAX_FRAME_TIME: Duration = Duration::from_millis(250);
const NANOS_PER_SECOND: u64 = 1_000_000_000;

/// Keeps the game at 60 ticks a second, at any frame rate from 4 up.
#[derive(Clone, Copy, Debug, Default)]
pub struct FixedTimestep {
    /// The time that has not yet made a whole tick, in billionths of a tick.
    remainder: u64,
}

impl FixedTimestep {
    /// The part of the time `elapsed` between two frames that counts.
    pub fn bounded(elapsed: Duration) -> Duration {
        elapsed.min(MAX_FRAME_TIME)
    }

    /// The ticks to run now that `elapsed` more time has passed.
    pub fn ticks_for(&mut self, elapsed: Duration) -> u64 {
        self.ticks_at(elapsed, 1.0)
    }

    /// The ticks to run now that `elapsed` more time has passed, with the game running at `speed`.
    pub fn ticks_at(&mut self, elapsed: Duration, speed: f32) -> u64 {
        let game_nanos = Self::bounded(elapsed).mul_f64(speed.into()).as_nanos() as u64;
        self.remainder += game_nanos * u64::from(TICKS_PER_SECOND);
        let ticks = self.remainder / NANOS_PER_SECOND;
        self.remainder %= NANOS_PER_SECOND;
        ticks
    }

    /// How far the present is from the last tick to the next, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        self.remainder as f32 / NANOS_PER_SECOND as f32
    }
}
