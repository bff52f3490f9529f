//! Each sound as a few layers that start, glide and die away.

mod travel;

use crate::Sound;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Source {
    Sine,
    /// Filtered to a few harmonics.
    Saw,
    /// Noise below the layer's frequency.
    Rumble,
    /// Noise round it.
    Hiss,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Layer {
    pub(crate) source: Source,
    /// It glides from the first to the second as it fades.
    pub(crate) hz: [f32; 2],
    /// The time to fall to about a third.
    pub(crate) decay_s: f32,
    pub(crate) gain: f32,
    pub(crate) delay_s: f32,
    pub(crate) attack_s: f32,
}

pub(crate) struct Recipe {
    pub(crate) layers: Vec<Layer>,
    /// Its highest sample.
    pub(crate) peak: f32,
    /// How many can play at once.
    pub(crate) voices: usize,
    /// How far its pitch strays by chance.
    pub(crate) strays_semitones: f32,
}

/// The pitch so many semitones above the A at 220 Hz.
pub(crate) fn hz_of(semitones: f32) -> f32 {
    220.0 * (semitones / 12.0).exp2()
}

pub(crate) fn layer(source: Source, hz: [f32; 2], decay_s: f32, gain: f32) -> Layer {
    Layer { source, hz, decay_s, gain, delay_s: 0.0, attack_s: 0.002 }
}

impl Layer {
    fn after(self, delay_s: f32) -> Self {
        Self { delay_s, ..self }
    }

    pub(crate) fn swelling(self, attack_s: f32) -> Self {
        Self { attack_s, ..self }
    }
}

/// Notes one after the other, in semitones above the A at 220 Hz.
fn tune(source: Source, notes: &[f32], apart_s: f32, decay_s: f32) -> Vec<Layer> {
    let note = |(index, semitones): (usize, &f32)| {
        layer(source, [hz_of(*semitones); 2], decay_s, 1.0)
            .after(index as f32 * apart_s)
            .swelling(0.008)
    };
    notes.iter().enumerate().map(note).collect()
}

/// Partials that are not in tune with each other, as of struck metal.
fn clang(hz: f32, decay_s: f32, gain: f32) -> [Layer; 3] {
    [1.0, 1.59, 2.71]
        .map(|ratio| layer(Source::Sine, [hz * ratio; 2], decay_s / ratio, gain / ratio))
}

impl Recipe {
    pub(crate) fn of(sound: Sound) -> Self {
        use Source::{Hiss, Rumble, Saw, Sine};
        let noise = |peak, voices, layers: &[&[Layer]]| Self {
            layers: layers.concat(),
            peak,
            voices,
            strays_semitones: 1.5,
        };
        let signal = |peak, voices, layers| Self { layers, peak, voices, strays_semitones: 0.06 };
        match sound {
            Sound::Laser => noise(
                0.17,
                4,
                &[&[
                    layer(Saw, [1250.0, 330.0], 0.045, 0.7),
                    layer(Sine, [620.0, 165.0], 0.06, 1.0),
                ]],
            ),
            Sound::Cannon => noise(
                0.55,
                5,
                &[&[
                    layer(Sine, [190.0, 42.0], 0.09, 1.0),
                    layer(Rumble, [3200.0, 150.0], 0.08, 1.3),
                    layer(Hiss, [2400.0, 1800.0], 0.012, 0.6),
                ]],
            ),
            Sound::Scorch => noise(
                0.1,
                3,
                &[&[
                    layer(Hiss, [5200.0, 2600.0], 0.045, 1.0),
                    layer(Saw, [150.0, 120.0], 0.03, 0.3),
                ]],
            ),
            Sound::Impact => noise(
                0.6,
                5,
                &[
                    &[
                        layer(Sine, [130.0, 48.0], 0.08, 1.0),
                        layer(Rumble, [4500.0, 300.0], 0.06, 1.4),
                    ],
                    &clang(310.0, 0.13, 0.4),
                ],
            ),
            Sound::Ram => noise(
                0.6,
                2,
                &[
                    &[
                        layer(Sine, [85.0, 38.0], 0.14, 1.0),
                        layer(Rumble, [1200.0, 200.0], 0.16, 1.5),
                    ],
                    &clang(140.0, 0.3, 0.6),
                ],
            ),
            Sound::Break => noise(
                0.3,
                4,
                &[
                    &[
                        layer(Hiss, [1900.0, 700.0], 0.04, 1.3),
                        layer(Hiss, [3100.0, 1500.0], 0.025, 0.8).after(0.05),
                    ],
                    &clang(520.0, 0.09, 0.35),
                ],
            ),
            Sound::Explosion => noise(
                0.62,
                4,
                &[&[
                    layer(Sine, [110.0, 34.0], 0.17, 1.0),
                    layer(Rumble, [2600.0, 110.0], 0.25, 2.2),
                ]],
            ),
            // A crack, a beat of quiet while the picture holds still, and then the blast.
            Sound::Kill => noise(
                0.85,
                2,
                &[&[
                    layer(Hiss, [5000.0, 2000.0], 0.02, 1.2),
                    layer(Sine, [1760.0, 1700.0], 0.3, 0.08),
                    layer(Sine, [95.0, 27.0], 0.45, 1.0).after(0.1),
                    layer(Rumble, [3000.0, 70.0], 0.6, 2.4).after(0.1),
                ]],
            ),
            Sound::Pixel => signal(
                0.13,
                6,
                vec![layer(Sine, [880.0; 2], 0.06, 1.0), layer(Sine, [2640.0; 2], 0.025, 0.3)],
            ),
            Sound::Wave => signal(
                0.36,
                1,
                vec![
                    layer(Saw, [55.0; 2], 0.4, 1.0).swelling(0.15),
                    layer(Saw, [82.0; 2], 0.4, 0.8).swelling(0.15),
                    layer(Saw, [131.0; 2], 0.35, 0.6).after(0.3).swelling(0.08),
                    layer(Hiss, [300.0, 3500.0], 0.2, 0.5).swelling(0.2),
                ],
            ),
            Sound::Cleared => signal(0.26, 1, tune(Saw, &[0.0, 7.0, 10.0, 12.0, 19.0], 0.09, 0.22)),
            Sound::Rebuilt => {
                signal(0.22, 1, tune(Sine, &[12.0, 15.0, 19.0, 22.0, 24.0, 31.0], 0.045, 0.13))
            }
            Sound::Alarm => signal(0.24, 1, tune(Saw, &[18.0, 12.0, 18.0, 12.0], 0.13, 0.06)),
            Sound::MenuMove => signal(0.12, 2, tune(Sine, &[19.0], 0.0, 0.03)),
            Sound::MenuChoose => signal(0.2, 2, tune(Sine, &[19.0, 24.0], 0.06, 0.07)),
            Sound::Release => noise(
                0.4,
                3,
                &[&clang(230.0, 0.07, 1.0), &[layer(Hiss, [3600.0, 900.0], 0.16, 0.8).after(0.03)]],
            ),
            Sound::Place => noise(
                0.24,
                3,
                &[&[layer(Sine, [240.0, 120.0], 0.03, 1.0)], &clang(880.0, 0.03, 0.3)],
            ),
            Sound::Erase => noise(
                0.18,
                3,
                &[&[
                    layer(Hiss, [2400.0, 500.0], 0.04, 1.0),
                    layer(Sine, [330.0, 140.0], 0.04, 0.5),
                ]],
            ),
            Sound::Connect => signal(0.2, 2, tune(Sine, &[12.0, 19.0, 31.0], 0.035, 0.06)),
            Sound::Portal => signal(
                0.24,
                1,
                vec![
                    layer(Saw, [82.0, 330.0], 0.4, 0.7).swelling(0.5),
                    layer(Hiss, [400.0, 4000.0], 0.4, 0.7).swelling(0.6),
                ],
            ),
            Sound::Flare => signal(
                0.4,
                1,
                vec![
                    layer(Hiss, [250.0, 2200.0], 0.4, 1.0).swelling(0.5),
                    layer(Saw, [41.0, 62.0], 0.4, 0.5).swelling(0.4),
                ],
            ),
            Sound::Wormhole => signal(0.36, 2, travel::wormhole()),
            Sound::Lamp => signal(0.36, 2, travel::lamp()),
            Sound::Stargate => signal(0.36, 2, travel::stargate()),
            Sound::Quasi => signal(0.36, 2, travel::quasi()),
            Sound::Teleport => signal(0.36, 2, travel::teleport()),
            Sound::Ftl => signal(0.36, 2, travel::ftl()),
            Sound::Catapult => signal(0.36, 2, travel::catapult()),
            Sound::Hyperspace => signal(0.36, 2, travel::hyperspace()),
            Sound::Stretch => signal(0.36, 2, travel::stretch()),
            Sound::Sling => signal(0.36, 2, travel::sling()),
            Sound::Artifact => signal(0.36, 2, travel::artifact()),
            Sound::Pocket => signal(0.36, 2, travel::pocket()),
            Sound::Sublight => signal(0.36, 2, travel::sublight()),
            Sound::Jump => signal(
                0.5,
                1,
                vec![
                    layer(Sine, [660.0, 41.0], 0.3, 1.0),
                    layer(Hiss, [6000.0, 300.0], 0.3, 1.0),
                    layer(Sine, [880.0; 2], 0.4, 0.15).after(0.15),
                ],
            ),
            Sound::Shield => noise(
                0.14,
                3,
                &[&[
                    layer(Sine, [980.0, 700.0], 0.07, 1.0),
                    layer(Hiss, [3000.0, 2000.0], 0.03, 0.4),
                ]],
            ),
            Sound::Song => signal(
                0.4,
                2,
                [-12.0, -2.0, 0.0, 3.0, 7.0]
                    .map(|note| layer(Saw, [hz_of(note); 2], 0.4, 0.5).swelling(0.15))
                    .into(),
            ),
            Sound::Purchase => signal(0.2, 2, tune(Sine, &[24.0, 31.0, 36.0], 0.05, 0.09)),
            Sound::Victory => signal(
                0.4,
                1,
                tune(Saw, &[-12.0, 0.0, 3.0, 7.0, 10.0, 12.0, 19.0, 24.0], 0.16, 0.36),
            ),
            Sound::HeavyLaser => noise(
                0.3,
                3,
                &[&[layer(Saw, [700.0, 90.0], 0.12, 0.9), layer(Sine, [260.0, 60.0], 0.14, 1.0)]],
            ),
            Sound::Turret => noise(
                0.13,
                4,
                &[&[layer(Sine, [2100.0, 700.0], 0.03, 1.0), layer(Hiss, [5000.0; 2], 0.008, 0.5)]],
            ),
            Sound::Lance => noise(
                0.2,
                3,
                &[&[
                    layer(Saw, [50.0, 130.0], 0.09, 1.0).swelling(0.04),
                    layer(Sine, [71.0, 190.0], 0.09, 0.7),
                ]],
            ),
            Sound::Neutron => noise(
                0.14,
                3,
                &[&clang(1900.0, 0.04, 1.0), &[layer(Hiss, [7000.0; 2], 0.005, 1.5).after(0.04)]],
            ),
            Sound::Flak => noise(
                0.28,
                5,
                &[&[
                    layer(Hiss, [1700.0, 500.0], 0.03, 1.4),
                    layer(Sine, [340.0, 130.0], 0.025, 0.8),
                ]],
            ),
            Sound::Driver => noise(
                0.5,
                3,
                &[
                    &[
                        layer(Saw, [3200.0, 110.0], 0.05, 0.8),
                        layer(Rumble, [6000.0, 90.0], 0.12, 1.2),
                    ],
                    &clang(740.0, 0.2, 0.3),
                ],
            ),
            Sound::Missile => noise(
                0.3,
                3,
                &[&[
                    layer(Hiss, [500.0, 2600.0], 0.2, 1.4).swelling(0.05),
                    layer(Sine, [120.0, 70.0], 0.04, 0.8),
                ]],
            ),
            Sound::Mine => noise(
                0.25,
                3,
                &[&[
                    layer(Sine, [95.0, 260.0], 0.05, 1.0),
                    layer(Sine, [1480.0; 2], 0.03, 0.4).after(0.18),
                ]],
            ),
            Sound::Plasma => noise(
                0.32,
                4,
                &[&[
                    layer(Saw, [170.0, 480.0], 0.09, 0.8),
                    layer(Hiss, [900.0, 300.0], 0.13, 1.2).swelling(0.02),
                ]],
            ),
            Sound::Antimatter => noise(
                0.5,
                2,
                &[&[
                    layer(Sine, [40.0, 900.0], 0.16, 0.7),
                    layer(Saw, [58.0, 41.0], 0.3, 1.0).swelling(0.03),
                ]],
            ),
            Sound::Stasis => noise(
                0.42,
                3,
                &[&clang(415.0, 0.3, 1.0), &[layer(Rumble, [900.0, 60.0], 0.05, 1.5)]],
            ),
            Sound::Bubble => noise(
                0.36,
                3,
                &[&[
                    layer(Sine, [130.0, 1100.0], 0.07, 1.0).swelling(0.03),
                    layer(Sine, [900.0, 80.0], 0.06, 0.7).after(0.13),
                ]],
            ),
            Sound::Intercept => noise(
                0.14,
                3,
                &[&[
                    layer(Saw, [2900.0, 1900.0], 0.015, 1.0),
                    layer(Hiss, [1500.0; 2], 0.03, 0.9).after(0.03),
                ]],
            ),
            Sound::Cloak => noise(
                0.24,
                2,
                &[&[
                    layer(Hiss, [5000.0, 250.0], 0.28, 1.0).swelling(0.08),
                    layer(Sine, [520.0, 130.0], 0.2, 0.3),
                ]],
            ),
            Sound::Phase => noise(
                0.24,
                2,
                &[&[
                    layer(Sine, [300.0, 1250.0], 0.14, 1.0),
                    layer(Sine, [317.0, 1330.0], 0.14, 1.0),
                ]],
            ),
            Sound::Note => signal(
                0.3,
                4,
                [1.0, 2.0, 2.76, 4.1]
                    .map(|ratio| {
                        layer(Sine, [440.0 * ratio; 2], 0.24 / ratio.sqrt(), 1.0 / ratio)
                            .swelling(0.006)
                    })
                    .into(),
            ),
            Sound::Discovery => {
                signal(0.24, 1, tune(Sine, &[7.0, 10.0, 15.0, 19.0, 27.0], 0.07, 0.3))
            }
            Sound::Refuse => signal(0.18, 1, tune(Saw, &[-5.0, -11.0], 0.08, 0.05)),
        }
    }
}
