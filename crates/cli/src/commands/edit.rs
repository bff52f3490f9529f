//! `edit`: opens the window in the workshop.

use std::path::Path;

use hullsong_runtime::{StartScreen, files};

use super::Context;

/// `ship` is a stock name or a path, and may be a design that cannot fly yet.
pub(crate) fn run(ship: Option<&str>, context: &mut Context) -> anyhow::Result<()> {
    let mut read = |path: &str| files::read_source(Path::new(path));
    let layout = ship.map(|ship| context.content.find_draft(ship, &mut read)).transpose()?;
    context.open_window(StartScreen::Workshop(layout))
}
