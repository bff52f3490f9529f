//! The patches for the sounds of the ways to travel.

use super::Patch;
use crate::layer::{
    Waveform::{Hiss, Rumble, Saw, Sine},
    layer,
};

pub(super) fn portal() -> Patch {
    let layers = [
        layer(Saw, 82.0, 0.4, 0.7).glide_to(330.0).attack(0.5),
        layer(Hiss, 400.0, 0.4, 0.7).glide_to(4000.0).attack(0.6),
    ];
    Patch::tonal(0.24, 1, layers)
}

pub(super) fn jump() -> Patch {
    let layers = [
        layer(Sine, 660.0, 0.3, 1.0).glide_to(41.0),
        layer(Hiss, 6000.0, 0.3, 1.0).glide_to(300.0),
        layer(Sine, 880.0, 0.4, 0.15).delay(0.15),
    ];
    Patch::tonal(0.5, 1, layers)
}

pub(super) fn wormhole() -> Patch {
    let layers = [
        layer(Sine, 55.0, 0.4, 1.0).glide_to(880.0).attack(0.3),
        layer(Rumble, 900.0, 0.4, 0.8).glide_to(120.0).attack(0.2),
    ];
    Patch::tonal(0.36, 2, layers)
}

pub(super) fn stargate_lamp() -> Patch {
    let layers = [layer(Sine, 294.0, 0.05, 1.0), layer(Rumble, 500.0, 0.03, 0.9).glide_to(200.0)];
    Patch::tonal(0.36, 2, layers)
}

pub(super) fn stargate() -> Patch {
    let layers = [
        layer(Hiss, 200.0, 0.25, 1.0).glide_to(3000.0).attack(0.08),
        layer(Saw, 73.0, 0.4, 0.6).delay(0.2),
        layer(Saw, 110.0, 0.4, 0.4).delay(0.2),
    ];
    Patch::tonal(0.36, 2, layers)
}

pub(super) fn quasi_space() -> Patch {
    let layers = [
        layer(Sine, 392.0, 0.4, 0.6).attack(0.3),
        layer(Sine, 399.0, 0.4, 0.6).attack(0.3),
        layer(Sine, 277.0, 0.4, 0.5).glide_to(262.0).delay(0.4).attack(0.2),
    ];
    Patch::tonal(0.36, 2, layers)
}

pub(super) fn teleport() -> Patch {
    let layers = [
        layer(Saw, 2400.0, 0.06, 1.0).glide_to(180.0),
        layer(Saw, 180.0, 0.08, 0.8).glide_to(2400.0).delay(0.3),
    ];
    Patch::tonal(0.36, 2, layers)
}

pub(super) fn ftl() -> Patch {
    let layers = [
        layer(Saw, 60.0, 0.4, 0.9).glide_to(520.0).attack(0.6),
        layer(Hiss, 900.0, 0.3, 0.5).glide_to(7000.0).delay(0.4).attack(0.3),
    ];
    Patch::tonal(0.36, 2, layers)
}

pub(super) fn catapult() -> Patch {
    let layers = [
        layer(Saw, 147.0, 0.12, 1.0).glide_to(37.0),
        layer(Hiss, 5000.0, 0.35, 0.8).glide_to(700.0).delay(0.05),
    ];
    Patch::tonal(0.36, 2, layers)
}

pub(super) fn hyperspace() -> Patch {
    let layers = [
        layer(Rumble, 2600.0, 0.35, 1.0).glide_to(90.0),
        layer(Saw, 98.0, 0.4, 0.6).glide_to(92.0).attack(0.2),
        layer(Saw, 139.0, 0.4, 0.5).glide_to(131.0).attack(0.2),
    ];
    Patch::tonal(0.36, 2, layers)
}

pub(super) fn above_space() -> Patch {
    let layers = [
        layer(Sine, 165.0, 0.4, 0.8).glide_to(660.0).attack(0.5),
        layer(Sine, 247.0, 0.4, 0.5).glide_to(990.0).delay(0.15).attack(0.5),
    ];
    Patch::tonal(0.36, 2, layers)
}

pub(super) fn slingshot() -> Patch {
    let layers = [
        layer(Saw, 310.0, 0.4, 1.0).glide_to(27.0).attack(0.1),
        layer(Rumble, 80.0, 0.4, 0.9).glide_to(1400.0).attack(0.5),
    ];
    Patch::tonal(0.36, 2, layers)
}

pub(super) fn artifact() -> Patch {
    let layers = [
        layer(Sine, 1245.0, 0.3, 0.7),
        layer(Sine, 1760.0, 0.3, 0.5).delay(0.13),
        layer(Sine, 932.0, 0.4, 0.7).delay(0.29),
    ];
    Patch::tonal(0.36, 2, layers)
}

pub(super) fn wandering_region() -> Patch {
    let layers = [
        layer(Sine, 185.0, 0.4, 0.8).attack(0.6),
        layer(Sine, 233.0, 0.4, 0.6).attack(0.7),
        layer(Hiss, 1500.0, 0.4, 0.2).attack(0.8),
    ];
    Patch::tonal(0.36, 2, layers)
}

pub(super) fn sublight() -> Patch {
    let layers = [
        layer(Rumble, 110.0, 0.4, 1.0).glide_to(260.0).attack(0.8),
        layer(Sine, 49.0, 0.4, 0.4).attack(0.8),
    ];
    Patch::tonal(0.36, 2, layers)
}
