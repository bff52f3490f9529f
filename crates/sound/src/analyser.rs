//! Turns samples into frames: the level, pitch and timbre of each hundredth of a second.

use std::{f32::consts::PI, ops::Range};

use fundsp::prelude32::{AudioUnit, bandpass_hz, highpass_hz, lowpass_hz};
use pitch_estimate::{McLeodDetector, PitchDetector};

use crate::timbre::{BANDS, Timbre};

/// The time from one frame to the next.
pub(crate) const FRAME_S: f32 = 0.01;
/// The frames whose samples make up one analysis window: three periods of a deep hum.
const WINDOW_FRAMES: usize = 4;
/// The pitches that are detected: from below a deep hum to above a high one in its upper octave.
const PITCHES_HZ: Range<f32> = 72.0..1600.0;
/// A faster stream is decimated to between this rate and twice it, since no band needs more.
const ANALYSIS_RATE: u32 = 11_025;
/// The bands that describe a timbre. They cover the first two formants of speech.
const BAND_CENTRES_HZ: [f32; BANDS] = [280.0, 470.0, 750.0, 1200.0, 1850.0, 2800.0];
const BAND_Q: f32 = 3.0;
/// A window whose clarity, or nearness to being periodic, is below this has no pitch at all.
const VOICED_CLARITY: f32 = 0.6;
/// The clarity of a sung pitch. A hum in noise reaches it, and a chord does not.
const SUNG_CLARITY: f32 = 0.88;
/// A root mean square below this is silence.
const SILENCE_LEVEL: f32 = 0.001;
/// Harmonics of the mains. A faint pitch very near one of them is electrical hum, not a voice.
const MAINS_HZ: [f32; 4] = [100.0, 120.0, 150.0, 180.0];
const MAINS_TOLERANCE: f32 = 0.008;
const MAINS_LEVEL: f32 = 0.015;

/// The measurements of one window of samples.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    /// The loudness, as a root mean square.
    pub(crate) level: f32,
    /// The pitch, if it is clear enough for singing.
    pub(crate) hz: Option<f32>,
    /// Whether there is any pitch, even a rough one as in speech.
    pub(crate) is_voiced: bool,
    pub(crate) timbre: Timbre,
}

/// Cuts one stream of samples into overlapping windows, and measures each.
pub(crate) struct Analyser {
    anti_alias: Box<dyn AudioUnit>,
    /// One sample in this many is analysed.
    decimation: u32,
    skipped: u32,
    /// The sample rate after decimation.
    rate: u32,
    /// The number of decimated samples from one frame to the next.
    frame_length: usize,
    voice: Band,
    bands: [Band; BANDS],
    hann: Vec<f32>,
    detector: McLeodDetector<f32>,
}

/// A filter, and the latest window of its output.
struct Band {
    filter: Box<dyn AudioUnit>,
    window: Vec<f32>,
}

impl Band {
    fn new(mut filter: impl AudioUnit + 'static, rate: u32) -> Self {
        filter.set_sample_rate(rate.into());
        Self { filter: Box::new(filter), window: Vec::new() }
    }

    fn level(&self, weights: &[f32]) -> f32 {
        let squares = self.window.iter().zip(weights);
        squares.map(|(sample, weight)| sample * sample * weight).sum::<f32>().sqrt()
    }
}

impl Analyser {
    pub(crate) fn new(sample_rate: u32) -> Option<Self> {
        let decimation = (sample_rate / ANALYSIS_RATE).max(1);
        let rate = sample_rate / decimation;
        let frame_length = (FRAME_S * rate as f32).round() as usize;
        let length = frame_length * WINDOW_FRAMES;
        let mut anti_alias = Box::new(lowpass_hz(3600.0, 0.54) >> lowpass_hz(3600.0, 1.31));
        anti_alias.set_sample_rate(sample_rate.into());
        let voice = highpass_hz(PITCHES_HZ.start, 0.7) >> lowpass_hz(PITCHES_HZ.end, 0.7);
        // The Hann window is scaled so that its weights add up to 1.
        let hann = |index| 2.0 * (PI * index as f32 / length as f32).sin().powi(2) / length as f32;
        let detector = McLeodDetector::new(length, length / 2).ok()?;
        Some(Self {
            anti_alias,
            decimation,
            skipped: 0,
            rate,
            frame_length,
            voice: Band::new(voice, rate),
            bands: BAND_CENTRES_HZ.map(|hz| Band::new(bandpass_hz(hz, BAND_Q), rate)),
            hann: (0..length).map(hann).collect(),
            detector: detector.with_clarity_threshold(VOICED_CLARITY),
        })
    }

    /// Takes one sample, and returns the frame that it completes.
    pub(crate) fn push(&mut self, sample: f32) -> Option<Frame> {
        // A NaN or an infinity would stay in the filters for good. The offset keeps them from
        // decaying into subnormal numbers in silence, which are many times slower.
        let sample = if sample.abs() < 100.0 { sample + 1e-9 } else { 0.0 };
        let sample = self.anti_alias.filter_mono(sample);
        self.skipped += 1;
        if self.skipped < self.decimation {
            return None;
        }
        self.skipped = 0;
        for band in self.bands.iter_mut().chain([&mut self.voice]) {
            band.window.push(band.filter.filter_mono(sample));
        }
        if self.voice.window.len() < self.hann.len() {
            return None;
        }
        let frame = self.analyse();
        for band in self.bands.iter_mut().chain([&mut self.voice]) {
            band.window.drain(..self.frame_length);
        }
        Some(frame)
    }

    fn analyse(&mut self) -> Frame {
        let level = self.voice.level(&self.hann);
        if level < SILENCE_LEVEL {
            return Frame { level, hz: None, is_voiced: false, timbre: Timbre::default() };
        }
        let pitch = self.detector.detect(&self.voice.window, self.rate).filter(|pitch| {
            PITCHES_HZ.contains(&pitch.frequency) && !is_mains(pitch.frequency, level)
        });
        Frame {
            level,
            hz: pitch.filter(|pitch| pitch.clarity >= SUNG_CLARITY).map(|pitch| pitch.frequency),
            is_voiced: pitch.is_some(),
            timbre: Timbre(
                self.bands.each_ref().map(|band| decibels(band.level(&self.hann) / level)),
            ),
        }
    }
}

fn is_mains(hz: f32, level: f32) -> bool {
    level < MAINS_LEVEL && MAINS_HZ.iter().any(|mains| (hz / mains - 1.0).abs() < MAINS_TOLERANCE)
}

fn decibels(gain: f32) -> f32 {
    20.0 * gain.max(1e-6).log10()
}
