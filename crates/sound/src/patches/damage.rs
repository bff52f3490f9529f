//! The patches for the sounds of hits and breakage.

use super::{Patch, clang};
use crate::layer::{
    Waveform::{Hiss, Rumble, Saw, Sine},
    layer,
};

pub(super) fn beam_on_armour() -> Patch {
    let layers = [
        layer(Hiss, 5200.0, 0.045, 1.0).glide_to(2600.0),
        layer(Saw, 150.0, 0.03, 0.3).glide_to(120.0),
    ];
    Patch::effect(0.1, 3, layers)
}

/// The stutter of a short circuit.
pub(super) fn beam_on_machine() -> Patch {
    let arcs = [(1500.0, 0.0), (2300.0, 0.035), (1100.0, 0.08)]
        .map(|(hz, delay_s)| layer(Saw, hz, 0.009, 1.0).glide_to(0.6 * hz).delay(delay_s));
    Patch::effect(0.14, 3, arcs.into_iter().chain([layer(Saw, 100.0, 0.05, 0.4)]))
}

/// A crunch, loose pieces, and a motor that runs down.
pub(super) fn shell_on_machine() -> Patch {
    let layers = [
        layer(Rumble, 1800.0, 0.04, 1.6).glide_to(500.0),
        layer(Hiss, 2600.0, 0.02, 1.4).delay(0.06),
        layer(Hiss, 4200.0, 0.015, 1.1).delay(0.13),
        layer(Saw, 880.0, 0.14, 0.4).glide_to(140.0).delay(0.03),
    ];
    Patch::effect(0.55, 5, layers)
}

/// A thud, and the ring of a thick plate.
pub(super) fn shell_on_armour() -> Patch {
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

/// A crack, and then girders that bend.
pub(super) fn hull_groan() -> Patch {
    let layers = [
        layer(Hiss, 4200.0, 0.025, 1.6).glide_to(1500.0),
        layer(Saw, 196.0, 0.4, 0.6).glide_to(62.0).delay(0.05).attack(0.15),
        layer(Saw, 277.0, 0.35, 0.4).glide_to(93.0).delay(0.05).attack(0.2),
    ];
    Patch::effect(0.55, 2, layers)
}

pub(super) fn death_blast() -> Patch {
    let layers = [
        layer(Sine, 160.0, 0.06, 1.0).glide_to(58.0),
        layer(Rumble, 1500.0, 0.1, 2.0).glide_to(240.0),
        layer(Hiss, 2800.0, 0.03, 0.5).delay(0.04),
    ];
    Patch::effect(0.5, 4, layers)
}

/// The deepest blast of all, and then a rain of pieces.
pub(super) fn final_blast() -> Patch {
    let layers = [
        layer(Sine, 68.0, 0.5, 1.3).glide_to(24.0),
        layer(Rumble, 5000.0, 0.55, 2.8).glide_to(50.0),
        layer(Hiss, 3200.0, 0.3, 0.25).glide_to(1400.0).delay(0.5).attack(0.2),
    ];
    Patch::effect(0.92, 2, layers.into_iter().chain(clang(92.0, 0.45, 0.4)))
}

pub(super) fn decouple() -> Patch {
    let ringing = clang(230.0, 0.07, 1.0);
    let strike = [layer(Hiss, 3600.0, 0.16, 0.8).glide_to(900.0).delay(0.03)];
    Patch::effect(0.4, 3, ringing.into_iter().chain(strike))
}
