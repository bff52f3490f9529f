//! A recording is a starting state, the commands, and a hash for each second.

use std::{fmt, io};

use hullsong_ship::TICKS_PER_SECOND;
use serde::{Deserialize, Serialize};

use super::{
    FileKind, LoadError, Save, StateHash,
    container::{Unpacked, pack},
};
use crate::{Command, Game, PlayerCommand};

/// The version of the rules. It goes up with each release in which the same commands play out
/// differently.
pub(super) const SIMULATION: u32 = 7;
pub(super) const HASH_EVERY_TICKS: u64 = TICKS_PER_SECOND as u64;
/// Keeps a recording inside the limit on reading. It is over two hours of a mouse that never rests.
const MAX_COMMANDS: usize = 450_000;

/// The version of the game that made a recording.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RecordingOrigin {
    /// The game's version number.
    #[serde(default = "first_release")]
    pub version: String,
    /// The version of the game's rules. Commands play out the same only under the same version.
    pub simulation: u32,
}

/// The version of the only release that left its version number out of a recording.
fn first_release() -> String {
    "0.1.0".into()
}

impl RecordingOrigin {
    /// This version of the game.
    pub fn current() -> Self {
        Self { version: env!("CARGO_PKG_VERSION").into(), simulation: SIMULATION }
    }
}

impl fmt::Display for RecordingOrigin {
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
    /// The fingerprint of the parts, ships and mods.
    pub(super) content: u64,
    pub(super) start: Save,
    pub(super) ticks: u64,
    /// Each command, with the number of ticks that ran before it.
    pub(super) commands: Vec<(u64, PlayerCommand)>,
    /// The state after every [`HASH_EVERY_TICKS`], and after the last tick.
    pub(super) hashes: Vec<StateHash>,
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

pub(super) fn start_of(unpacked: &Unpacked) -> Result<Save, LoadError> {
    #[derive(Serialize, Deserialize)]
    struct Start {
        start: Save,
    }
    unpacked.contents().map(|Start { start }| start)
}

/// Records a game as it is played.
pub struct Recorder(Recording);

impl Recorder {
    /// Starts a recording at the game's present state.
    pub fn new(game: &Game) -> Self {
        let RecordingOrigin { version, simulation } = RecordingOrigin::current();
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

    /// Records the step that `game` has just made with these `commands`.
    pub fn record_step(&mut self, commands: &[PlayerCommand], game: &Game) {
        self.record_hashed_step(commands, || game.state_hash());
    }

    /// The same, for recorders that share the cost of the `state_hash`, which is asked for once a second.
    pub fn record_hashed_step(
        &mut self,
        commands: &[PlayerCommand],
        state_hash: impl FnOnce() -> StateHash,
    ) {
        if self.is_full() {
            return;
        }
        let recording = &mut self.0;
        for mut given in commands.iter().cloned() {
            // An unbounded helm can hold numbers that a recording may not.
            if let Command::Helm(helm) = &mut given.command {
                *helm = helm.bounded();
            }
            recording.commands.push((recording.ticks, given));
        }
        recording.ticks += 1;
        if recording.ticks.is_multiple_of(HASH_EVERY_TICKS) {
            recording.hashes.push(state_hash());
        }
    }

    /// Whether the recording has run out of room, which stops it at the end of a second.
    pub fn is_full(&self) -> bool {
        self.0.commands.len() >= MAX_COMMANDS && self.0.ticks.is_multiple_of(HASH_EVERY_TICKS)
    }

    /// The recording so far. `game` must be as it stood at the last [`Self::record_step`].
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
    use crate::{Playback, PlayerId, Verification};

    /// Records a turn, lets `tamper` at the recording, and opens it again.
    fn reopened(tamper: impl FnOnce(&mut Recording)) -> Result<Playback, LoadError> {
        let content = Arc::new(Content::stock().unwrap());
        let mut game = Game::skirmish(content.clone(), 1, Seed::default()).unwrap();
        let mut recorder = Recorder::new(&game);
        let turn =
            Command::Helm(Helm { aim: Aim::Turn(1.0), ..Helm::default() }).by(PlayerId::FIRST);
        for tick in 0..150 {
            let commands = Vec::from_iter((tick == 70).then(|| turn.clone()));
            game.step(&commands);
            recorder.record_step(&commands, &game);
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
        assert_eq!(
            reopened(|recording| recording.commands[0].0 += 1).unwrap().diverged_at(),
            Some(120)
        );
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
