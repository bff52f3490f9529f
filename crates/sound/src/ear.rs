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
/// The mains hum at these pitches, to this share of each, and below this level.
const MAINS: ([f32; 4], f32, f32) = ([100.0, 120.0, 150.0, 180.0], 0.008, 0.015);
/// A level below this share of the tone's is a gap.
const GAP: f32 = 0.4;
/// A pitch farther than this from the tone's, in semitones, is another tone. The second holds
/// until a whole swing of vibrato has been heard.
const STRAY: [f32; 2] = [1.1, 1.7];
/// A tone whose two halves differ by more than this is a glide, as of speech.
const GLIDE: f32 = 0.75;
/// In hops: the shortest tone, the length at which one is told even as it goes on, and the run of
/// strays that ends one.
const SHORTEST: usize = 9;
const TOLD_AT: usize = 24;
const STRAYS: usize = 5;
/// And that swing.
const SWING: usize = 16;

/// A pitch that was held.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tone {
    /// Its pitch.
    pub hz: f32,
    /// How long nothing had a pitch before it.
    pub after_s: f32,
    /// How long it had been steady when it was told.
    pub held_s: f32,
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
    /// In hops: how long nothing has had a pitch, and how long that was when the tone began.
    pitchless: [u32; 2],
    /// It follows the level up at once, and down slowly.
    level: f32,
}

impl Ear {
    /// The sample rates that it can listen at.
    const SAMPLE_RATES: std::ops::RangeInclusive<u32> = 8000..=384_000;

    /// An ear for so many samples a second, if that is from 8,000 to 384,000.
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
            held: Held { pitchless: [u32::MAX; 2], ..Held::default() },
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
        let is_mains =
            |hz: &f32| level < MAINS.2 && MAINS.0.iter().any(|it| (hz / it - 1.0).abs() < MAINS.1);
        let hz = hz.filter(|it| !is_mains(it));
        self.window.drain(..hop);
        self.hops += 1;
        let at_s = self.hops as f64 * f64::from(HOP_S);
        let told = self.held.follow(hz.map(|hz| 12.0 * hz.log2()), level);
        Some(Hum { level, hz, tone: told.map(|tone| Tone { at_s, ..tone }), at_s })
    }
}

impl Held {
    /// Takes one hop. Returns a tone that has become certain, with no time on it.
    fn follow(&mut self, pitch: Option<f32>, level: f32) -> Option<Tone> {
        let is_gap = level < GAP * self.level;
        self.level = level.max(self.level * 0.96);
        let pitchless = self.pitchless[0];
        self.pitchless[0] = if pitch.is_some() { 0 } else { pitchless.saturating_add(1) };
        if is_gap {
            self.strays.clear();
            return self.end();
        }
        // A detector slips by an octave now and then, and a singer may.
        let stray = STRAY[usize::from(self.pitches.len() < SWING)];
        let fitted = match (pitch, mean(&self.pitches)) {
            (Some(pitch), Some(held)) => {
                Some(held + semitones_between(held, pitch)).filter(|it| (it - held).abs() <= stray)
            }
            (pitch, _) => pitch,
        };
        let Some(fitted) = fitted else {
            self.strays.push(pitch);
            let strays = (self.strays.len() >= STRAYS).then(|| std::mem::take(&mut self.strays))?;
            let told = self.end();
            // The next tone has begun already.
            let is_near = |it: &&f32| pitch.is_some_and(|now| (now - **it).abs() <= STRAY[0]);
            self.pitches.extend(strays[STRAYS / 2..].iter().flatten().filter(is_near));
            self.pitchless[1] = 0;
            return told;
        };
        self.strays.clear();
        if self.pitches.is_empty() {
            self.pitchless[1] = pitchless;
        }
        (self.pitches.len() < TOLD_AT).then(|| self.pitches.push(fitted))?;
        if self.pitches.len() == TOLD_AT && self.steady().is_none() {
            // It may yet settle, as after a slide into the note.
            self.pitches.remove(0);
        }
        self.steady().filter(|_| self.pitches.len() == TOLD_AT)
    }

    fn end(&mut self) -> Option<Tone> {
        let untold = self.steady().filter(|_| (SHORTEST..TOLD_AT).contains(&self.pitches.len()));
        self.pitches.clear();
        untold
    }

    fn steady(&self) -> Option<Tone> {
        let (first, second) = self.pitches.split_at(self.pitches.len() / 2);
        let [after_s, held_s] =
            [self.pitchless[1] as f32, self.pitches.len() as f32].map(|hops| hops * HOP_S);
        let tone = Tone { hz: (mean(&self.pitches)? / 12.0).exp2(), after_s, held_s, at_s: 0.0 };
        ((mean(first)? - mean(second)?).abs() <= GLIDE).then_some(tone)
    }
}

fn mean(numbers: &[f32]) -> Option<f32> {
    (!numbers.is_empty()).then(|| numbers.iter().sum::<f32>() / numbers.len() as f32)
}

/// The shortest way from one pitch to another in any octave: from −6 to 6.
pub(crate) fn semitones_between(from: f32, to: f32) -> f32 {
    (to - from + 6.0).rem_euclid(12.0) - 6.0
}
