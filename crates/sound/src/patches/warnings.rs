//! The patches for the sounds that tell what an enemy is about to do.

use super::{Patch, clang};
use crate::layer::{
    Layer,
    Waveform::{self, Hiss, Rumble, Saw, Sine},
    layer,
};

/// Beeps that climb, each sooner than the last, over `seconds`.
fn countdown(waveform: Waveform, start_hz: f32, seconds: f32) -> impl Iterator<Item = Layer> {
    const BEEPS: u8 = 9;
    (0..BEEPS).map(move |beep| {
        let share = f32::from(beep) / f32::from(BEEPS);
        layer(waveform, start_hz * (1.0 + share), 0.04, 0.5 + 0.5 * share)
            .delay(seconds * share * (1.6 - 0.6 * share))
    })
}

pub(super) fn fly_charge() -> Patch {
    let whine = layer(Hiss, 5200.0, 0.05, 0.35).attack(1.4);
    Patch::tonal(0.24, 3, countdown(Sine, 1100.0, 1.4).chain([whine]))
}

/// A horn, blown twice, over a rumble.
pub(super) fn warden_wakes() -> Patch {
    let horn = |(hz, delay_s): (f32, f32)| {
        [1.0, 1.06, 1.5].map(|ratio| layer(Saw, hz * ratio, 0.32, 0.7).delay(delay_s).attack(0.3))
    };
    let rumble = layer(Rumble, 110.0, 0.5, 1.6).attack(0.6);
    Patch::tonal(0.7, 1, [(55.0, 0.0), (41.2, 1.2)].into_iter().flat_map(horn).chain([rumble]))
}

pub(super) fn wind_up() -> Patch {
    let swell = layer(Rumble, 420.0, 0.08, 1.4).attack(1.9);
    Patch::tonal(0.46, 2, countdown(Saw, 196.0, 1.9).chain([swell]))
}

pub(super) fn vent() -> Patch {
    let steam = layer(Hiss, 3000.0, 0.45, 1.0).glide_to(6000.0).delay(0.12).attack(0.06);
    Patch::effect(0.34, 1, clang(150.0, 0.1, 0.8).into_iter().chain([steam]))
}

pub(super) fn warden_staggers() -> Patch {
    let layers = [
        layer(Rumble, 1800.0, 0.3, 2.0).glide_to(60.0),
        layer(Saw, 165.0, 0.4, 0.7).glide_to(48.0).delay(0.15).attack(0.1),
        layer(Saw, 175.0, 0.4, 0.7).glide_to(52.0).delay(0.15).attack(0.1),
    ];
    Patch::effect(0.8, 1, layers.into_iter().chain(clang(310.0, 0.3, 0.6)))
}
