//! `replay`.

use std::fmt;

use anyhow::{Context as _, bail};
use hullsong_game::{Game, MAX_UNPACKED_BYTES, Playback, Reel};
use hullsong_ship::TICK_S;
use indicatif::ProgressBar;
use serde::Serialize;

use super::{Context, run_through};
use crate::{Opening, args::Replay, files, report};

/// How a flight went.
#[derive(Serialize)]
pub(super) struct Summary {
    ticks: u64,
    state_hash: String,
    player: Player,
}

#[derive(Serialize)]
struct Player {
    shots: u64,
    distance_m: f64,
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    summary: Summary,
    verified: bool,
}

pub(crate) fn run(args: &Replay, context: &mut Context) -> anyhow::Result<()> {
    let name = args.recording.display();
    let bytes = files::read(&args.recording, MAX_UNPACKED_BYTES)
        .with_context(|| format!("{name}: cannot be read"))?;
    if bytes.len() > MAX_UNPACKED_BYTES {
        bail!("{name}: it is past the limit of 64 MiB");
    }
    let mut playback =
        Playback::open(context.content.clone(), &bytes).with_context(|| name.to_string())?;
    if args.watch {
        let mut reel = Reel::new(playback);
        context.open(Opening::Watch(&mut reel))?;
        playback = reel.into_playback();
    }
    // What was not watched is checked too.
    run_through(&mut playback, ProgressBar::new_spinner())?;
    let verified = playback.diverged_at().is_none();
    report::print(&Report { summary: Summary::of(playback.game()), verified }, context.json)?;
    match playback.diverged_at() {
        Some(tick) => bail!("{name}: by tick {tick} it no longer plays as it was recorded"),
        None => Ok(()),
    }
}

impl Summary {
    pub(super) fn of(game: &Game) -> Self {
        let (ticks, (shots, distance_m)) = (game.view().ticks(), game.view().player_totals());
        Self {
            ticks,
            state_hash: game.state_hash().to_string(),
            player: Player { shots, distance_m },
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { ticks, state_hash, player: Player { shots, distance_m } } = self;
        writeln!(f, "{:.1} s ({ticks} ticks), state hash {state_hash}", *ticks as f32 * TICK_S)?;
        writeln!(f, "The player fired {shots} shots and flew {distance_m:.0} m.")
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verdict =
            if self.verified { "Verified: it plays as it was recorded." } else { "Not verified." };
        write!(f, "{}{verdict}", self.summary)
    }
}
