//! Keys, buttons, sticks and the aiming pointer, and the actions that they are bound to.

mod actions;
mod controllers;
mod devices;
mod key_names;
mod keymap;
mod repeat;
pub(crate) mod steering;

use std::collections::HashSet;

use glam::Vec2;
use winit::keyboard::KeyCode;

pub use self::devices::{Control, InputEvent, PadButton, PadEvent, PadFamily, PadId, Stick};
use self::key_names::KeyNames;
pub(crate) use self::{
    actions::{Action, Binding, Scope},
    controllers::{Controller, Controllers},
    devices::Device,
    keymap::{Displaced, Keymap, RebindError},
    repeat::Repeat,
};
use crate::Options;

/// The keys that start a shortcut. Cmd counts as Ctrl.
pub(crate) const CTRL_KEYS: [KeyCode; 4] =
    [KeyCode::ControlLeft, KeyCode::ControlRight, KeyCode::SuperLeft, KeyCode::SuperRight];
/// A stick reads as fully tilted beyond this, since few reach 1 in every direction.
const FULL_TILT: f32 = 0.95;
/// Tilting the left stick this far steps through a menu once.
const FLICK_TILT: f32 = 0.6;
/// The stick must come back inside this tilt before it can step again.
const FLICK_RESET_TILT: f32 = 0.3;
/// The mouse takes over the aim only after moving this fraction of the window: desks get bumped.
const DELIBERATE_MOVE: f32 = 0.02;

/// A press that a screen is to answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Press {
    /// A key or a button, which the screen looks up among its actions.
    Control(Control),
    /// An action from a flick of the stick or a click on a widget.
    Action(Action),
}

impl Press {
    /// The digit of a key in the top row or on the numeric keypad, on any layout.
    pub(crate) fn digit(self) -> Option<u8> {
        let Self::Control(Control::Key(key)) = self else { return None };
        let code = format!("{key:?}");
        code.strip_prefix("Digit").or(code.strip_prefix("Numpad"))?.parse().ok()
    }
}

/// What is held down, where the sticks and the pointer are, and which device was used last.
#[derive(Clone, Debug, Default)]
pub(crate) struct Input {
    keymap: Keymap,
    names: KeyNames,
    pad_family: PadFamily,
    left_dead_zone: f32,
    right_dead_zone: f32,
    swaps_sticks: bool,
    held: HashSet<Control>,
    /// The controls pressed since the last tick, so that a tap shorter than a frame still counts.
    tapped: HashSet<Control>,
    last_pressed: Option<Control>,
    is_second_press: bool,
    left_stick: Vec2,
    right_stick: Vec2,
    is_flicked: bool,
    pointer: Option<Vec2>,
    /// Whether the pointer has changed its place in the window since the screens were last drawn.
    has_pointer_moved: bool,
    /// Where the pointer lay when another device took over.
    pointer_rest: Option<Vec2>,
    aims_by_mouse: bool,
    uses_pad: bool,
}

/// Taking in what the devices report.
impl Input {
    pub(crate) fn configure(&mut self, options: &Options) {
        self.keymap.clone_from(&options.controls);
        self.left_dead_zone = options.left_dead_zone.fraction();
        self.right_dead_zone = options.right_dead_zone.fraction();
        self.swaps_sticks = options.swap_sticks;
    }

    pub(crate) fn learn_layout(&mut self, key: KeyCode, character: char) {
        self.names.learn(key, character);
    }

    pub(crate) fn set_pad_family(&mut self, family: PadFamily) {
        self.pad_family = family;
    }

    pub(crate) fn press(&mut self, control: Control) {
        self.held.insert(control);
        self.tapped.insert(control);
        self.is_second_press = self.last_pressed.replace(control) == Some(control);
        match control {
            Control::Pad(_) => self.switch_to_pad(),
            Control::Mouse(_) => self.switch_to_mouse(),
            Control::Key(_) => self.uses_pad = false,
        }
        if self.is_bound_to_any(&[Action::TurnLeft, Action::TurnRight], control) {
            self.aims_by_mouse = false;
            self.pointer_rest = self.pointer;
        }
    }

    pub(crate) fn release(&mut self, control: Control) {
        self.held.remove(&control);
    }

