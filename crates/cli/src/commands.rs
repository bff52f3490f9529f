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
    path::{Path, PathBuf},
    sync::Arc,
};

use hullsong_content::{Content, ContentError};
use hullsong_render::Quality;
use hullsong_ship::Layout;
use indicatif::ProgressBar;

use crate::{Flight, Frontend, Opening, Show, files};

pub(crate) struct Context<'a> {
    pub(crate) content: Arc<Content>,
    pub(crate) frontend: &'a mut dyn Frontend,
    pub(crate) json: bool,
    pub(crate) quality: Option<Quality>,
}

impl Context<'_> {
    pub(crate) fn open(&mut self, opening: Opening) -> anyhow::Result<()> {
        self.frontend.open(self.content.clone(), opening, self.quality)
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

fn finish_recording(flight: &mut Flight, path: Option<&PathBuf>) -> anyhow::Result<()> {
    match (flight.recorder.take(), path) {
        (Some(recorder), Some(path)) => files::write(path, &recorder.finish(&flight.game)?),
        _ => Ok(()),
    }
}
