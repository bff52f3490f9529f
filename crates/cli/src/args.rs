//! The commands and their flags. Outside scripts rely on these names.

use std::{num::NonZeroU64, path::PathBuf};

use clap::{Parser, Subcommand};
use hullsong_content::{Scenario, Seed};
use hullsong_render::Quality;

/// A ship-building arena shooter. With no command, it opens the title menu.
#[derive(Parser)]
#[command(name = "hullsong", version)]
pub(crate) struct Args {
    #[command(subcommand)]
    pub(crate) command: Option<Command>,
    /// Print one JSON object, and nothing else
    #[arg(long, global = true)]
    pub(crate) json: bool,
    /// Draw at `low` or `high` quality [default: low on a software adapter]
    #[arg(long, global = true, value_parser = quality)]
    pub(crate) quality: Option<Quality>,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Go straight into flight
    Play(Play),
    /// Open the workshop
    Edit {
        /// A stock name, or a .toml or .png file [default: your unsaved draft, or the starter]
        ship: Option<String>,
    },
    /// Run a scenario
    Sim(Sim),
    /// Play a recording back and check it
    Replay(Replay),
    /// Work with ship designs
    #[command(subcommand)]
    Ship(ShipCommand),
    /// List every kind of part
    Parts,
    /// Check the GPU, sound, pads and folders
    Doctor,
}

#[derive(Subcommand)]
pub(crate) enum ShipCommand {
    /// Show a design's figures, and advice
    Check {
        /// A stock name, such as starter or fly-1, or a .toml or .png file
        ship: String,
    },
    /// Write a design as a ship file, or as a picture that carries it
    Export(Export),
}

#[derive(clap::Args)]
pub(crate) struct Export {
    /// A stock name, such as starter or fly-1, or a .toml or .png file
    pub(crate) ship: String,
    /// The .toml or .png file to write
    #[arg(long, value_name = "FILE")]
    pub(crate) out: PathBuf,
    /// Replace that file even if it holds something else
    #[arg(long)]
    pub(crate) force: bool,
}

#[derive(clap::Args)]
pub(crate) struct Play {
    /// Any text; the same seed sends the same waves [default: a new one]
    #[arg(long, value_parser = seed, allow_negative_numbers = true)]
    pub(crate) seed: Option<Seed>,
    /// Start Skirmish at this tier
    #[arg(long, value_name = "TIER", default_value_t = 1)]
    pub(crate) skirmish: u32,
    /// Fly this stock ship, or .toml or .png file [default: starter]
    #[arg(long)]
    pub(crate) ship: Option<String>,
    /// Record the flight to this file
    #[arg(long, value_name = "FILE")]
    pub(crate) record: Option<PathBuf>,
}

#[derive(clap::Args)]
pub(crate) struct Sim {
    /// A scenario file, or the name of a stock one, such as three-foes
    pub(crate) scenario: PathBuf,
    /// Use this seed instead of the file's
    #[arg(long, value_parser = seed, allow_negative_numbers = true)]
    pub(crate) seed: Option<Seed>,
    /// Run for at most this long instead of the file's seconds
    #[arg(long, value_parser = seconds, allow_negative_numbers = true)]
    pub(crate) seconds: Option<f32>,
    /// Write one line of JSON for each tick
    #[arg(long, value_name = "FILE")]
    pub(crate) trace: Option<PathBuf>,
    /// Record it, for `replay`
    #[arg(long, value_name = "FILE")]
    pub(crate) record: Option<PathBuf>,
    /// Save and load on the way, which must change nothing
    #[arg(long, value_name = "TICKS")]
    pub(crate) reload_every: Option<NonZeroU64>,
    /// Draw the last tick, at 1280 × 720
    #[arg(long, value_name = "PNG")]
    pub(crate) screenshot: Option<PathBuf>,
    /// Show it in a window, in real time
    #[arg(long)]
    pub(crate) watch: bool,
}

#[derive(clap::Args)]
pub(crate) struct Replay {
    /// A file that --record wrote
    pub(crate) recording: PathBuf,
    /// Show it in a window, in real time
    #[arg(long)]
    pub(crate) watch: bool,
}

fn seed(text: &str) -> Result<Seed, std::convert::Infallible> {
    Ok(Seed::from_text(text))
}

fn seconds(text: &str) -> Result<f32, &'static str> {
    Scenario::check_seconds(text.trim().parse().map_err(|_| "it must be a number, like 30 or 2.5")?)
}

fn quality(text: &str) -> Result<Quality, &'static str> {
    [Quality::Low, Quality::High]
        .into_iter()
        .find(|it| it.name() == text)
        .ok_or("it must be low or high")
}