    pub(crate) fn move_pointer(&mut self, position: Vec2) {
        self.has_pointer_moved |= self.pointer.replace(position) != Some(position);
        if self.pointer_rest.get_or_insert(position).distance(position) > DELIBERATE_MOVE {
            self.switch_to_mouse();
            self.pointer_rest = Some(position);
        }
    }

    pub(crate) fn take_pointer_motion(&mut self) -> bool {
        std::mem::take(&mut self.has_pointer_moved)
    }

    /// Moves a stick, and returns the step through a menu if the move is a flick.
    pub(crate) fn tilt(&mut self, stick: Stick, raw: Vec2) -> Option<Action> {
        let dead_zone = match stick {
            Stick::Left => self.left_dead_zone,
            Stick::Right => self.right_dead_zone,
        };
        let strength = ((raw.length() - dead_zone) / (FULL_TILT - dead_zone)).clamp(0.0, 1.0);
        let tilt = raw.normalize_or_zero() * strength;
        if tilt != Vec2::ZERO {
            self.switch_to_pad();
        }
        if self.role_of(stick) == Stick::Right {
            self.right_stick = tilt;
            return None;
        }
        self.left_stick = tilt;
        let was_flicked = self.is_flicked;
        self.is_flicked = tilt.length() > if was_flicked { FLICK_RESET_TILT } else { FLICK_TILT };
        (self.is_flicked && !was_flicked).then(|| match tilt.x.abs() > tilt.y.abs() {
            true if tilt.x > 0.0 => Action::MenuRight,
            true => Action::MenuLeft,
            false if tilt.y > 0.0 => Action::MenuUp,
            false => Action::MenuDown,
        })
    }

    fn switch_to_pad(&mut self) {
        self.uses_pad = true;
        self.pointer_rest = self.pointer;
    }

    fn switch_to_mouse(&mut self) {
        self.uses_pad = false;
        self.aims_by_mouse = true;
    }

    /// Releases every control and centres the sticks, for when their releases may never arrive.
    pub(crate) fn release_all(&mut self) {
        self.held.clear();
        self.tapped.clear();
        self.left_stick = Vec2::ZERO;
        self.right_stick = Vec2::ZERO;
        self.is_flicked = false;
    }

    pub(crate) fn release_triggers(&mut self) {
        let triggers = [Action::Trigger1, Action::Trigger2];
        self.held
            .retain(|&held| !triggers.iter().any(|&action| self.keymap.is_bound(action, held)));
    }

    pub(crate) fn lose_pad(&mut self) {
        self.release_all();
        self.uses_pad = false;
    }

    pub(crate) fn forget_taps(&mut self) {
        self.tapped.clear();
    }
}

/// Answering the screens.
impl Input {
    pub(crate) fn keymap(&self) -> &Keymap {
        &self.keymap
    }

    pub(crate) fn is_bound(&self, action: Action, control: Control) -> bool {
        self.keymap.is_bound(action, control)
    }

    fn is_bound_to_any(&self, actions: &[Action], control: Control) -> bool {
        actions.iter().any(|&action| self.is_bound(action, control))
    }

    /// Whether a `press` triggers an `action` on a screen. A mouse button never does, because egui
    /// reports clicks to the widget under the pointer.
    pub(crate) fn means(&self, press: Press, action: Action) -> bool {
        match (press, self.shortcut(press)) {
            (_, Some(letter)) => self.keymap.is_bound(action, Binding::Ctrl(letter)),
            (Press::Action(pressed), None) => pressed == action,
            (Press::Control(Control::Mouse(_)), None) => false,
            (Press::Control(control), None) => self.is_bound(action, control),
        }
    }

    /// Whether the latest press was of the same key or button as the one before it.
    pub(crate) fn is_second_press(&self) -> bool {
        self.is_second_press
    }

    /// The letter of a key that is pressed while Ctrl is held.
    pub(crate) fn shortcut(&self, press: Press) -> Option<char> {
        let Press::Control(Control::Key(key)) = press else { return None };
        self.names.letter(key).filter(|_| self.holds_ctrl())
    }

    /// The action of a press in flight, where a held layer button gives the face buttons other
    /// meanings.
    pub(crate) fn flight_action(&self, control: Control, scope: Scope) -> Option<Action> {
        let binding = self.chord(control).unwrap_or(control.into());
        let mut actions = Action::ALL.iter().copied();
        actions.find(|&action| action.applies_in(scope) && self.keymap.is_bound(action, binding))
    }

