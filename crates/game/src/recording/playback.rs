//! Playing a recording again.

use std::sync::Arc;

use hullsong_arena::Lap;
use hullsong_content::Content;
use serde::Deserialize;

use super::{HASH_EVERY_TICKS, Recording, SIMULATION};
use crate::{Command, Event, Game, LoadError, StateHash, game::Mode, packing::Unpacked};

/// The fields of a [`Recording`] that every version has.
#[derive(Deserialize)]
struct Origin {
    simulation: u32,
    content: u64,
}

/// Plays a recording again, and checks it on the way.
pub struct Playback {
    pub(crate) game: Game,
    commands: Vec<(u64, Command)>,
    hashes: Vec<StateHash>,
    pub(crate) length: u64,
    pub(crate) ticks: u64,
    diverged_at: Option<u64>,
}

impl Playback {
    /// Opens what [`crate::Recorder::finish`] wrote.
    pub fn open(content: Arc<Content>, bytes: &[u8]) -> Result<Self, LoadError> {
        let unpacked = Unpacked::new("recording", bytes)?;
        let origin: Origin = unpacked.contents()?;
        if origin.simulation != SIMULATION {
            return Err(LoadError::Foreign("another version of the simulation"));
        }
        if origin.content != content.fingerprint() {
            return Err(LoadError::Foreign("other parts, ships or rules"));
        }
        let recording: Recording = unpacked.contents()?;
        if recording.hashes.len() as u64 != recording.ticks.div_ceil(HASH_EVERY_TICKS) {
            return Err(unpacked.damaged("its hashes do not cover its length"));
        }
        unpacked.check(&recording.start)?;
        let Recording { start, commands, hashes, ticks: length, .. } = recording;
        Ok(Self {
            game: Game::load(content, start)?,
            commands,
            hashes,
            length,
            ticks: 0,
            diverged_at: None,
        })
    }

    /// A scenario needs no commands, and so no recording. With nothing to check, it never diverges.
    pub fn of_scenario(game: Game) -> Self {
        let length = match &game.state.mode {
            Mode::Scenario(bout) => bout.last_tick.saturating_sub(game.state.ticks),
            _ => 0,
        };
        Self { game, commands: Vec::new(), hashes: Vec::new(), length, ticks: 0, diverged_at: None }
    }

    /// The same, known to end after so many `ticks`.
    pub fn lasting(self, ticks: u64) -> Self {
        Self { length: ticks.min(self.length), ..self }
    }

    /// Plays one more tick, if there is one.
    pub fn step(&mut self) -> Vec<Event> {
        self.step_with_laps(&mut |_| {})
    }

    /// The same, for a caller with a stopwatch.
    pub fn step_with_laps(&mut self, lap: Lap) -> Vec<Event> {
        if self.is_over() {
            return Vec::new();
        }
        let all = &self.commands;
        let from_now = &all[all.partition_point(|&(tick, _)| tick < self.ticks)..];
        let now = from_now.iter().take_while(|&&(tick, _)| tick == self.ticks);
        let events = self
            .game
            .step_with_laps(&now.map(|(_, command)| command.clone()).collect::<Vec<_>>(), lap);
        self.ticks += 1;
        if self.hashes.is_empty() && self.game.is_over() {
            self.length = self.ticks;
        }
        if self.ticks.is_multiple_of(HASH_EVERY_TICKS) || self.is_over() {
            let recorded = self.hashes.get(((self.ticks - 1) / HASH_EVERY_TICKS) as usize);
            if recorded.is_some_and(|&it| it != self.game.state_hash()) {
                self.diverged_at.get_or_insert(self.ticks);
            }
        }
        events
    }

    /// The game as far as it has been played back.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Whether every tick has been played.
    pub fn is_over(&self) -> bool {
        self.ticks >= self.length
    }

    /// The first tick at which the game was found to differ from the recording.
    pub fn diverged_at(&self) -> Option<u64> {
        self.diverged_at
    }
}
