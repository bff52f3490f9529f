//! Synthesises and mixes the game's sounds and music, and recognises hummed songs.
//!
//! The crate opens no device itself. The window gives [`AudioOutput`] a kira backend, and feeds the
//! microphone's samples to a [`PitchTracker`].
//!
//! - Playing: a [`SoundBank`] synthesises every [`Sound`] once, and a [`Mixer`] plays [`Cue`]s.
//! - Listening: a [`PitchTracker`] turns samples into [`Tone`]s, and a [`SongRecogniser`] turns
//!   tones into songs.
//!
//! ```
//! use std::sync::Arc;
//!
//! use hullsong_sound::{Mixer, OfflineBackend, Sound, SoundBank};
//!
//! let music_seed = 1;
//! let Ok(mut mixer) = Mixer::<OfflineBackend>::new(Arc::new(SoundBank::synthesise(music_seed)));
//! mixer.play(Sound::Cannon.into());
//! let frames = mixer.backend().render(0.2);
//! assert!(frames.iter().any(|[left, _right]| left.abs() > 0.1));
//! ```

mod analyser;
mod bank;
mod contour;
mod cue;
mod layer;
mod limiter;
mod mixer;
mod music;
mod offline;
mod output;
mod patches;
mod pitch_tracker;
mod segmenter;
mod song_recogniser;
mod stem_player;
mod themes;
mod timbre;
mod tone;
mod wav_reader;

pub use bank::SoundBank;
pub use cue::{Cue, EngineLevels, Sound, WardenMusic};
pub use mixer::{Mixer, Volumes};
pub use offline::OfflineBackend;
pub use output::AudioOutput;
pub use pitch_tracker::{PitchReading, PitchTracker};
pub use song_recogniser::{SongRecogniser, note_of};
pub use tone::Tone;
pub use wav_reader::{WavReadError, WavReader};

/// The sample rate at which sounds are synthesised, and at which the offline mix is rendered.
pub const SAMPLE_RATE: u32 = 48_000;
