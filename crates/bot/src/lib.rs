//! A bot that plays a run through the player's own [`View`] and [`Command`]s, and nothing else.
//!
//! The bot has no memory: each decision follows from the view alone. So it can take over any save,
//! and a run that is saved and resumed goes on exactly as one that never stopped.
//!
//! ```
//! use std::sync::Arc;
//!
//! use hullsong_bot::Bot;
//! use hullsong_content::Content;
//! use hullsong_game::{Difficulty, Game};
//!
//! let mut game = Game::run(Arc::new(Content::stock()?), "seed", Difficulty::Normal);
//! let mut command_count = 0;
//! for _ in 0..60 {
//!     let commands = Bot::default().decide(game.view());
//!     command_count += commands.len();
//!     game.step(&commands);
//! }
//! assert!(command_count > 0);
//! # Ok::<(), hullsong_content::ContentError>(())
//! ```

mod decisions;
mod encounters;
mod flying;
mod leads;
mod missions;
mod navigation;
mod perks;
mod refit;
mod research;
mod salvage;
mod ship_designer;
mod shopping;
mod singing;
mod targeting;
mod wishlist;

use hullsong_content::Seed;
use hullsong_game::{Command, PlayerCommand, PlayerId, RunView, View};
use hullsong_shipgen::Role;

use crate::decisions::Situation;

/// The bot changes its controls only ten times a second, as a person would.
const REACTION_TICKS: u64 = 6;

/// A computer player's settings. The default one heads for the galaxy's centre, refitting on the
/// way.
#[derive(Clone, Copy, Debug)]
pub struct Bot {
    may_refit: bool,
    picks_perks_at_random: bool,
    takes_detours: bool,
    /// With none, the run's starter or else its seed picks the role.
    role: Option<Role>,
    /// The bot visits this many systems of each tier, even if it is ready for the next tier.
    min_systems_per_tier: usize,
}

impl Default for Bot {
    fn default() -> Self {
        Self {
            may_refit: true,
            picks_perks_at_random: false,
            takes_detours: true,
            role: None,
            min_systems_per_tier: 0,
        }
    }
}

impl Bot {
    /// A bot that repairs its ship and buys resources, but never changes a part.
    pub fn without_refits() -> Self {
        Self { may_refit: false, takes_detours: false, ..Self::default() }
    }

    /// A bot that visits `systems_per_tier` systems of each tier before it goes on to the next.
    pub fn touring(systems_per_tier: usize) -> Self {
        Self { min_systems_per_tier: systems_per_tier, ..Self::default() }
    }

    /// This bot, building ships for a `role`. With none, the run's starter or else its seed picks it.
    pub fn with_role(self, role: Option<Role>) -> Self {
        Self { role, ..self }
    }

    /// This bot, taking any card of each offer of perks if `is_random`, and otherwise the best.
    pub fn with_random_perks(self, is_random: bool) -> Self {
        Self { picks_perks_at_random: is_random, ..self }
    }

    /// This bot, following leads and visiting side systems if it `takes_detours`, and otherwise keeping
    /// to the shortest road.
    pub fn with_detours(self, takes_detours: bool) -> Self {
        Self { takes_detours, ..self }
    }

    /// The role that the bot builds for in this `run`.
    pub fn role(self, run: RunView) -> Role {
        let of_seed = || Role::from_number(Seed::from_text(run.seed()).derive("role"));
        self.role.or(run.starter().map(|starter| starter.role)).unwrap_or_else(of_seed)
    }

    /// The bot's commands for the next tick, as the first player. Outside a run it has none.
    pub fn decide(self, view: View) -> Vec<PlayerCommand> {
        let Some(run) = view.run().filter(|_| view.ticks().is_multiple_of(REACTION_TICKS)) else {
            return Vec::new();
        };
        let commands = match view.player() {
            Some(own) => Situation { bot: self, view, run, own }.commands(),
            None => decisions::respawn(run).map(Command::Order).into_iter().collect(),
        };
        commands.into_iter().map(|command| command.by(PlayerId::FIRST)).collect()
    }
}
