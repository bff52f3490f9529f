//! The layers of the sound of each way to travel.

use super::{
    Layer,
    Source::{Hiss, Rumble, Saw, Sine},
    layer,
};

pub(super) fn wormhole() -> Vec<Layer> {
    vec![
        layer(Sine, [55.0, 880.0], 0.4, 1.0).swelling(0.3),
        layer(Rumble, [900.0, 120.0], 0.4, 0.8).swelling(0.2),
    ]
}

pub(super) fn lamp() -> Vec<Layer> {
    vec![layer(Sine, [294.0; 2], 0.05, 1.0), layer(Rumble, [500.0, 200.0], 0.03, 0.9)]
}

pub(super) fn stargate() -> Vec<Layer> {
    vec![
        layer(Hiss, [200.0, 3000.0], 0.25, 1.0).swelling(0.08),
        layer(Saw, [73.0; 2], 0.4, 0.6).after(0.2),
        layer(Saw, [110.0; 2], 0.4, 0.4).after(0.2),
    ]
}

pub(super) fn quasi() -> Vec<Layer> {
    vec![
        layer(Sine, [392.0; 2], 0.4, 0.6).swelling(0.3),
        layer(Sine, [399.0; 2], 0.4, 0.6).swelling(0.3),
        layer(Sine, [277.0, 262.0], 0.4, 0.5).after(0.4).swelling(0.2),
    ]
}

pub(super) fn teleport() -> Vec<Layer> {
    vec![layer(Saw, [2400.0, 180.0], 0.06, 1.0), layer(Saw, [180.0, 2400.0], 0.08, 0.8).after(0.3)]
}

pub(super) fn ftl() -> Vec<Layer> {
    vec![
        layer(Saw, [60.0, 520.0], 0.4, 0.9).swelling(0.6),
        layer(Hiss, [900.0, 7000.0], 0.3, 0.5).after(0.4).swelling(0.3),
    ]
}

pub(super) fn catapult() -> Vec<Layer> {
    vec![layer(Saw, [147.0, 37.0], 0.12, 1.0), layer(Hiss, [5000.0, 700.0], 0.35, 0.8).after(0.05)]
}

pub(super) fn hyperspace() -> Vec<Layer> {
    vec![
        layer(Rumble, [2600.0, 90.0], 0.35, 1.0),
        layer(Saw, [98.0, 92.0], 0.4, 0.6).swelling(0.2),
        layer(Saw, [139.0, 131.0], 0.4, 0.5).swelling(0.2),
    ]
}

pub(super) fn stretch() -> Vec<Layer> {
    vec![
        layer(Sine, [165.0, 660.0], 0.4, 0.8).swelling(0.5),
        layer(Sine, [247.0, 990.0], 0.4, 0.5).after(0.15).swelling(0.5),
    ]
}

pub(super) fn sling() -> Vec<Layer> {
    vec![
        layer(Saw, [310.0, 27.0], 0.4, 1.0).swelling(0.1),
        layer(Rumble, [80.0, 1400.0], 0.4, 0.9).swelling(0.5),
    ]
}

pub(super) fn artifact() -> Vec<Layer> {
    vec![
        layer(Sine, [1245.0; 2], 0.3, 0.7),
        layer(Sine, [1760.0; 2], 0.3, 0.5).after(0.13),
        layer(Sine, [932.0; 2], 0.4, 0.7).after(0.29),
    ]
}

pub(super) fn pocket() -> Vec<Layer> {
    vec![
        layer(Sine, [185.0; 2], 0.4, 0.8).swelling(0.6),
        layer(Sine, [233.0; 2], 0.4, 0.6).swelling(0.7),
        layer(Hiss, [1500.0; 2], 0.4, 0.2).swelling(0.8),
    ]
}

pub(super) fn sublight() -> Vec<Layer> {
    vec![
        layer(Rumble, [110.0, 260.0], 0.4, 1.0).swelling(0.8),
        layer(Sine, [49.0; 2], 0.4, 0.4).swelling(0.8),
    ]
}
