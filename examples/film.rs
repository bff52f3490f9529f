//! Lets the bot fly a saved run, and writes its next fight to standard output as raw RGBA frames.
//! `scripts/film` makes the README's moving picture of them.

use std::{
    env,
    io::{self, Write},
    path::PathBuf,
    time::Duration,
};

use anyhow::Context;
use glam::UVec2;
use hullsong_app::OffscreenWindow;
use hullsong_bot::Bot;
use hullsong_runtime::{Autoplay, DataDir, GameDriver, LiveGame, StartScreen};

const SIZE: UVec2 = UVec2::new(1280, 720);
const FRAME: Duration = Duration::from_millis(50);

fn main() -> anyhow::Result<()> {
    let mut arguments = env::args().skip(1);
    let mut argument = || arguments.next().context("usage: film SAVE FRAMES");
    let (save, frames) = (PathBuf::from(argument()?), argument()?.parse::<u32>()?);

    let data_dir = DataDir::for_user_with_mods()?;
    let game = data_dir.saves().load(&save)?.game;
    let mut bot = Autoplay::new(LiveGame::new(game), Bot::default(), None)?;
    while bot.game().view().run().is_some_and(|run| !run.player().is_alerted()) {
        anyhow::ensure!(!bot.is_over(), "the run has no more fights");
        bot.step(&[])?;
    }
    let mut window = OffscreenWindow::open(StartScreen::Fly(&mut bot), data_dir, SIZE)?;
    for _ in 0..frames {
        window.frame(FRAME, |_| {})?;
        io::stdout().write_all(window.picture()?.rgba())?;
    }
    Ok(())
}
