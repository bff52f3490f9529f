//! The music: five parts in the key of the Voidsongs, composed from a seed.
//!
//! Each is a loop of its own length, so together they take hours to come round. All keep to one beat
//! and to notes that suit each other, so any of them can come in at any time. Danger brings in more.

use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;

use crate::recipes::{
    Layer,
    Source::{Hiss, Rumble, Saw, Sine},
    hz_of, layer,
};

/// At 100 beats a minute, a step is a whole number of samples.
pub(crate) const STEP_S: f32 = 0.15;
const STEPS_IN_A_BAR: usize = 16;
/// The four notes, in semitones above the A at 220 Hz, over two octaves.
const SCALE: [f32; 9] = [0.0, 3.0, 7.0, 10.0, 12.0, 15.0, 19.0, 22.0, 24.0];
/// Chords of close notes, which no ear takes for one hummed pitch.
const CHORDS: [[f32; 5]; 4] = [
    [-12.0, -2.0, 0.0, 3.0, 7.0],
    [-16.0, -5.0, -4.0, 0.0, 3.0],
    [-9.0, -2.0, 2.0, 3.0, 7.0],
    [-14.0, -2.0, 0.0, 3.0, 5.0],
];

/// One part.
pub(crate) struct Stem {
    /// Each sound, with the steps at which it starts and its gain there.
    pub(crate) hits: Vec<(usize, f32, Vec<Layer>)>,
    pub(crate) steps: usize,
    pub(crate) peak: f32,
    /// Its gain in peace, and in the worst danger.
    gains: [f32; 2],
    /// The danger over which it goes from the one to the other.
    swells: [f32; 2],
}

impl Stem {
    fn new(
        bars: usize,
        peak: f32,
        gains: [f32; 2],
        swells: [f32; 2],
        mut play: impl FnMut(usize) -> Option<(f32, Vec<Layer>)>,
    ) -> Self {
        let steps = bars * STEPS_IN_A_BAR;
        let hits =
            (0..steps).filter_map(|step| play(step).map(|(gain, sound)| (step, gain, sound)));
        Self { hits: hits.collect(), steps, peak, gains, swells }
    }

    /// How loud it is at some `danger`, from 0 to 1.
    pub(crate) fn gain(&self, danger: f32) -> f32 {
        let ([calm, grave], [from, to]) = (self.gains, self.swells);
        calm + (grave - calm) * ((danger - from) / (to - from)).clamp(0.0, 1.0)
    }
}

pub(crate) fn compose(seed: u64) -> [Stem; 5] {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    [pad(rng), bells(rng), bass(rng), drums(rng), arpeggio(rng)]
}

fn pad(rng: &mut ChaCha8Rng) -> Stem {
    let mut chord = 0;
    Stem::new(8, 0.13, [1.0, 0.9], [0.0, 1.0], |step| {
        step.is_multiple_of(STEPS_IN_A_BAR).then(|| {
            if step > 0 && step.is_multiple_of(2 * STEPS_IN_A_BAR) {
                chord = (chord + rng.random_range(1..CHORDS.len())) % CHORDS.len();
            }
            let voice = |&note: &f32| layer(Saw, [hz_of(note); 2], 1.1, 0.3).swelling(1.3);
            (1.0, CHORDS[chord].iter().map(voice).collect())
        })
    })
}

/// Phrases of three notes, as a song is, and long rests.
fn bells(rng: &mut ChaCha8Rng) -> Stem {
    Stem::new(13, 0.045, [1.0, 0.0], [0.1, 0.5], |step| {
        let is_due = [0, 6, 12].contains(&(step % (2 * STEPS_IN_A_BAR))) && rng.random_bool(0.85);
        let hz = hz_of(12.0 + SCALE.choose(rng).filter(|_| is_due)?);
        Some((
            rng.random_range(0.6..1.0),
            vec![layer(Sine, [hz; 2], 0.5, 1.0), layer(Sine, [2.76 * hz; 2], 0.15, 0.25)],
        ))
    })
}

fn bass(rng: &mut ChaCha8Rng) -> Stem {
    Stem::new(4, 0.15, [0.0, 1.0], [0.05, 0.35], |step| {
        let is_strong = [0, 6, 12].contains(&(step % STEPS_IN_A_BAR));
        let note = if is_strong || rng.random_bool(0.6) {
            0.0
        } else {
            *[3.0, 7.0, 10.0, 12.0].choose(rng)?
        };
        let pluck = vec![layer(Saw, [hz_of(note - 24.0); 2], 0.09, 1.0).swelling(0.006)];
        step.is_multiple_of(2).then_some((if is_strong { 1.0 } else { 0.6 }, pluck))
    })
}

fn drums(rng: &mut ChaCha8Rng) -> Stem {
    Stem::new(5, 0.2, [0.0, 1.0], [0.3, 0.65], |step| {
        let kick = || {
            vec![layer(Sine, [150.0, 42.0], 0.07, 1.0), layer(Rumble, [1500.0, 200.0], 0.015, 0.5)]
        };
        match step % STEPS_IN_A_BAR {
            0 | 10 => Some((1.0, kick())),
            4 | 12 => Some((
                0.7,
                vec![
                    layer(Hiss, [2400.0, 1400.0], 0.06, 1.0),
                    layer(Sine, [230.0, 150.0], 0.03, 0.5),
                ],
            )),
            6 | 14 if rng.random_bool(0.4) => Some((0.7, kick())),
            _ => rng
                .random_bool(0.8)
                .then(|| (rng.random_range(0.1..0.25), vec![layer(Hiss, [8000.0; 2], 0.015, 1.0)])),
        }
    })
}

/// It wanders up and down the scale.
fn arpeggio(rng: &mut ChaCha8Rng) -> Stem {
    let mut rung: usize = 0;
    Stem::new(7, 0.07, [0.0, 1.0], [0.55, 0.95], |step| {
        rung = (rung + *[1, 1, 2, SCALE.len() - 1, SCALE.len() - 2].choose(rng)?) % SCALE.len();
        let gain = if step.is_multiple_of(4) { 1.0 } else { 0.6 };
        Some((gain, vec![layer(Saw, [hz_of(SCALE[rung]); 2], 0.07, 1.0).swelling(0.004)]))
    })
}
