//! A playback that can be wound to any tick. It keeps saves on the way, and plays on from the nearest.

use hullsong_arena::Lap;
use hullsong_ship::TICKS_PER_SECOND;

use crate::{Event, Game, LoadError, Playback, Save};

const CLOSEST_TICKS: u64 = 2 * TICKS_PER_SECOND as u64;
/// A longer recording has them farther apart, and so takes no more memory.
const MOST_BOOKMARKS: u64 = 60;

/// A playback to watch.
pub struct Reel {
    playback: Playback,
    every_ticks: u64,
    /// From the start, as far as it has been played.
    bookmarks: Vec<Save>,
    /// The tick that it is being wound to, or the one that it is at.
    goal: u64,
}

impl Reel {
    /// The `playback` must be at its start.
    pub fn new(playback: Playback) -> Self {
        let every_ticks = playback.length.div_ceil(MOST_BOOKMARKS).max(CLOSEST_TICKS);
        Self { bookmarks: vec![playback.game.save()], playback, every_ticks, goal: 0 }
    }

    /// Plays one more tick, if there is one.
    pub fn step(&mut self, lap: Lap) -> Vec<Event> {
        let events = self.playback.step_with_laps(lap);
        if self.playback.ticks == self.every_ticks * self.bookmarks.len() as u64 {
            self.bookmarks.push(self.playback.game.save());
        }
        self.goal = self.goal.max(self.playback.ticks).min(self.playback.length);
        events
    }

    /// Goes as near to a `tick` as it can at once. Steps take it the rest of the way.
    pub fn seek(&mut self, tick: u64) -> Result<(), LoadError> {
        self.goal = tick.min(self.playback.length);
        let nearest = (self.goal / self.every_ticks).min(self.bookmarks.len() as u64 - 1);
        let Playback { game, ticks, .. } = &mut self.playback;
        if !(nearest * self.every_ticks..=self.goal).contains(ticks) {
            *game = Game::load(game.content.clone(), self.bookmarks[nearest as usize].clone())?;
            *ticks = nearest * self.every_ticks;
        }
        Ok(())
    }

    /// Whether it has yet to reach the tick that was sought.
    pub fn is_winding(&self) -> bool {
        self.playback.ticks < self.goal
    }

    /// The tick that it is at or on its way to.
    pub fn position(&self) -> u64 {
        self.goal
    }

    /// Its last tick. That of a scenario may turn out to be sooner.
    pub fn length(&self) -> u64 {
        self.playback.length
    }

    /// The playback, as far as it has got.
    pub fn playback(&self) -> &Playback {
        &self.playback
    }

    /// The same, to play on without bookmarks.
    pub fn into_playback(self) -> Playback {
        self.playback
    }
}
