//! A WAV file, heard as the microphone would hear it. It is streamed, so any length fits in memory.

use std::io::{self, BufReader, ErrorKind, Read, Seek, SeekFrom, Take};

use audioadapter_sample::{readwrite::ReadSamples, sample};
use waveadapter::{SampleFormat, WavError, header::read_wav_header};

use crate::{Ear, Tone};

/// Why a recording cannot be heard.
#[derive(Debug, thiserror::Error)]
pub enum RecordingError {
    /// It is something else, or its header is damaged.
    #[error("it is not a WAV file: {0}")]
    Header(String),
    /// Its samples are compressed, or of an unusual size.
    #[error(
        "its samples (format {code:#06x}, {bits} bits) are not PCM of 8 to 32 bits, floats, A-law \
         or mu-law"
    )]
    Encoding {
        /// The format tag in its header.
        code: u16,
        /// Of one sample.
        bits: u16,
    },
    /// An [`Ear`] cannot listen at its rate.
    #[error("its sample rate of {0} Hz is not from 8,000 to 384,000")]
    SampleRate(u32),
    /// Reading failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl From<WavError> for RecordingError {
    fn from(error: WavError) -> Self {
        match error {
            WavError::Io(error) if error.kind() == ErrorKind::UnexpectedEof => {
                Self::Header("it ends before a header would".into())
            }
            WavError::Io(error) => Self::Io(error),
            WavError::InvalidHeader(why)
            | WavError::UnsupportedFormat(why)
            | WavError::InvalidSpec(why) => Self::Header(why),
        }
    }
}

/// A WAV file whose header has been read.
pub struct Recording<R> {
    samples: BufReader<Take<R>>,
    format: SampleFormat,
    channels: u16,
    ear: Ear,
}

impl<R: Read + Seek> Recording<R> {
    /// Reads the header.
    pub fn from_wav(mut wav: R) -> Result<Self, RecordingError> {
        let header = read_wav_header(&mut wav)?;
        let fmt = &header.fmt;
        let format = header
            .sample_format()
            .ok_or(RecordingError::Encoding { code: fmt.format_code, bits: fmt.bits_per_sample })?;
        let ear = Ear::new(fmt.sample_rate).ok_or(RecordingError::SampleRate(fmt.sample_rate))?;
        // A recorder that is cut off, or writes to a pipe, leaves a length that is zero, stale or
        // too large. So the length is believed only if another chunk begins where it ends.
        let is_finished = header.data_length > 0 && !header.chunks_after.is_empty();
        let length = if is_finished { header.data_length } else { u64::MAX };
        wav.seek(SeekFrom::Start(header.data_offset))?;
        Ok(Self { samples: BufReader::new(wav.take(length)), format, channels: fmt.channels, ear })
    }

    /// The tones in it.
    pub fn tones(mut self) -> Result<Vec<Tone>, RecordingError> {
        let mut tones = Vec::new();
        loop {
            match self.read_frame() {
                Ok(sample) => tones.extend(self.ear.hear(sample).and_then(|hum| hum.tone)),
                Err(error) if error.kind() == ErrorKind::UnexpectedEof => break,
                Err(error) => return Err(error.into()),
            }
        }
        tones.extend(self.ear.finish());
        Ok(tones)
    }

    /// The mean of the channels.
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
