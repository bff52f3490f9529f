//! `play`.

use std::path::PathBuf;

use anyhow::ensure;
use hullsong_game::{Game, Recorder};

use super::{Context, finish_recording, replay::Summary};
use crate::{Flight, Opening, args::Play, files, fresh_seed, report};

pub(crate) fn run(args: &Play, context: &mut Context) -> anyhow::Result<()> {
    let seed = args.seed.unwrap_or_else(fresh_seed);
    let ship = match &args.ship {
        Some(ship) => context.ship(ship)?,
        None => context.content.skirmish().player.clone(),
    };
    ensure!(ship.is_piloted(), "{} is a hulk: its core has no controls", ship.design().name());
    let game = Game::skirmish_in(&ship, context.content.clone(), args.skirmish, seed)?;
    files::check_outputs(&args.record, &Vec::from_iter(args.ship.as_ref().map(PathBuf::from)))?;
    let mut flight = Flight::recorded_if(game, args.record.is_some());
    let flown = context.open(Opening::Fly(&mut flight));
    let was_cut_short = flight.recorder.as_ref().is_some_and(Recorder::is_full);
    // A flight that a lost GPU ended is still kept; one that never began replaces nothing.
    if flown.is_ok() || flight.game.view().ticks() > 0 {
        finish_recording(&mut flight, args.record.as_ref())?;
    }
    flown?;
    if was_cut_short {
        report::warn("the recording reached its limit of 64 MiB, and ends before the flight did");
    }
    report::print(&Summary::of(&flight.game), context.json)
}
