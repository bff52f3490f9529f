//! `autoplay`: lets the bot play a run.

use std::fmt;

use anyhow::Context as _;
use hullsong_bot::Bot;
use hullsong_editor::DesignLibrary;
use hullsong_game::{Difficulty, Game, OpenRefit, RunSetup, RunView, StartingShip, Way};
use hullsong_runtime::{
    Arrival, Autoplay, AutoplayOutcome, Fight, FileLibrary, GameDriver, LiveGame, LoadedGame,
    SaveSlot, StartScreen, save_file, terminal,
};
use hullsong_ship::normalised;
use indicatif::ProgressBar;
use serde::Serialize;

use super::{Context, run_headless};
use crate::{
    args::AutoplayArgs,
    output_check::OutputKind,
    ship_output::{self, ShipFormat},
};

#[derive(Serialize)]
struct Report<'a> {
    outcome: &'static str,
    role: &'static str,
    starter: Option<&'a str>,
    challenge: u8,
    difficulty: Difficulty,
    minutes: f64,
    tier: u32,
    systems: u32,
    pixels_earned: u64,
    pixels: u64,
    perks: Vec<&'a str>,
    ways: &'a [Way],
    kills: u64,
    deaths: u32,
    salvaged: u32,
    score: u64,
    state_hash: String,
    log: &'a [Arrival],
    fights: &'a [Fight],
}

pub(crate) fn run(args: &AutoplayArgs, context: &mut Context) -> anyhow::Result<()> {
    check_outputs(args, context)?;
    let bot = if args.no_refit { Bot::without_refits() } else { Bot::default() };
    let bot = bot.with_detours(!args.no_refit && !args.no_detours);
    let bot = bot.with_role(args.role).with_random_perks(args.random_perks);
    let mut autoplay = Autoplay::new(open_game(args, context)?, bot, args.minutes)?;
    if args.watch {
        context.run_in_window(&mut autoplay, |driver| StartScreen::Watch(driver))?;
    } else {
        let bar = ProgressBar::new(hullsong_galaxy::TIERS.into());
        run_headless(&mut autoplay, &bar, |autoplay| {
            bar.set_position(autoplay.arrivals().last().map_or(0, |arrival| arrival.tier.into()));
        })?;
    }
    let run = autoplay.game().view().run().context("the run is gone")?;
    if let Some(out) = &args.export_ship {
        ship_output::write_generated(out, run.player().design(), context)?;
    }
    context.print(&Report::of(&autoplay, run, bot))
}

fn check_outputs(args: &AutoplayArgs, context: &Context) -> anyhow::Result<()> {
    let save = args.save.as_deref();
    let backup = save.filter(|path| path.is_file()).map(save_file::backup_path);
    // The loaded save is declared late, because the new save may replace it and the recording may not.
    (context.output_check())
        .writes(save, OutputKind::Save)?
        .writes(backup.as_deref(), OutputKind::Save)?
        .reads(&args.load)
        .writes(args.record.as_deref(), OutputKind::Recording)?
        .writes(args.export_ship.as_deref(), OutputKind::GeneratedShip(&context.content))?;
    args.export_ship.as_deref().map(ShipFormat::of).transpose()?;
    Ok(())
}

fn open_game(args: &AutoplayArgs, context: &Context) -> anyhow::Result<LiveGame> {
    let saves = context.data_dir.saves();
    let load = args.load.as_deref();
    let slot =
        args.save.as_deref().map(|path| SaveSlot::at(saves.clone(), path, load)).transpose()?;
    let game = match load {
        Some(path) => {
            let LoadedGame { game, open_refit } = saves.load(path)?;
            if let Some(refit) = open_refit.filter(|_| slot.is_some()) {
                move_to_library(&refit, context)?;
            }
            game
        }
        None => Game::run_from(context.content.clone(), &run_setup(args, context)?),
    };
    Ok(LiveGame::without_crash_replay(game).saving_to(slot).recorded_to(args.record.as_deref()))
}

fn run_setup(args: &AutoplayArgs, context: &Context) -> anyhow::Result<RunSetup> {
    let find = |id: &String| {
        let starter = context.content.starters().get(&normalised(id));
        let unknown =
            || format!("no starting ship is called `{id}`; `hullsong starters` lists them");
        starter.map(|starter| StartingShip::Starter(starter.id.clone())).with_context(unknown)
    };
    Ok(RunSetup {
        research: args.research,
        ship: args.starter.as_ref().map(find).transpose()?.unwrap_or_default(),
        challenge: args.challenge,
        ..RunSetup::new(&args.seed, args.difficulty)
    })
}

/// Keeps the refit that the player left open. The bot flies on, so its save cannot hold the refit.
fn move_to_library(refit: &OpenRefit, context: &Context) -> anyhow::Result<()> {
    let library = FileLibrary::new(context.data_dir.clone());
    let name = library.save_numbered_draft(&refit.draft).map_err(anyhow::Error::msg)?;
    terminal::warn(&format!("the refit that was open is now in the library, as “{name}”"));
    Ok(())
}

impl<'a> Report<'a> {
    fn of(autoplay: &'a Autoplay, run: RunView<'a>, bot: Bot) -> Self {
        let stats = run.stats();
        let outcome = match autoplay.outcome() {
            Some(AutoplayOutcome::Won) => "won",
            Some(AutoplayOutcome::Died) => "died",
            Some(AutoplayOutcome::Stuck) => "stuck",
            // There is no outcome after a signal, or when the window was closed early.
            Some(AutoplayOutcome::TimeUp) | None => "time-up",
        };
        Self {
            outcome,
            role: bot.role(run).name(),
            starter: run.starter().map(|starter| starter.id.as_str()),
            challenge: run.challenge().level(),
            difficulty: run.player().difficulty(),
            minutes: stats.minutes(),
            tier: stats.tier(),
            systems: stats.systems(),
            pixels_earned: stats.pixels_earned().count(),
            pixels: run.player().pixels().count(),
            perks: run.perks().held().map(|(perk, _)| perk.id.as_str()).collect(),
            ways: stats.ways(),
            kills: stats.kills(),
            deaths: stats.deaths(),
            salvaged: run.salvage().total_taken(),
            score: stats.score(),
            state_hash: autoplay.game().state_hash().to_string(),
            log: autoplay.arrivals(),
            fights: autoplay.fights(),
        }
    }
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "{} after {:.1} minutes, in tier {}; state hash {}",
            self.outcome, self.minutes, self.tier, self.state_hash
        )?;
        writeln!(
            f,
            "systems {}, kills {}, deaths {}, Pixels earned {}, score {}",
            self.systems, self.kills, self.deaths, self.pixels_earned, self.score
        )
    }
}
