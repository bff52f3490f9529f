//! Every sound and the music are synthesised here and mixed by kira, and humming is heard. No
//! device is needed: the mix can be rendered into memory through [`Offline`].

mod analyser;
mod bank;
mod contour;
mod cue;
mod ear;
mod limiter;
mod listener;
mod mixer;
mod music;
mod offline;
mod recipes;
mod recording;
mod segmenter;
mod speaker;
mod timbre;
mod tone;

pub use bank::Bank;
pub use cue::{Cue, Engines, Sound};
pub use ear::{Ear, Hum};
pub use listener::{Listener, note_of};
pub use mixer::{Mixer, Volumes};
pub use offline::Offline;
pub use recording::{Recording, RecordingError};
pub use speaker::Speaker;
pub use tone::Tone;

/// Frames in a second, as synthesised and as rendered offline.
pub const SAMPLE_RATE: u32 = 48_000;
