//! Plays a recording again.

use std::sync::Arc;

use hullsong_arena::PassCallback;
use hullsong_content::Content;

use super::{
    FileKind, LoadError, Recording, RecordingOrigin, StateHash,
    container::Unpacked,
    recording::{HASH_EVERY_TICKS, SIMULATION, start_of},
};
use crate::{Event, Game, PlayerCommand, modes::Mode};

/// Whether a recording has played as it was recorded, and if not, why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verification {
    /// Every hash so far has matched.
    Verified,
    /// The recording was made under other rules, so its hashes prove nothing here.
    OtherSimulation,
    /// The recording was made with other parts, ships or mods, and play has differed from it.
    OtherContent {
        /// The first tick whose hash did not match.
        tick: u64,
    },
    /// Play has differed from the recording, for no known reason.
    Diverged {
        /// The first tick whose hash did not match.
        tick: u64,
    },
}

/// Plays a recording again, and checks it on the way.
pub struct Playback {
    pub(super) game: Game,
    commands: Vec<(u64, PlayerCommand)>,
    hashes: Vec<StateHash>,
    pub(super) length: u64,
    pub(super) ticks: u64,
    diverged_at: Option<u64>,
    origin: RecordingOrigin,
    has_other_content: bool,
}

impl Playback {
    /// Opens what [`Recording::to_bytes`] wrote. A recording from another version of the simulation
    /// opens too, and its commands are played under today's rules.
    pub fn open(content: Arc<Content>, bytes: &[u8]) -> Result<Self, LoadError> {
        let unpacked = Unpacked::new(FileKind::Recording, bytes)?;
        let origin: RecordingOrigin = unpacked.contents()?;
        let recording = match unpacked.contents::<Recording>() {
            Ok(recording) => recording,
            // Another simulation may have commands that this one lacks. Its start still opens.
            Err(_) if origin.simulation != SIMULATION => {
                let game = Game::load(content, start_of(&unpacked)?)?;
                return Ok(Self { origin, ..Self::without_commands(game, 0) });
            }
            Err(error) => return Err(error),
        };
        if recording.hashes.len() as u64 != recording.ticks.div_ceil(HASH_EVERY_TICKS) {
            return Err(unpacked.damaged("its hashes do not cover its length"));
        }
        Ok(Self {
            origin,
            has_other_content: recording.content != content.fingerprint(),
            commands: recording.commands,
            hashes: recording.hashes,
            ..Self::without_commands(Game::load(content, recording.start)?, recording.ticks)
        })
    }

    fn without_commands(game: Game, length: u64) -> Self {
        Self {
            game,
            commands: Vec::new(),
            hashes: Vec::new(),
            length,
            ticks: 0,
            diverged_at: None,
            origin: RecordingOrigin::current(),
            has_other_content: false,
        }
    }

    /// Plays a scenario, which needs no commands. With no hashes to check, it never diverges.
    pub fn of_scenario(game: Game) -> Self {
        let length = match &game.state.mode {
            Mode::Scenario(scenario) => scenario.last_tick().saturating_sub(game.state.ticks),
            Mode::Skirmish(_) | Mode::Run(_) | Mode::Match(_) => 0,
        };
        Self::without_commands(game, length)
    }

    /// Shortens the playback to a number of `ticks`, after which it is known to end.
    pub fn with_length(self, ticks: u64) -> Self {
        Self { length: ticks.min(self.length), ..self }
    }

    /// Plays one more tick, if there is one.
    pub fn step(&mut self) -> Vec<Event> {
        self.step_profiled(&mut |_| {})
    }

    /// Like [`Self::step`], but calls `on_pass` at the end of each pass, so that a caller can time it.
    pub fn step_profiled(&mut self, on_pass: PassCallback) -> Vec<Event> {
        if self.is_over() {
            return Vec::new();
        }
        let all = &self.commands;
        let from_now = &all[all.partition_point(|&(tick, _)| tick < self.ticks)..];
        let now = from_now.iter().take_while(|&&(tick, _)| tick == self.ticks);
        let commands: Vec<_> = now.map(|(_, command)| command.clone()).collect();
        let events = self.game.step_profiled(&commands, on_pass);
        self.ticks += 1;
        if self.hashes.is_empty() && self.game.is_over() {
            self.length = self.ticks;
        }
        if self.ticks.is_multiple_of(HASH_EVERY_TICKS) || self.is_over() {
            let recorded = self.hashes.get(((self.ticks - 1) / HASH_EVERY_TICKS) as usize);
            if recorded.is_some_and(|&hash| hash != self.game.state_hash()) {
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

    /// The version of the game that made the recording.
    pub fn origin(&self) -> &RecordingOrigin {
        &self.origin
    }

    /// How the ticks played so far compare with the recording.
    pub fn verification(&self) -> Verification {
        match self.diverged_at {
            _ if self.origin.simulation != SIMULATION => Verification::OtherSimulation,
            None => Verification::Verified,
            Some(tick) if self.has_other_content => Verification::OtherContent { tick },
            Some(tick) => Verification::Diverged { tick },
        }
    }

    /// Whether another simulation or other content recorded it, so that it may play out differently.
    pub fn may_differ(&self) -> bool {
        self.origin.simulation != SIMULATION || self.has_other_content
    }

    /// The first tick at which the game was found to differ from the recording.
    pub fn diverged_at(&self) -> Option<u64> {
        self.diverged_at
    }
}
