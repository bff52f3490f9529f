//! A recording is a starting state, the commands, and a hash for each second.

mod playback;

use std::{fmt, io};

use hullsong_ship::TICKS_PER_SECOND;
use serde::{Deserialize, Serialize};

pub use self::playback::{Playback, Verification};
use crate::{
    Command, FileKind, Game, LoadError, Save, StateHash,
    packing::{Unpacked, pack},
};

/// Goes up with every change to the code that makes the same commands play out differently.
const SIMULATION: u32 = 5;
const HASH_EVERY_TICKS: u64 = TICKS_PER_SECOND as u64;
/// Keeps a recording inside the limit on reading: over two hours of a mouse that never rests.
const MAX_COMMANDS: usize = 450_000;

/// The version of the game that made a recording.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Origin {
    /// The game's version number.
    #[serde(default = "first_release")]
    pub version: String,
    /// The version of its rules. Commands play out the same only under the same one.
    pub simulation: u32,
}

/// The only release that left its version number out of a recording.
fn first_release() -> String {
    "0.1.0".into()
}

impl Origin {
    /// This version of the game.
    pub fn current() -> Self {
        Self { version: env!("CARGO_PKG_VERSION").into(), simulation: SIMULATION }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Hullsong {} (simulation {})", self.version, self.simulation)
    }
}

/// A game as it was played, up to some tick.
#[derive(Clone, Serialize, Deserialize)]
pub struct Recording {
    #[serde(default = "first_release")]
    version: String,
    simulation: u32,
    content: u64,
    start: Save,
    ticks: u64,
    /// Each with the number of ticks that ran before it.
    commands: Vec<(u64, Command)>,
    /// After every [`HASH_EVERY_TICKS`], and after the last tick.
    hashes: Vec<StateHash>,
}

impl Recording {
    /// The recording as a file holds it.
    pub fn to_bytes(&self) -> io::Result<Vec<u8>> {
        pack(FileKind::Recording, None, self)
    }

    /// The save that a recording starts from, whichever version of the simulation made it.
    pub fn read_start(bytes: &[u8]) -> Result<Save, LoadError> {
        start_of(&Unpacked::new(FileKind::Recording, bytes)?)
    }
}

fn start_of(unpacked: &Unpacked) -> Result<Save, LoadError> {
    #[derive(Deserialize)]
    struct Start {
        start: Save,
    }
    let Start { start } = unpacked.contents()?;
    unpacked.check(&start).map(|()| start)
}

/// Writes down a game as it is played.
pub struct Recorder(Recording);

impl Recorder {
    /// Starts at the game's present state.
    pub fn new(game: &Game) -> Self {
        let Origin { version, simulation } = Origin::current();
        Self(Recording {
            version,
            simulation,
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

    /// The recording so far. `game` is as it stood at the last [`Self::note`].
    pub fn recording(&self, game: &Game) -> Recording {
        let mut recording = self.0.clone();
        if !recording.ticks.is_multiple_of(HASH_EVERY_TICKS) {
            recording.hashes.push(game.state_hash());
        }
        recording
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use hullsong_content::{Content, Seed};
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
        let mut playback = Playback::open(content, &recorder.recording(&game).to_bytes().unwrap())?;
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
    fn a_recording_of_another_simulation_plays_and_is_never_verified() {
        let playback = reopened(|recording| recording.simulation += 1).unwrap();
        assert_eq!(playback.game().view().ticks(), 150);
        assert_eq!(playback.origin().simulation, SIMULATION + 1);
        assert_eq!(playback.verification(), Verification::OtherSimulation);
    }

    #[test]
    fn a_recording_made_with_other_mods_is_judged_by_its_hashes() {
        let unaffected = reopened(|recording| recording.content += 1).unwrap();
        assert_eq!(unaffected.verification(), Verification::Verified);
        let affected = reopened(|recording| {
            recording.content += 1;
            recording.commands.clear();
        });
        assert_eq!(affected.unwrap().verification(), Verification::OtherContent { tick: 120 });
    }
}
