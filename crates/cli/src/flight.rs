//! A game that takes commands, with the files that it writes as it goes.

use std::path::{Path, PathBuf};

use anyhow::Context;
use hullsong_arena::Lap;
use hullsong_game::{Command, Event, Game, OpenRefit, Recorder};

use crate::{Show, faults::BlackBox, files, saves::SaveSlot, writer::BackgroundWriter};

/// A game that takes commands, and may be recorded and saved.
pub struct Flight {
    pub(crate) game: Game,
    /// The refit that is open, which is saved with the run.
    pub refit: Option<OpenRefit>,
    recorder: Option<(Recorder, PathBuf)>,
    is_saved: bool,
    black_box: Option<BlackBox>,
    writer: BackgroundWriter<Option<SaveSlot>>,
}

impl Flight {
    /// A flight that writes no file.
    pub fn new(game: Game) -> Self {
        Self { black_box: Some(BlackBox::default()), ..Self::repeatable(game) }
    }

    /// A flight that its command line alone plays again, and so needs no black box.
    pub(crate) fn repeatable(game: Game) -> Self {
        let writer = BackgroundWriter::new(None);
        Self { game, refit: None, recorder: None, is_saved: false, black_box: None, writer }
    }

    /// The same flight, recorded from now on if there is a `path`.
    pub fn recorded_to(self, path: Option<&Path>) -> Self {
        Self { recorder: path.map(|path| (Recorder::new(&self.game), path.into())), ..self }
    }

    pub(crate) fn saving_to(self, slot: Option<SaveSlot>) -> Self {
        Self { is_saved: slot.is_some(), writer: BackgroundWriter::new(slot), ..self }
    }

    /// Writes the save and the recording, and waits for the disk.
    pub(crate) fn write(&self) -> anyhow::Result<()> {
        let outcome = self.writer.call(self.snapshot());
        // This write has made good whatever an earlier one missed, or else has an error of its own.
        self.writer.take_error();
        outcome
    }

    /// The same without waiting. A failure comes out of [`Self::take_error`].
    pub fn write_in_background(&self) {
        self.writer.submit(self.snapshot());
    }

    /// Waits for the writes that have been started.
    pub fn wait(&self) {
        self.writer.wait();
    }

    /// Why a write in the background failed, if one has since the last call.
    pub fn take_error(&self) -> Option<anyhow::Error> {
        self.writer.take_error()
    }

    /// Copies the state, and returns the slow rest of the work: packing, compressing and writing.
    fn snapshot(&self) -> impl FnOnce(&mut Option<SaveSlot>) -> anyhow::Result<()> + use<> {
        let save = self.is_saved.then(|| {
            let mut save = self.game.save();
            save.refit.clone_from(&self.refit);
            save
        });
        let recorder = self.recorder.as_ref();
        let recording =
            recorder.map(|(recorder, path)| (recorder.recording(&self.game), path.clone()));
        move |slot| {
            let saved = slot.as_mut().zip(save).map_or(Ok(()), |(slot, save)| slot.write(&save));
            let recorded = recording
                .map_or(Ok(()), |(recording, path)| files::write(&path, &recording.to_bytes()?));
            saved
                .context("the run was not saved")
                .and(recorded.context("the recording was not written"))
        }
    }

    /// Saves the run no more, and unlocks its save. A recording goes on.
    pub fn stop_saving(&mut self) {
        self.is_saved = false;
        self.writer.call(|slot| Ok(slot.take())).ok();
    }

    /// Whether its recording has reached the limit, and holds nothing of what happens now.
    pub fn is_recording_full(&self) -> bool {
        self.recorder.as_ref().is_some_and(|(recorder, _)| recorder.is_full())
    }

    /// A recording of its last minutes, if it keeps one.
    pub fn open_black_box(&mut self) -> Option<Vec<u8>> {
        self.black_box.take()?.open(&self.game)
    }
}

impl Show for Flight {
    fn game(&self) -> &Game {
        &self.game
    }

    fn step_with_laps(&mut self, commands: &[Command], lap: Lap) -> anyhow::Result<Vec<Event>> {
        if let Some(black_box) = &mut self.black_box {
            black_box.before_tick(commands, &self.game);
        }
        let events = self.game.step_with_laps(commands, lap);
        if let Some(black_box) = &mut self.black_box {
            black_box.after_tick(&self.game);
        }
        if let Some((recorder, _)) = &mut self.recorder {
            recorder.note(commands, &self.game);
        }
        Ok(events)
    }

    fn flight(&mut self) -> Option<&mut Flight> {
        Some(self)
    }
}
