//! Input devices, their controls, and the events that they report.

use glam::Vec2;
use hullsong_sound::PitchReading;
use serde::{Deserialize, Serialize};
use winit::{event::MouseButton, keyboard::KeyCode};

/// Something that a device or the window reports. Clicks on widgets, the wheel and typed text go to
/// egui instead.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum InputEvent {
    /// A key or button went down.
    Pressed(Control),
    /// A key or button came up.
    Released(Control),
    /// The pointer moved to a position, from (0, 0) at the window's top left to (1, 1).
    Pointer(Vec2),
    /// A stick moved to a position, with no dead zone applied. +y is away from the player.
    Tilted(Stick, Vec2),
    /// The microphone delivered a pitch and a level.
    Heard(PitchReading),
    /// The microphone cannot be opened. The next [`Self::Heard`] means that it is back.
    MicrophoneLost,
    /// The player has picked up a pad of this family.
    PadChosen(PadFamily),
    /// The pad was unplugged.
    PadLost,
    /// One pad among several did something. It comes before the events above that say the same of the
    /// pad in use, and is heard only where several people play.
    OnPad(PadId, PadEvent),
    /// The GPU is gone, so nothing can be drawn for now.
    GpuLost,
    /// The window gained or lost the keyboard focus.
    Focus(bool),
    /// The player's keyboard layout has this character on this key.
    Layout(KeyCode, char),
}

/// Tells one pad from the others that are plugged in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PadId(pub usize);

/// Something that one pad reports.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PadEvent {
    /// A button of a pad of this family went down.
    Pressed(PadButton, PadFamily),
    /// A button came up.
    Released(PadButton),
    /// A stick moved to a position, with no dead zone applied.
    Tilted(Stick, Vec2),
    /// The pad was unplugged.
    Lost,
}

/// A button of a pad, named by its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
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
    /// The name that is printed on the button of a pad of this `family`.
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
    /// Moves the ship, and the selection in a menu.
    Left,
    /// Aims, zooms and scrolls.
    Right,
}

/// Something that can be pressed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Control {
    /// A key, identified by its position and not by its letter.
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

/// The device that the player used last, which decides how the ship aims and what prompts show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Device {
    #[default]
    Keyboard,
    KeyboardAndMouse,
    Pad,
}
