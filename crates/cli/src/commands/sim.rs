//! `sim`.

use std::{
    fmt,
    num::NonZeroU64,
    path::{Path, PathBuf},
    sync::Arc,
};

use glam::UVec2;
use hullsong_arena::Lap;
use hullsong_content::{Content, Scenario, Seed};
use hullsong_game::{Command, Event, Game, Save, galaxy_of};
use hullsong_render::{Gpu, Picture, Quality};
use hullsong_scene::{Comfort, Director};
use hullsong_ship::{Fault, TICK_S, ticks};
use indicatif::ProgressBar;
use serde::Serialize;

use super::{Context, run_and_keep, run_through};
use crate::{
    Flight, Opening, Show,
    args::Sim,
    files,
    outputs::Output,
    pictures::{self, Subject},
    report,
    trace::Trace,
};

const SCREENSHOT_PX: UVec2 = UVec2::new(1280, 720);

pub(crate) fn run(args: &Sim, context: &mut Context) -> anyhow::Result<()> {
    let (mut scenario, inputs) = load(&args.scenario, args.seed, &context.content)?;
    scenario.seconds = args.seconds.unwrap_or(scenario.seconds);
    (context.outputs().reads(&inputs))
        .writes(args.trace.as_deref(), Output::Trace)?
        .writes(args.record.as_deref(), Output::Recording)?
        .writes(args.screenshot.as_deref(), Output::Picture(Subject::Screenshot))?;
    let gpu = args.screenshot.as_ref().map(|_| Gpu::headless()).transpose()?;

    let game = Game::scenario(context.content.clone(), &scenario);
    let mut simulation = Simulation {
        flight: Flight::repeatable(game).recorded_to(args.record.as_deref()),
        content: context.content.clone(),
        reload_every: args.reload_every,
        trace: args.trace.as_deref().map(Trace::create).transpose()?,
        director: gpu.is_some().then(Director::default),
    };
    let bar = ProgressBar::new(ticks(scenario.seconds).into());
    if args.watch {
        context.open_and_keep(&mut simulation, |simulation| Opening::Watch(simulation))?;
    } else if [&args.trace, &args.record, &args.screenshot].iter().any(|path| path.is_some()) {
        run_and_keep(&mut simulation, bar, |_, bar| bar.inc(1))?;
    } else {
        run_through(&mut simulation, bar)?;
    }

    let Simulation { flight, director, .. } = simulation;
    if let (Some(path), Some(gpu), Some(director)) = (&args.screenshot, gpu, director) {
        let quality = context.quality.unwrap_or_else(|| Quality::suited_to(&gpu));
        files::write(path, &screenshot(director, &flight.game, &gpu, quality)?)?;
    }
    report::print(&Report::of(&flight.game), context.json)
}

/// The scenario, and every file that it was read from.
fn load(
    path: &Path,
    seed: Option<Seed>,
    content: &Content,
) -> anyhow::Result<(Scenario, Vec<PathBuf>)> {
    let stock =
        path.to_str().and_then(|name| content.stock_scenario(name)).filter(|_| !path.is_file());
    let source = stock.cloned().map_or_else(|| files::source(path), Ok)?;
    let mut inputs = vec![path.to_owned()];
    let mut scenario = content.read_scenario(&source, &mut |ship| {
        let ship = path.parent().unwrap_or(path).join(ship);
        inputs.push(ship.clone());
        files::source(&ship)
    })?;
    scenario.seed = seed.unwrap_or(scenario.seed);
    if let Some(at) = scenario.system.filter(|&at| !galaxy_of(scenario.seed).has_system(at)) {
        let cause = format!(
            "the galaxy of this seed has no `system` at {at}; `atlas stars` lists those in a box"
        );
        return Err(source.locate(&Fault::at("system", cause)).into());
    }
    Ok((scenario, inputs))
}

struct Simulation {
    flight: Flight,
    content: Arc<Content>,
    reload_every: Option<NonZeroU64>,
    trace: Option<Trace>,
    /// Follows the whole fight, so that the last picture has its sparks and smoke.
    director: Option<Director>,
}

