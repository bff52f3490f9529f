//! The patches for the sounds of hits and breakage.

use super::{Patch, clang};
use crate::layer::{
    Waveform::{Hiss, Rumble, Saw, Sine},
    layer,
};

pub(super) fn beam_hit() -> Patch {
    let layers = [
        layer(Hiss, 5200.0, 0.045, 1.0).glide_to(2600.0),
        layer(Saw, 150.0, 0.03, 0.3).glide_to(120.0),
    ];
    Patch::effect(0.1, 3, layers)
}

pub(super) fn shell_hit() -> Patch {
    let strike = [
        layer(Sine, 130.0, 0.08, 1.0).glide_to(48.0),
        layer(Rumble, 4500.0, 0.06, 1.4).glide_to(300.0),
    ];
    let ringing = clang(310.0, 0.13, 0.4);
    Patch::effect(0.6, 5, strike.into_iter().chain(ringing))
}

pub(super) fn ram() -> Patch {
    let strike = [
        layer(Sine, 85.0, 0.14, 1.0).glide_to(38.0),
        layer(Rumble, 1200.0, 0.16, 1.5).glide_to(200.0),
    ];
    let ringing = clang(140.0, 0.3, 0.6);
    Patch::effect(0.6, 2, strike.into_iter().chain(ringing))
}

pub(super) fn part_break() -> Patch {
    let strike = [
        layer(Hiss, 1900.0, 0.04, 1.3).glide_to(700.0),
        layer(Hiss, 3100.0, 0.025, 0.8).glide_to(1500.0).delay(0.05),
    ];
    let ringing = clang(520.0, 0.09, 0.35);
    Patch::effect(0.3, 4, strike.into_iter().chain(ringing))
}

pub(super) fn explosion() -> Patch {
    let layers = [
        layer(Sine, 110.0, 0.17, 1.0).glide_to(34.0),
        layer(Rumble, 2600.0, 0.25, 2.2).glide_to(110.0),
    ];
    Patch::effect(0.62, 4, layers)
}

/// A crack, a moment of quiet during the hit-stop, and then the blast.
pub(super) fn kill() -> Patch {
    let layers = [
        layer(Hiss, 5000.0, 0.02, 1.2).glide_to(2000.0),
        layer(Sine, 1760.0, 0.3, 0.08).glide_to(1700.0),
        layer(Sine, 95.0, 0.45, 1.0).glide_to(27.0).delay(0.1),
        layer(Rumble, 3000.0, 0.6, 2.4).glide_to(70.0).delay(0.1),
    ];
    Patch::effect(0.85, 2, layers)
}

pub(super) fn decouple() -> Patch {
    let ringing = clang(230.0, 0.07, 1.0);
    let strike = [layer(Hiss, 3600.0, 0.16, 0.8).glide_to(900.0).delay(0.03)];
    Patch::effect(0.4, 3, ringing.into_iter().chain(strike))
}
