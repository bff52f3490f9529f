//! One module for each command, and what they all have to hand.

pub(crate) mod atlas;
pub(crate) mod autoplay;
pub(crate) mod completions;
pub(crate) mod doctor;
pub(crate) mod encounters;
pub(crate) mod export;
pub(crate) mod parts;
pub(crate) mod play;
pub(crate) mod replay;
pub(crate) mod research;
pub(crate) mod ship;
pub(crate) mod sim;
pub(crate) mod song;
pub(crate) mod tournament;

use std::{
    path::Path,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use hullsong_content::{Content, ContentError};
use hullsong_render::Quality;
use hullsong_ship::Layout;
use indicatif::ProgressBar;

use crate::{Frontend, Opening, Show, files, on_interrupt, outputs::OutputCheck, report};

pub(crate) struct Context<'a> {
    pub(crate) content: Arc<Content>,
    pub(crate) frontend: &'a mut dyn Frontend,
    pub(crate) json: bool,
    pub(crate) quality: Option<Quality>,
    pub(crate) force: bool,
}

impl Context<'_> {
    pub(crate) fn open(&mut self, opening: Opening) -> anyhow::Result<()> {
        self.frontend.open(self.content.clone(), opening, self.quality)
    }

    fn outputs(&self) -> OutputCheck {
        OutputCheck::new(self.force)
    }

    /// Shows a game in the window, and then writes its files, even if the window failed. A game that
    /// never began replaces nothing.
    fn open_and_keep<S: Show>(
        &mut self,
        show: &mut S,
        opening: fn(&mut S) -> Opening<'_>,
    ) -> anyhow::Result<()> {
        let start = show.game().view().ticks();
        let shown = self.open(opening(show));
        if shown.is_ok() || show.game().view().ticks() > start {
            finish(show)?;
        }
        shown
    }

    fn ship(&self, ship: &str) -> Result<Arc<Layout>, ContentError> {
        self.content.find_ship(ship, &mut |path| files::source(Path::new(path)))
    }
}

/// Runs a show to its end as fast as it goes. The bar shows only on a terminal.
fn run_through(show: &mut dyn Show, bar: ProgressBar) -> anyhow::Result<()> {
    while !show.is_over() {
        show.step(&[])?;
        bar.inc(1);
    }
    bar.finish_and_clear();
    Ok(())
}

/// The same for a show that has files to write, which it does after Ctrl-C or SIGTERM too. `advance`
/// moves the bar after each tick.
fn run_and_keep<S: Show>(
    show: &mut S,
    bar: ProgressBar,
    advance: fn(&S, &ProgressBar),
) -> anyhow::Result<()> {
    static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);
    on_interrupt(|| IS_INTERRUPTED.store(true, Ordering::Relaxed))?;
    while !show.is_over() && !IS_INTERRUPTED.load(Ordering::Relaxed) {
        show.step(&[])?;
        advance(show, &bar);
    }
    bar.finish_and_clear();
    if !show.is_over() {
        report::warn("stopped early by a signal");
    }
    finish(show)
}

fn finish(show: &mut dyn Show) -> anyhow::Result<()> {
    if show.flight().is_some_and(|flight| flight.is_recording_full()) {
        report::warn(
            "the recording reached its limit of 450,000 commands, and ends before the game did",
        );
    }
    show.keep()
}
