//! A recording is a starting state, the commands, and a hash for each second.

mod playback;

use std::io;

use hullsong_ship::TICKS_PER_SECOND;
use serde::{Deserialize, Serialize};

pub use self::playback::Playback;
use crate::{Command, Game, Save, StateHash, packing::pack};

/// Goes up with every change to the code that makes the same commands play out differently.
const SIMULATION: u32 = 4;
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

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use hullsong_content::{Content, Seed};
    use hullsong_pilot::{Aim, Helm};

    use super::*;
    use crate::LoadError;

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
