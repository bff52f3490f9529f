//! Reads the game's TOML files and the player's mods into one checked [`Content`]: parts, stock ships,
//! rules, technologies and encounters. It also reads ship and scenario files, and writes ship files.
//!
//! The crate touches no disk: callers pass each file in as a [`Source`]. Every error names its file
//! and, where it can, its line.
//!
//! ```
//! use hullsong_content::{Content, Source, ship_file_text};
//!
//! let content = Content::stock()?;
//! let starter = content.stock_ship("starter").unwrap();
//! let text = ship_file_text(starter.design());
//! assert!(content.read_ship(&Source::new("copy.toml", text.as_bytes())?).is_ok());
//!
//! // A broken mod is left out, and the rest of the content is unchanged.
//! let content = content.apply_mods(vec![Source::new("typo.toml", b"# A part.\nkidn = 1")]);
//! assert!(content.skipped_mods()[0].to_string().starts_with("typo.toml:2: "));
//! # Ok::<(), hullsong_content::ContentError>(())
//! ```

mod challenges;
mod content;
mod encounters;
mod error;
mod lenient;
mod mods;
mod perks;
mod picture;
mod run;
mod scenario;
mod seed;
mod ship_file;
mod size_limit;
mod skirmish;
mod source;
mod starters;
mod stock;
mod system_effects;
mod technologies;
mod wardens;

pub use challenges::{Challenge, ChallengeLevel, EnemyRank, MAX_CHALLENGE};
pub use content::Content;
pub use error::ContentError;
pub use hullsong_assets::{example_mod, files as stock_files};
pub use hullsong_encounter::ShipFamily;
pub use lenient::PartlyRead;
pub use mods::{MANIFEST_FILE, Mod, ModFiles, ModStatus};
pub use perks::{Perk, PerkBook, PerkFamily};
pub use picture::PICTURE_KEYWORD;
pub use run::{Fragility, ResearchPoints, RunConfig};
pub use scenario::{Scenario, ScenarioShip, scenario_file_text};
pub use seed::Seed;
pub use ship_file::ship_file_text;
pub use skirmish::{SkirmishConfig, Wave, pilot_of};
pub use source::{MAX_FILE_BYTES, Source};
pub use starters::{Milestone, Starter, Starters};
pub use system_effects::{StarWeather, SystemEffect, SystemEffects};
pub use technologies::{Benefit, Bonus, BonusFactor, Technologies, Technology, technology_serial};
pub use wardens::{NamedAttack, WardenConfig};
