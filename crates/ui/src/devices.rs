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

impl PadButton {
    /// As the commonest pads have it printed.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::South => "A",
            Self::East => "B",
            Self::West => "X",
            Self::North => "Y",
            Self::Up => "↑",
            Self::Down => "↓",
            Self::Left => "←",
            Self::Right => "→",
            Self::LeftTrigger => "LT",
            Self::RightTrigger => "RT",
            Self::RightBumper => "RB",
            Self::LeftBumper => "LB",
            Self::LeftStick => "L3",
            Self::RightStick => "R3",
            Self::Select => "Select",
            Self::Start => "Start",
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
