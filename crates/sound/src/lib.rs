//! Every sound is synthesised here and mixed by kira. No device is needed: the mix can be
//! rendered into memory through [`Offline`].

mod bank;
mod cue;
mod limiter;
mod mixer;
mod offline;
mod recipes;
mod speaker;

pub use bank::Bank;
pub use cue::{Cue, Engines, Sound};
pub use mixer::Mixer;
pub use offline::Offline;
pub use speaker::Speaker;

/// Frames in a second, as synthesised and as rendered offline.
pub const SAMPLE_RATE: u32 = 48_000;
