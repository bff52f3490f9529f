//! From keys, sticks and the pointer to the player's [`Helm`].

use glam::Vec2;
use hullsong_pilot::{Aim, Helm, Movement};

use crate::{
    bindings::Action,
    devices::{Device, Stick},
    input::Input,
};

/// Keys turn more slowly than the ship can, or a tap would overshoot.
const KEY_TURN: f32 = 0.6;

fn axis(input: &Input, less: Action, more: Action) -> f32 {
    f32::from(input.is_on(more)) - f32::from(input.is_on(less))
}

pub(crate) fn movement(input: &Input) -> Vec2 {
    let keys = Vec2::new(
        axis(input, Action::Left, Action::Right),
        axis(input, Action::Backward, Action::Forward),
    );
    (keys + input.stick(Stick::Left)).clamp_length_max(1.0)
}

/// `from_ship` says how far from the ship a point of the window is.
pub(crate) fn helm(input: &Input, from_ship: impl FnOnce(Vec2) -> Vec2) -> Helm {
    let mut helm = Helm::default();
    helm.triggers = [Action::Trigger1, Action::Trigger2].map(|action| input.is_on(action));
    helm.buttons = [Action::Button1, Action::Button2, Action::Button3, Action::Button4]
        .map(|action| input.is_on(action));
    // With nothing to point with, the player flies the nose; otherwise up is up on the screen.
    helm.movement = match input.device() {
        Device::Keyboard => Movement::Ship(movement(input)),
        Device::KeyboardAndMouse | Device::Pad => Movement::Arena(movement(input)),
    };
    // The main engines are at the back, so a pad that is not aiming faces the way it is going.
    let cruising = input.stick(Stick::Left).try_normalize().filter(|_| helm.triggers == [false; 2]);
    helm.aim =
        match (input.stick(Stick::Right).try_normalize().or(cruising), input.aiming_pointer()) {
            (Some(direction), _) => Aim::Direction(direction),
            (None, Some(pointer)) => Aim::Point(from_ship(pointer)),
            (None, None) => Aim::Turn(KEY_TURN * axis(input, Action::TurnRight, Action::TurnLeft)),
        };
    helm
}
