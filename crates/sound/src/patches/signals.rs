//! The patches for the sounds of the run's events, songs, menus and the workshop.

use super::{Patch, WhenFull, clang, melody};
use crate::layer::{
    Waveform::{Hiss, Saw, Sine},
    layer, semitones_to_hz,
};

pub(super) fn pixel() -> Patch {
    let layers = [layer(Sine, 880.0, 0.06, 1.0), layer(Sine, 2640.0, 0.025, 0.3)];
    Patch::tonal(0.13, 6, layers)
}

pub(super) fn enemies_arrive() -> Patch {
    let layers = [
        layer(Saw, 55.0, 0.4, 1.0).attack(0.15),
        layer(Saw, 82.0, 0.4, 0.8).attack(0.15),
        layer(Saw, 131.0, 0.35, 0.6).delay(0.3).attack(0.08),
        layer(Hiss, 300.0, 0.2, 0.5).glide_to(3500.0).attack(0.2),
    ];
    Patch::tonal(0.36, 1, layers)
}

pub(super) fn enemies_cleared() -> Patch {
    let layers = melody(Saw, &[0.0, 7.0, 10.0, 12.0, 19.0], 0.09, 0.22);
    Patch::tonal(0.26, 1, layers)
}

pub(super) fn rebuilt() -> Patch {
    let layers = melody(Sine, &[12.0, 15.0, 19.0, 22.0, 24.0, 31.0], 0.045, 0.13);
    Patch::tonal(0.22, 1, layers)
}

pub(super) fn alarm() -> Patch {
    let alarm = Patch::tonal(0.24, 1, melody(Saw, &[18.0, 12.0, 18.0, 12.0], 0.13, 0.06));
    // An alarm that started over on every hit would never reach its second note.
    Patch { when_full: WhenFull::SkipNew, ..alarm }
}

pub(super) fn stellar_flare() -> Patch {
    let layers = [
        layer(Hiss, 250.0, 0.4, 1.0).glide_to(2200.0).attack(0.5),
        layer(Saw, 41.0, 0.4, 0.5).glide_to(62.0).attack(0.4),
    ];
    Patch::tonal(0.4, 1, layers)
}

pub(super) fn purchase() -> Patch {
    Patch::tonal(0.2, 2, melody(Sine, &[24.0, 31.0, 36.0], 0.05, 0.09))
}

/// The clank of a grapple, and two rising notes.
pub(super) fn salvage() -> Patch {
    let notes = melody(Sine, &[15.0, 22.0], 0.08, 0.1).into_iter().map(|note| note.attack(0.05));
    Patch::tonal(0.26, 2, notes.chain(clang(420.0, 0.05, 0.9)))
}

pub(super) fn discovery() -> Patch {
    let layers = melody(Sine, &[7.0, 10.0, 15.0, 19.0, 27.0], 0.07, 0.3);
    Patch::tonal(0.24, 1, layers)
}

pub(super) fn victory() -> Patch {
    let layers = melody(Saw, &[-12.0, 0.0, 3.0, 7.0, 10.0, 12.0, 19.0, 24.0], 0.16, 0.36);
    Patch::tonal(0.4, 1, layers)
}

pub(super) fn note() -> Patch {
    let layers = [1.0, 2.0, 2.76, 4.1]
        .map(|ratio| layer(Sine, 440.0 * ratio, 0.24 / ratio.sqrt(), 1.0 / ratio).attack(0.006));
    Patch::tonal(0.3, 4, layers)
}

pub(super) fn song() -> Patch {
    let layers = [-12.0, -2.0, 0.0, 3.0, 7.0]
        .map(|note| layer(Saw, semitones_to_hz(note), 0.4, 0.5).attack(0.15));
    Patch::tonal(0.4, 2, layers)
}

pub(super) fn menu_move() -> Patch {
    Patch::tonal(0.12, 2, melody(Sine, &[19.0], 0.0, 0.03))
}

pub(super) fn menu_choose() -> Patch {
    Patch::tonal(0.2, 2, melody(Sine, &[19.0, 24.0], 0.06, 0.07))
}

pub(super) fn place() -> Patch {
    let strike = [layer(Sine, 240.0, 0.03, 1.0).glide_to(120.0)];
    let ringing = clang(880.0, 0.03, 0.3);
    Patch::effect(0.24, 3, strike.into_iter().chain(ringing))
}

pub(super) fn erase() -> Patch {
    let layers = [
        layer(Hiss, 2400.0, 0.04, 1.0).glide_to(500.0),
        layer(Sine, 330.0, 0.04, 0.5).glide_to(140.0),
    ];
    Patch::effect(0.18, 3, layers)
}

pub(super) fn connect() -> Patch {
    Patch::tonal(0.2, 2, melody(Sine, &[12.0, 19.0, 31.0], 0.035, 0.06))
}

pub(super) fn refuse() -> Patch {
    Patch::tonal(0.18, 1, melody(Saw, &[-5.0, -11.0], 0.08, 0.05))
}
