//! A bot that plays a run through the player's own [`View`] and [`Command`]s, and nothing else.
//!
//! It has no memory: what it does follows from the view alone. So it can take over any save, and a
//! run that is saved and resumed goes on exactly as one that never stopped.

mod flying;
mod meeting;
mod navigation;
mod shipwright;
mod shopping;
mod singing;
mod studying;
mod voyage;

use hullsong_game::{Command, View};

/// Like a hand, it changes what it does only ten times a second.
const REACTS_EVERY_TICKS: u64 = 6;

/// The bot.
#[derive(Clone, Copy, Debug)]
pub struct Bot {
    refits: bool,
    /// It visits this many systems of each tier, ready for the next or not.
    tours: usize,
}

impl Default for Bot {
    fn default() -> Self {
        Self { refits: true, tours: 0 }
    }
}

impl Bot {
    /// One that repairs its ship and buys resources, but never changes a part.
    pub fn without_refits() -> Self {
        Self { refits: false, ..Self::default() }
    }

    /// One that is in no hurry, and sees so many `systems` of each tier before it goes on.
    pub fn touring(systems: usize) -> Self {
        Self { tours: systems, ..Self::default() }
    }

    /// Its commands for the next tick. Outside a run it has none.
    pub fn decide(self, view: View) -> Vec<Command> {
        match view.run() {
            Some(run) if view.ticks().is_multiple_of(REACTS_EVERY_TICKS) => self.play(view, run),
            _ => Vec::new(),
        }
    }
}
