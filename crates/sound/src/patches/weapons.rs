//! The patches for the sounds of small guns and defences.

use super::{Patch, clang};
use crate::layer::{
    Waveform::{Hiss, Rumble, Saw, Sine},
    layer,
};

pub(super) fn laser() -> Patch {
    let layers = [
        layer(Saw, 1250.0, 0.045, 0.7).glide_to(330.0),
        layer(Sine, 620.0, 0.06, 1.0).glide_to(165.0),
    ];
    Patch::effect(0.17, 4, layers)
}

pub(super) fn cannon() -> Patch {
    let layers = [
        layer(Sine, 190.0, 0.09, 1.0).glide_to(42.0),
        layer(Rumble, 3200.0, 0.08, 1.3).glide_to(150.0),
        layer(Hiss, 2400.0, 0.012, 0.6).glide_to(1800.0),
    ];
    Patch::effect(0.55, 5, layers)
}

pub(super) fn heavy_laser() -> Patch {
    let layers =
        [layer(Saw, 700.0, 0.12, 0.9).glide_to(90.0), layer(Sine, 260.0, 0.14, 1.0).glide_to(60.0)];
    Patch::effect(0.3, 3, layers)
}

pub(super) fn turret() -> Patch {
    let layers = [layer(Sine, 2100.0, 0.03, 1.0).glide_to(700.0), layer(Hiss, 5000.0, 0.008, 0.5)];
    Patch::effect(0.13, 4, layers)
}

pub(super) fn gravity_lance() -> Patch {
    let layers = [
        layer(Saw, 50.0, 0.09, 1.0).glide_to(130.0).attack(0.04),
        layer(Sine, 71.0, 0.09, 0.7).glide_to(190.0),
    ];
    Patch::effect(0.2, 3, layers)
}

pub(super) fn neutron_gun() -> Patch {
    let ringing = clang(1900.0, 0.04, 1.0);
    let strike = [layer(Hiss, 7000.0, 0.005, 1.5).delay(0.04)];
    Patch::effect(0.14, 3, ringing.into_iter().chain(strike))
}

pub(super) fn flak() -> Patch {
    let layers = [
        layer(Hiss, 1700.0, 0.03, 1.4).glide_to(500.0),
        layer(Sine, 340.0, 0.025, 0.8).glide_to(130.0),
    ];
    Patch::effect(0.28, 5, layers)
}

pub(super) fn mass_driver() -> Patch {
    let strike = [
        layer(Saw, 3200.0, 0.05, 0.8).glide_to(110.0),
        layer(Rumble, 6000.0, 0.12, 1.2).glide_to(90.0),
    ];
    let ringing = clang(740.0, 0.2, 0.3);
    Patch::effect(0.5, 3, strike.into_iter().chain(ringing))
}

pub(super) fn missile() -> Patch {
    let layers = [
        layer(Hiss, 500.0, 0.2, 1.4).glide_to(2600.0).attack(0.05),
        layer(Sine, 120.0, 0.04, 0.8).glide_to(70.0),
    ];
    Patch::effect(0.3, 3, layers)
}

pub(super) fn mine() -> Patch {
    let layers =
        [layer(Sine, 95.0, 0.05, 1.0).glide_to(260.0), layer(Sine, 1480.0, 0.05, 0.6).delay(0.18)];
    Patch::effect(0.25, 3, layers)
}

pub(super) fn plasma() -> Patch {
    let layers = [
        layer(Saw, 170.0, 0.09, 0.8).glide_to(480.0),
        layer(Hiss, 900.0, 0.13, 1.2).glide_to(300.0).attack(0.02),
    ];
    Patch::effect(0.32, 4, layers)
}

pub(super) fn antimatter() -> Patch {
    let layers = [
        layer(Sine, 240.0, 0.2, 0.9).glide_to(1400.0).attack(0.08),
        layer(Saw, 58.0, 0.3, 1.0).glide_to(41.0).attack(0.03),
    ];
    Patch::effect(0.5, 2, layers)
}

pub(super) fn stasis() -> Patch {
    let ringing = clang(415.0, 0.3, 1.0);
    let strike = [layer(Rumble, 900.0, 0.05, 1.5).glide_to(60.0)];
    Patch::effect(0.42, 3, ringing.into_iter().chain(strike))
}

pub(super) fn stretch_bubble() -> Patch {
    let layers = [
        layer(Sine, 130.0, 0.07, 1.0).glide_to(1100.0).attack(0.03),
        layer(Sine, 900.0, 0.06, 0.7).glide_to(80.0).delay(0.13),
    ];
    Patch::effect(0.36, 3, layers)
}

/// A cannon's thump, and then the rush of the lunge.
pub(super) fn lunging_cannon() -> Patch {
    let layers = [
        layer(Sine, 240.0, 0.05, 1.0).glide_to(70.0),
        layer(Rumble, 2600.0, 0.04, 1.2).glide_to(300.0),
        layer(Saw, 110.0, 0.1, 0.6).glide_to(520.0).delay(0.07).attack(0.06),
    ];
    Patch::effect(0.5, 4, layers)
}

/// Two close tones that beat against each other, so that the sound shimmers.
pub(super) fn shield_flare() -> Patch {
    let layers = [
        layer(Sine, 980.0, 0.11, 1.0).glide_to(620.0),
        layer(Sine, 1010.0, 0.11, 0.8).glide_to(645.0),
        layer(Saw, 110.0, 0.08, 0.4).attack(0.015),
        layer(Hiss, 3000.0, 0.05, 0.4).glide_to(6000.0),
    ];
    Patch::effect(0.2, 3, layers)
}

pub(super) fn reflect() -> Patch {
    let layers = [
        layer(Sine, 1400.0, 0.035, 1.0).glide_to(2600.0),
        layer(Hiss, 6000.0, 0.015, 0.4).glide_to(4000.0),
    ];
    Patch::effect(0.14, 3, layers)
}

pub(super) fn intercept() -> Patch {
    let layers = [
        layer(Saw, 2900.0, 0.015, 1.0).glide_to(1900.0),
        layer(Hiss, 1500.0, 0.03, 0.9).delay(0.03),
    ];
    Patch::effect(0.14, 3, layers)
}

/// The snap of a spark.
pub(super) fn sting() -> Patch {
    let layers = [layer(Sine, 6200.0, 0.03, 1.0).glide_to(5200.0), layer(Hiss, 7500.0, 0.025, 0.8)];
    Patch::effect(0.2, 3, layers)
}

pub(super) fn cloak() -> Patch {
    let layers = [
        layer(Hiss, 5000.0, 0.28, 1.0).glide_to(250.0).attack(0.08),
        layer(Sine, 520.0, 0.2, 0.3).glide_to(130.0),
    ];
    Patch::effect(0.24, 2, layers)
}

pub(super) fn phase() -> Patch {
    let layers = [
        layer(Sine, 300.0, 0.14, 1.0).glide_to(1250.0),
        layer(Sine, 317.0, 0.14, 1.0).glide_to(1330.0),
    ];
    Patch::effect(0.24, 2, layers)
}
