//! The patches for the sounds of large guns. Each is louder and deeper than its small kin.

use super::{Patch, clang};
use crate::layer::{
    Waveform::{Hiss, Rumble, Saw, Sine},
    layer,
};

/// A whip's crack over a deep thud, and then the whine of the rails as they charge again.
pub(super) fn railgun() -> Patch {
    let strike = [
        layer(Hiss, 8000.0, 0.05, 2.4).glide_to(3000.0),
        layer(Saw, 2200.0, 0.04, 0.8).glide_to(60.0),
        layer(Sine, 110.0, 0.15, 1.4).glide_to(36.0),
        layer(Saw, 300.0, 0.2, 0.4).glide_to(2400.0).delay(0.3).attack(0.25),
    ];
    Patch::effect(0.75, 2, strike.into_iter().chain(clang(1180.0, 0.3, 0.45)))
}

/// A long boom, and then the clank of the breech.
pub(super) fn siege_cannon() -> Patch {
    let boom = [
        layer(Sine, 105.0, 0.3, 1.5).glide_to(29.0),
        layer(Rumble, 1400.0, 0.3, 2.2).glide_to(60.0),
        layer(Hiss, 1200.0, 0.02, 1.0),
    ];
    let breech = clang(260.0, 0.05, 0.4).map(|partial| partial.delay(0.55));
    Patch::effect(0.8, 3, boom.into_iter().chain(breech))
}

/// A drone that outlasts the gun's cooldown, so that a held trigger makes one unbroken roar.
pub(super) fn beam_lance() -> Patch {
    let layers = [
        layer(Saw, 82.0, 0.24, 1.0).attack(0.03),
        layer(Saw, 124.0, 0.24, 0.7).attack(0.03),
        layer(Hiss, 3400.0, 0.2, 1.0).glide_to(2200.0).attack(0.03),
    ];
    Patch::tonal(0.38, 3, layers)
}

pub(super) fn flak_battery() -> Patch {
    let layers = [
        layer(Sine, 150.0, 0.04, 1.4).glide_to(62.0),
        layer(Rumble, 1100.0, 0.035, 1.6).glide_to(260.0),
        layer(Hiss, 4200.0, 0.006, 1.0).delay(0.05),
    ];
    Patch::effect(0.42, 5, layers)
}

/// One thump for each barrel.
pub(super) fn twin_turret() -> Patch {
    let barrel = |(hz, delay_s): (f32, f32)| {
        [
            layer(Sine, hz, 0.05, 1.2).glide_to(50.0).delay(delay_s),
            layer(Rumble, 2200.0, 0.035, 1.3).glide_to(200.0).delay(delay_s),
        ]
    };
    Patch::effect(0.6, 4, [(165.0, 0.0), (135.0, 0.12)].into_iter().flat_map(barrel))
}

pub(super) fn beam_turret() -> Patch {
    let layers = [
        layer(Saw, 330.0, 0.05, 1.0).glide_to(520.0),
        layer(Sine, 165.0, 0.07, 0.4).delay(0.07),
        layer(Sine, 2600.0, 0.04, 0.6).glide_to(1500.0),
    ];
    Patch::effect(0.26, 4, layers)
}

/// The crack of an arc, over the hum of its coil.
pub(super) fn great_sting() -> Patch {
    let layers = [
        layer(Sine, 3400.0, 0.05, 1.0).glide_to(2600.0),
        layer(Hiss, 6000.0, 0.03, 0.8),
        layer(Saw, 60.0, 0.06, 0.7),
    ];
    Patch::effect(0.32, 3, layers)
}

/// The thud of the hatch, and then the roar of the motor.
pub(super) fn missile_pod() -> Patch {
    let layers = [
        layer(Sine, 90.0, 0.09, 1.4).glide_to(48.0),
        layer(Rumble, 260.0, 0.26, 2.4).glide_to(900.0).delay(0.05).attack(0.07),
        layer(Saw, 70.0, 0.2, 0.4).glide_to(150.0).delay(0.05).attack(0.07),
    ];
    Patch::effect(0.46, 4, layers)
}
