//! `play`.

use anyhow::{Context as _, bail, ensure};
use hullsong_content::Seed;
use hullsong_game::Game;

use super::{Context, replay::Summary};
use crate::{
    Flight, Folder, Opening, SaveList, args::Play, fresh_seed, outputs::Output, report, seed_text,
};

pub(crate) fn run(args: &Play, context: &mut Context) -> anyhow::Result<()> {
    let mut flight = flight(args, context)?.recorded_to(args.record.as_deref());
    let outputs = context.outputs().reads(&args.ship).reads(&args.load);
    outputs.writes(args.record.as_deref(), Output::Recording)?;
    context.open_and_keep(&mut flight, |flight| Opening::Fly(flight))?;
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
    if let Some(path) = &args.load {
        let flight = folder.resume(path)?;
        let view = flight.game.view();
        ensure!(
            view.run().is_some() || view.skirmish().is_some(),
            "{}: it is of a scenario, which nobody flies; `hullsong replay --watch` shows it",
            path.display()
        );
        return Ok(flight);
    }
    if args.resume {
        return last_run(&folder);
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

fn last_run(folder: &Folder) -> anyhow::Result<Flight> {
    let mut list = SaveList::open(folder);
    list.wait_for_last_run();
    for save in list.saves() {
        if save.can_continue() {
            return folder.resume(&save.path);
        }
        if let Some(error) = save.error() {
            report::warn(&format!("skipped a save: {error}"));
        }
    }
    bail!(
        "there is no run to continue; `hullsong play` starts one, and the title menu lists saves and \
         backups"
    )
}
