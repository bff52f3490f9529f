//! The music: five stems in the key of the Voidsongs, composed from a seed.
//!
//! Each stem is a loop of its own length, so together they take hours to repeat. All keep to one
//! beat and one scale, so any of them can come in at any time. Danger fades more of them in.

use std::ops::Range;

use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;

use crate::{
    SAMPLE_RATE,
    layer::{
        Layer,
        Waveform::{Hiss, Rumble, Saw, Sine},
        layer, render_layers, semitones_to_hz,
    },
};

/// A step is a sixteenth note. At 100 beats a minute, it is a whole number of samples.
const STEP_S: f32 = 0.15;
const STEPS_PER_BAR: usize = 16;
/// The four notes of the Voidsongs over two octaves, in semitones above the A at 220 Hz.
const SCALE: [f32; 9] = [0.0, 3.0, 7.0, 10.0, 12.0, 15.0, 19.0, 22.0, 24.0];
/// The chords have close notes, so that the pitch tracker never takes one for a hummed pitch.
const CHORDS: [[f32; 5]; 4] = [
    [-12.0, -2.0, 0.0, 3.0, 7.0],
    [-16.0, -5.0, -4.0, 0.0, 3.0],
    [-9.0, -2.0, 2.0, 3.0, 7.0],
    [-14.0, -2.0, 0.0, 3.0, 5.0],
];

/// One instrument's loop.
pub(crate) struct Stem {
    /// What starts on each step of the loop.
    pub(crate) steps: Vec<Option<Hit>>,
    pub(crate) step_s: f32,
    /// The level of the loudest sample.
    pub(crate) peak: f32,
    pub(crate) fade: DangerFade,
}

/// A note, a chord or a drum beat.
pub(crate) struct Hit {
    pub(crate) gain: f32,
    pub(crate) layers: Vec<Layer>,
}

/// How a stem's gain follows the danger.
#[derive(Clone)]
pub(crate) struct DangerFade {
    calm_gain: f32,
    danger_gain: f32,
    /// The range of danger over which the gain goes from `calm_gain` to `danger_gain`.
    over: Range<f32>,
}

impl DangerFade {
    pub(crate) const STEADY: Self = Self { calm_gain: 1.0, danger_gain: 1.0, over: 0.0..1.0 };

    pub(crate) fn fade_in(over: Range<f32>) -> Self {
        Self { calm_gain: 0.0, danger_gain: 1.0, over }
    }

    /// The gain at a `danger` from 0 to 1.
    pub(crate) fn gain(&self, danger: f32) -> f32 {
        let share = (danger - self.over.start) / (self.over.end - self.over.start);
        self.calm_gain + (self.danger_gain - self.calm_gain) * share.clamp(0.0, 1.0)
    }
}

impl Stem {
    /// Synthesises the loop once. A hit that rings on past the end wraps round to the start.
    pub(crate) fn render_loop(&self) -> Vec<f32> {
        let step_samples = (self.step_s * SAMPLE_RATE as f32).round() as usize;
        let loop_samples = self.steps.len() * step_samples;
        let mut mix = vec![0.0; loop_samples];
        // Most hits repeat an earlier one, so each is synthesised only once.
        let mut cache: Vec<(&[Layer], Vec<f32>)> = Vec::new();
        for (step, hit) in self.steps.iter().enumerate() {
            let Some(hit) = hit else { continue };
            let cached = cache.iter().position(|(layers, _)| *layers == hit.layers);
            let cached = cached.unwrap_or_else(|| {
                cache.push((&hit.layers, render_layers(&hit.layers)));
                cache.len() - 1
            });
            let (_, samples) = &cache[cached];
            for (index, sample) in samples.iter().enumerate() {
                mix[(step * step_samples + index) % loop_samples] += sample * hit.gain;
            }
        }
        mix
    }
}

pub(crate) fn compose(seed: u64) -> [Stem; 5] {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    [pad(rng), bells(rng), bass(rng), drums(rng), arpeggio(rng)]
}

/// Fills a number of `bars` by asking `hit_at` for each step in turn.
fn sequence(bars: usize, hit_at: impl FnMut(usize) -> Option<Hit>) -> Vec<Option<Hit>> {
    (0..bars * STEPS_PER_BAR).map(hit_at).collect()
}

