//! A game with whatever goes on round its ticks, so that a window and a loop can run it alike.

use std::time::SystemTime;

use hullsong_arena::Lap;
use hullsong_content::Seed;
use hullsong_game::{Command, Event, Game, Playback, Recorder, Reel};

use crate::{faults::BlackBox, saves::Slot};

/// Something that runs tick by tick.
pub trait Show {
    /// The game as it stands.
    fn game(&self) -> &Game;

    /// Runs one tick. A show that plays by itself takes no notice of `commands`.
    fn step_with_laps(&mut self, commands: &[Command], lap: Lap) -> anyhow::Result<Vec<Event>>;

    /// The same, untimed.
    fn step(&mut self, commands: &[Command]) -> anyhow::Result<Vec<Event>> {
        self.step_with_laps(commands, &mut |_| {})
    }

    /// Its reel, if it can be wound to and fro.
    fn reel(&mut self) -> Option<&mut Reel> {
        None
    }

    /// Whether there is no tick left.
    fn is_over(&self) -> bool {
        self.game().is_over()
    }

    /// Saves the game, if it is one that is kept.
    fn keep(&mut self) -> anyhow::Result<()> {
        Ok(())
    }

    /// Saves it no more, and leaves its save to whoever wants it.
    fn close(&mut self) {}

    /// A recording of its last minutes, if it keeps one.
    fn open_black_box(&mut self) -> Option<Vec<u8>> {
        None
    }
}

impl<T: Show + ?Sized> Show for &mut T {
    fn game(&self) -> &Game {
        T::game(self)
    }

    fn step_with_laps(&mut self, commands: &[Command], lap: Lap) -> anyhow::Result<Vec<Event>> {
        T::step_with_laps(self, commands, lap)
    }

    fn reel(&mut self) -> Option<&mut Reel> {
        T::reel(self)
    }

    fn is_over(&self) -> bool {
        T::is_over(self)
    }

    fn keep(&mut self) -> anyhow::Result<()> {
        T::keep(self)
    }

    fn close(&mut self) {
        T::close(self)
    }

    fn open_black_box(&mut self) -> Option<Vec<u8>> {
        T::open_black_box(self)
    }
}

impl Show for Playback {
    fn game(&self) -> &Game {
        Self::game(self)
    }

    fn step_with_laps(&mut self, _: &[Command], lap: Lap) -> anyhow::Result<Vec<Event>> {
        Ok(Self::step_with_laps(self, lap))
    }

    fn is_over(&self) -> bool {
        Self::is_over(self)
    }
}

impl Show for Reel {
    fn game(&self) -> &Game {
        self.playback().game()
    }

    fn step_with_laps(&mut self, _: &[Command], lap: Lap) -> anyhow::Result<Vec<Event>> {
        Ok(Self::step(self, lap))
    }

    fn reel(&mut self) -> Option<&mut Reel> {
        Some(self)
    }

    fn is_over(&self) -> bool {
        self.playback().is_over()
    }
}

/// A game that takes commands, and may be recorded and saved.
pub struct Flight {
    pub(crate) game: Game,
    pub(crate) recorder: Option<Recorder>,
    slot: Option<Slot>,
    black_box: Option<BlackBox>,
}

impl Flight {
    /// One that is not recorded.
    pub fn new(game: Game) -> Self {
        Self { black_box: Some(BlackBox::default()), ..Self::repeatable(game) }
    }

    /// One that its command line alone plays again, and so needs no black box.
    pub(crate) fn repeatable(game: Game) -> Self {
        Self { game, recorder: None, slot: None, black_box: None }
    }

    pub(crate) fn recorded_if(self, recorded: bool) -> Self {
        Self { recorder: recorded.then(|| Recorder::new(&self.game)), ..self }
    }

    pub(crate) fn saving_to(self, slot: Slot) -> Self {
        Self { slot: Some(slot), ..self }
    }
}

impl Show for Flight {
    fn game(&self) -> &Game {
        &self.game
    }

    fn step_with_laps(&mut self, commands: &[Command], lap: Lap) -> anyhow::Result<Vec<Event>> {
        self.black_box.iter_mut().for_each(|it| it.before_tick(commands, &self.game));
        let events = self.game.step_with_laps(commands, lap);
        self.black_box.iter_mut().for_each(|it| it.after_tick(&self.game));
        if let Some(recorder) = &mut self.recorder {
            recorder.note(commands, &self.game);
        }
        Ok(events)
    }

    fn keep(&mut self) -> anyhow::Result<()> {
        self.slot.as_mut().map_or(Ok(()), |slot| slot.keep(&self.game))
    }

    fn close(&mut self) {
        self.slot = None;
    }

    fn open_black_box(&mut self) -> Option<Vec<u8>> {
        self.black_box.take()?.open(&self.game)
    }
}

/// A seed that differs each time.
pub fn fresh_seed() -> Seed {
    Seed::from_text(&format!("{:?}", SystemTime::now()))
}

/// A short text drawn from a `seed`, for a player to pass on.
pub fn seed_text(seed: Seed) -> String {
    (seed.stream("text") % 1_000_000).to_string()
}
