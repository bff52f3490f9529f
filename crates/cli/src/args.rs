//! The commands and their flags. Scripts rely on these names, and the doc comments are `--help`.

use std::{num::NonZeroU64, path::PathBuf};

use clap::{Parser, Subcommand};
use hullsong_content::{Scenario, Seed};
use hullsong_game::Difficulty;
use hullsong_render::Quality;
use hullsong_research::RuleSet;
use hullsong_shipgen::Role;

/// A ship-building arena shooter. With no command, it opens the title menu.
#[derive(Parser)]
#[command(name = "hullsong", version)]
pub(crate) struct Args {
    #[command(subcommand)]
    pub(crate) command: Option<Command>,
    /// Print one JSON object, and nothing else
    #[arg(long, global = true)]
    pub(crate) json: bool,
    /// Draw at `low` or `high` quality [default: as the options say, or low on a software adapter]
    #[arg(long, global = true, value_parser = parse_quality)]
    pub(crate) quality: Option<Quality>,
    /// Replace a file even if it is not an earlier output of the same kind
    #[arg(long, global = true)]
    pub(crate) force: bool,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Go straight into flight
    Play(PlayArgs),
    /// Open the workshop
    Edit {
        /// A stock name, or a .toml or .png file [default: your unsaved draft, or the starter]
        ship: Option<String>,
    },
    /// Run a scenario
    Sim(SimArgs),
    /// Play a recording back and check it
    Replay(ReplayArgs),
    /// Have designs fight each other, each against each
    Tournament(TournamentArgs),
    /// Improve ships by mutation and tournament
    Breed(BreedArgs),
    /// Let the bot play a run
    Autoplay(AutoplayArgs),
    /// Look up a galaxy's stars, bridges and routes
    Atlas(AtlasArgs),
    /// Work with ship designs
    #[command(subcommand)]
    Ship(ShipCommand),
    /// List every kind of part
    Parts,
    /// List every technology
    Research,
    /// List every perk
    Perks,
    /// List every starting ship
    Starters,
    /// List every encounter and item
    Encounters,
    /// List your mods with their errors, or turn one on or off
    Mods {
        #[command(subcommand)]
        command: Option<ModsCommand>,
    },
    /// Tell what the microphone would hear in a recording
    Song(SongArgs),
    /// Check the GPU, sound, pads and folders
    Doctor,
    /// Print a script that completes these commands in a shell
    Completions {
        /// The shell that is to read it
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

#[derive(Subcommand)]
pub(crate) enum ModsCommand {
    /// Turn a mod on
    Enable {
        /// Its name, or its path in the folder of mods
        name: String,
    },
    /// Turn a mod off
    Disable {
        /// Its name, or its path in the folder of mods
        name: String,
    },
    /// Put the example mod in the folder of mods
    Example,
    /// Print one of the game's own files, whose keys a mod can patch, or list them
    Stock {
        /// Such as balance, parts/laser or ships/starter
        file: Option<String>,
    },
}

#[derive(Subcommand)]
pub(crate) enum ShipCommand {
    /// Show a design's figures, and advice
    Check {
        /// A stock name, such as starter or fly-1, or a .toml or .png file
        ship: String,
    },
    /// Write a design as a ship file, or as a picture that carries it
    Export(ExportArgs),
    /// Build a ship for a role and a budget
    Generate(GenerateArgs),
}

/// What both `ship generate` and `breed` take.
#[derive(clap::Args)]
pub(crate) struct CommissionArgs {
    /// The most that the ship may cost
    #[arg(long, value_name = "PIXELS", allow_negative_numbers = true)]
    pub(crate) budget: u64,
    /// Use only the parts that shops sell by this tier
    #[arg(long, default_value = "10", value_parser = clap::value_parser!(u32).range(1..=i64::from(hullsong_galaxy::TIERS)), allow_negative_numbers = true)]
    pub(crate) tier: u32,
    /// Any text; the same seed gives the same ship
    #[arg(long, value_parser = parse_seed, default_value = "1", allow_negative_numbers = true)]
    pub(crate) seed: Seed,
    /// The .toml or .png file to write
    #[arg(long, value_name = "FILE")]
    pub(crate) out: PathBuf,
}

#[derive(clap::Args)]
pub(crate) struct GenerateArgs {
    /// brawler, sniper, beam, missile, carrier, skirmisher, ram or singer
    #[arg(long)]
    pub(crate) role: Role,
    /// The outline and the paint, such as arrow or manta [default: by the seed]
    #[arg(long)]
    pub(crate) style: Option<String>,
    #[command(flatten)]
    pub(crate) commission: CommissionArgs,
}

#[derive(clap::Args)]
pub(crate) struct BreedArgs {
    /// The ships to start from: stock names, or .toml or .png files [default: generated ones]
    pub(crate) ships: Vec<String>,
    /// brawler, sniper, beam, missile, carrier, skirmisher, ram or singer [default: any]
    #[arg(long)]
    pub(crate) role: Option<Role>,
    /// How many rounds of mutation and tournament to run
    #[arg(long, value_name = "N", default_value = "12", allow_negative_numbers = true)]
    pub(crate) generations: u32,
    #[command(flatten)]
    pub(crate) commission: CommissionArgs,
}

#[derive(clap::Args)]
pub(crate) struct ExportArgs {
    /// A stock name, such as starter or fly-1, or a .toml or .png file
    pub(crate) ship: String,
    /// The .toml or .png file to write
    #[arg(long, value_name = "FILE")]
    pub(crate) out: PathBuf,
}

#[derive(clap::Args)]
pub(crate) struct PlayArgs {
    /// Any text; the same seed gives the same galaxy, or the same waves [default: a new one]
    #[arg(long, allow_negative_numbers = true)]
    pub(crate) seed: Option<String>,
    /// Take up the run that was played last
    #[arg(long = "continue", conflicts_with_all = ["seed", "skirmish", "ship", "difficulty"])]
    pub(crate) resume: bool,
    /// Go on from this save, or from the start of this recording
    #[arg(long, value_name = "FILE", conflicts_with_all = ["seed", "resume", "skirmish", "ship", "difficulty", "research", "encounter"])]
    pub(crate) load: Option<PathBuf>,
    /// Of a new run: easy, normal or hard
    #[arg(long, value_parser = parse_difficulty, default_value = "normal", conflicts_with_all = ["skirmish", "ship"])]
    pub(crate) difficulty: Difficulty,
    /// How a new run counts research: labs, one-point or percent
    #[arg(long, value_name = "RULES", value_parser = parse_rule_set, default_value = "labs", conflicts_with_all = ["resume", "skirmish", "ship"])]
    pub(crate) research: RuleSet,
    /// Play Skirmish from this tier, and not a run
    #[arg(long, value_name = "TIER")]
    pub(crate) skirmish: Option<u32>,
    /// Play Skirmish in this stock ship, or .toml or .png file
    #[arg(long)]
    pub(crate) ship: Option<String>,
    /// Start at this encounter, in a run that is not saved
    #[arg(long, value_name = "ID", conflicts_with_all = ["resume", "skirmish", "ship", "difficulty", "research"])]
    pub(crate) encounter: Option<String>,
    /// Record the flight to this file
    #[arg(long, value_name = "FILE")]
    pub(crate) record: Option<PathBuf>,
}

#[derive(clap::Args)]
pub(crate) struct SimArgs {
    /// A scenario file, or the name of a stock one, such as three-foes
    pub(crate) scenario: PathBuf,
    /// Use this seed instead of the file's
    #[arg(long, value_parser = parse_seed, allow_negative_numbers = true)]
    pub(crate) seed: Option<Seed>,
    /// Run for at most this long instead of the file's seconds
    #[arg(long, value_parser = parse_seconds, allow_negative_numbers = true)]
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
pub(crate) struct ReplayArgs {
    /// A file that --record wrote
    pub(crate) recording: PathBuf,
    /// Show it in a window, in real time
    #[arg(long)]
    pub(crate) watch: bool,
}

#[derive(clap::Args)]
pub(crate) struct AutoplayArgs {
    /// Any text
    #[arg(long, default_value = "1", allow_negative_numbers = true)]
    pub(crate) seed: String,
    /// Of a new run: easy, normal or hard
    #[arg(long, value_parser = parse_difficulty, default_value = "normal")]
    pub(crate) difficulty: Difficulty,
    /// How a new run counts research: labs, one-point or percent
    #[arg(long, value_name = "RULES", value_parser = parse_rule_set, default_value = "labs", conflicts_with_all = ["load"])]
    pub(crate) research: RuleSet,
    /// Start in this ship, as `starters` lists them [default: the Kestrel with no perk and no drawback]
    #[arg(long, value_name = "ID", conflicts_with = "load")]
    pub(crate) starter: Option<String>,
    /// Play at this challenge level, from 0 to 10
    #[arg(long, value_name = "N", default_value = "0", conflicts_with = "load", value_parser = clap::value_parser!(u8).range(0..=i64::from(hullsong_content::MAX_CHALLENGE)), allow_negative_numbers = true)]
    pub(crate) challenge: u8,
    /// Stop after this many more of the player's minutes
    #[arg(long, value_parser = parse_minutes, allow_negative_numbers = true)]
    pub(crate) minutes: Option<f64>,
    /// What the bot builds: brawler, sniper, beam, missile, carrier, skirmisher, ram or singer [default: the starter's, or by the seed]
    #[arg(long)]
    pub(crate) role: Option<Role>,
    /// Write the bot's last ship to this .toml or .png file
    #[arg(long, value_name = "FILE")]
    pub(crate) export_ship: Option<PathBuf>,
    /// Never change a part of the ship, and so take no detours
    #[arg(long)]
    pub(crate) no_refit: bool,
    /// Take any perk of each offer, and not the best for the ship
    #[arg(long)]
    pub(crate) random_perks: bool,
    /// Keep to the shortest road: follow no lead, and visit no side system
    #[arg(long)]
    pub(crate) no_detours: bool,
    /// Go on from this save, or from the start of this recording
    #[arg(long, value_name = "FILE", conflicts_with_all = ["seed", "difficulty"])]
    pub(crate) load: Option<PathBuf>,
    /// Save here at the end
    #[arg(long, value_name = "FILE")]
    pub(crate) save: Option<PathBuf>,
    /// Record it, for `replay`
    #[arg(long, value_name = "FILE")]
    pub(crate) record: Option<PathBuf>,
    /// Show it in a window, in real time
    #[arg(long)]
    pub(crate) watch: bool,
}

#[derive(clap::Args)]
pub(crate) struct TournamentArgs {
    /// Stock names, or .toml or .png files
    #[arg(required = true, num_args = 2..)]
    pub(crate) ships: Vec<String>,
    /// How often each two meet
    #[arg(long, default_value = "2", value_parser = clap::value_parser!(u32).range(1..=10_000), allow_negative_numbers = true)]
    pub(crate) rounds: u32,
    /// Leave out any ship that costs more
    #[arg(long, value_name = "PIXELS")]
    pub(crate) budget: Option<u64>,
    /// Any text; the same seed gives the same standings
    #[arg(long, value_parser = parse_seed, default_value = "1", allow_negative_numbers = true)]
    pub(crate) seed: Seed,
    /// List every match, with its number
    #[arg(long)]
    pub(crate) matches: bool,
    /// Play only the match of this number
    #[arg(
        long = "match",
        value_name = "NUMBER",
        conflicts_with = "matches",
        allow_negative_numbers = true
    )]
    pub(crate) match_number: Option<usize>,
    /// Record that match, for `replay`
    #[arg(long, value_name = "FILE", requires = "match_number")]
    pub(crate) record: Option<PathBuf>,
    /// Show that match in the replay viewer
    #[arg(long, requires = "match_number")]
    pub(crate) watch: bool,
}

#[derive(clap::Args)]
pub(crate) struct SongArgs {
    /// A WAV file of humming
    pub(crate) wav: PathBuf,
    /// The pitch of note 1 [default: that of the first tone]
    #[arg(long, value_name = "HZ", value_parser = parse_hertz, allow_negative_numbers = true)]
    pub(crate) root: Option<f32>,
}

#[derive(clap::Args)]
pub(crate) struct AtlasArgs {
    #[command(subcommand)]
    pub(crate) command: AtlasCommand,
    /// Any text
    #[arg(long, global = true, value_parser = parse_seed, default_value = "1", allow_negative_numbers = true)]
    pub(crate) seed: Seed,
}

#[derive(Subcommand)]
pub(crate) enum AtlasCommand {
    /// Its type, size and home
    Galaxy {
        /// Draw it, at 1024 × 1024
        #[arg(long, value_name = "PNG")]
        picture: Option<PathBuf>,
    },
    /// Every system in a box
    Stars {
        /// Its lowest square and its size, in light-years
        #[arg(long = "box", required = true, num_args = 4, value_names = ["X", "Y", "W", "H"])]
        area: Vec<u32>,
    },
    /// One system
    System {
        /// From 0 to 131071
        x: u32,
        /// From 0 to 131071
        y: u32,
    },
    /// The way over the fewest bridges
    Route {
        /// [default: home]
        #[arg(long, num_args = 2, value_names = ["X", "Y"])]
        from: Option<Vec<u32>>,
        /// [default: the centre]
        #[arg(long, num_args = 2, value_names = ["X", "Y"])]
        to: Option<Vec<u32>>,
    },
    /// What a stargate answers to an address
    Dial {
        /// The system whose gate dials [default: none]
        #[arg(long, num_args = 2, value_names = ["X", "Y"])]
        from: Option<Vec<u32>>,
        /// Twelve digits from 0 to 7, with any spaces or dashes
        #[arg(required = true)]
        address: Vec<String>,
    },
}

fn parse_difficulty(text: &str) -> Result<Difficulty, &'static str> {
    let named =
        Difficulty::ALL.iter().find(|difficulty| difficulty.title().eq_ignore_ascii_case(text));
    named.copied().ok_or("it must be easy, normal or hard")
}

