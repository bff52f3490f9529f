//! What is held down, where the sticks and the pointer are, and which device was last touched.

use std::collections::HashSet;

use glam::Vec2;
use winit::keyboard::KeyCode;

use crate::{
    Options,
    bindings::{Action, Binding},
    devices::{Control, Device, PadFamily, Stick},
    key_names::KeyNames,
    keymap::Keymap,
};

/// A button that has dragged less far than this, in points, was clicked.
pub(crate) const CLICK_SLOP: f32 = 5.0;

pub(crate) const CTRL: [KeyCode; 4] =
    [KeyCode::ControlLeft, KeyCode::ControlRight, KeyCode::SuperLeft, KeyCode::SuperRight];
/// A stick reads zero inside its dead zone, and full beyond this.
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
    /// The microphone cannot be opened. It is tried again, and is back once something is heard.
    MicrophoneLost,
    /// The player has taken up a pad of this family.
    PadChosen(PadFamily),
    /// The pad was unplugged.
    PadLost,
    /// Nothing can be drawn for now.
    GpuLost,
    /// The window gained or lost the keyboard.
    Focus(bool),
    /// The player's layout has this character on this key.
    Layout(KeyCode, char),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Input {
    keymap: Keymap,
    names: KeyNames,
    pad_family: PadFamily,
    dead_zones: [f32; 2],
    swaps_sticks: bool,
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
    pub(crate) fn set_up(&mut self, options: &Options) {
        self.keymap = options.controls.clone();
        self.dead_zones = [options.left_dead_zone.share(), options.right_dead_zone.share()];
        self.swaps_sticks = options.swap_sticks;
    }

    pub(crate) fn keymap(&self) -> &Keymap {
        &self.keymap
    }

    pub(crate) fn learn_layout(&mut self, key: KeyCode, character: char) {
        self.names.learn(key, character);
    }

    pub(crate) fn set_pad_family(&mut self, family: PadFamily) {
        self.pad_family = family;
    }

    /// What a key is with Ctrl held.
    pub(crate) fn shortcut(&self, key: KeyCode) -> Option<Binding> {
        self.names.letter(key).map(Binding::Ctrl)
    }

    pub(crate) fn name_of(&self, binding: Binding) -> String {
        let of_layer =
            |it| self.keymap.shown(it, Device::Pad).map_or("?".into(), |it| self.name_of(it));
        match binding {
            Binding::Key(key) => self.names.of_key(key),
            Binding::Mouse(button) => format!("{button:?} click"),
            Binding::Pad(button) => button.name(self.pad_family).into(),
            Binding::Ctrl(letter) => format!("Ctrl {}", letter.to_ascii_uppercase()),
            Binding::Chord(layer, button) => {
                format!("{}+{}", of_layer(layer), button.name(self.pad_family))
            }
            Binding::Tap(layer) => of_layer(layer),
            Binding::Tilt(stick) => format!("{:?} stick", self.role_of(stick)),
            Binding::Pointer => "Mouse".into(),
        }
    }

    /// The stick that one stands for.
    fn role_of(&self, stick: Stick) -> Stick {
        [Stick::Left, Stick::Right][stick as usize ^ usize::from(self.swaps_sticks)]
    }

    /// What a press is in flight, where a held button gives the face buttons other meanings.
    pub(crate) fn chord_or_press(&self, control: Control) -> Binding {
        let Control::Pad(button) = control else { return control.into() };
        let layers = [Action::NoteLayer, Action::SpareLayer].into_iter();
        let held = layers.filter(|&it| self.is_held(it) && !self.keymap.has(it, control));
        let mut chords = held.map(|it| Binding::Chord(it, button));
        chords.find(|&it| self.keymap.meaning(it, Action::ALL).is_some()).unwrap_or(control.into())
    }

    pub(crate) fn press(&mut self, control: Control) {
        self.held.insert(control);
        self.tapped.insert(control);
        match control {
            Control::Pad(_) => self.take_up_pad(),
            Control::Mouse(_) => (self.uses_pad, self.aims_by_mouse) = (false, true),
            Control::Key(_) => self.uses_pad = false,
        }
        if self.keymap.meaning(control, &[Action::TurnLeft, Action::TurnRight]).is_some() {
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

    /// Returns the step that a menu should take this for, if any.
    pub(crate) fn tilt(&mut self, stick: Stick, raw: Vec2) -> Option<Action> {
        let (dead_zone, stick) = (self.dead_zones[stick as usize], self.role_of(stick));
        let live = ((raw.length() - dead_zone) / (FULL_TILT - dead_zone)).clamp(0.0, 1.0);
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
            true if tilt.x > 0.0 => Action::MenuMore,
            true => Action::MenuLess,
            false if tilt.y > 0.0 => Action::MenuUp,
            false => Action::MenuDown,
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
            .retain(|&it| self.keymap.meaning(it, &[Action::Trigger1, Action::Trigger2]).is_none());
    }

    pub(crate) fn lose_pad(&mut self) {
        self.let_go_of_everything();
        self.uses_pad = false;
    }

    pub(crate) fn forget_taps(&mut self) {
        self.tapped.clear();
    }

    pub(crate) fn is_on(&self, action: Action) -> bool {
        let mut down = self.held.iter().chain(&self.tapped);
        down.any(|&control| {
            let is_chord = |it| match (it, control) {
                (Binding::Chord(layer, button), Control::Pad(down)) => {
                    button == down && self.is_on(layer)
                }
                _ => false,
            };
            self.keymap.bindings(action).any(|it| it == control.into() || is_chord(it))
        })
    }

    pub(crate) fn is_held(&self, action: Action) -> bool {
        self.is_held_apart_from(action, &[])
    }

    /// Whether it is held by some control that does not also do one of the `others`.
    pub(crate) fn is_held_apart_from(&self, action: Action, others: &[Action]) -> bool {
        self.held
            .iter()
            .any(|&it| self.keymap.has(action, it) && self.keymap.meaning(it, others).is_none())
    }

    pub(crate) fn holds_any(&self, keys: &[KeyCode]) -> bool {
        keys.iter().any(|&key| self.held.contains(&key.into()))
    }

    pub(crate) fn holds_ctrl(&self) -> bool {
        self.holds_any(&CTRL)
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
