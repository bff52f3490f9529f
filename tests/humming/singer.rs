//! A synthetic amateur, whose notes slide, sag, waver and miss their pitch, in a noisy room.

use std::f32::consts::TAU;

use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;

pub(super) const SAMPLE_RATE: u32 = 16_000;
const RATE: f32 = SAMPLE_RATE as f32;

/// The first three formants, in Hz.
type Formants = [f32; 3];
const HUM: Formants = [260.0, 1100.0, 2200.0];
const VOWELS: [Formants; 4] = [
    [720.0, 1150.0, 2500.0],
    [320.0, 850.0, 2300.0],
    [300.0, 2200.0, 2900.0],
    [520.0, 1500.0, 2500.0],
];
/// The "l" of "la", from which a vowel opens in `CONSONANT_S`.
const CONSONANT: Formants = [330.0, 1300.0, 2700.0];
const CONSONANT_S: f32 = 0.07;

/// How one note is sung. Pitches are in semitones above the root.
#[derive(Clone, Copy)]
pub(super) struct Delivery {
    pub(super) pitch: f32,
    /// Where the note starts, relative to `pitch`.
    pub(super) slide: f32,
    pub(super) slide_s: f32,
    /// The exponent of the slide's curve: 1 slides evenly, and more slows down on the way.
    pub(super) slide_easing: f32,
    /// How long the note lasts after the slide.
    pub(super) hold_s: f32,
    /// How far the note has sunk by its end.
    pub(super) sag: f32,
    /// The silence after the note. With none, the note is slurred into the next one.
    pub(super) gap_s: f32,
}

pub(super) struct Singer {
    rng: ChaCha8Rng,
    root_hz: f32,
    formants: Formants,
    vibrato_hz: f32,
    vibrato_depth: f32,
}

