//! From keys, sticks and the pointer to the player's [`Helm`].

use glam::Vec2;
use hullsong_pilot::{Aim, Helm, Movement};

use super::{Action, Device, Input, Stick};

/// Keys turn more slowly than the ship can, or a tap would overshoot.
const KEY_TURN: f32 = 0.6;

/// 1 while `more` is held, −1 while `less` is, and 0 with both or neither.
pub(crate) fn axis(input: &Input, less: Action, more: Action) -> f32 {
    f32::from(input.is_active(more)) - f32::from(input.is_active(less))
}

/// The direction in which the player is steering, with a length of at most 1.
pub(crate) fn movement(input: &Input) -> Vec2 {
    let keys = Vec2::new(
        axis(input, Action::Left, Action::Right),
        axis(input, Action::Backward, Action::Forward),
    );
    (keys + input.stick(Stick::Left)).clamp_length_max(1.0)
}

/// What the player asks of the ship. `from_ship` turns a position in the window into an offset from
/// the ship, in metres.
pub(crate) fn helm(input: &Input, from_ship: impl FnOnce(Vec2) -> Vec2) -> Helm {
    let mut helm = Helm {
        triggers: [Action::Trigger1, Action::Trigger2].map(|action| input.is_active(action)),
        buttons: [Action::Button1, Action::Button2, Action::Button3, Action::Button4]
            .map(|action| input.is_active(action)),
        ..Helm::default()
    };
    // With no device to aim by, movement is relative to the ship, and otherwise to the screen.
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
