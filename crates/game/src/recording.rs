//! A recording is a starting state, the commands, and a hash for each second.

use std::{io, sync::Arc};

use hullsong_arena::Lap;
use hullsong_content::Content;
use hullsong_ship::TICKS_PER_SECOND;
use serde::{Deserialize, Serialize};

use crate::{
    Command, Event, Game, LoadError, Save, StateHash,
    game::Mode,
    packing::{Unpacked, pack},
};

/// Goes up with every change to the code that makes the same commands play out differently.
const SIMULATION: u32 = 3;
const HASH_EVERY_TICKS: u64 = TICKS_PER_SECOND as u64;
/// Keeps a recording inside the limit on reading: over two hours of a mouse that never rests.
const MAX_COMMANDS: usize = 450_000;

#[derive(Serialize, Deserialize)]
struct Recording {
    simulation: u32,
    content: u64,
    start: Save,
    ticks: u64,
    /// Each with the number of ticks that ran before it.
    commands: Vec<(u64, Command)>,
    /// After every [`HASH_EVERY_TICKS`], and after the last tick.
    hashes: Vec<StateHash>,
}

/// The fields of a [`Recording`] that every version has.
#[derive(Deserialize)]
struct Origin {
    simulation: u32,
    content: u64,
}

/// Writes down a game as it is played.
pub struct Recorder(Recording);

impl Recorder {
    /// Starts at the game's present state.
    pub fn new(game: &Game) -> Self {
        Self(Recording {
            simulation: SIMULATION,
            content: game.content.fingerprint(),
            start: game.save(),
            ticks: 0,
            commands: Vec::new(),
            hashes: Vec::new(),
        })
    }

    /// Notes one step of `game`, just made with these `commands`.
    pub fn note(&mut self, commands: &[Command], game: &Game) {
        if self.is_full() {
            return;
        }
        let recording = &mut self.0;
        recording.commands.extend(commands.iter().map(|command| match command {
            Command::Helm(helm) => (recording.ticks, Command::Helm(helm.bounded())),
            command => (recording.ticks, command.clone()),
        }));
        recording.ticks += 1;
        if recording.ticks.is_multiple_of(HASH_EVERY_TICKS) {
            recording.hashes.push(game.state_hash());
        }
    }

    /// Whether it has stopped, at the end of a second, for want of room.
    pub fn is_full(&self) -> bool {
        self.0.commands.len() >= MAX_COMMANDS && self.0.ticks.is_multiple_of(HASH_EVERY_TICKS)
    }

    /// The recording as a file holds it. `game` is as it stood at the last [`Self::note`].
    pub fn finish(mut self, game: &Game) -> io::Result<Vec<u8>> {
        if !self.0.ticks.is_multiple_of(HASH_EVERY_TICKS) {
            self.0.hashes.push(game.state_hash());
        }
        pack("recording", &self.0)
    }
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
    /// Opens what [`Recorder::finish`] wrote.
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

#[cfg(test)]
mod tests {
    use hullsong_content::Seed;
    use hullsong_pilot::{Aim, Helm};

    use super::*;

    /// Records a turn, lets `tamper` at the recording, and opens it again.
    fn reopened(tamper: impl FnOnce(&mut Recording)) -> Result<Playback, LoadError> {
        let content = Arc::new(Content::stock().unwrap());
        let mut game = Game::skirmish(content.clone(), 1, Seed::default()).unwrap();
        let (mut recorder, mut helm) = (Recorder::new(&game), Helm::default());
        helm.aim = Aim::Turn(1.0);
        for tick in 0..150 {
            let commands = Vec::from_iter((tick == 70).then_some(Command::Helm(helm)));
            game.step(&commands);
            recorder.note(&commands, &game);
        }
        tamper(&mut recorder.0);
        let mut playback = Playback::open(content, &recorder.finish(&game).unwrap())?;
        while !playback.is_over() {
            playback.step();
        }
        Ok(playback)
    }

    #[test]
    fn a_changed_command_is_caught_at_the_next_hash() {
        assert_eq!(reopened(|_| {}).unwrap().diverged_at(), None);
        assert_eq!(reopened(|it| it.commands[0].0 += 1).unwrap().diverged_at(), Some(120));
    }

    #[test]
    fn a_recording_from_elsewhere_is_refused_with_the_reason() {
        let reason = |tamper: fn(&mut Recording)| reopened(tamper).err().unwrap().to_string();
        assert!(reason(|it| it.simulation += 1).contains("another version"));
        assert!(reason(|it| it.content += 1).contains("other parts"));
    }
}
