//! `replay`: plays a recording back and checks it.

use std::fmt;

use anyhow::{Context as _, bail};
use hullsong_game::{Game, Playback, RecordingOrigin, SeekableReplay, Verification};
use hullsong_runtime::{StartScreen, run_to_end, save_file, terminal::printable};
use hullsong_ship::TICK_S;
use indicatif::ProgressBar;
use serde::Serialize;

use super::Context;
use crate::args::ReplayArgs;

/// How a game ended. `play` and `replay` print the same, so that a script can compare them.
#[derive(Serialize)]
pub(super) struct GameSummary {
    ticks: u64,
    state_hash: String,
    player: PlayerTotals,
}

#[derive(Serialize)]
struct PlayerTotals {
    shots: u64,
    distance_m: f64,
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    summary: GameSummary,
    verified: bool,
    recorded_by: RecordingOrigin,
}

pub(crate) fn run(args: &ReplayArgs, context: &mut Context) -> anyhow::Result<()> {
    let name = args.recording.display();
    let bytes = save_file::read_bytes(&args.recording)?;
    let mut playback =
        Playback::open(context.content.clone(), &bytes).with_context(|| name.to_string())?;
    if args.watch {
        let mut replay = SeekableReplay::new(playback);
        context.open_window(StartScreen::Watch(&mut replay))?;
        playback = replay.into_playback();
    }
    // The window may have closed early, and the rest of the recording must be checked too.
    let spinner = ProgressBar::new_spinner();
    run_to_end(&mut playback, |_| spinner.inc(1))?;
    spinner.finish_and_clear();
    let report = Report {
        summary: GameSummary::of(playback.game()),
        verified: playback.verification() == Verification::Verified,
        recorded_by: playback.origin().clone(),
    };
    context.print(&report)?;
    match playback.verification() {
        Verification::Verified => Ok(()),
        Verification::OtherSimulation => bail!(
            "{name}: it was recorded by {}, and this is {}, so it may play out differently. \
             `hullsong play --load` goes on from its start",
            playback.origin(),
            RecordingOrigin::current()
        ),
        Verification::OtherContent { tick } => bail!(
            "{name}: it was recorded with other parts, ships or mods, and by tick {tick} it no \
             longer plays as it was recorded"
        ),
        Verification::Diverged { tick } => {
            bail!("{name}: by tick {tick} it no longer plays as it was recorded")
        }
    }
}

impl GameSummary {
    pub(super) fn of(game: &Game) -> Self {
        let totals = game.view().player_totals();
        Self {
            ticks: game.view().ticks(),
            state_hash: game.state_hash().to_string(),
            player: PlayerTotals { shots: totals.shots, distance_m: totals.distance_m },
        }
    }
}

impl fmt::Display for GameSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { ticks, state_hash, player: PlayerTotals { shots, distance_m } } = self;
        writeln!(f, "{:.1} s ({ticks} ticks), state hash {state_hash}", *ticks as f32 * TICK_S)?;
        writeln!(f, "The player fired {shots} shots and flew {distance_m:.0} m.")
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { summary, verified, recorded_by } = self;
        if *verified {
            write!(f, "{summary}Verified: it plays as it was recorded.")
        } else {
            let origin = printable(&recorded_by.to_string());
            write!(f, "{summary}Not verified. It was recorded by {origin}.")
        }
    }
}
