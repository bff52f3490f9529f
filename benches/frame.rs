//! Times each frame of a run's last tier, with its HUD, its jumps and its autosaves. The bot plays the
//! tier beforehand, so that its thinking is no part of a frame.
#![expect(clippy::disallowed_types, reason = "a benchmark needs a clock")]

#[path = "support/timings.rs"]
#[expect(dead_code, reason = "other benchmarks use the rest")]
mod timings;

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::Context;
use cpu_time::ThreadTime;
use glam::UVec2;
use hullsong_app::{FrameStep, OffscreenWindow};
use hullsong_arena::PassCallback;
use hullsong_bot::Bot;
use hullsong_content::Content;
use hullsong_galaxy::TIERS;
use hullsong_game::{Difficulty, Event, Game, PlayerCommand, RunView, Save};
use hullsong_runtime::{DataDir, GameDriver, LiveGame, StartScreen};
use hullsong_ship::{TICK_S, TICKS_PER_SECOND};

use crate::timings::Timings;

/// The CPU's work hardly depends on the size, and a software adapter's does.
const SIZE: UVec2 = UVec2::new(320, 180);
/// These frames compile shaders and lay out the font.
const WARM_UP_FRAMES: usize = 30;
const TICKS: usize = 9000;
const AUTOSAVE_TICKS: u64 = 30 * TICKS_PER_SECOND as u64;
const STEPS: [&str; 4] = [
    "the tick, effects and the camera",
    "building the scene",
    "laying out the HUD",
    "uploading and submitting",
];

/// What happened in a frame.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Moment {
    Fight,
    Peace,
    NewShip,
    Autosave,
    Jump,
}

struct Frame {
    moment: Moment,
    /// The time of each [`FrameStep`].
    steps: [Duration; 4],
}

/// A live game that takes its commands from a list.
struct Scripted {
    game: LiveGame,
    commands: std::vec::IntoIter<Vec<PlayerCommand>>,
}

impl GameDriver for Scripted {
    fn game(&self) -> &Game {
        self.game.game()
    }

    fn step_profiled(
        &mut self,
        _: &[PlayerCommand],
        on_pass: PassCallback,
    ) -> anyhow::Result<Vec<Event>> {
        self.game.step_profiled(&self.commands.next().unwrap_or_default(), on_pass)
    }

    fn live_game(&mut self) -> Option<&mut LiveGame> {
        Some(&mut self.game)
    }
}

fn main() -> anyhow::Result<()> {
    // `cargo test` also runs benchmarks, but without this flag.
    if !std::env::args().any(|argument| argument == "--bench") {
        return Ok(());
    }
    let content = Arc::new(Content::stock()?);
    let home = tempfile::tempdir()?;
    let data_dir = DataDir::at(home.path().into(), content.clone());
    let (start, commands) = play_into_the_last_tier(&content)?;
    let game = data_dir.saves().start(Game::load(content, start)?);
    let mut driver = Scripted { game, commands: commands.into_iter() };
    let frames =
        time_frames(OffscreenWindow::open(StartScreen::Fly(&mut driver), data_dir, SIZE)?)?;
    let frames_of = |moment| frames.iter().filter(move |frame| frame.moment == moment);
    let totals =
        |moment| Timings(frames_of(moment).map(|frame| frame.steps.iter().sum()).collect());

    timings::print_heading("ms of a frame of a tier-10 fight");
    for (step, label) in STEPS.into_iter().enumerate() {
        Timings(frames_of(Moment::Fight).map(|frame| frame.steps[step]).collect())
            .print_row(&format!("  {label}"));
    }
    totals(Moment::Fight).print_row("the whole frame (under 2)");
    println!(
        "\n{:<12}{:>8}{:>8}  the longest frame's steps (under 16.7 in all)",
        "ms", "frames", "median"
    );
    for moment in [Moment::Fight, Moment::Peace, Moment::NewShip, Moment::Autosave, Moment::Jump] {
        if let Some(longest) =
            frames_of(moment).max_by_key(|frame| frame.steps.iter().sum::<Duration>())
        {
            let (name, times) = (format!("{moment:?}"), totals(moment));
            let steps_ms = longest.steps.map(|step| step.as_secs_f64() * 1e3);
            println!("{name:<12}{:>8}{:>8.2}  {steps_ms:.1?}", times.0.len(), times.median_ms());
        }
    }
    Ok(())
}

/// The bot's run as it enters the last tier, and its commands from there on.
fn play_into_the_last_tier(
    content: &Arc<Content>,
) -> anyhow::Result<(Save, Vec<Vec<PlayerCommand>>)> {
    let mut game = Game::run(content.clone(), "1", Difficulty::Easy);
    let step = |game: &mut Game| {
        let commands = Bot::default().decide(game.view());
        game.step(&commands);
        commands
    };
    while game.view().run().context("it is a run")?.system().tier() < TIERS {
        anyhow::ensure!(game.view().ticks() < 2_000_000, "the bot did not get there");
        step(&mut game);
    }
    Ok((game.save(), (0..TICKS).map(|_| step(&mut game)).collect()))
}

/// Plays a tick in each frame. Submitting is timed by the CPU time of this thread, since a software
/// adapter makes it wait. The other steps are timed by the clock.
fn time_frames(mut window: OffscreenWindow) -> anyhow::Result<Vec<Frame>> {
    let counts = |run: RunView| {
        (run.system().square(), run.system().enemies_near().count(), run.stats().refits())
    };
    let last_tick = window.view().ticks() + TICKS as u64;
    let mut frames = Vec::new();
    while window.view().ticks() < last_tick {
        let (square, enemies, refits) = counts(window.view().run().context("it is a run")?);
        let mut steps = [Duration::ZERO; 4];
        let mut start = (Instant::now(), ThreadTime::now());
        window.frame(Duration::from_secs_f32(TICK_S), |step| {
            let (clock, thread) =
                std::mem::replace(&mut start, (Instant::now(), ThreadTime::now()));
            steps[step as usize] =
                if step == FrameStep::Submit { thread.elapsed() } else { clock.elapsed() };
        })?;
        let run = window.view().run().context("it is a run")?;
        let moment = match counts(run) {
            (now, ..) if now != square => Moment::Jump,
            (_, more, refitted) if more > enemies || refitted > refits => Moment::NewShip,
            _ if window.view().ticks().is_multiple_of(AUTOSAVE_TICKS) => Moment::Autosave,
            _ if run.player().is_alerted() => Moment::Fight,
            _ => Moment::Peace,
        };
        frames.push(Frame { moment, steps });
    }
    Ok(frames.split_off(WARM_UP_FRAMES))
}
