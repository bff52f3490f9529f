//! `replay`.

use std::fmt;

use anyhow::{Context as _, bail};
use hullsong_game::{Game, Origin, Playback, Reel, Verification};
use hullsong_ship::TICK_S;
use indicatif::ProgressBar;
use serde::Serialize;

use super::{Context, run_through};
use crate::{Opening, args::Replay, report, saves};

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
    recorded_by: Origin,
}

pub(crate) fn run(args: &Replay, context: &mut Context) -> anyhow::Result<()> {
    let name = args.recording.display();
    let bytes = saves::read_packed(&args.recording)?;
    let mut playback =
        Playback::open(context.content.clone(), &bytes).with_context(|| name.to_string())?;
    if args.watch {
        let mut reel = Reel::new(playback);
        context.open(Opening::Watch(&mut reel))?;
        playback = reel.into_playback();
    }
    // What was not watched is checked too.
    run_through(&mut playback, ProgressBar::new_spinner())?;
    let report = Report {
        summary: Summary::of(playback.game()),
        verified: playback.verification() == Verification::Verified,
        recorded_by: playback.origin().clone(),
    };
    report::print(&report, context.json)?;
    match playback.verification() {
        Verification::Verified => Ok(()),
        Verification::OtherSimulation => bail!(
            "{name}: it was recorded by {}, and this is {}, so it may play out differently. \
             `hullsong play --load` goes on from its start",
            playback.origin(),
            Origin::current()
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
        let Self { summary, verified, recorded_by } = self;
        if *verified {
            write!(f, "{summary}Verified: it plays as it was recorded.")
        } else {
            let origin = report::printable(&recorded_by.to_string());
            write!(f, "{summary}Not verified. It was recorded by {origin}.")
        }
    }
}
