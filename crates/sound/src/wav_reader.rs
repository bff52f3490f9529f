//! Finds the tones in a WAV file. The file is streamed, so any length fits in memory.

use std::io::{self, BufReader, ErrorKind, Read, Seek, SeekFrom, Take};

use audioadapter_sample::{readwrite::ReadSamples, sample};
use waveadapter::{SampleFormat, WavError, header::read_wav_header};

use crate::{PitchTracker, Tone};

/// Why a WAV file cannot be read.
#[derive(Debug, thiserror::Error)]
pub enum WavReadError {
    /// The file is not a WAV file, or its header is damaged.
    #[error("it is not a WAV file: {0}")]
    Header(String),
    /// The samples are compressed, or of an unusual size.
    #[error(
        "its samples (format {code:#06x}, {bits} bits) are not PCM of 8 to 32 bits, floats, A-law \
         or mu-law"
    )]
    Encoding {
        /// The format tag in the header.
        code: u16,
        /// The size of one sample.
        bits: u16,
    },
    /// The sample rate is outside the range of a [`PitchTracker`].
    #[error("its sample rate of {0} Hz is not from 8,000 to 384,000")]
    SampleRate(u32),
    /// The file could not be read.
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl From<WavError> for WavReadError {
    fn from(error: WavError) -> Self {
        match error {
            WavError::Io(error) if error.kind() == ErrorKind::UnexpectedEof => {
                Self::Header("it ends before a header would".into())
            }
            WavError::Io(error) => Self::Io(error),
            WavError::InvalidHeader(cause)
            | WavError::UnsupportedFormat(cause)
            | WavError::InvalidSpec(cause) => Self::Header(cause),
        }
    }
}

/// A WAV file whose header has been read.
pub struct WavReader<R> {
    samples: BufReader<Take<R>>,
    format: SampleFormat,
    channels: u16,
    tracker: PitchTracker,
}

impl<R: Read + Seek> WavReader<R> {
    /// Reads the header of `wav`, and leaves its samples for [`Self::tones`].
    pub fn from_wav(mut wav: R) -> Result<Self, WavReadError> {
        let header = read_wav_header(&mut wav)?;
        let fmt = &header.fmt;
        let format = header
            .sample_format()
            .ok_or(WavReadError::Encoding { code: fmt.format_code, bits: fmt.bits_per_sample })?;
        let tracker =
            PitchTracker::new(fmt.sample_rate).ok_or(WavReadError::SampleRate(fmt.sample_rate))?;
        // A recorder that is cut off, or writes to a pipe, leaves a length that is zero, stale or
        // too large. So the length is believed only if another chunk begins where it ends.
        let is_finished = header.data_length > 0 && !header.chunks_after.is_empty();
        let length = if is_finished { header.data_length } else { u64::MAX };
        wav.seek(SeekFrom::Start(header.data_offset))?;
        Ok(Self {
            samples: BufReader::new(wav.take(length)),
            format,
            channels: fmt.channels,
            tracker,
        })
    }

    /// Reads the samples to the end, and returns the tones that a [`PitchTracker`] finds in them.
    pub fn tones(mut self) -> Result<Vec<Tone>, WavReadError> {
        let mut tones = Vec::new();
        loop {
            match self.read_frame() {
                Ok(sample) => {
                    tones.extend(self.tracker.push(sample).and_then(|reading| reading.tone))
                }
                Err(error) if error.kind() == ErrorKind::UnexpectedEof => break,
                Err(error) => return Err(error.into()),
            }
        }
        tones.extend(self.tracker.finish());
        Ok(tones)
    }

    /// Reads one sample of each channel, and returns their mean.
    fn read_frame(&mut self) -> io::Result<f32> {
        let mut sum = 0.0;
        for _ in 0..self.channels {
            sum += self.read_sample()?;
        }
        Ok(sum / f32::from(self.channels))
    }

    fn read_sample(&mut self) -> io::Result<f32> {
        let samples = &mut self.samples;
        match self.format {
            SampleFormat::U8 => samples.read_converted::<sample::U8, _>(),
            SampleFormat::I16 => samples.read_converted::<sample::I16_LE, _>(),
            SampleFormat::I24_3 => samples.read_converted::<sample::I24_LE, _>(),
            SampleFormat::I24_4 => samples.read_converted::<sample::I24_4LJ_LE, _>(),
            SampleFormat::I32 => samples.read_converted::<sample::I32_LE, _>(),
            SampleFormat::F32 => samples.read_converted::<sample::F32_LE, _>(),
            SampleFormat::F64 => samples.read_converted::<sample::F64_LE, _>(),
            SampleFormat::ALAW => samples.read_converted::<sample::ALAW, _>(),
            SampleFormat::MULAW => samples.read_converted::<sample::MULAW, _>(),
        }
    }
}
