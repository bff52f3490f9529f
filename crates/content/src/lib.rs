//! Named TOML texts in, one validated [`Content`] out. Every error says where it is.

mod content;
mod error;
mod scenario;
mod seed;
mod skirmish;
mod source;

pub use content::Content;
pub use error::ContentError;
pub use scenario::{Entrant, Scenario};
pub use seed::Seed;
pub use skirmish::{SkirmishPlan, Wave};
pub use source::{MAX_FILE_BYTES, Source};
