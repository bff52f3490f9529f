//! What is held down, where the sticks and the pointer are, and which device was last touched.

use std::collections::HashSet;

use glam::Vec2;
use winit::keyboard::KeyCode;

use crate::bindings::{Action, Binding, Control, Device, PadButton, Stick};

/// A stick reads zero inside this circle, and full beyond the other.
const DEAD_ZONE: f32 = 0.2;
const FULL_TILT: f32 = 0.95;
/// A tilt past the first steps through a menu, and must come back inside the second to step again.
const FLICK: [f32; 2] = [0.6, 0.3];
/// The mouse takes over the aim only once it has moved this share of the window: desks get bumped.
const DELIBERATE_MOVE: f32 = 0.02;

/// Something that a device or the window reports.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Signal {
    /// A key or button went down.
    Pressed(Control),
    /// It came up.
    Released(Control),
    /// The pointer is here, from (0, 0) at the window's top left to (1, 1).
    Pointer(Vec2),
    /// A stick is here, with no dead zone taken off. +y is away from the player.
    Tilted(Stick, Vec2),
    /// The mouse's wheel turned this many notches away from the player.
    Wheel(f32),
    /// A key made this character, just before it is reported as pressed. Backspace makes U+0008.
    Typed(char),
    /// The microphone heard this.
    Heard(hullsong_sound::Hum),
    /// There is none, or it was unplugged.
    MicrophoneLost,
    /// The pad was unplugged.
    PadLost,
    /// The window gained or lost the keyboard.
    Focus(bool),
    /// The player's layout has this character on this key.
    Layout(KeyCode, char),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Input {
    held: HashSet<Control>,
    /// Pressed since the last tick, so that a tap shorter than a frame still counts.
    tapped: HashSet<Control>,
    sticks: [Vec2; 2],
    is_flicked: bool,
    pointer: Option<Vec2>,
    /// Where the pointer lay when another device took over.
    pointer_rest: Option<Vec2>,
    aims_by_mouse: bool,
    uses_pad: bool,
}

impl Input {
    pub(crate) fn press(&mut self, control: Control) {
        self.held.insert(control);
        self.tapped.insert(control);
        match control {
            Control::Pad(_) => self.take_up_pad(),
            Control::Mouse(_) => (self.uses_pad, self.aims_by_mouse) = (false, true),
            Control::Key(_) => self.uses_pad = false,
        }
        if Action::TurnLeft.is_bound_to(control) || Action::TurnRight.is_bound_to(control) {
            (self.aims_by_mouse, self.pointer_rest) = (false, self.pointer);
        }
    }

    pub(crate) fn release(&mut self, control: Control) {
        self.held.remove(&control);
    }

    pub(crate) fn point(&mut self, at: Vec2) {
        self.pointer = Some(at);
        if self.pointer_rest.get_or_insert(at).distance(at) > DELIBERATE_MOVE {
            (self.uses_pad, self.aims_by_mouse, self.pointer_rest) = (false, true, Some(at));
        }
    }

    /// Returns the direction that a menu should take this for, if any.
    pub(crate) fn tilt(&mut self, stick: Stick, raw: Vec2) -> Option<PadButton> {
        let live = ((raw.length() - DEAD_ZONE) / (FULL_TILT - DEAD_ZONE)).clamp(0.0, 1.0);
        let tilt = raw.try_normalize().map_or(Vec2::ZERO, |direction| direction * live);
        self.sticks[stick as usize] = tilt;
        if tilt != Vec2::ZERO {
            self.take_up_pad();
        }
        if stick != Stick::Left {
            return None;
        }
        let was_flicked = self.is_flicked;
        self.is_flicked = tilt.length() > FLICK[usize::from(was_flicked)];
        (self.is_flicked && !was_flicked).then(|| match tilt.x.abs() > tilt.y.abs() {
            true if tilt.x > 0.0 => PadButton::Right,
            true => PadButton::Left,
            false if tilt.y > 0.0 => PadButton::Up,
            false => PadButton::Down,
        })
    }

    fn take_up_pad(&mut self) {
        (self.uses_pad, self.pointer_rest) = (true, self.pointer);
    }

    /// For when releases may never arrive.
    pub(crate) fn let_go_of_everything(&mut self) {
        self.held.clear();
        self.tapped.clear();
        (self.sticks, self.is_flicked) = ([Vec2::ZERO; 2], false);
    }

    pub(crate) fn let_go_of_triggers(&mut self) {
        self.held
            .retain(|&it| !Action::Trigger1.is_bound_to(it) && !Action::Trigger2.is_bound_to(it));
    }

    pub(crate) fn lose_pad(&mut self) {
        self.let_go_of_everything();
        self.uses_pad = false;
    }

    pub(crate) fn forget_taps(&mut self) {
        self.tapped.clear();
    }

    pub(crate) fn is_on(&self, action: Action) -> bool {
        let is_down = |control| self.held.contains(&control) || self.tapped.contains(&control);
        action.bindings().iter().any(|binding| match *binding {
            Binding::Press(control) => is_down(control),
            Binding::Chord(held, button) => {
                is_down(Control::Pad(held)) && is_down(Control::Pad(button))
            }
            Binding::Shortcut(_) | Binding::Tilt(_) | Binding::Pointer => false,
        })
    }

    pub(crate) fn is_held(&self, action: Action) -> bool {
        self.held.iter().any(|&control| action.is_bound_to(control))
    }

    /// Whether it is held by some control that does not also do one of the `others`.
    pub(crate) fn is_held_apart_from(&self, action: Action, others: &[Action]) -> bool {
        self.held
            .iter()
            .any(|&it| action.is_bound_to(it) && !others.iter().any(|other| other.is_bound_to(it)))
    }

    /// Whether the pad's face buttons are the spare ones or the notes now.
    pub(crate) fn is_chording(&self) -> bool {
        self.holds(PadButton::RightBumper) || self.holds(PadButton::LeftBumper)
    }

    pub(crate) fn holds(&self, button: PadButton) -> bool {
        self.held.contains(&button.into())
    }

    pub(crate) fn holds_any(&self, keys: &[KeyCode]) -> bool {
        keys.iter().any(|&key| self.held.contains(&key.into()))
    }

    pub(crate) fn holds_ctrl(&self) -> bool {
        use KeyCode::{ControlLeft, ControlRight, SuperLeft, SuperRight};
        self.holds_any(&[ControlLeft, ControlRight, SuperLeft, SuperRight])
    }

    pub(crate) fn stick(&self, stick: Stick) -> Vec2 {
        self.sticks[stick as usize]
    }

    /// The pointer, while it is what aims.
    pub(crate) fn aiming_pointer(&self) -> Option<Vec2> {
        self.pointer.filter(|_| self.device() == Device::KeyboardAndMouse)
    }

    pub(crate) fn device(&self) -> Device {
        match (self.uses_pad, self.aims_by_mouse) {
            (true, _) => Device::Pad,
            (false, true) => Device::KeyboardAndMouse,
            (false, false) => Device::Keyboard,
        }
    }
}
