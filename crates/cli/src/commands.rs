//! One module for each command, and the context that they share.

pub(crate) mod atlas;
pub(crate) mod autoplay;
pub(crate) mod breed;
pub(crate) mod completions;
pub(crate) mod doctor;
pub(crate) mod edit;
pub(crate) mod encounters;
pub(crate) mod mods;
pub(crate) mod parts;
pub(crate) mod perks;
pub(crate) mod play;
pub(crate) mod replay;
pub(crate) mod research;
pub(crate) mod ship_check;
pub(crate) mod ship_export;
pub(crate) mod ship_generate;
pub(crate) mod sim;
pub(crate) mod song;
pub(crate) mod starters;
pub(crate) mod tournament;

use std::{fmt::Display, path::Path, sync::Arc};

use hullsong_content::{Content, ContentError};
use hullsong_render::Quality;
use hullsong_runtime::{
    DataDir, Frontend, GameDriver, StartScreen, files, run_until_interrupted, terminal,
};
use hullsong_ship::Layout;
use indicatif::ProgressBar;
use serde::Serialize;

use crate::{output_check::OutputCheck, report};

/// The content, the player's files, the window, and the flags that every command takes.
pub(crate) struct Context<'a> {
    pub(crate) content: Arc<Content>,
    pub(crate) data_dir: DataDir,
    pub(crate) frontend: &'a mut dyn Frontend,
    pub(crate) json: bool,
    pub(crate) quality: Option<Quality>,
    pub(crate) force: bool,
}

impl Context<'_> {
    pub(crate) fn open_window(&mut self, start: StartScreen) -> anyhow::Result<()> {
        self.frontend.open_window(self.content.clone(), start, self.quality)
    }

    /// Runs `driver` in the window, and then writes its files, even if the window failed. If it failed
    /// before the first tick, nothing is written, so that no earlier output is replaced.
    fn run_in_window(
        &mut self,
        driver: &mut dyn GameDriver,
        start_screen: fn(&mut dyn GameDriver) -> StartScreen<'_>,
    ) -> anyhow::Result<()> {
        let first_tick = driver.game().view().ticks();
        let result = self.open_window(start_screen(driver));
        if result.is_ok() || driver.game().view().ticks() > first_tick {
            write_files(driver)?;
        }
        result
    }

    pub(crate) fn output_check(&self) -> OutputCheck {
        OutputCheck::new(self.force)
    }

    /// Finds a ship that can fly, by its stock name or by the path of its file.
    fn find_ship(&self, name_or_path: &str) -> Result<Arc<Layout>, ContentError> {
        self.content.find_ship(name_or_path, &mut |path| files::read_source(Path::new(path)))
    }

    fn print(&self, report: &(impl Serialize + Display)) -> anyhow::Result<()> {
        report::print(report, self.json)
    }
}

/// Runs `driver` without a window, and then writes its files, also after Ctrl-C or SIGTERM.
/// `update_bar` is called after each tick.
fn run_headless<D: GameDriver>(
    driver: &mut D,
    bar: &ProgressBar,
    update_bar: impl FnMut(&D),
) -> anyhow::Result<()> {
    run_until_interrupted(driver, update_bar)?;
    bar.finish_and_clear();
    if !driver.is_over() {
        terminal::warn("stopped early by a signal");
    }
    write_files(driver)
}

fn write_files(driver: &mut dyn GameDriver) -> anyhow::Result<()> {
    if driver.live_game().is_some_and(|live_game| live_game.is_recording_full()) {
        terminal::warn(
            "the recording reached its limit of 450,000 commands, and ends before the game did",
        );
    }
    driver.write_files()
}
