//! `sim`: runs a scenario.

use std::{
    fmt,
    num::NonZeroU64,
    path::{Path, PathBuf},
    sync::Arc,
};

use hullsong_arena::PassCallback;
use hullsong_content::{Content, Scenario, Seed};
use hullsong_game::{Event, Game, PlayerCommand, galaxy_of};
use hullsong_runtime::{
    GameDriver, LiveGame, StartScreen, files,
    pictures::{PictureKind, ScreenshotCamera},
    run_to_end,
    terminal::printable,
};
use hullsong_ship::{DataError, TICK_S, ticks};
use indicatif::ProgressBar;
use serde::Serialize;

use super::{Context, run_headless};
use crate::{
    args::SimArgs,
    output_check::OutputKind,
    report::{
        Column::{Left, Right},
        table,
    },
    trace::TraceWriter,
};

pub(crate) fn run(args: &SimArgs, context: &mut Context) -> anyhow::Result<()> {
    let (mut scenario, inputs) = load_scenario(&args.scenario, args.seed, &context.content)?;
    scenario.seconds = args.seconds.unwrap_or(scenario.seconds);
    (context.output_check().reads(&inputs))
        .writes(args.trace.as_deref(), OutputKind::Trace)?
        .writes(args.record.as_deref(), OutputKind::Recording)?
        .writes(args.screenshot.as_deref(), OutputKind::Picture(PictureKind::Screenshot))?;
    // A missing GPU must be found before an old trace is truncated.
    let camera = args.screenshot.is_some().then(ScreenshotCamera::new).transpose()?;

    let game = Game::scenario(context.content.clone(), &scenario);
    let mut driver = SimDriver {
        live_game: LiveGame::without_crash_replay(game).recorded_to(args.record.as_deref()),
        content: context.content.clone(),
        reload_every: args.reload_every,
        trace: args.trace.as_deref().map(TraceWriter::create).transpose()?,
        camera,
    };
    let bar = ProgressBar::new(ticks(scenario.seconds).into());
    if args.watch {
        context.run_in_window(&mut driver, |driver| StartScreen::Watch(driver))?;
    } else if args.trace.is_some() || args.record.is_some() || args.screenshot.is_some() {
        run_headless(&mut driver, &bar, |_| bar.inc(1))?;
    } else {
        // With no file to finish, a signal may simply end the process.
        run_to_end(&mut driver, |_| bar.inc(1))?;
        bar.finish_and_clear();
    }

    let game = driver.live_game.game();
    if let Some((path, camera)) = args.screenshot.as_ref().zip(driver.camera) {
        files::write(path, &camera.into_png(game.view(), context.quality)?)?;
    }
    context.print(&Report::of(game))
}

/// Returns the scenario, and the path of every file that it was read from.
fn load_scenario(
    path: &Path,
    seed: Option<Seed>,
    content: &Content,
) -> anyhow::Result<(Scenario, Vec<PathBuf>)> {
    let source = match path.to_str().and_then(|name| content.stock_scenario(name)) {
        Some(stock) if !path.is_file() => stock.clone(),
        Some(_) | None => files::read_source(path)?,
    };
    let mut inputs = vec![path.to_owned()];
    let mut scenario = content.read_scenario(&source, &mut |ship| {
        let ship_path = path.parent().unwrap_or(path).join(ship);
        inputs.push(ship_path.clone());
        files::read_source(&ship_path)
    })?;
    scenario.seed = seed.unwrap_or(scenario.seed);
    if let Some(at) = scenario.system.filter(|&at| !galaxy_of(scenario.seed).has_system(at)) {
        let cause = format!(
            "the galaxy of this seed has no `system` at {at}; `atlas stars` lists those in a box"
        );
        return Err(source.locate(&DataError::at("system", cause)).into());
    }
    Ok((scenario, inputs))
}

