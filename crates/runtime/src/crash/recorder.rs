//! The replay that goes with a crash report.

use std::cell::LazyCell;

use hullsong_game::{Game, PlayerCommand, Recorder};
use hullsong_ship::TICKS_PER_SECOND;

/// Ticks between the starts of two recorders.
const RESTART_INTERVAL_TICKS: u32 = 60 * TICKS_PER_SECOND;

/// Holds a recording of the last one to two minutes of a game.
///
/// A recording cannot drop its beginning, so two recorders overlap: each minute a new one starts
/// and the oldest is dropped.
#[derive(Default)]
pub(crate) struct CrashRecorder {
    older: Option<Recorder>,
    newer: Option<Recorder>,
    ticks_since_restart: u32,
    /// The commands of a tick that has begun and not ended.
    pending_commands: Option<Vec<PlayerCommand>>,
}

impl CrashRecorder {
    pub(crate) fn before_tick(&mut self, commands: &[PlayerCommand], game: &Game) {
        if self.ticks_since_restart == 0 {
            self.older = self.newer.replace(Recorder::new(game));
        }
        self.ticks_since_restart = (self.ticks_since_restart + 1) % RESTART_INTERVAL_TICKS;
        self.pending_commands = Some(commands.into());
    }

    pub(crate) fn after_tick(&mut self, game: &Game) {
        if let Some(commands) = self.pending_commands.take() {
            let state_hash = LazyCell::new(|| game.state_hash());
            for recorder in [&mut self.older, &mut self.newer].into_iter().flatten() {
                recorder.record_hashed_step(&commands, || *state_hash);
            }
        }
    }

    /// The bytes of the longer recording. If a tick panicked, the recording ends with that tick.
    pub(crate) fn into_recording_file(mut self, game: &Game) -> Option<Vec<u8>> {
        self.after_tick(game);
        self.older.or(self.newer)?.recording(game).to_bytes().ok()
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use hullsong_content::{Content, Source};
    use hullsong_game::Playback;

    use super::*;

    const LONE_SHIP: &str = "format = 1
        seed = 1
        seconds = 600
        ships = [{ name = 'player', design = 'fly-1', team = 0, pilot = 'idle', at = [0, 0] }]";

    #[test]
    fn the_replay_starts_between_one_and_two_minutes_ago_and_ends_now() {
        let content = Arc::new(Content::stock().unwrap());
        let source = Source::new("lone.toml", LONE_SHIP.as_bytes()).unwrap();
        let scenario = content.read_scenario(&source, &mut |_| unreachable!()).unwrap();
        let minute = u64::from(RESTART_INTERVAL_TICKS);
        for (ticks, start) in [(10, 0), (2 * minute, 0), (2 * minute + 1, minute)] {
            let mut game = Game::scenario(content.clone(), &scenario);
            let mut recorder = CrashRecorder::default();
            for _ in 0..ticks {
                recorder.before_tick(&[], &game);
                game.step(&[]);
                recorder.after_tick(&game);
            }
            let file = recorder.into_recording_file(&game).unwrap();
            let mut replay = Playback::open(content.clone(), &file).unwrap();
            assert_eq!(replay.game().view().ticks(), start);
            crate::run_to_end(&mut replay, |_| {}).unwrap();
            assert_eq!(replay.game().state_hash(), game.state_hash());
        }
    }
}
