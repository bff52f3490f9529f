//! The one table of what each key and button does, until the player changes it in the
//! [`Keymap`](crate::keymap::Keymap).

use serde::{Deserialize, Serialize};
use winit::{event::MouseButton, keyboard::KeyCode};

use crate::devices::{Control, Device, PadButton, Stick};

/// On Windows, five taps of Shift bring up Sticky Keys.
const SECOND_CANNON_KEY: KeyCode =
    if cfg!(windows) { KeyCode::NumpadEnter } else { KeyCode::ShiftLeft };

/// One way to do an action. Those that the settings file cannot hold cannot be rebound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Binding {
    Key(KeyCode),
    Mouse(MouseButton),
    Pad(PadButton),
    /// Ctrl and a letter. Habit goes by the letter here, and not by the place of its key.
    Ctrl(char),
    /// While the action is held, the button.
    #[serde(skip)]
    Chord(Action, PadButton),
    /// A short press of that action's button.
    #[serde(skip)]
    Tap(Action),
    #[serde(skip)]
    Tilt(Stick),
    #[serde(skip)]
    Pointer,
}

impl Binding {
    /// The least that the player must have in hand for it.
    pub(crate) fn device(self) -> Device {
        match self {
            Self::Key(_) | Self::Ctrl(_) => Device::Keyboard,
            Self::Mouse(_) | Self::Pointer => Device::KeyboardAndMouse,
            Self::Pad(_) | Self::Chord(..) | Self::Tap(_) | Self::Tilt(_) => Device::Pad,
        }
    }

    pub(crate) fn is_fixed(self) -> bool {
        matches!(self, Self::Chord(..) | Self::Tap(_) | Self::Tilt(_) | Self::Pointer)
    }
}

impl From<Control> for Binding {
    fn from(control: Control) -> Self {
        match control {
            Control::Key(key) => Self::Key(key),
            Control::Mouse(button) => Self::Mouse(button),
            Control::Pad(button) => Self::Pad(button),
        }
    }
}

/// Where an action is heard. Two that share no place can share a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    /// At the helm in a run.
    InRun,
    /// At the helm anywhere else.
    InSkirmish,
    InMenus,
    InWorkshop,
    OnMaps,
    InViewer,
}

impl Place {
    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::InRun | Self::InSkirmish => "Flight",
            Self::InMenus => "Menus",
            Self::InWorkshop => "Workshop",
            Self::OnMaps => "Maps",
            Self::InViewer => "Replays",
        }
    }
}

macro_rules! actions {
    ($($action:ident $label:literal $places:expr => [$($binding:expr),*];)*) => {
        /// The settings file holds these names.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        #[serde(rename_all = "kebab-case")]
        pub(crate) enum Action { $($action),* }

        impl Action {
            pub(crate) const ALL: &[Self] = &[$(Self::$action),*];

            pub(crate) fn label(self) -> &'static str {
                match self { $(Self::$action => $label),* }
            }

            /// The menu lists it under the first. With none, it cannot be rebound.
            pub(crate) fn places(self) -> &'static [Place] {
                use Place::*;
                match self { $(Self::$action => &$places),* }
            }

            pub(crate) fn stock_bindings(self) -> &'static [Binding] {
                use {Action::{NoteLayer, SpareLayer}, Binding::*, KeyCode::*, PadButton as B};
                match self { $(Self::$action => &[$($binding),*]),* }
            }
        }
    };
}

const FLIGHT: [Place; 2] = [Place::InRun, Place::InSkirmish];
const LISTS: [Place; 3] = [Place::InMenus, Place::InWorkshop, Place::OnMaps];

