//! A synthetic voice that hums quick, mistuned notes in loud noise, and writes them as a WAV file.

use std::f32::consts::TAU;

use hullsong_ship::Note;
use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;

use super::wav_files;
use crate::support::mean;

pub(super) struct Hummer {
    rng: ChaCha8Rng,
    pub(super) root_hz: f32,
    pub(super) sample_rate: u32,
    channels: u16,
}

impl Hummer {
    pub(super) fn new(seed: u64) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let sample_rate =
            *[16_000, 22_050, 32_000, 44_100, 48_000].choose(&mut rng).expect("there are five");
        Self {
            root_hz: 90.0 * libm::powf(400.0 / 90.0, rng.random()),
            sample_rate,
            channels: rng.random_range(1..=2),
            rng,
        }
    }

    /// Hums each note 40 cents sharp or flat, and now and then an octave up. A note may be slurred
    /// into the next one, unless that repeats it.
    pub(super) fn hum(&mut self, notes: &[Note]) -> Vec<f32> {
        let rng = &mut self.rng;
        let rate = self.sample_rate as f32;
        let harmonics: [f32; 6] =
            std::array::from_fn(|index| rng.random_range(0.3..1.0) / (1.0 + 0.7 * index as f32));
        let vibrato_hz = rng.random_range(4.5..7.0);
        let vibrato_depth = rng.random_range(0.15..0.5);
        let mut phase = 0.0;
        let mut samples = vec![0.0; (0.2 * rate) as usize];
        for (index, note) in notes.iter().enumerate() {
            let semitones = note.semitones()
                + [-0.4, 0.4][rng.random_range(0..2)]
                + 12.0 * f32::from(rng.random_bool(0.15));
            let length_s = rng.random_range(0.2..0.7);
            let gain = rng.random_range(0.12..0.2);
            for sample in 0..(length_s * rate) as usize {
                let time_s = sample as f32 / rate;
                let vibrato = vibrato_depth * libm::sinf(TAU * vibrato_hz * time_s);
                let hz = self.root_hz * libm::exp2f((semitones + vibrato) / 12.0);
                phase = (phase + hz / rate) % 1.0;
                let wave: f32 = harmonics
                    .iter()
                    .zip(1..)
                    .map(|(level, number)| level * libm::sinf(TAU * phase * number as f32))
                    .sum();
                let envelope = (time_s.min(length_s - time_s) / 0.02).min(1.0);
                samples.push(wave * gain * envelope);
            }
            let is_slurred = notes.get(index + 1) != Some(note) && rng.random_bool(0.3);
            let gap_s = if is_slurred { 0.0 } else { rng.random_range(0.05..0.3) };
            samples.extend(vec![0.0; (gap_s * rate) as usize]);
        }
        // White noise is added 15 dB below the humming.
        let voiced = samples.iter().filter(|&&sample| sample != 0.0);
        let level = mean(voiced.map(|sample| sample * sample)).sqrt();
        let amplitude = 3.0_f32.sqrt() * level * libm::powf(10.0, -15.0 / 20.0);
        samples.into_iter().map(|sample| sample + rng.random_range(-amplitude..amplitude)).collect()
    }

    /// A 16-bit WAV file with `samples` in every channel.
    pub(super) fn wav(&self, samples: &[f32]) -> Vec<u8> {
        let encode =
            |sample: &f32| ((sample * 32767.0) as i16).to_le_bytes().repeat(self.channels.into());
        let data: Vec<_> = samples.iter().flat_map(encode).collect();
        wav_files::pcm_16_wav(self.sample_rate, self.channels, &data)
    }
}