    /// The bound chord that a pad button makes with a layer button that is held.
    pub(crate) fn chord(&self, control: Control) -> Option<Binding> {
        let Control::Pad(button) = control else { return None };
        [Action::NoteLayer, Action::SpareLayer]
            .into_iter()
            .filter(|&layer| self.is_held(layer) && !self.is_bound(layer, control))
            .map(|layer| Binding::Chord(layer, button))
            .find(|&chord| Action::ALL.iter().any(|&action| self.keymap.is_bound(action, chord)))
    }

    /// Whether an action is held, or has been tapped since the last tick.
    fn is_active(&self, action: Action) -> bool {
        let is_down = |control| self.held.contains(&control) || self.tapped.contains(&control);
        self.keymap.bindings(action).any(|binding| match binding {
            Binding::Key(key) => is_down(key.into()),
            Binding::Mouse(button) => is_down(button.into()),
            Binding::Pad(button) => is_down(button.into()),
            Binding::Chord(layer, button) => is_down(button.into()) && self.is_active(layer),
            Binding::Ctrl(_) | Binding::Tap(_) | Binding::Tilt(_) | Binding::Pointer => false,
        })
    }

    pub(crate) fn is_held(&self, action: Action) -> bool {
        self.is_held_apart_from(action, &[])
    }

    /// Whether an action is held by a control that is bound to none of the `others`.
    pub(crate) fn is_held_apart_from(&self, action: Action, others: &[Action]) -> bool {
        self.held
            .iter()
            .any(|&held| self.is_bound(action, held) && !self.is_bound_to_any(others, held))
    }

    /// The directions that are held on the keys, the D-pad or the left stick.
    pub(crate) fn held_directions(&self) -> Vec<Action> {
        let directions = [
            (Action::MenuUp, Vec2::Y),
            (Action::MenuDown, Vec2::NEG_Y),
            (Action::MenuLeft, Vec2::NEG_X),
            (Action::MenuRight, Vec2::X),
        ];
        let is_held = |&(action, direction): &(Action, Vec2)| {
            (self.is_held(action) && !self.holds_ctrl()) || self.left_stick.dot(direction) > 0.5
        };
        directions.into_iter().filter(is_held).map(|(action, _)| action).collect()
    }

    pub(crate) fn holds_key(&self, key: KeyCode) -> bool {
        self.held.contains(&key.into())
    }

    pub(crate) fn holds_ctrl(&self) -> bool {
        CTRL_KEYS.into_iter().any(|key| self.holds_key(key))
    }

    pub(crate) fn holds_shift(&self) -> bool {
        self.holds_key(KeyCode::ShiftLeft) || self.holds_key(KeyCode::ShiftRight)
    }

    /// The tilt of a stick, after its dead zone and any swap of the sticks.
    pub(crate) fn stick(&self, stick: Stick) -> Vec2 {
        match stick {
            Stick::Left => self.left_stick,
            Stick::Right => self.right_stick,
        }
    }

    /// The stick whose job a physical `stick` does, which differs when the sticks are swapped.
    fn role_of(&self, stick: Stick) -> Stick {
        match (stick, self.swaps_sticks) {
            (Stick::Left, false) | (Stick::Right, true) => Stick::Left,
            (Stick::Right, false) | (Stick::Left, true) => Stick::Right,
        }
    }

    /// The pointer's position as a fraction of the window, while the mouse is what aims.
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

    /// What a prompt calls a binding, on the player's keyboard layout and pad.
    pub(crate) fn name_of(&self, binding: Binding) -> String {
        let layer_name = |layer| match self.keymap.shown(layer, Device::Pad) {
            Some(button) => self.name_of(button),
            None => "?".into(),
        };
        match binding {
            Binding::Key(key) => self.names.of_key(key),
            Binding::Mouse(button) => format!("{button:?} click"),
            Binding::Pad(button) => button.name(self.pad_family).into(),
            Binding::Ctrl(letter) => format!("Ctrl {}", letter.to_ascii_uppercase()),
            Binding::Chord(layer, button) => {
                format!("{}+{}", layer_name(layer), button.name(self.pad_family))
            }
            Binding::Tap(layer) => layer_name(layer),
            Binding::Tilt(stick) => format!("{:?} stick", self.role_of(stick)),
            Binding::Pointer => "Mouse".into(),
        }
    }
}
