//! What the player's hands can be on.

use serde::{Deserialize, Serialize};
use winit::{event::MouseButton, keyboard::KeyCode};

/// A button of a pad, by its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub enum PadButton {
    South,
    East,
    West,
    North,
    Up,
    Down,
    Left,
    Right,
    LeftTrigger,
    RightTrigger,
    LeftBumper,
    RightBumper,
    LeftStick,
    RightStick,
    Select,
    Start,
}

/// Whose names are printed on a pad's buttons.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PadFamily {
    /// Microsoft's, and most other makers'.
    #[default]
    Xbox,
    /// Sony's.
    PlayStation,
    /// Nintendo's.
    Nintendo,
}

impl PadButton {
    /// As a pad of this `family` has it printed.
    pub(crate) fn name(self, family: PadFamily) -> &'static str {
        let [xbox, playstation, nintendo] = match self {
            Self::South => ["A", "×", "B"],
            Self::East => ["B", "○", "A"],
            Self::West => ["X", "□", "Y"],
            Self::North => ["Y", "△", "X"],
            Self::Up => ["↑"; 3],
            Self::Down => ["↓"; 3],
            Self::Left => ["←"; 3],
            Self::Right => ["→"; 3],
            Self::LeftTrigger => ["LT", "L2", "ZL"],
            Self::RightTrigger => ["RT", "R2", "ZR"],
            Self::LeftBumper => ["LB", "L1", "L"],
            Self::RightBumper => ["RB", "R1", "R"],
            Self::LeftStick => ["L3"; 3],
            Self::RightStick => ["R3"; 3],
            Self::Select => ["Select", "Share", "−"],
            Self::Start => ["Start", "Options", "+"],
        };
        match family {
            PadFamily::Xbox => xbox,
            PadFamily::PlayStation => playstation,
            PadFamily::Nintendo => nintendo,
        }
    }
}

/// A stick of a pad.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stick {
    /// It moves the ship, and the choice in a menu.
    Left,
    /// It aims.
    Right,
}

/// Something that can be pressed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Control {
    /// A key, by its place and not its letter.
    Key(KeyCode),
    /// A button of the mouse.
    Mouse(MouseButton),
    /// A button of the pad.
    Pad(PadButton),
}

impl From<KeyCode> for Control {
    fn from(key: KeyCode) -> Self {
        Self::Key(key)
    }
}

impl From<MouseButton> for Control {
    fn from(button: MouseButton) -> Self {
        Self::Mouse(button)
    }
}

impl From<PadButton> for Control {
    fn from(button: PadButton) -> Self {
        Self::Pad(button)
    }
}

/// What the player last had in hand, which decides how the ship aims and what prompts show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Device {
    #[default]
    Keyboard,
    KeyboardAndMouse,
    Pad,
}