/// Steps a scenario, and does what the flags ask for after each tick.
struct SimDriver {
    live_game: LiveGame,
    content: Arc<Content>,
    reload_every: Option<NonZeroU64>,
    trace: Option<TraceWriter>,
    camera: Option<ScreenshotCamera>,
}

impl GameDriver for SimDriver {
    fn game(&self) -> &Game {
        self.live_game.game()
    }

    fn step_profiled(
        &mut self,
        _: &[PlayerCommand],
        on_pass: PassCallback,
    ) -> anyhow::Result<Vec<Event>> {
        let events = self.live_game.step_profiled(&[], on_pass)?;
        if self.reload_every.is_some_and(|interval| self.game().view().ticks() % interval == 0) {
            self.live_game.reload(self.content.clone())?;
        }
        let view = self.live_game.game().view();
        if let Some(trace) = &mut self.trace {
            trace.write_tick(view)?;
        }
        if let Some(camera) = &mut self.camera {
            camera.observe(&events, view);
        }
        Ok(events)
    }

    fn live_game(&mut self) -> Option<&mut LiveGame> {
        Some(&mut self.live_game)
    }

    fn write_files(&mut self) -> anyhow::Result<()> {
        let flushed = self.trace.as_mut().map_or(Ok(()), TraceWriter::flush);
        self.live_game.write_files().and(flushed)
    }
}

#[derive(Serialize)]
struct Report<'a> {
    ticks: u64,
    state_hash: String,
    ships: Vec<ShipRow<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    encounters: Vec<EncounterRow<'a>>,
}

#[derive(Serialize)]
struct ShipRow<'a> {
    name: &'a str,
    alive: bool,
    parts: usize,
    shots: u64,
    damage_dealt: f64,
    damage_taken: f64,
    pixels_earned: u64,
}

#[derive(Serialize)]
struct EncounterRow<'a> {
    id: &'a str,
    stage: &'a str,
    text: String,
    ended: bool,
}

impl<'a> Report<'a> {
    fn of(game: &'a Game) -> Self {
        let view = game.view();
        let arena = view.arena();
        let ships = arena.all_stats().map(|(id, stats)| ShipRow {
            name: stats.name(),
            alive: arena.vessel(id).is_some(),
            parts: arena.vessel(id).map_or(0, |vessel| vessel.ship().live_parts().count()),
            shots: stats.shots(),
            damage_dealt: stats.damage_dealt().round(),
            damage_taken: stats.damage_taken().round(),
            pixels_earned: stats.pixels().count(),
        });
        let encounters = view.run().into_iter().flat_map(|run| {
            run.encounters().active().map(move |encounter| EncounterRow {
                id: &encounter.state.id,
                stage: &encounter.state.stage,
                text: run.narrator().words(&encounter.state.message),
                ended: encounter.stage.is_ending(),
            })
        });
        Self {
            ticks: view.ticks(),
            state_hash: game.state_hash().to_string(),
            ships: ships.collect(),
            encounters: encounters.collect(),
        }
    }
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { ticks, state_hash, ships, encounters } = self;
        writeln!(f, "{:.1} s ({ticks} ticks), state hash {state_hash}\n", *ticks as f32 * TICK_S)?;
        for EncounterRow { id, stage, text, .. } in encounters {
            writeln!(f, "{}\n", printable(&format!("{id}, at `{stage}`: {text}")))?;
        }
        let columns = [
            Left("Ship"),
            Left("State"),
            Right("Parts"),
            Right("Shots"),
            Right("Dealt"),
            Right("Taken"),
            Right("Pixels"),
        ];
        let rows = ships.iter().map(|ship| {
            [
                ship.name.into(),
                if ship.alive { "alive" } else { "dead" }.into(),
                ship.parts.to_string(),
                ship.shots.to_string(),
                ship.damage_dealt.to_string(),
                ship.damage_taken.to_string(),
                ship.pixels_earned.to_string(),
            ]
        });
        f.write_str(&table(columns, rows))
    }
}