impl Singer {
    pub(super) fn new(seed: u64) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let vowel = *VOWELS.choose(&mut rng).expect("there are vowels");
        Self {
            root_hz: 85.0 * libm::powf(400.0 / 85.0, rng.random()),
            formants: if rng.random_bool(0.6) { HUM } else { vowel },
            vibrato_hz: rng.random_range(4.5..7.0),
            vibrato_depth: rng.random_range(0.0..0.5),
            rng,
        }
    }

    /// Picks random faults for singing each of `pitches`.
    pub(super) fn interpret(&mut self, pitches: &[f32]) -> Vec<Delivery> {
        let rng = &mut self.rng;
        let mut deliveries: Vec<Delivery> = Vec::new();
        for (index, &pitch) in pitches.iter().enumerate() {
            let is_lowered = pitch > 9.0 && rng.random_bool(0.4);
            let mut delivery = Delivery {
                pitch: pitch + rng.random_range(-0.3..0.3) - 12.0 * f32::from(is_lowered),
                slide: rng.random_range(-3.0..3.0),
                slide_s: rng.random_range(0.03..0.5),
                slide_easing: rng.random_range(1.0..3.0),
                hold_s: rng.random_range(0.25..0.8),
                sag: rng.random_range(0.0..0.7),
                gap_s: rng.random_range(0.08..0.5),
            };
            if let Some(before) = deliveries.last_mut()
                && pitches[index - 1] != pitch
                && rng.random_bool(0.2)
            {
                before.gap_s = 0.0;
                delivery.slide = before.pitch - before.sag - delivery.pitch;
                delivery.slide_s = rng.random_range(0.06..0.2);
            }
            deliveries.push(delivery);
        }
        deliveries
    }

    /// Synthesises the notes. The first starts at once, and the samples end after the last one's
    /// gap.
    pub(super) fn sing(&mut self, deliveries: &[Delivery]) -> Vec<f32> {
        let mut samples = Vec::new();
        let mut tract = VocalTract::default();
        let mut wander = 0.0;
        let mut is_slurred = false;
        for note in deliveries {
            let length_s = note.slide_s + note.hold_s;
            let gain = self.rng.random_range(0.08..0.12);
            let fade = self.rng.random_range(0.0..0.4);
            let attack_s = if is_slurred { 1e-6 } else { self.rng.random_range(0.02..0.08) };
            let release_s = if note.gap_s == 0.0 { 1e-6 } else { self.rng.random_range(0.02..0.1) };
            for index in 0..(length_s * 1000.0) as usize {
                let time_s = index as f32 / 1000.0;
                // The pitch wanders in a random walk of about 12 cents.
                wander = 0.99 * wander + self.rng.random_range(-0.03..0.03);
                let vibrato = libm::sinf(TAU * self.vibrato_hz * samples.len() as f32 / RATE);
                let to_slide = (1.0 - time_s / note.slide_s).max(0.0);
                let held = ((time_s - note.slide_s) / note.hold_s).max(0.0);
                let semitones = note.pitch + note.slide * libm::powf(to_slide, note.slide_easing)
                    - note.sag * held * held
                    + self.vibrato_depth * vibrato
                    + wander;
                let envelope = (time_s / attack_s).min((length_s - time_s) / release_s).min(1.0);
                let level = gain * envelope * (1.0 - fade * held) * (1.0 + 0.08 * vibrato);
                let hz = self.root_hz * libm::exp2f(semitones / 12.0);
                samples.extend(tract.millisecond(hz, self.formants_at(time_s), level));
            }
            samples.resize(samples.len() + (note.gap_s * RATE) as usize, 0.0);
            is_slurred = note.gap_s == 0.0;
        }
        self.add_room(&mut samples);
        samples
    }

    fn formants_at(&self, time_s: f32) -> Formants {
        let opening = if self.formants == HUM { 1.0 } else { (time_s / CONSONANT_S).min(1.0) };
        [0, 1, 2]
            .map(|index| CONSONANT[index] + opening * (self.formants[index] - CONSONANT[index]))
    }

    /// Adds an echo, and white or low noise from 15 to 35 dB below the voice.
    fn add_room(&mut self, samples: &mut [f32]) {
        let delay = (self.rng.random_range(0.005..0.03) * RATE) as usize;
        let echo = self.rng.random_range(0.0..0.25);
        for index in delay..samples.len() {
            samples[index] += echo * samples[index - delay];
        }
        let smoothing: f32 = if self.rng.random() { 0.0 } else { 0.9 };
        let level = 0.09 * libm::powf(10.0, self.rng.random_range(-35.0..-15.0) / 20.0);
        let amplitude = level * (3.0 * (1.0 - smoothing * smoothing)).sqrt();
        let mut noise = 0.0;
        for sample in samples {
            noise = smoothing * noise + self.rng.random_range(-amplitude..amplitude);
            *sample += noise;
        }
    }
}

/// Harmonics that fall off with frequency, shaped by formants.
#[derive(Default)]
struct VocalTract {
    phase: f32,
}

impl VocalTract {
    /// One millisecond of samples, whose root mean square is `level`.
    fn millisecond(&mut self, hz: f32, formants: Formants, level: f32) -> [f32; 16] {
        let resonance = |hz: f32, formant: f32| {
            let ratio = hz / formant;
            1.0 / libm::hypotf(1.0 - ratio * ratio, ratio * 160.0 / formant)
        };
        let harmonics: Vec<f32> = (1..=(3500.0 / hz) as u32)
            .map(|number| {
                let gains = formants.map(|formant| resonance(hz * number as f32, formant));
                gains.iter().product::<f32>() / number as f32
            })
            .collect();
        let scale = level / (harmonics.iter().map(|gain| gain * gain).sum::<f32>() / 2.0).sqrt();
        std::array::from_fn(|_| {
            self.phase = (self.phase + TAU * hz / RATE) % TAU;
            // Each harmonic's sine follows from the two below it, which saves most of the time.
            let twice_cosine = 2.0 * libm::cosf(self.phase);
            let mut below = 0.0;
            let mut sine = libm::sinf(self.phase);
            let mut sum = 0.0;
            for gain in &harmonics {
                sum += gain * sine;
                (below, sine) = (sine, twice_cosine * sine - below);
            }
            scale * sum
        })
    }
}
