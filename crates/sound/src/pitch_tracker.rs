//! Turns samples into steady tones. Only the last few hundredths of a second of sound are kept.

use std::ops::RangeInclusive;

use crate::{
    Tone,
    analyser::{Analyser, FRAME_S},
    segmenter::Segmenter,
};

const SAMPLE_RATES: RangeInclusive<u32> = 8000..=384_000;

/// What a [`PitchTracker`] finds in one hundredth of a second.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PitchReading {
    /// The loudness as a root mean square, from 0 to 1.
    pub level: f32,
    /// The pitch, if there is a clear one.
    pub hz: Option<f32>,
    /// The tone that became certain with this reading, if any.
    pub tone: Option<Tone>,
    /// The time of the reading, from the start of the stream.
    pub at_s: f64,
}

/// Finds the pitch and the steady tones in one stream of mono samples.
///
/// ```
/// use hullsong_sound::PitchTracker;
///
/// let mut tracker = PitchTracker::new(16_000).expect("16 kHz is a supported rate");
/// let phase = |index: u16| std::f32::consts::TAU * 220.0 * f32::from(index) / 16_000.0;
/// let hum = (0..16_000).map(|index| 0.2 * phase(index).sin());
/// let tones: Vec<_> = hum.filter_map(|sample| tracker.push(sample)?.tone).collect();
/// assert!(tones.len() == 1 && (tones[0].hz - 220.0).abs() < 1.0);
/// ```
pub struct PitchTracker {
    analyser: Analyser,
    segmenter: Segmenter,
    at_s: f64,
}

impl PitchTracker {
    /// Returns `None` unless `sample_rate` is from 8,000 to 384,000 Hz.
    pub fn new(sample_rate: u32) -> Option<Self> {
        if !SAMPLE_RATES.contains(&sample_rate) {
            return None;
        }
        Some(Self {
            analyser: Analyser::new(sample_rate)?,
            segmenter: Segmenter::default(),
            at_s: 0.0,
        })
    }

    /// Takes one sample, and returns a reading every hundredth of a second.
    pub fn push(&mut self, sample: f32) -> Option<PitchReading> {
        let frame = self.analyser.push(sample)?;
        self.at_s += f64::from(FRAME_S);
        let tone = self.segmenter.push(frame, self.at_s);
        Some(PitchReading { level: frame.level, hz: frame.hz, tone, at_s: self.at_s })
    }

    /// Ends the stream, and returns any tone that was still sounding.
    pub fn finish(self) -> Option<Tone> {
        self.segmenter.finish(self.at_s)
    }
}
