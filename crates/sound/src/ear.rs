//! From samples to steady tones. No more than the last few hundredths of a second of sound is kept.

use std::ops::RangeInclusive;

use crate::{
    Tone,
    analyser::{Analyser, FRAME_S},
    segmenter::Segmenter,
};

const SAMPLE_RATES: RangeInclusive<u32> = 8000..=384_000;

/// What the ear makes of one hundredth of a second.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Hum {
    /// The root mean square, from 0 to 1.
    pub level: f32,
    /// The pitch, if there is a clear one.
    pub hz: Option<f32>,
    /// A tone that has just become certain.
    pub tone: Option<Tone>,
    /// Since the ear began to listen.
    pub at_s: f64,
}

/// Listens to one stream.
pub struct Ear {
    analyser: Analyser,
    segmenter: Segmenter,
    at_s: f64,
}

impl Ear {
    /// An ear for so many samples a second, if that is from 8,000 to 384,000.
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

    /// Takes one sample, and every hundredth of a second says what it hears.
    pub fn hear(&mut self, sample: f32) -> Option<Hum> {
        let frame = self.analyser.push(sample)?;
        self.at_s += f64::from(FRAME_S);
        let tone = self.segmenter.push(frame, self.at_s);
        Some(Hum { level: frame.level, hz: frame.hz, tone, at_s: self.at_s })
    }

    /// Ends the stream, and returns any tone that was still sounding.
    pub fn finish(self) -> Option<Tone> {
        self.segmenter.finish(self.at_s)
    }
}