// Prompts show the first binding that suits the device.
actions! {
    Forward "Move up, or forward" FLIGHT => [Key(KeyW), Key(ArrowUp), Tilt(Stick::Left)];
    Left "Move left" FLIGHT => [Key(KeyA), Tilt(Stick::Left)];
    Backward "Move down, or back" FLIGHT => [Key(KeyS), Key(ArrowDown), Tilt(Stick::Left)];
    Right "Move right" FLIGHT => [Key(KeyD), Tilt(Stick::Left)];
    TurnLeft "Aim left" FLIGHT => [Pointer, Key(ArrowLeft), Tilt(Stick::Right)];
    TurnRight "Aim right" FLIGHT => [Pointer, Key(ArrowRight), Tilt(Stick::Right)];
    Trigger1 "Lasers" FLIGHT => [Mouse(MouseButton::Left), Key(Space), Pad(B::RightTrigger)];
    Trigger2 "Cannon" FLIGHT =>
        [Mouse(MouseButton::Right), Key(Enter), Key(SECOND_CANNON_KEY), Pad(B::LeftTrigger)];
    Interact "Jump, dock, talk" [InRun] => [Key(KeyE), Pad(B::South)];
    Refit "Refit" [InRun] => [Key(Tab), Pad(B::North)];
    Repair "Repair" [InRun] => [Key(KeyB), Pad(B::East)];
    Map "Map" [InRun] => [Key(KeyM), Pad(B::Select)];
    Scan "System map" [InRun] => [Key(KeyF), Pad(B::West)];
    Hurry "Faster time" [InRun] => [Key(KeyT), Pad(B::LeftStick)];
    NextTarget "Next target" FLIGHT => [Key(KeyR), Pad(B::RightStick)];
    Pause "Pause" [InRun, InSkirmish, InWorkshop] => [Key(Escape), Pad(B::Start)];
    Note1 "Note 1" FLIGHT => [Key(Digit1), Pad(B::Down), Chord(NoteLayer, B::South)];
    Note2 "Note 2" FLIGHT => [Key(Digit2), Pad(B::Left), Chord(NoteLayer, B::West)];
    Note3 "Note 3" FLIGHT => [Key(Digit3), Pad(B::Up), Chord(NoteLayer, B::North)];
    Note4 "Note 4" FLIGHT => [Key(Digit4), Pad(B::Right), Chord(NoteLayer, B::East)];
    NoteLayer "Hold: slow time, face buttons sing" FLIGHT => [Pad(B::LeftBumper)];
    Reprise "Last song again" FLIGHT => [Key(KeyQ), Tap(NoteLayer)];
    Button1 "Spare button 1" FLIGHT => [Key(KeyZ), Chord(SpareLayer, B::South)];
    Button2 "Spare button 2" FLIGHT => [Key(KeyX), Chord(SpareLayer, B::East)];
    Button3 "Spare button 3" FLIGHT => [Key(KeyC), Chord(SpareLayer, B::West)];
    Button4 "Spare button 4" FLIGHT => [Key(KeyV), Chord(SpareLayer, B::North)];
    SpareLayer "Hold: face buttons are spares" FLIGHT => [Pad(B::RightBumper)];
    Songbook "Songbook" FLIGHT => [Key(KeyN)];
    Research "Research" [InRun] => [Key(KeyG)];
    Travel "Ways to travel" [InRun, OnMaps] => [Key(KeyJ)];
    Cargo "Cargo" [InRun] => [Key(KeyI)];
    Logbook "Logbook" [InRun] => [Key(KeyL)];
    Meters "Performance" [InRun, InSkirmish, InMenus, InWorkshop, OnMaps, InViewer] => [Key(F3)];

    MenuUp "Up" LISTS => [Key(ArrowUp), Key(KeyW), Pad(B::Up)];
    MenuDown "Down" LISTS => [Key(ArrowDown), Key(KeyS), Pad(B::Down)];
    MenuLess "Left" LISTS => [Key(ArrowLeft), Key(KeyA), Pad(B::Left)];
    MenuMore "Right" LISTS => [Key(ArrowRight), Key(KeyD), Pad(B::Right)];
    Choose "Choose" [InMenus, OnMaps] => [Key(Enter), Key(NumpadEnter), Key(Space), Pad(B::South)];
    Back "Back" [InMenus, OnMaps, InViewer] => [Key(Escape), Pad(B::East), Pad(B::Start)];
    Erase "Erase" [InMenus, InWorkshop] =>
        [Mouse(MouseButton::Right), Key(Delete), Key(Backspace), Key(KeyX), Pad(B::West)];
    Panel "The side panel" LISTS => [Key(Tab), Pad(B::North)];
    PreviousSystem "Previous, or less" [InMenus, OnMaps] => [Key(KeyQ), Pad(B::LeftBumper)];
    NextSystem "Next, or more" [InMenus, OnMaps] => [Key(KeyE), Pad(B::RightBumper)];

    Use "Place" [InWorkshop] =>
        [Mouse(MouseButton::Left), Key(Enter), Key(NumpadEnter), Key(Space), Pad(B::South)];
    Cancel "Cancel" [InWorkshop] => [Key(Escape), Pad(B::East)];
    Rotate "Rotate" [InWorkshop] => [Key(KeyR), Pad(B::RightBumper)];
    Pick "Pick, or flip" [InWorkshop] => [Key(KeyF), Pad(B::RightStick)];
    Mirror "Mirror" [InWorkshop] => [Key(KeyM), Pad(B::LeftStick)];
    Select "Select" [InWorkshop] => [Key(KeyB), Pad(B::East)];
    Copy "Copy" [InWorkshop] => [Ctrl('c'), Pad(B::RightStick)];
    Cut "Cut" [InWorkshop] => [Ctrl('x')];
    Paste "Paste" [InWorkshop] => [Ctrl('v')];
    Undo "Undo" [InWorkshop] => [Ctrl('z'), Pad(B::LeftTrigger)];
    Redo "Redo" [InWorkshop] => [Ctrl('y'), Pad(B::RightTrigger)];
    PreviousEntry "Previous part" [InWorkshop] => [Key(KeyQ)];
    NextEntry "Next part" [InWorkshop] => [Key(KeyE)];
    NextGrade "Next grade" [InWorkshop] => [Key(KeyV)];
    BuildView "Build" [InWorkshop] => [Key(Digit1)];
    WireView "Wire" [InWorkshop] => [Key(Digit2)];
    PaintView "Paint" [InWorkshop] => [Key(Digit3)];
    NextView "Next of those three" [InWorkshop] => [Pad(B::LeftBumper)];
    ZoomIn "Zoom in" [InWorkshop] => [Key(Equal), Key(NumpadAdd), Key(PageUp)];
    ZoomOut "Zoom out" [InWorkshop] => [Key(Minus), Key(NumpadSubtract), Key(PageDown)];
    ZoomToFit "Show the whole ship" [InWorkshop, OnMaps, InViewer] => [Key(Home)];
    TestFlight "Test flight, and back" [InWorkshop] => [Key(KeyT), Pad(B::Select)];
    Opponent "Its opponent" [InWorkshop] => [Key(KeyG)];
    Apply "Apply a refit" [InWorkshop] => [Key(KeyC)];
    Save "Save" [InWorkshop] => [Ctrl('s')];
    Open "Library" [InWorkshop] => [Ctrl('o')];
    Rename "Rename" [InWorkshop] => [Key(F2)];

    MapCloser "Zoom in" [OnMaps, InViewer] =>
        [Key(Equal), Key(NumpadAdd), Key(PageUp), Pad(B::RightTrigger)];
    MapFarther "Zoom out" [OnMaps, InViewer] =>
        [Key(Minus), Key(NumpadSubtract), Key(PageDown), Pad(B::LeftTrigger)];
    Find "Find a system" [OnMaps] => [Key(KeyF), Pad(B::West)];

    Hold "Pause and play" [InViewer] => [Key(Space), Key(Enter), Pad(B::South)];
    Rewind "Seek back" [InViewer] => [Key(ArrowLeft), Pad(B::Left)];
    Skip "Seek on" [InViewer] => [Key(ArrowRight), Pad(B::Right)];
    Faster "Faster" [InViewer] => [Key(ArrowUp), Pad(B::Up)];
    Slower "Slower" [InViewer] => [Key(ArrowDown), Pad(B::Down)];
    Follow "Follow the fight" [InViewer] => [Key(KeyF), Pad(B::North)];

    // While a text is typed, nearly every other key is a letter of it.
    EndText "Done" [] => [Key(Enter), Key(NumpadEnter)];
    DropText "Cancel" [] => [Key(Escape)];
}

impl Action {
    /// Whether a player without it could not reach the menu that gives it back.
    pub(crate) fn is_vital(self) -> bool {
        use Action::*;
        matches!(self, Pause | MenuUp | MenuDown | MenuLess | MenuMore | Choose | Back)
    }

    pub(crate) fn is_heard(self, place: Place) -> bool {
        self.places().contains(&place)
    }
}
