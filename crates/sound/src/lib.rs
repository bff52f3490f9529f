//! Every sound and the music are synthesised here and mixed by kira, and humming is heard. No
//! device is needed: the mix can be rendered into memory through [`Offline`].

mod bank;
mod cue;
mod ear;
mod limiter;
mod listener;
mod mixer;
mod music;
mod offline;
mod recipes;
mod recording;
mod speaker;

pub use bank::Bank;
pub use cue::{Cue, Engines, Sound};
pub use ear::{Ear, Hum, Tone};
pub use listener::{Listener, note_of};
pub use mixer::{Mixer, Volumes};
pub use offline::Offline;
pub use recording::{Recording, RecordingError};
pub use speaker::Speaker;

/// Frames in a second, as synthesised and as rendered offline.
pub const SAMPLE_RATE: u32 = 48_000;