fn parse_rule_set(text: &str) -> Result<RuleSet, &'static str> {
    let named = RuleSet::ALL.iter().find(|rules| rules.name().eq_ignore_ascii_case(text));
    named.copied().ok_or("it must be labs, one-point or percent")
}

fn parse_hertz(text: &str) -> Result<f32, &'static str> {
    let hz = text.trim().parse().ok().filter(|hz| (20.0..=20_000.0).contains(hz));
    hz.ok_or("it must be a number from 20 to 20000, like 220")
}

fn parse_minutes(text: &str) -> Result<f64, &'static str> {
    let minutes = text.trim().parse().ok().filter(|minutes| (0.0..f64::INFINITY).contains(minutes));
    minutes.ok_or("it must be a number from 0 up, like 30 or 2.5")
}

fn parse_seed(text: &str) -> Result<Seed, std::convert::Infallible> {
    Ok(Seed::from_text(text))
}

fn parse_seconds(text: &str) -> Result<f32, &'static str> {
    Scenario::check_seconds(text.trim().parse().map_err(|_| "it must be a number, like 30 or 2.5")?)
}

fn parse_quality(text: &str) -> Result<Quality, &'static str> {
    [Quality::Low, Quality::High]
        .into_iter()
        .find(|quality| quality.name() == text)
        .ok_or("it must be low or high")
}
