//! From samples to steady tones. Nothing is kept but the last few hundredths of a second.

use fundsp::prelude32::{AudioUnit, highpass_hz, lowpass_hz};
use pitch_estimate::{McLeodDetector, PitchDetector};

/// Below a deep hum, and above a high one in its upper octave.
const RANGE_HZ: [f32; 2] = [72.0, 1600.0];
/// Three periods of the deepest hum.
const WINDOW_S: f32 = 0.04;
const HOP_S: f32 = 0.01;
/// How nearly a window must repeat itself. A hum in noise does, and a chord does not.
const CLARITY: f32 = 0.88;
/// A root mean square below this is silence.
const FAINTEST: f32 = 0.001;
/// A level below this share of the tone's is a gap.
const GAP: f32 = 0.4;
/// A pitch farther than this from the tone's, in semitones, is another tone. Vibrato is within it.
const STRAY: f32 = 1.1;
/// In hops: the shortest tone, the length at which one is told even as it goes on, and the run of
/// strays that ends one.
const SHORTEST: usize = 9;
const TOLD_AT: usize = 24;
const STRAYS: usize = 5;

/// A pitch that was held.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tone {
    /// Its pitch.
    pub hz: f32,
    /// When it was told, since the ear began to listen.
    pub at_s: f64,
}

/// What the ear makes of one hundredth of a second.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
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
    sample_rate: u32,
    filter: Box<dyn AudioUnit>,
    detector: McLeodDetector<f32>,
    /// In samples: the window, and the step from one to the next.
    lengths: [usize; 2],
    window: Vec<f32>,
    hops: u64,
    held: Held,
}

/// The tone that is sounding.
#[derive(Default)]
struct Held {
    /// In semitones above 1 Hz.
    pitches: Vec<f32>,
    /// The pitches since the last that fitted. An unclear one is nothing.
    strays: Vec<Option<f32>>,
    /// It follows the level up at once, and down slowly.
    level: f32,
}

impl Ear {
    /// The sample rates that it can listen at.
    pub const SAMPLE_RATES: std::ops::RangeInclusive<u32> = 8000..=384_000;

    /// An ear for so many samples a second, if that is among [`Self::SAMPLE_RATES`].
    pub fn new(sample_rate: u32) -> Option<Self> {
        let sample_rate = Some(sample_rate).filter(|it| Self::SAMPLE_RATES.contains(it))?;
        let mut filter = Box::new(highpass_hz(RANGE_HZ[0], 0.7) >> lowpass_hz(RANGE_HZ[1], 0.7));
        filter.set_sample_rate(sample_rate.into());
        let lengths = [WINDOW_S, HOP_S].map(|seconds| (seconds * sample_rate as f32) as usize);
        let detector =
            McLeodDetector::new(lengths[0], lengths[0] / 2).ok()?.with_clarity_threshold(CLARITY);
        Some(Self {
            sample_rate,
            filter,
            detector,
            lengths,
            window: Vec::new(),
            hops: 0,
            held: Held::default(),
        })
    }

    /// Takes one sample, and every hundredth of a second says what it hears.
    pub fn hear(&mut self, sample: f32) -> Option<Hum> {
        let [window, hop] = self.lengths;
        self.window.push(self.filter.filter_mono(if sample.abs() < 100.0 { sample } else { 0.0 }));
        if self.window.len() < window {
            return None;
        }
        // Of the middle of the window only, so that a short gap shows.
        let middle = &self.window[window * 5 / 16..window * 11 / 16];
        let level = (middle.iter().map(|it| it * it).sum::<f32>() / middle.len() as f32).sqrt();
        let pitch =
            (level > FAINTEST).then(|| self.detector.detect(&self.window, self.sample_rate as _));
        let hz = pitch
            .flatten()
            .map(|it| it.frequency)
            .filter(|hz| (RANGE_HZ[0]..RANGE_HZ[1]).contains(hz));
        self.window.drain(..hop);
        self.hops += 1;
        let at_s = self.hops as f64 * f64::from(HOP_S);
        let told = self.held.follow(hz.map(|hz| 12.0 * hz.log2()), level);
        Some(Hum {
            level,
            hz,
            tone: told.map(|pitch| Tone { hz: (pitch / 12.0).exp2(), at_s }),
            at_s,
        })
    }
}

impl Held {
    /// Takes one hop, and returns the pitch of a tone that has become certain.
    fn follow(&mut self, pitch: Option<f32>, level: f32) -> Option<f32> {
        let is_gap = level < GAP * self.level;
        self.level = level.max(self.level * 0.96);
        if is_gap {
            self.strays.clear();
            return self.end();
        }
        // A detector slips by an octave now and then, and a singer may.
        let fitted = match (pitch, self.pitch()) {
            (Some(pitch), Some(held)) => {
                Some(held + semitones_between(held, pitch)).filter(|it| (it - held).abs() <= STRAY)
            }
            (pitch, _) => pitch,
        };
        let Some(fitted) = fitted else {
            self.strays.push(pitch);
            let strays = (self.strays.len() >= STRAYS).then(|| std::mem::take(&mut self.strays))?;
            let told = self.end();
            // The next tone has begun already.
            self.pitches.extend(
                strays[STRAYS / 2..]
                    .iter()
                    .flatten()
                    .filter(|&&it| pitch.is_some_and(|now| (now - it).abs() <= STRAY)),
            );
            return told;
        };
        self.strays.clear();
        if self.pitches.len() >= TOLD_AT {
            return None;
        }
        self.pitches.push(fitted);
        self.pitch().filter(|_| self.pitches.len() == TOLD_AT)
    }

    fn end(&mut self) -> Option<f32> {
        let untold = self.pitch().filter(|_| (SHORTEST..TOLD_AT).contains(&self.pitches.len()));
        self.pitches.clear();
        untold
    }

    fn pitch(&self) -> Option<f32> {
        (!self.pitches.is_empty())
            .then(|| self.pitches.iter().sum::<f32>() / self.pitches.len() as f32)
    }
}

/// The shortest way from one pitch to another in any octave: from −6 to 6.
pub(crate) fn semitones_between(from: f32, to: f32) -> f32 {
    (to - from + 6.0).rem_euclid(12.0) - 6.0
}
