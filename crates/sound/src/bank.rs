//! Synthesises every sound and the music once, ahead of play.

use std::{collections::BTreeMap, sync::OnceLock};

use fundsp::prelude32::{lowpass_hz, noise, sine_hz};
use kira::{Frame, sound::static_sound::StaticSoundData};

use crate::{
    SAMPLE_RATE, Sound,
    layer::{render_layers, render_unit},
    music::{Stem, compose},
    patches::Patch,
    themes::{SCORES, THEME_COUNT},
};

/// The samples of every sound and of the music, ready for a [`Mixer`](crate::Mixer) to play.
pub struct SoundBank {
    pub(crate) sounds: BTreeMap<Sound, (Patch, StaticSoundData)>,
    /// The roar of an engine, as a seamless loop.
    pub(crate) engine: StaticSoundData,
    pub(crate) music: [(Stem, StaticSoundData); 5],
    /// Each Warden's music, which is synthesised when it is first wanted.
    themes: [OnceLock<[(Stem, StaticSoundData); 4]>; THEME_COUNT],
}

impl SoundBank {
    /// Synthesises all the sounds, and the music that `music_seed` composes.
    pub fn synthesise(music_seed: u64) -> Self {
        let synthesise_sound = |&sound| {
            let patch = Patch::of(sound);
            let data = normalised(&render_layers(&patch.layers), patch.peak);
            (sound, (patch, data))
        };
        Self {
            sounds: Sound::ALL.iter().map(synthesise_sound).collect(),
            engine: normalised(&render_engine_loop(), 0.3).loop_region(..),
            music: compose(music_seed).map(with_samples),
            themes: Default::default(),
        }
    }

    /// The music of the Warden of `tier`, or of the nearest tier that has one.
    pub(crate) fn theme(&self, tier: u32) -> &[(Stem, StaticSoundData)] {
        let index = (tier as usize).clamp(1, THEME_COUNT) - 1;
        self.themes[index].get_or_init(|| SCORES[index].stems().map(with_samples))
    }
}

fn with_samples(stem: Stem) -> (Stem, StaticSoundData) {
    let data = normalised(&stem.render_loop(), stem.peak).loop_region(..);
    (stem, data)
}

fn render_engine_loop() -> Vec<f32> {
    let roar =
        (noise() >> lowpass_hz(190.0, 1.1)) * 4.0 + (noise() >> lowpass_hz(1300.0, 0.5)) * 0.3;
    let mut samples = render_unit(roar + sine_hz(55.0) * 0.16, 3.2);
    // The tail fades into the head, so that the loop has no seam.
    let tail = samples.split_off(3 * SAMPLE_RATE as usize);
    for (index, (head, tail_sample)) in samples.iter_mut().zip(&tail).enumerate() {
        let share = index as f32 / tail.len() as f32;
        *head = *head * share.sqrt() + tail_sample * (1.0 - share).sqrt();
    }
    samples
}

/// Scales `samples` so that the loudest reaches `peak`, and wraps them for kira.
fn normalised(samples: &[f32], peak: f32) -> StaticSoundData {
    let loudest = samples.iter().fold(f32::EPSILON, |loudest, sample| loudest.max(sample.abs()));
    let scale = peak / loudest;
    let frames = samples.iter().map(|sample| Frame::from_mono(sample * scale)).collect();
    StaticSoundData { sample_rate: SAMPLE_RATE, frames, settings: Default::default(), slice: None }
}
