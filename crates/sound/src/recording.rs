//! A WAV file, heard as the microphone would hear it.

use std::fs::File;

use kira::sound::static_sound::StaticSoundData;

use crate::{Ear, Tone};

/// Why a recording cannot be heard.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RecordingError {
    /// It is something else, or was cut short.
    #[error(
        "it is not a mono or stereo WAV file, or it is not as long as its header says, as when a \
         recorder is cut off or writes to a pipe"
    )]
    Unreadable,
    /// An [`Ear`] cannot listen at its rate.
    #[error("its sample rate of {0} Hz is not from 8,000 to 384,000")]
    SampleRate(u32),
}

/// Some sound, decoded.
pub struct Recording(StaticSoundData, Ear);

impl Recording {
    /// Decodes a file.
    pub fn from_wav(file: File) -> Result<Self, RecordingError> {
        let sound =
            StaticSoundData::from_media_source(file).map_err(|_| RecordingError::Unreadable)?;
        let ear =
            Ear::new(sound.sample_rate).ok_or(RecordingError::SampleRate(sound.sample_rate))?;
        Ok(Self(sound, ear))
    }

    /// The tones in it.
    pub fn tones(self) -> Vec<Tone> {
        let Self(sound, mut ear) = self;
        // Silence after it ends the last tone.
        let after = std::iter::repeat_n(0.0, sound.sample_rate as usize / 4);
        let samples = sound.frames.iter().map(|frame| frame.as_mono().left).chain(after);
        samples.filter_map(|sample| ear.hear(sample)?.tone).collect()
    }
}
