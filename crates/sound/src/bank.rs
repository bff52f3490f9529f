//! Recipes rendered to samples, once, by fundsp.

use std::collections::BTreeMap;

use fundsp::prelude32::{
    AudioUnit, Wave, bandpass_q, lfo, lowpass_hz, lowpass_q, noise, saw, sine, sine_hz,
};
use kira::{Frame, sound::static_sound::StaticSoundData};

use crate::{
    SAMPLE_RATE, Sound,
    music::{STEP_S, Stem, compose},
    recipes::{Layer, Recipe, Source},
};

/// A layer is cut off after this many of its decay times, when it is 52 dB down.
const DECAYS: f32 = 6.0;

/// Every sound, ready to play.
pub struct Bank {
    pub(crate) sounds: BTreeMap<Sound, (Recipe, StaticSoundData)>,
    /// A seamless loop.
    pub(crate) engine: StaticSoundData,
    pub(crate) music: [(Stem, StaticSoundData); 5],
}

impl Bank {
    /// Synthesises them all, with music that a `seed` composes.
    pub fn synthesise(seed: u64) -> Self {
        let sound = |&sound| {
            let recipe = Recipe::of(sound);
            let data = playable(&mix(&recipe.layers), recipe.peak);
            (sound, (recipe, data))
        };
        Self {
            sounds: Sound::ALL.iter().map(sound).collect(),
            engine: playable(&engine(), 0.3).loop_region(..),
            music: compose(seed).map(|stem| {
                let data = playable(&perform(&stem), stem.peak).loop_region(..);
                (stem, data)
            }),
        }
    }
}

fn mix(layers: &[Layer]) -> Vec<f32> {
    let mut sum = Vec::new();
    for layer in layers {
        let (start, samples) =
            ((layer.delay_s * SAMPLE_RATE as f32) as usize, render_layer(*layer));
        sum.resize(sum.len().max(start + samples.len()), 0.0);
        sum[start..].iter_mut().zip(samples).for_each(|(sum, sample)| *sum += sample);
    }
    // A little overdrive gives the deep layers harmonics that small speakers can play.
    sum.into_iter().map(|sample| (0.8 * sample).tanh()).collect()
}

/// One time round a part of the music. What rings on past its end sounds at its start.
fn perform(stem: &Stem) -> Vec<f32> {
    let step = (STEP_S * SAMPLE_RATE as f32).round() as usize;
    let (mut sum, mut rendered) =
        (vec![0.0; stem.steps * step], Vec::<(&[Layer], Vec<f32>)>::new());
    for (start, gain, layers) in &stem.hits {
        let known = rendered.iter().position(|it| it.0 == layers).unwrap_or_else(|| {
            rendered.push((layers, mix(layers)));
            rendered.len() - 1
        });
        for (index, sample) in rendered[known].1.iter().enumerate() {
            sum[(start * step + index) % (stem.steps * step)] += sample * gain;
        }
    }
    sum
}

fn render_layer(layer: Layer) -> Vec<f32> {
    let Layer { source, hz: [from, to], decay_s, gain, attack_s, .. } = layer;
    let left = move |t: f32| (-(t - attack_s).max(0.0) / decay_s).exp();
    let hz = lfo(move |t| to + (from - to) * left(t));
    let level = lfo(move |t| gain * (t / attack_s).min(1.0) * left(t));
    let seconds = attack_s + DECAYS * decay_s;
    match source {
        Source::Sine => render((hz >> sine()) * level, seconds),
        Source::Saw => render((hz >> saw() >> lowpass_hz(from * 5.0, 0.7)) * level, seconds),
        Source::Rumble => render(((noise() | hz) >> lowpass_q(0.8)) * level * 2.0, seconds),
        Source::Hiss => render(((noise() | hz) >> bandpass_q(1.2)) * level * 2.0, seconds),
    }
}

fn engine() -> Vec<f32> {
    let roar =
        (noise() >> lowpass_hz(190.0, 1.1)) * 4.0 + (noise() >> lowpass_hz(1300.0, 0.5)) * 0.3;
    let mut samples = render(roar + sine_hz(55.0) * 0.16, 3.2);
    // The tail fades into the head, so that the loop has no seam.
    let tail = samples.split_off(3 * SAMPLE_RATE as usize);
    for (index, (head, tail_sample)) in samples.iter_mut().zip(&tail).enumerate() {
        let share = index as f32 / tail.len() as f32;
        *head = *head * share.sqrt() + tail_sample * (1.0 - share).sqrt();
    }
    samples
}

fn render(mut unit: impl AudioUnit, seconds: f32) -> Vec<f32> {
    Wave::render(SAMPLE_RATE.into(), seconds.into(), &mut unit).channel(0).clone()
}

fn playable(samples: &[f32], peak: f32) -> StaticSoundData {
    let scale = peak / samples.iter().fold(f32::EPSILON, |most, sample| most.max(sample.abs()));
    let frames = samples.iter().map(|sample| Frame::from_mono(sample * scale)).collect();
    StaticSoundData { sample_rate: SAMPLE_RATE, frames, settings: Default::default(), slice: None }
}
