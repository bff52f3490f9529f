//! A game that takes commands, with the save and the recording that it writes.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::Context;
use hullsong_arena::PassCallback;
use hullsong_content::Content;
use hullsong_game::{Event, Game, OpenRefit, PlayerCommand, Recorder, Recording, Save};

use crate::{GameDriver, SaveSlot, crash::CrashRecorder, files, storage::BackgroundWriter};

/// A game that takes commands, as opposed to a replay. It may be recorded and saved.
pub struct LiveGame {
    game: Game,
    /// The refit that the player is working on. It is saved with the run.
    pub open_refit: Option<OpenRefit>,
    /// Whether the bot flies, which its saves then say.
    pub(crate) is_flown_by_bot: bool,
    recording: Option<RecordingFile>,
    /// Records the game since it last started over, for the replay after a fight.
    replay_recorder: Option<Recorder>,
    crash_recorder: Option<CrashRecorder>,
    /// Whether `writer` holds a slot. Asking its thread would wait for the disk.
    has_save_slot: bool,
    writer: BackgroundWriter<Option<SaveSlot>>,
}

struct RecordingFile {
    recorder: Recorder,
    path: PathBuf,
}

impl LiveGame {
    /// A live game that writes no file, and remembers its last minutes for a crash report.
    pub fn new(game: Game) -> Self {
        Self { crash_recorder: Some(CrashRecorder::default()), ..Self::without_crash_replay(game) }
    }

    /// A live game that remembers nothing for a crash report, because its command line is enough
    /// to reproduce it.
    pub fn without_crash_replay(game: Game) -> Self {
        Self {
            game,
            open_refit: None,
            is_flown_by_bot: false,
            recording: None,
            replay_recorder: None,
            crash_recorder: None,
            has_save_slot: false,
            writer: BackgroundWriter::new(None),
        }
    }

    /// Records the game from this tick on, if there is a `path`.
    pub fn recorded_to(self, path: Option<&Path>) -> Self {
        let recording = path
            .map(|path| RecordingFile { recorder: Recorder::new(&self.game), path: path.into() });
        Self { recording, ..self }
    }

    /// Keeps a recording in memory from this tick on, which starts again whenever the game does.
    pub fn keep_replay(&mut self) {
        self.replay_recorder = Some(Recorder::new(&self.game));
    }

    /// The recording that [`Self::keep_replay`] began.
    pub fn replay(&self) -> Option<Recording> {
        self.replay_recorder.as_ref().map(|recorder| recorder.recording(&self.game))
    }

    /// Saves the game to `slot`, if there is one, whenever the game's files are written.
    pub fn saving_to(self, slot: Option<SaveSlot>) -> Self {
        Self { has_save_slot: slot.is_some(), writer: BackgroundWriter::new(slot), ..self }
    }

    /// Starts to write the save and the recording. [`Self::take_write_error`] reports a failure.
    pub fn write_in_background(&self) {
        self.writer.submit(self.write_job());
    }

    /// Writes the save and the recording, and waits for the disk.
    pub(crate) fn write_and_wait(&self) -> anyhow::Result<()> {
        let result = self.writer.call(self.write_job());
        // This write supersedes every earlier one, so their errors no longer matter.
        self.writer.take_error();
        result
    }

    /// Waits for the background writes that have been started.
    pub fn wait_for_writes(&self) {
        self.writer.wait();
    }

    /// Why a background write failed, if one has since the last call.
    pub fn take_write_error(&self) -> Option<anyhow::Error> {
        self.writer.take_error()
    }

    /// Copies the state now, and returns a job for the slow part: packing, compressing and writing.
    fn write_job(&self) -> impl FnOnce(&mut Option<SaveSlot>) -> anyhow::Result<()> + use<> {
        let save = self.has_save_slot.then(|| {
            let mut save = self.game.save();
            save.refit.clone_from(&self.open_refit);
            save.is_by_bot = self.is_flown_by_bot;
            save
        });
        let recording = self
            .recording
            .as_ref()
            .map(|file| (file.recorder.recording(&self.game), file.path.clone()));
        move |slot| {
            let saved = slot.as_mut().zip(save).map_or(Ok(()), |(slot, save)| slot.write(&save));
            let recorded = recording
                .map_or(Ok(()), |(recording, path)| files::write(&path, &recording.to_bytes()?));
            saved
                .context("the run was not saved")
                .and(recorded.context("the recording was not written"))
        }
    }

    /// Stops saving the run, and releases the lock on its save. A recording continues.
    pub fn stop_saving(&mut self) {
        self.has_save_slot = false;
        self.writer.call(|slot| Ok(slot.take())).ok();
    }

    /// Replaces the game with a copy that has been saved to bytes and loaded again. That must not
    /// change how it plays, which `sim --reload-every` checks.
    pub fn reload(&mut self, content: Arc<Content>) -> anyhow::Result<()> {
        self.game = Game::load(content, Save::from_bytes(&self.game.save().to_bytes()?)?)?;
        Ok(())
    }

    /// Whether the recording has reached its size limit, and so misses every later tick.
    pub fn is_recording_full(&self) -> bool {
        self.recording.as_ref().is_some_and(|file| file.recorder.is_full())
    }

    /// A recording file of the last one to two minutes, for a crash report. It can be taken once.
    pub fn take_crash_replay(&mut self) -> Option<Vec<u8>> {
        self.crash_recorder.take()?.into_recording_file(&self.game)
    }
}

impl GameDriver for LiveGame {
    fn game(&self) -> &Game {
        &self.game
    }

    fn step_profiled(
        &mut self,
        commands: &[PlayerCommand],
        on_pass: PassCallback,
    ) -> anyhow::Result<Vec<Event>> {
        if let Some(crash_recorder) = &mut self.crash_recorder {
            crash_recorder.before_tick(commands, &self.game);
        }
        let events = self.game.step_profiled(commands, on_pass);
        if let Some(crash_recorder) = &mut self.crash_recorder {
            crash_recorder.after_tick(&self.game);
        }
        if let Some(file) = &mut self.recording {
            file.recorder.record_step(commands, &self.game);
        }
        if let Some(recorder) = &mut self.replay_recorder {
            recorder.record_step(commands, &self.game);
            if events.iter().any(|event| matches!(event, Event::Restarted)) {
                self.keep_replay();
            }
        }
        Ok(events)
    }

    fn live_game(&mut self) -> Option<&mut LiveGame> {
        Some(self)
    }
}
