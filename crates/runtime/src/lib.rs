//! Drives a game for the window or for a command, and owns every file that the game stores.
//!
//! | Subject | Start at |
//! |---|---|
//! | Stepping a game | [`GameDriver`], which [`LiveGame`], [`Autoplay`] and replays implement |
//! | Playing without a window | [`run_to_end`], [`run_until_interrupted`], [`MatchRunner`], [`BreedingRunner`] |
//! | The player's files | [`DataDir`], [`SaveStore`], [`FileLibrary`], [`ModStore`], [`ProfileFile`], [`SettingsFile`]; [`Storage`] holds them for a window |
//! | Panics | [`CaughtPanic`] |
//! | What a command asks of the window | [`Frontend`] |
//!
//! The crate parses no arguments and opens no window. `hullsong-cli` does the one and
//! `hullsong-app` the other, and they know each other only through [`Frontend`].
//!
//! # Example
//!
//! Start a run, play a second of it, save it, and resume it from the list of saves.
//!
//! ```
//! use std::sync::Arc;
//!
//! use hullsong_content::Content;
//! use hullsong_game::{Difficulty, Game};
//! use hullsong_runtime::{DataDir, GameDriver, SaveList};
//!
//! let content = Arc::new(Content::stock()?);
//! let home = tempfile::tempdir()?;
//! let data_dir = DataDir::at(home.path().into(), content.clone());
//!
//! let mut run = data_dir.saves().start(Game::run(content, "my seed", Difficulty::Normal));
//! for _ in 0..60 {
//!     run.step(&[])?;
//! }
//! run.write_files()?;
//! run.stop_saving(); // Releases the lock on the save.
//!
//! let saves = SaveList::open(&data_dir).saves();
//! assert_eq!(saves[0].name, "Run my seed");
//! let resumed = data_dir.saves().resume(&saves[0].path)?;
//! assert_eq!(resumed.game().state_hash(), run.game().state_hash());
//! # anyhow::Ok(())
//! ```

mod autoplay;
mod autosave;
mod breeding_runner;
mod crash;
mod driver;
mod fight_log;
mod frontend;
mod interrupt;
mod live_game;
mod match_runner;
pub mod pictures;
mod seeds;
mod storage;
pub mod terminal;

pub use crate::{
    autoplay::{Arrival, Autoplay, AutoplayOutcome},
    autosave::{REFIT_AUTOSAVE_INTERVAL, is_autosave_due},
    breeding_runner::BreedingRunner,
    crash::{CaughtPanic, install_panic_hook},
    driver::{GameDriver, run_to_end, run_until_interrupted},
    fight_log::{Fight, FightLog},
    frontend::{Diagnostic, Frontend, StartScreen},
    interrupt::{on_interrupt, watch_for_interrupt},
    live_game::LiveGame,
    match_runner::MatchRunner,
    seeds::{random_seed, short_seed_text, stamp_new_run, today},
    storage::{
        DataDir, FileLibrary, LoadedGame, ModStore, ProfileFile, SaveList, SaveSlot, SaveStore,
        SettingsFile, Storage, files, save_file, save_replay, save_scenario, saved_replays,
    },
};