/// A slow chord in each bar, which changes every other bar.
fn pad(rng: &mut ChaCha8Rng) -> Stem {
    let mut chord = 0;
    let steps = sequence(8, |step| {
        if step > 0 && step.is_multiple_of(2 * STEPS_PER_BAR) {
            chord = (chord + rng.random_range(1..CHORDS.len())) % CHORDS.len();
        }
        let voice = |note| layer(Saw, semitones_to_hz(note), 1.1, 0.3).attack(1.3);
        step.is_multiple_of(STEPS_PER_BAR)
            .then(|| Hit { gain: 1.0, layers: CHORDS[chord].map(voice).into() })
    });
    let fade = DangerFade { calm_gain: 1.0, danger_gain: 0.9, over: 0.0..1.0 };
    Stem { steps, step_s: STEP_S, peak: 0.13, fade }
}

/// Bells in phrases of three notes, like a Voidsong, with long rests.
fn bells(rng: &mut ChaCha8Rng) -> Stem {
    let steps = sequence(13, |step| {
        let is_due = [0, 6, 12].contains(&(step % (2 * STEPS_PER_BAR))) && rng.random_bool(0.85);
        let hz = semitones_to_hz(12.0 + SCALE.choose(rng).filter(|_| is_due)?);
        let layers = vec![layer(Sine, hz, 0.5, 1.0), layer(Sine, 2.76 * hz, 0.15, 0.25)];
        Some(Hit { gain: rng.random_range(0.6..1.0), layers })
    });
    let fade = DangerFade { calm_gain: 1.0, danger_gain: 0.0, over: 0.1..0.5 };
    Stem { steps, step_s: STEP_S, peak: 0.045, fade }
}

/// A plucked bass in eighth notes, which plays the root on the strong beats.
fn bass(rng: &mut ChaCha8Rng) -> Stem {
    let steps = sequence(4, |step| {
        let is_strong = [0, 6, 12].contains(&(step % STEPS_PER_BAR));
        let is_root = is_strong || rng.random_bool(0.6);
        let note = if is_root { 0.0 } else { *[3.0, 7.0, 10.0, 12.0].choose(rng)? };
        let layers = vec![layer(Saw, semitones_to_hz(note - 24.0), 0.09, 1.0).attack(0.006)];
        step.is_multiple_of(2).then_some(Hit { gain: if is_strong { 1.0 } else { 0.6 }, layers })
    });
    Stem { steps, step_s: STEP_S, peak: 0.15, fade: DangerFade::fade_in(0.05..0.35) }
}

/// A kick drum, a snare and a hi-hat.
pub(crate) fn drum_kit() -> [Vec<Layer>; 3] {
    [
        vec![
            layer(Sine, 150.0, 0.07, 1.0).glide_to(42.0),
            layer(Rumble, 1500.0, 0.015, 0.5).glide_to(200.0),
        ],
        vec![
            layer(Hiss, 2400.0, 0.06, 1.0).glide_to(1400.0),
            layer(Sine, 230.0, 0.03, 0.5).glide_to(150.0),
        ],
        vec![layer(Hiss, 8000.0, 0.015, 1.0)],
    ]
}

fn drums(rng: &mut ChaCha8Rng) -> Stem {
    let [kick, snare, hi_hat] = drum_kit();
    let hit = |gain, layers: &[Layer]| Hit { gain, layers: layers.into() };
    let steps = sequence(5, |step| match step % STEPS_PER_BAR {
        0 | 10 => Some(hit(1.0, &kick)),
        4 | 12 => Some(hit(0.7, &snare)),
        6 | 14 if rng.random_bool(0.4) => Some(hit(0.7, &kick)),
        _ => rng.random_bool(0.8).then(|| hit(rng.random_range(0.1..0.25), &hi_hat)),
    });
    Stem { steps, step_s: STEP_S, peak: 0.2, fade: DangerFade::fade_in(0.3..0.65) }
}

/// A random walk up and down the scale, with a note on every step.
fn arpeggio(rng: &mut ChaCha8Rng) -> Stem {
    let mut degree = 0;
    let steps = sequence(7, |step| {
        degree = (degree + *[1, 1, 2, SCALE.len() - 1, SCALE.len() - 2].choose(rng)?) % SCALE.len();
        let layers = vec![layer(Saw, semitones_to_hz(SCALE[degree]), 0.07, 1.0).attack(0.004)];
        Some(Hit { gain: if step.is_multiple_of(4) { 1.0 } else { 0.6 }, layers })
    });
    Stem { steps, step_s: STEP_S, peak: 0.07, fade: DangerFade::fade_in(0.55..0.95) }
}
