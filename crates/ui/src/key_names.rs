//! What is printed on each key and button.

use std::collections::HashMap;

use winit::{event::MouseButton, keyboard::KeyCode};

use crate::bindings::{Binding, Control, PadButton, Stick};

/// The letters of the player's layout, as far as they are known. The rest are taken as QWERTY.
#[derive(Clone, Debug, Default)]
pub(crate) struct KeyNames(HashMap<KeyCode, char>);

impl KeyNames {
    pub(crate) fn learn(&mut self, key: KeyCode, character: char) {
        if !character.is_whitespace() && !character.is_control() {
            self.0.insert(key, character);
        }
    }

    pub(crate) fn of(&self, binding: Binding) -> String {
        match binding {
            Binding::Press(Control::Key(key)) => self.of_key(key),
            Binding::Press(Control::Mouse(MouseButton::Left)) => "Left click".into(),
            Binding::Press(Control::Mouse(MouseButton::Right)) => "Right click".into(),
            Binding::Press(Control::Mouse(button)) => format!("{button:?} click"),
            Binding::Press(Control::Pad(button)) => of_button(button).into(),
            Binding::Chord(held, button) => {
                format!("{}+{}", of_button(held), of_button(button))
            }
            Binding::Shortcut(letter) => format!("Ctrl {}", letter.to_ascii_uppercase()),
            Binding::Tilt(Stick::Left) => "Left stick".into(),
            Binding::Tilt(Stick::Right) => "Right stick".into(),
            Binding::Pointer => "Mouse".into(),
        }
    }

    /// What a key is with Ctrl held. On a layout with no Latin letters, it goes by its place.
    pub(crate) fn shortcut(&self, key: KeyCode) -> Option<Binding> {
        let by_place = || format!("{key:?}").strip_prefix("Key")?.chars().next();
        let letter = self.0.get(&key).copied().filter(char::is_ascii).or_else(by_place)?;
        Some(Binding::Shortcut(letter.to_ascii_lowercase()))
    }

    fn of_key(&self, key: KeyCode) -> String {
        match (self.0.get(&key), key) {
            // On some layouts the digits need Shift, and are printed on their keys all the same.
            (_, KeyCode::Digit1 | KeyCode::Digit2 | KeyCode::Digit3 | KeyCode::Digit4) => {
                format!("{key:?}").replace("Digit", "")
            }
            (Some(character), _) => character.to_uppercase().collect(),
            (_, KeyCode::ArrowUp) => "↑".into(),
            (_, KeyCode::ArrowDown) => "↓".into(),
            (_, KeyCode::ArrowLeft) => "←".into(),
            (_, KeyCode::ArrowRight) => "→".into(),
            (_, KeyCode::Escape) => "Esc".into(),
            (_, KeyCode::Delete) => "Del".into(),
            (_, KeyCode::ShiftLeft) => "Left Shift".into(),
            _ => format!("{key:?}").trim_start_matches("Key").into(),
        }
    }
}

fn of_button(button: PadButton) -> &'static str {
    match button {
        PadButton::South => "A",
        PadButton::East => "B",
        PadButton::West => "X",
        PadButton::North => "Y",
        PadButton::Up => "↑",
        PadButton::Down => "↓",
        PadButton::Left => "←",
        PadButton::Right => "→",
        PadButton::LeftTrigger => "LT",
        PadButton::RightTrigger => "RT",
        PadButton::RightBumper => "RB",
        PadButton::LeftBumper => "LB",
        PadButton::LeftStick => "L3",
        PadButton::RightStick => "R3",
        PadButton::Select => "Select",
        PadButton::Start => "Start",
    }
}
