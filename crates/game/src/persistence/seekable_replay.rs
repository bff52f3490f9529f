//! A playback that can seek to any tick. It keeps snapshots on the way, and plays on from the nearest.

use hullsong_arena::PassCallback;
use hullsong_ship::TICKS_PER_SECOND;

use crate::{Event, Game, LoadError, Playback, Save};

const MIN_SNAPSHOT_INTERVAL_TICKS: u64 = 2 * TICKS_PER_SECOND as u64;
/// A longer recording has its snapshots farther apart, and so takes no more memory.
const MAX_SNAPSHOTS: u64 = 60;

/// A playback that a viewer can seek in.
pub struct SeekableReplay {
    playback: Playback,
    interval_ticks: u64,
    /// The game at each interval from the start, as far as it has been played.
    snapshots: Vec<Save>,
    /// The tick that is being sought, or else the current one.
    target_tick: u64,
}

impl SeekableReplay {
    /// Wraps a `playback` that is at its start.
    pub fn new(playback: Playback) -> Self {
        let interval_ticks =
            playback.length.div_ceil(MAX_SNAPSHOTS).max(MIN_SNAPSHOT_INTERVAL_TICKS);
        Self { snapshots: vec![playback.game.save()], playback, interval_ticks, target_tick: 0 }
    }

    /// Plays one more tick, if there is one.
    pub fn step(&mut self, on_pass: PassCallback) -> Vec<Event> {
        let events = self.playback.step_profiled(on_pass);
        if self.playback.ticks == self.interval_ticks * self.snapshots.len() as u64 {
            self.snapshots.push(self.playback.game.save());
        }
        self.target_tick = self.target_tick.max(self.playback.ticks).min(self.playback.length);
        events
    }

    /// Jumps to the snapshot before a `tick`. Later steps play the rest of the way.
    pub fn seek(&mut self, tick: u64) -> Result<(), LoadError> {
        self.target_tick = tick.min(self.playback.length);
        let nearest = (self.target_tick / self.interval_ticks).min(self.snapshots.len() as u64 - 1);
        let Playback { game, ticks, .. } = &mut self.playback;
        if !(nearest * self.interval_ticks..=self.target_tick).contains(ticks) {
            *game = Game::load(game.content.clone(), self.snapshots[nearest as usize].clone())?;
            *ticks = nearest * self.interval_ticks;
        }
        Ok(())
    }

    /// Whether the replay has yet to reach the tick that was sought.
    pub fn is_seeking(&self) -> bool {
        self.playback.ticks < self.target_tick
    }

    /// The tick that the replay is at or on its way to.
    pub fn position(&self) -> u64 {
        self.target_tick
    }

    /// The replay's last tick. A scenario may turn out to end sooner.
    pub fn length(&self) -> u64 {
        self.playback.length
    }

    /// The playback, as far as it has got.
    pub fn playback(&self) -> &Playback {
        &self.playback
    }

    /// The playback, to play on without snapshots.
    pub fn into_playback(self) -> Playback {
        self.playback
    }
}
