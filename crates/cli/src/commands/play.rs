//! `play`: opens the window in flight.

use std::path::Path;

use anyhow::{Context as _, ensure};
use hullsong_content::Seed;
use hullsong_game::{Game, RunSetup};
use hullsong_runtime::{
    GameDriver, LiveGame, StartScreen, random_seed, short_seed_text, stamp_new_run,
};

use super::{Context, replay::GameSummary};
use crate::{args::PlayArgs, output_check::OutputKind};

pub(crate) fn run(args: &PlayArgs, context: &mut Context) -> anyhow::Result<()> {
    let record = args.record.as_deref();
    let mut live_game = open_game(args, context)?.recorded_to(record);
    let inputs = context.output_check().reads(&args.ship).reads(&args.load);
    inputs.writes(record, OutputKind::Recording)?;
    context.run_in_window(&mut live_game, |driver| StartScreen::Fly(driver))?;
    context.print(&GameSummary::of(live_game.game()))
}

fn open_game(args: &PlayArgs, context: &Context) -> anyhow::Result<LiveGame> {
    let content = context.content.clone();
    let seed = args.seed.clone().unwrap_or_else(|| short_seed_text(random_seed()));
    if let Some(id) = &args.encounter {
        let unknown = || format!("no encounter is called `{id}`; `hullsong encounters` lists them");
        Game::encounter(content, &seed, id).map(LiveGame::new).with_context(unknown)
    } else if let Some(path) = &args.load {
        load(path, context)
    } else if args.resume {
        context.data_dir.saves().resume_latest()
    } else if args.skirmish.is_some() || args.ship.is_some() {
        skirmish(args, Seed::from_text(&seed), context).map(LiveGame::new)
    } else {
        let mut setup =
            RunSetup { research: args.research, ..RunSetup::new(&seed, args.difficulty) };
        stamp_new_run(&mut setup, random_seed());
        Ok(context.data_dir.saves().start(Game::run_from(content, &setup)))
    }
}

fn load(path: &Path, context: &Context) -> anyhow::Result<LiveGame> {
    let live_game = context.data_dir.saves().resume(path)?;
    let view = live_game.game().view();
    ensure!(
        view.run().is_some() || view.skirmish().is_some(),
        "{}: it is of a scenario or a match, which cannot be flown on from here; `hullsong replay --watch` shows it",
        path.display()
    );
    Ok(live_game)
}

fn skirmish(args: &PlayArgs, seed: Seed, context: &Context) -> anyhow::Result<Game> {
    let ship = match &args.ship {
        Some(ship) => context.find_ship(ship)?,
        None => context.content.skirmish().player.clone(),
    };
    ensure!(ship.is_piloted(), "{} is a hulk: its core has no controls", ship.design().name());
    Ok(Game::skirmish_in(&ship, context.content.clone(), args.skirmish.unwrap_or(1), seed)?)
}
