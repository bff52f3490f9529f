//! A game with whatever goes on round its ticks, so that a window and a loop can run it alike.

use std::time::SystemTime;

use hullsong_arena::Lap;
use hullsong_content::Seed;
use hullsong_game::{Command, Event, Game, Playback, Reel};

use crate::Flight;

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

    /// Its flight, which saves and records it, unless it is only a replay.
    fn flight(&mut self) -> Option<&mut Flight> {
        None
    }

    /// Writes its save and its recording, if it has them, and waits for the disk.
    fn keep(&mut self) -> anyhow::Result<()> {
        self.flight().map_or(Ok(()), |flight| flight.write())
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

    fn flight(&mut self) -> Option<&mut Flight> {
        T::flight(self)
    }

    fn keep(&mut self) -> anyhow::Result<()> {
        T::keep(self)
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

/// A seed that differs each time.
pub fn fresh_seed() -> Seed {
    Seed::from_text(&format!("{:?}", SystemTime::now()))
}

/// A short text drawn from a `seed`, for a player to pass on.
pub fn seed_text(seed: Seed) -> String {
    (seed.stream("text") % 1_000_000).to_string()
}