impl Show for Simulation {
    fn game(&self) -> &Game {
        &self.flight.game
    }

    fn step_with_laps(&mut self, _: &[Command], lap: Lap) -> anyhow::Result<Vec<Event>> {
        let events = self.flight.step_with_laps(&[], lap)?;
        let game = &mut self.flight.game;
        if self.reload_every.is_some_and(|every| game.view().ticks() % every == 0) {
            *game = Game::load(self.content.clone(), Save::from_bytes(&game.save().to_bytes()?)?)?;
        }
        if let Some(trace) = &mut self.trace {
            trace.note(game.view())?;
        }
        if let Some(director) = &mut self.director {
            director.age(TICK_S);
            director.observe(&events, game.view());
            aim(director, game);
            director.take_feedback();
        }
        Ok(events)
    }

    fn flight(&mut self) -> Option<&mut Flight> {
        Some(&mut self.flight)
    }

    fn keep(&mut self) -> anyhow::Result<()> {
        let traced = self.trace.as_mut().map_or(Ok(()), Trace::flush);
        self.flight.keep().and(traced)
    }
}

fn aim(director: &mut Director, game: &Game) {
    director.aim_camera(TICK_S, 1.0, SCREENSHOT_PX.x as f32 / SCREENSHOT_PX.y as f32, game.view());
}

fn screenshot(
    mut director: Director,
    game: &Game,
    gpu: &Gpu,
    quality: Quality,
) -> anyhow::Result<Vec<u8>> {
    aim(&mut director, game);
    let scene = director.scene(game.view(), Comfort::default());
    pictures::png(
        Picture::of(&scene, SCREENSHOT_PX, gpu, quality)?.rgba(),
        SCREENSHOT_PX,
        Subject::Screenshot,
    )
}

#[derive(Serialize)]
struct Report<'a> {
    ticks: u64,
    state_hash: String,
    ships: Vec<Ship<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    encounters: Vec<Encounter<'a>>,
}

#[derive(Serialize)]
struct Encounter<'a> {
    id: &'a str,
    stage: &'a str,
    text: &'a str,
    ended: bool,
}

#[derive(Serialize)]
struct Ship<'a> {
    name: &'a str,
    alive: bool,
    parts: usize,
    shots: u64,
    pixels_earned: u64,
}

impl<'a> Report<'a> {
    fn of(game: &'a Game) -> Self {
        let (arena, stories) =
            (game.view().arena(), game.view().run().into_iter().flat_map(|it| it.happenstances()));
        let ships = arena.tallies().map(|(id, tally)| Ship {
            name: tally.name(),
            alive: arena.vessel(id).is_some(),
            parts: arena.vessel(id).map_or(0, |vessel| vessel.ship().living().count()),
            shots: tally.shots(),
            pixels_earned: tally.pixels().count(),
        });
        Self {
            ticks: game.view().ticks(),
            state_hash: game.state_hash().to_string(),
            ships: ships.collect(),
            encounters: stories
                .map(|it| Encounter {
                    id: &it.story.id,
                    stage: &it.story.stage,
                    text: &it.story.text,
                    ended: it.stage.is_an_ending(),
                })
                .collect(),
        }
    }
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { ticks, state_hash, ships, encounters } = self;
        writeln!(f, "{:.1} s ({ticks} ticks), state hash {state_hash}\n", *ticks as f32 * TICK_S)?;
        for it in encounters {
            writeln!(
                f,
                "{}\n",
                report::printable(&format!("{}, at `{}`: {}", it.id, it.stage, it.text))
            )?;
        }
        let rows = ships.iter().map(|ship| {
            let [parts, shots, pixels] =
                [ship.parts as u64, ship.shots, ship.pixels_earned].map(|n| n.to_string());
            [
                report::printable(ship.name),
                if ship.alive { "alive" } else { "dead" }.into(),
                parts,
                shots,
                pixels,
            ]
        });
        f.write_str(&report::table(["Ship", "State", "Parts", "Shots", "Pixels"], rows, &[2, 3, 4]))
    }
}
