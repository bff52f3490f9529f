//! One interface to live games and replays, so that a window and a command can step either.

use hullsong_arena::PassCallback;
use hullsong_game::{Event, Game, Playback, PlayerCommand, SeekableReplay};

use crate::{LiveGame, watch_for_interrupt};

/// Steps a game, and does whatever goes with each tick: recording it, asking the bot for commands,
/// or reading them from a replay.
pub trait GameDriver {
    /// The game that is being driven.
    fn game(&self) -> &Game;

    /// Runs one tick, and calls `on_pass` as each pass of the simulation ends. A driver that has its own
    /// source of commands ignores `commands`.
    fn step_profiled(
        &mut self,
        commands: &[PlayerCommand],
        on_pass: PassCallback,
    ) -> anyhow::Result<Vec<Event>>;

    /// Runs one tick without timing its passes.
    fn step(&mut self, commands: &[PlayerCommand]) -> anyhow::Result<Vec<Event>> {
        self.step_profiled(commands, &mut |_| {})
    }

    /// Whether there is no tick left to run.
    fn is_over(&self) -> bool {
        self.game().is_over()
    }

    /// The replay behind this driver, if the player can seek in it.
    fn seekable_replay(&mut self) -> Option<&mut SeekableReplay> {
        None
    }

    /// The live game behind this driver. A replay has none.
    fn live_game(&mut self) -> Option<&mut LiveGame> {
        None
    }

    /// Writes the driver's files, such as a save and a recording, and waits for the disk.
    fn write_files(&mut self) -> anyhow::Result<()> {
        self.live_game().map_or(Ok(()), |live_game| live_game.write_and_wait())
    }
}

/// Steps `driver` as fast as it goes until it is over, and calls `after_tick` after each tick.
pub fn run_to_end<D: GameDriver>(
    driver: &mut D,
    mut after_tick: impl FnMut(&D),
) -> anyhow::Result<()> {
    while !driver.is_over() {
        driver.step(&[])?;
        after_tick(driver);
    }
    Ok(())
}

/// Like [`run_to_end`], but Ctrl-C or SIGTERM makes it return early, so that the caller can still
/// write the driver's files. It calls [`on_interrupt`], which a process can do only once.
pub fn run_until_interrupted<D: GameDriver>(
    driver: &mut D,
    mut after_tick: impl FnMut(&D),
) -> anyhow::Result<()> {
    let is_interrupted = watch_for_interrupt()?;
    while !driver.is_over() && !is_interrupted() {
        driver.step(&[])?;
        after_tick(driver);
    }
    Ok(())
}

impl<T: GameDriver + ?Sized> GameDriver for &mut T {
    fn game(&self) -> &Game {
        T::game(self)
    }

    fn step_profiled(
        &mut self,
        commands: &[PlayerCommand],
        on_pass: PassCallback,
    ) -> anyhow::Result<Vec<Event>> {
        T::step_profiled(self, commands, on_pass)
    }

    fn is_over(&self) -> bool {
        T::is_over(self)
    }

    fn seekable_replay(&mut self) -> Option<&mut SeekableReplay> {
        T::seekable_replay(self)
    }

    fn live_game(&mut self) -> Option<&mut LiveGame> {
        T::live_game(self)
    }

    fn write_files(&mut self) -> anyhow::Result<()> {
        T::write_files(self)
    }
}

impl GameDriver for Playback {
    fn game(&self) -> &Game {
        Self::game(self)
    }

    fn step_profiled(
        &mut self,
        _: &[PlayerCommand],
        on_pass: PassCallback,
    ) -> anyhow::Result<Vec<Event>> {
        Ok(Self::step_profiled(self, on_pass))
    }

    fn is_over(&self) -> bool {
        Self::is_over(self)
    }
}

impl GameDriver for SeekableReplay {
    fn game(&self) -> &Game {
        self.playback().game()
    }

    fn step_profiled(
        &mut self,
        _: &[PlayerCommand],
        on_pass: PassCallback,
    ) -> anyhow::Result<Vec<Event>> {
        Ok(Self::step(self, on_pass))
    }

    fn is_over(&self) -> bool {
        self.playback().is_over()
    }

    fn seekable_replay(&mut self) -> Option<&mut SeekableReplay> {
        Some(self)
    }
}
