//! A layer, the unit that sounds and music are built from: one oscillator with an envelope.

use fundsp::prelude32::{
    AudioUnit, Wave, bandpass_q, lfo, lowpass_hz, lowpass_q, noise, saw, sine,
};

use crate::SAMPLE_RATE;

/// A layer is cut off after this many of its decay times, when it is 52 dB down.
const LENGTH_IN_DECAYS: f32 = 6.0;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Waveform {
    Sine,
    /// A sawtooth, low-pass filtered to a few harmonics.
    Saw,
    /// Noise, low-pass filtered at the layer's frequency.
    Rumble,
    /// Noise, band-pass filtered round the layer's frequency.
    Hiss,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Layer {
    waveform: Waveform,
    start_hz: f32,
    /// The frequency that the layer glides to as it decays.
    end_hz: f32,
    /// The time that the level takes to fall to about a third.
    decay_s: f32,
    gain: f32,
    delay_s: f32,
    attack_s: f32,
}

/// A layer that starts at once, with a sharp attack, and holds one frequency.
pub(crate) fn layer(waveform: Waveform, hz: f32, decay_s: f32, gain: f32) -> Layer {
    Layer { waveform, start_hz: hz, end_hz: hz, decay_s, gain, delay_s: 0.0, attack_s: 0.002 }
}

/// The frequency that is `semitones` above the A at 220 Hz.
pub(crate) fn semitones_to_hz(semitones: f32) -> f32 {
    220.0 * (semitones / 12.0).exp2()
}

impl Layer {
    pub(crate) fn glide_to(self, end_hz: f32) -> Self {
        Self { end_hz, ..self }
    }

    pub(crate) fn delay(self, delay_s: f32) -> Self {
        Self { delay_s, ..self }
    }

    pub(crate) fn attack(self, attack_s: f32) -> Self {
        Self { attack_s, ..self }
    }

    /// Synthesises the layer from the end of its delay.
    fn render(self) -> Vec<f32> {
        let Self { waveform, start_hz, end_hz, decay_s, gain, attack_s, .. } = self;
        let decay = move |time_s: f32| (-(time_s - attack_s).max(0.0) / decay_s).exp();
        let hz = lfo(move |time_s| end_hz + (start_hz - end_hz) * decay(time_s));
        let level = lfo(move |time_s| gain * (time_s / attack_s).min(1.0) * decay(time_s));
        let seconds = attack_s + LENGTH_IN_DECAYS * decay_s;
        match waveform {
            Waveform::Sine => render_unit((hz >> sine()) * level, seconds),
            Waveform::Saw => {
                render_unit((hz >> saw() >> lowpass_hz(start_hz * 5.0, 0.7)) * level, seconds)
            }
            Waveform::Rumble => {
                render_unit(((noise() | hz) >> lowpass_q(0.8)) * level * 2.0, seconds)
            }
            Waveform::Hiss => {
                render_unit(((noise() | hz) >> bandpass_q(1.2)) * level * 2.0, seconds)
            }
        }
    }
}

/// Synthesises `layers` and adds them up.
pub(crate) fn render_layers(layers: &[Layer]) -> Vec<f32> {
    let mut mix = Vec::new();
    for layer in layers {
        let start = (layer.delay_s * SAMPLE_RATE as f32) as usize;
        let samples = layer.render();
        mix.resize(mix.len().max(start + samples.len()), 0.0);
        for (mixed, sample) in mix[start..].iter_mut().zip(samples) {
            *mixed += sample;
        }
    }
    // A little overdrive gives the deep layers harmonics that small speakers can play.
    mix.into_iter().map(|sample| (0.8 * sample).tanh()).collect()
}

/// Runs a mono fundsp graph for `seconds`.
pub(crate) fn render_unit(mut unit: impl AudioUnit, seconds: f32) -> Vec<f32> {
    Wave::render(SAMPLE_RATE.into(), seconds.into(), &mut unit).channel(0).clone()
}
