//! Named TOML texts in, one validated [`Content`] out. Every error says where it is.

mod bulk;
mod content;
mod encounters;
mod error;
mod lenient;
mod picture;
mod run;
mod scenario;
mod seed;
mod skies;
mod skirmish;
mod source;
mod stock;
mod technologies;
mod writing;

pub use content::Content;
pub use error::ContentError;
pub use lenient::Salvaged;
pub use picture::PICTURE_KEYWORD;
pub use run::{RunPlan, WardenPlan};
pub use scenario::{Entrant, Scenario};
pub use seed::Seed;
pub use skies::{Influence, Skies, Weather};
pub use skirmish::{SkirmishPlan, Wave};
pub use source::{MAX_FILE_BYTES, Source};
pub use technologies::{Benefit, Boon, Technologies, Technology, serial_of};
pub use writing::ship_file;
