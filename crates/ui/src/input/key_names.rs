//! What is printed on each key.

use std::collections::HashMap;

use winit::keyboard::KeyCode;

/// The letters of the player's layout, as far as they are known. Other keys are taken as QWERTY.
#[derive(Clone, Debug, Default)]
pub(super) struct KeyNames(HashMap<KeyCode, char>);

impl KeyNames {
    pub(super) fn learn(&mut self, key: KeyCode, character: char) {
        if !character.is_whitespace() && !character.is_control() {
            self.0.insert(key, character);
        }
    }

    /// The letter of a key, for shortcuts. A layout with no Latin letters gets QWERTY's.
    pub(super) fn letter(&self, key: KeyCode) -> Option<char> {
        let qwerty = || format!("{key:?}").strip_prefix("Key")?.chars().next();
        let letter = self.0.get(&key).copied().filter(char::is_ascii).or_else(qwerty)?;
        Some(letter.to_ascii_lowercase())
    }

    pub(super) fn of_key(&self, key: KeyCode) -> String {
        let code = format!("{key:?}");
        match (self.0.get(&key), key) {
            // On some layouts the digits need Shift, and are printed on their keys all the same.
            _ if code.starts_with("Digit") => code.replace("Digit", ""),
            _ if code.starts_with("Numpad") => code.replace("Numpad", "Num "),
            (Some(character), _) => character.to_uppercase().collect(),
            (_, KeyCode::ArrowUp) => "↑".into(),
            (_, KeyCode::ArrowDown) => "↓".into(),
            (_, KeyCode::ArrowLeft) => "←".into(),
            (_, KeyCode::ArrowRight) => "→".into(),
            (_, KeyCode::Equal) => "=".into(),
            (_, KeyCode::Minus) => "-".into(),
            (_, KeyCode::Escape) => "Esc".into(),
            (_, KeyCode::Delete) => "Del".into(),
            _ => {
                let sided = |side| Some(format!("{side} {}", code.strip_suffix(side)?));
                sided("Left").or_else(|| sided("Right")).unwrap_or_else(|| code.replace("Key", ""))
            }
        }
    }
}
