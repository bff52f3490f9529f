//! `autoplay`.

use std::fmt;

use anyhow::Context as _;
use hullsong_arena::Lap;
use hullsong_bot::Bot;
use hullsong_editor::Library;
use hullsong_game::{Command, Difficulty, Event, Game, News, OpenRefit, Outcome, RunView};
use indicatif::ProgressBar;
use serde::Serialize;

use super::{Context, run_and_keep};
use crate::{
    DesignLibrary, Flight, Folder, Opening, Show,
    args::Autoplay,
    outputs::Output,
    report,
    saves::{self, SaveSlot},
};

/// A bot that has been this long in one system is getting nowhere.
const STUCK_S: f32 = 20.0 * 60.0;
/// Nor is one that has not won in this many minutes.
const STUCK_MINUTES: f64 = 600.0;

/// Far less than a tick, and far more than a sum of minutes is out by.
const ROUNDING_MINUTES: f64 = 1e-6;

struct Sitting {
    flight: Flight,
    bot: Bot,
    /// The run's minutes at which to stop.
    until: f64,
    /// A run that was won before this sitting is played on.
    was_won: bool,
    log: Vec<Visit>,
}

#[derive(Serialize)]
struct Report {
    outcome: &'static str,
    difficulty: Difficulty,
    minutes: f64,
    tier: u32,
    systems: u32,
    pixels_earned: u64,
    kills: u64,
    deaths: u32,
    score: u64,
    state_hash: String,
    log: Vec<Visit>,
}

/// The run as it stood on an arrival.
#[derive(Serialize)]
struct Visit {
    minutes: f64,
    tier: u32,
    deaths: u32,
    pixels: u64,
    ship_value: u64,
    ship_parts: usize,
}

pub(crate) fn run(args: &Autoplay, context: &mut Context) -> anyhow::Result<()> {
    let (load, save) = (args.load.as_deref(), args.save.as_deref());
    let backup = save.filter(|path| path.is_file()).map(saves::backup_of);
    // The save may replace the one that was loaded, and the recording may not.
    let outputs = context.outputs().writes(save, Output::Save)?;
    let outputs = outputs.writes(backup.as_deref(), Output::Save)?.reads(load);
    outputs.writes(args.record.as_deref(), Output::Recording)?;
    let folder = Folder::at_home(context.content.clone());
    let slot = save.map(|path| SaveSlot::at(path, load, folder.clone())).transpose()?;
    let game = match load {
        Some(path) => {
            let (game, refit) = folder.load(path)?;
            if let Some(refit) = refit.filter(|_| save.is_some()) {
                move_to_library(&refit, folder)?;
            }
            game
        }
        None => Game::run(context.content.clone(), &args.seed, args.difficulty)
            .researching_by(args.research),
    };
    let record = game.view().run().context("that save is not of a run")?.record();
    let (until, was_won) =
        (record.minutes() + args.minutes.unwrap_or(f64::INFINITY), record.won_s_ago().is_some());
    let bot = if args.no_refit { Bot::without_refits() } else { Bot::default() };
    let flight = Flight::repeatable(game).saving_to(slot).recorded_to(args.record.as_deref());
    let mut sitting =
        Sitting { flight, bot, until, was_won: was_won && args.minutes.is_some(), log: Vec::new() };
    if args.watch {
        context.open_and_keep(&mut sitting, |sitting| Opening::Watch(sitting))?;
    } else {
        run_and_keep(
            &mut sitting,
            ProgressBar::new(hullsong_galaxy::TIERS.into()),
            |sitting, bar| {
                bar.set_position(sitting.log.last().map_or(0, |visit| visit.tier.into()));
            },
        )?;
    }

    let game = sitting.game();
    let run = game.view().run().context("the run is gone")?;
    let record = run.record();
    let report = Report {
        outcome: sitting.outcome(run).unwrap_or("time-up"),
        difficulty: run.difficulty(),
        minutes: record.minutes(),
        tier: record.tier(),
        systems: record.systems(),
        pixels_earned: record.pixels_earned().count(),
        kills: record.kills(),
        deaths: record.deaths(),
        score: record.score(),
        state_hash: game.state_hash().to_string(),
        log: sitting.log,
    };
    report::print(&report, context.json)
}

/// The bot flies on, so its save cannot hold the refit that the player left open.
fn move_to_library(refit: &OpenRefit, folder: Folder) -> anyhow::Result<()> {
    let name = DesignLibrary::new(folder).shelve_draft(&refit.draft).map_err(anyhow::Error::msg)?;
    report::warn(&format!("the refit that was open is now in the library, as “{name}”"));
    Ok(())
}

impl Sitting {
    fn outcome(&self, run: RunView) -> Option<&'static str> {
        let (record, is_up) =
            (run.record(), run.record().minutes() + ROUNDING_MINUTES >= self.until);
        match record.outcome() {
            Some(Outcome::Won) => (!self.was_won || is_up || record.has_ended()).then_some("won"),
            Some(_) => Some("died"),
            None if run.stay_s() > STUCK_S || record.minutes() > STUCK_MINUTES => Some("stuck"),
            None => is_up.then_some("time-up"),
        }
    }
}

impl Show for Sitting {
    fn game(&self) -> &Game {
        &self.flight.game
    }

    fn step_with_laps(&mut self, _: &[Command], lap: Lap) -> anyhow::Result<Vec<Event>> {
        let events = self.flight.step_with_laps(&self.bot.decide(self.game().view()), lap)?;
        let view = self.flight.game.view();
        if events.iter().any(|it| matches!(it, Event::Run(News::Jumped | News::Rewound(..))))
            && let Some((run, player)) = view.run().zip(view.player())
        {
            self.log.push(Visit {
                minutes: run.record().minutes(),
                tier: run.tier(),
                deaths: run.record().deaths(),
                pixels: run.pixels().count(),
                ship_value: player.ship().layout().value().count(),
                ship_parts: player.ship().layout().parts().len(),
            });
        }
        Ok(events)
    }

    fn flight(&mut self) -> Option<&mut Flight> {
        Some(&mut self.flight)
    }

    fn is_over(&self) -> bool {
        self.game().view().run().is_none_or(|run| self.outcome(run).is_some())
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            outcome,
            minutes,
            tier,
            systems,
            pixels_earned,
            kills,
            deaths,
            score,
            state_hash,
            ..
        } = self;
        writeln!(
            f,
            "{outcome} after {minutes:.1} minutes, in tier {tier}; state hash {state_hash}"
        )?;
        writeln!(
            f,
            "systems {systems}, kills {kills}, deaths {deaths}, Pixels earned {pixels_earned}, \
             score {score}"
        )
    }
}
