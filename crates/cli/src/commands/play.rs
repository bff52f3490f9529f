//! `play`.

use std::path::PathBuf;

use anyhow::{Context as _, ensure};
use hullsong_content::Seed;
use hullsong_game::{Game, Recorder};

use super::{Context, finish_recording, replay::Summary};
use crate::{Flight, Folder, Opening, args::Play, files, fresh_seed, report, seed_text};

pub(crate) fn run(args: &Play, context: &mut Context) -> anyhow::Result<()> {
    let flight = flight(args, context)?;
    files::check_outputs(&args.record, &Vec::from_iter(args.ship.as_ref().map(PathBuf::from)))?;
    let mut flight = flight.recorded_if(args.record.is_some());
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

fn flight(args: &Play, context: &Context) -> anyhow::Result<Flight> {
    let (content, seed) =
        (context.content.clone(), args.seed.clone().unwrap_or_else(|| seed_text(fresh_seed())));
    let folder = Folder::at_home(content.clone());
    if let Some(id) = &args.encounter {
        let unknown = || format!("no encounter is called `{id}`; `hullsong encounters` lists them");
        return Game::encounter(content, &seed, id).map(Flight::new).with_context(unknown);
    }
    if args.resume {
        let saves = folder.saved_runs();
        let mut older = saves.iter().skip_while(|it| {
            it.heading
                .as_ref()
                .err()
                .into_iter()
                .for_each(|error| report::warn(&format!("skipped a save: {error}")));
            !it.can_continue()
        });
        let newest = older.next().context(
            "there is no run to continue; `hullsong play` starts one, and the title menu lists \
             saves and backups",
        )?;
        return folder.resume(&newest.path);
    }
    if args.skirmish.is_none() && args.ship.is_none() {
        return Ok(
            folder.host(Game::run(content, &seed, args.difficulty).researching_by(args.research))
        );
    }
    let ship = match &args.ship {
        Some(ship) => context.ship(ship)?,
        None => content.skirmish().player.clone(),
    };
    ensure!(ship.is_piloted(), "{} is a hulk: its core has no controls", ship.design().name());
    Ok(Flight::new(Game::skirmish_in(
        &ship,
        content,
        args.skirmish.unwrap_or(1),
        Seed::from_text(&seed),
    )?))
}
