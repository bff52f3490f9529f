//! Gamepads, through gilrs. All of them act as one, so a replugged pad is never a second player.

use std::time::Duration;

use gilrs::{
    Axis, Button, EventType, GamepadId, Gilrs, GilrsBuilder,
    ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder},
};
use glam::Vec2;
use hullsong_ui::{Control, PadButton, Signal, Stick};

/// A full jolt dies away in a third of a second.
const RUMBLE_FADES_PER_S: f32 = 3.0;
/// A trigger fires past the first share of its travel, and stops inside the second.
const TRIGGER: [f32; 2] = [0.3, 0.2];

pub(crate) struct Pads {
    /// Nothing where there is no way to read pads, which is as normal as having none.
    gilrs: Option<Gilrs>,
    /// The pad last pressed, and its motors if it has any.
    in_hand: Option<(GamepadId, Option<Effect>)>,
    rumble: f32,
}

/// The default filters would add a second dead zone, and drop the last steps of a slow return.
fn connect() -> Result<Gilrs, String> {
    let builder = GilrsBuilder::new().with_default_filters(false);
    builder.set_axis_to_btn(TRIGGER[0], TRIGGER[1]).build().map_err(|error| error.to_string())
}

/// For `doctor`.
pub(crate) fn check() -> Result<String, String> {
    let gilrs = connect().map_err(|error| format!("pads cannot be read here: {error}"))?;
    let names: Vec<_> = gilrs.gamepads().map(|(_, pad)| pad.name().to_owned()).collect();
    if names.is_empty() {
        return Err("none is plugged in. The game needs none, and takes one at any time".into());
    }
    Ok(names.join(", "))
}

impl Pads {
    pub(crate) fn open() -> Self {
        let gilrs = connect().inspect_err(|error| log::info!("no pads: {error}")).ok();
        Self { gilrs, in_hand: None, rumble: 0.0 }
    }

    pub(crate) fn poll(&mut self, mut feed: impl FnMut(Signal)) {
        use gilrs::{Filter, ev::filter::axis_dpad_to_button};
        let Some(gilrs) = &mut self.gilrs else { return };
        while let Some(event) = gilrs.next_event().filter_ev(&axis_dpad_to_button, gilrs) {
            gilrs.update(&event);
            let is_in_hand = self.in_hand.as_ref().is_some_and(|(id, _)| *id == event.id);
            let signal = match event.event {
                EventType::ButtonPressed(button, _) => control(button).map(Signal::Pressed),
                EventType::ButtonReleased(button, _) => control(button).map(Signal::Released),
                EventType::AxisChanged(axis, ..) => tilt(gilrs.gamepad(event.id), axis),
                EventType::Disconnected => Some(Signal::PadLost),
                _ => None,
            };
            let is_handled = match signal {
                Some(Signal::Tilted(_, tilt)) => tilt.length() > 0.5,
                _ => matches!(signal, Some(Signal::Pressed(_))),
            };
            if is_handled && !is_in_hand {
                self.in_hand = Some((event.id, motors(gilrs, event.id)));
            }
            // The trembling stick of a pad on the shelf must not speak over the one in hand.
            if is_handled || is_in_hand {
                signal.into_iter().for_each(&mut feed);
            }
            self.in_hand.take_if(|_| is_in_hand && signal == Some(Signal::PadLost));
        }
    }

    /// `jolt` is from 0 to 1.
    pub(crate) fn rumble(&mut self, jolt: f32, elapsed: Duration) {
        let before = self.rumble;
        self.rumble = (before - RUMBLE_FADES_PER_S * elapsed.as_secs_f32()).max(jolt);
        if let Some((_, Some(motors))) = self.in_hand.as_ref().filter(|_| self.rumble != before) {
            motors.set_gain(self.rumble).ok();
        }
    }
}

/// Both motors, running for good at no strength.
fn motors(gilrs: &mut Gilrs, pad: GamepadId) -> Option<Effect> {
    let mut builder = EffectBuilder::new();
    let magnitude = u16::MAX;
    for kind in [BaseEffectType::Strong { magnitude }, BaseEffectType::Weak { magnitude }] {
        builder.add_effect(BaseEffect { kind, ..Default::default() });
    }
    let effect = builder.gamepads(&[pad]).gain(0.0).finish(gilrs).ok()?;
    effect.play().ok().map(|()| effect)
}

fn tilt(pad: gilrs::Gamepad, axis: Axis) -> Option<Signal> {
    let (stick, x, y) = match axis {
        Axis::LeftStickX | Axis::LeftStickY => (Stick::Left, Axis::LeftStickX, Axis::LeftStickY),
        Axis::RightStickX | Axis::RightStickY => {
            (Stick::Right, Axis::RightStickX, Axis::RightStickY)
        }
        _ => return None,
    };
    Some(Signal::Tilted(stick, Vec2::new(pad.value(x), pad.value(y))))
}

fn control(button: Button) -> Option<Control> {
    Some(Control::Pad(match button {
        Button::South => PadButton::South,
        Button::East => PadButton::East,
        Button::West => PadButton::West,
        Button::North => PadButton::North,
        Button::DPadUp => PadButton::Up,
        Button::DPadDown => PadButton::Down,
        Button::DPadLeft => PadButton::Left,
        Button::DPadRight => PadButton::Right,
        Button::LeftTrigger2 => PadButton::LeftTrigger,
        Button::RightTrigger2 => PadButton::RightTrigger,
        Button::RightTrigger => PadButton::RightBumper,
        Button::RightThumb => PadButton::RightStick,
        Button::LeftTrigger => PadButton::LeftBumper,
        Button::LeftThumb => PadButton::LeftStick,
        Button::Select => PadButton::Select,
        Button::Start => PadButton::Start,
        _ => return None,
    }))
}
