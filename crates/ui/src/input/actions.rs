//! Every action that a player can take, with its label and its default keys and buttons.

use serde::{Deserialize, Serialize};
use winit::{event::MouseButton, keyboard::KeyCode};

use super::{Control, Device, PadButton, Stick};

/// On Windows, five taps of Shift bring up Sticky Keys.
const SECOND_CANNON_KEY: KeyCode =
    if cfg!(windows) { KeyCode::NumpadEnter } else { KeyCode::ShiftLeft };

/// One way to trigger an action. The variants that serde skips are fixed: they cannot be rebound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Binding {
    Key(KeyCode),
    Mouse(MouseButton),
    Pad(PadButton),
    /// Ctrl and a letter. Shortcuts follow the letter, wherever the layout puts its key.
    Ctrl(char),
    /// A pad button, pressed while the button of a layer action is held.
    #[serde(skip)]
    Chord(Action, PadButton),
    /// A short press of a layer action's button.
    #[serde(skip)]
    Tap(Action),
    #[serde(skip)]
    Tilt(Stick),
    #[serde(skip)]
    Pointer,
}

impl Binding {
    /// The device that the binding needs.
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

/// A part of the game in which an action applies. Actions with no scope in common can share a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scope {
    /// Flying in a run.
    Run,
    /// Flying in a skirmish, a scenario or a test flight.
    Skirmish,
    Menus,
    Workshop,
    Maps,
    Viewer,
}

impl Scope {
    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Run | Self::Skirmish => "Flight",
            Self::Menus => "Menus",
            Self::Workshop => "Workshop",
            Self::Maps => "Maps",
            Self::Viewer => "Replays",
        }
    }
}

macro_rules! actions {
    ($($(#[$attribute:meta])* $action:ident $label:literal $scopes:expr => [$($binding:expr),*];)*) => {
        /// Something that a key or a button can be bound to. The serde names are keys of the
        /// settings file.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(rename_all = "kebab-case")]
        pub(crate) enum Action { $($(#[$attribute])* $action),* }

        impl Action {
            pub(crate) const ALL: &[Self] = &[$(Self::$action),*];

            pub(crate) fn label(self) -> &'static str {
                match self { $(Self::$action => $label),* }
            }

            /// Where the action applies. The controls menu lists it under its first scope, so one
            /// with no scope cannot be rebound.
            pub(crate) fn scopes(self) -> &'static [Scope] {
                use Scope::*;
                match self { $(Self::$action => &$scopes),* }
            }

            pub(crate) fn default_bindings(self) -> &'static [Binding] {
                use {Action::{NoteLayer, SpareLayer}, Binding::*, KeyCode::*, PadButton as B};
                match self { $(Self::$action => &[$($binding),*]),* }
            }
        }
    };
}

const FLIGHT: [Scope; 2] = [Scope::Run, Scope::Skirmish];
const LISTS: [Scope; 3] = [Scope::Menus, Scope::Workshop, Scope::Maps];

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
    Interact "Jump, dock, talk" [Run] => [Key(KeyE), Pad(B::South)];
    Refit "Refit" [Run] => [Key(Tab), Pad(B::North)];
    Repair "Repair" [Run] => [Key(KeyB), Pad(B::East)];
    Map "Map" [Run] => [Key(KeyM), Pad(B::Select)];
    #[serde(rename = "scan")]
    SystemMap "System map" [Run] => [Key(KeyF), Pad(B::West)];
    #[serde(rename = "hurry")]
    FastTime "Faster time" [Run] => [Key(KeyT), Pad(B::LeftStick)];
    NextTarget "Next target" FLIGHT => [Key(KeyR), Pad(B::RightStick)];
    NextPart "Aim at the next part" FLIGHT => [Key(KeyH), Chord(SpareLayer, B::Right)];
    ViewCloser "Zoom in" FLIGHT => [Key(Equal), Key(NumpadAdd), Chord(SpareLayer, B::Up)];
    ViewFarther "Zoom out" FLIGHT => [Key(Minus), Key(NumpadSubtract), Chord(SpareLayer, B::Down)];
    Pause "Pause" [Run, Skirmish, Workshop] => [Key(Escape), Pad(B::Start)];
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
    Research "Research" [Run] => [Key(KeyG)];
    Travel "Ways to travel" [Run, Maps] => [Key(KeyJ)];
    Cargo "Cargo" [Run] => [Key(KeyI)];
    Logbook "Logbook" [Run] => [Key(KeyL)];
    #[serde(rename = "meters")]
    Performance "Performance" [Run, Skirmish, Menus, Workshop, Maps, Viewer] => [Key(F3)];

    MenuUp "Up" LISTS => [Key(ArrowUp), Key(KeyW), Pad(B::Up)];
    MenuDown "Down" LISTS => [Key(ArrowDown), Key(KeyS), Pad(B::Down)];
    #[serde(rename = "menu-less")]
    MenuLeft "Left" LISTS => [Key(ArrowLeft), Key(KeyA), Pad(B::Left)];
    #[serde(rename = "menu-more")]
    MenuRight "Right" LISTS => [Key(ArrowRight), Key(KeyD), Pad(B::Right)];
    Choose "Choose" [Menus, Maps] => [Key(Enter), Key(NumpadEnter), Key(Space), Pad(B::South)];
    Back "Back" [Menus, Maps, Viewer] => [Key(Escape), Pad(B::East), Pad(B::Start)];
    Erase "Erase" [Menus, Workshop] =>
        [Mouse(MouseButton::Right), Key(Delete), Key(Backspace), Key(KeyX), Pad(B::West)];
    Panel "The side panel" LISTS => [Key(Tab), Pad(B::North)];
    #[serde(rename = "previous-system")]
    Previous "Previous, or less" [Menus, Maps] => [Key(KeyQ), Pad(B::LeftBumper)];
    #[serde(rename = "next-system")]
    Next "Next, or more" [Menus, Maps] => [Key(KeyE), Pad(B::RightBumper)];

    Use "Place" [Workshop] =>
        [Mouse(MouseButton::Left), Key(Enter), Key(NumpadEnter), Key(Space), Pad(B::South)];
    Cancel "Cancel" [Workshop] => [Key(Escape), Pad(B::East)];
    Rotate "Rotate" [Workshop] => [Key(KeyR), Pad(B::RightBumper)];
    Pick "Pick, or flip" [Workshop] => [Key(KeyF), Pad(B::RightStick)];
    Mirror "Mirror" [Workshop] => [Key(KeyM)];
    Tools "All tools" [Workshop] => [Key(KeyK), Pad(B::LeftStick)];
    NextShape "Next shape" [Workshop] => [Key(KeyH)];
    NextOverlay "Next overlay" [Workshop] => [Key(KeyO)];
    NextProblem "Show the next problem" [Workshop] => [Key(KeyP)];
    Smooth "Smooth the outline" [Workshop] => [Key(KeyJ)];
    NamePart "Name a part" [Workshop] => [Key(KeyN)];
    Search "Search for a part" [Workshop] => [Key(Slash), Ctrl('f')];
    SelectAll "Select all" [Workshop] => [Ctrl('a')];
    Select "Select" [Workshop] => [Key(KeyB), Pad(B::East)];
    Copy "Copy" [Workshop] => [Ctrl('c'), Pad(B::RightStick)];
    Cut "Cut" [Workshop] => [Ctrl('x')];
    Paste "Paste" [Workshop] => [Ctrl('v')];
    Undo "Undo" [Workshop] => [Ctrl('z'), Pad(B::LeftTrigger)];
    Redo "Redo" [Workshop] => [Ctrl('y'), Pad(B::RightTrigger)];
    PreviousEntry "Previous part of the hotbar" [Workshop] => [Key(KeyQ), Tilt(Stick::Right)];
    NextEntry "Next part of the hotbar" [Workshop] => [Key(KeyE), Tilt(Stick::Right)];
    #[serde(rename = "slot-1")]
    Slot1 "Hotbar 1" [Workshop] => [Key(Digit4)];
    #[serde(rename = "slot-2")]
    Slot2 "Hotbar 2" [Workshop] => [Key(Digit5)];
    #[serde(rename = "slot-3")]
    Slot3 "Hotbar 3" [Workshop] => [Key(Digit6)];
    #[serde(rename = "slot-4")]
    Slot4 "Hotbar 4" [Workshop] => [Key(Digit7)];
    #[serde(rename = "slot-5")]
    Slot5 "Hotbar 5" [Workshop] => [Key(Digit8)];
    #[serde(rename = "slot-6")]
    Slot6 "Hotbar 6" [Workshop] => [Key(Digit9)];
    #[serde(rename = "slot-7")]
    Slot7 "Hotbar 7" [Workshop] => [Key(Digit0)];
    NextGrade "Next grade" [Workshop] => [Key(KeyV)];
    BuildView "Build" [Workshop] => [Key(Digit1)];
    WireView "Wire" [Workshop] => [Key(Digit2)];
    PaintView "Paint" [Workshop] => [Key(Digit3)];
    NextView "Next of those three" [Workshop] => [Pad(B::LeftBumper)];
    ZoomIn "Zoom in" [Workshop] => [Key(Equal), Key(NumpadAdd)];
    ZoomOut "Zoom out" [Workshop] => [Key(Minus), Key(NumpadSubtract)];
    ZoomToFit "Show the whole ship" [Workshop, Maps, Viewer] => [Key(Home)];
    TestFlight "Test flight, and back" [Workshop] => [Key(KeyT), Pad(B::Select)];
    Opponent "Its opponent" [Workshop] => [Key(KeyG)];
    Apply "Apply a refit" [Workshop] => [Key(KeyC)];
    Save "Save" [Workshop] => [Ctrl('s')];
    Open "Library" [Workshop] => [Ctrl('o')];
    Rename "Rename" [Workshop] => [Key(F2)];

    #[serde(rename = "map-closer")]
    MapZoomIn "Zoom in" [Maps, Viewer] => [Key(Equal), Key(NumpadAdd), Pad(B::RightTrigger)];
    #[serde(rename = "map-farther")]
    MapZoomOut "Zoom out" [Maps, Viewer] => [Key(Minus), Key(NumpadSubtract), Pad(B::LeftTrigger)];
    Find "Find a system" [Maps] => [Key(KeyF), Pad(B::West)];

    #[serde(rename = "hold")]
    PlayPause "Pause and play" [Viewer] => [Key(Space), Key(Enter), Pad(B::South)];
    Rewind "Seek back" [Viewer] => [Key(ArrowLeft), Pad(B::Left)];
    Skip "Seek on" [Viewer] => [Key(ArrowRight), Pad(B::Right)];
    Faster "Faster" [Viewer] => [Key(ArrowUp), Pad(B::Up)];
    Slower "Slower" [Viewer] => [Key(ArrowDown), Pad(B::Down)];
    Follow "Follow the fight" [Viewer] => [Key(KeyF), Pad(B::North)];

    // These are fixed, because a text field takes nearly every other key.
    #[serde(rename = "end-text")]
    ConfirmText "Done" [] => [Key(Enter), Key(NumpadEnter)];
    #[serde(rename = "drop-text")]
    CancelText "Cancel" [] => [Key(Escape)];
}

impl Action {
    /// Whether the action is needed to reach the controls menu, and so must stay bound.
    pub(crate) fn is_essential(self) -> bool {
        use Action::*;
        matches!(self, Pause | MenuUp | MenuDown | MenuLeft | MenuRight | Choose | Back)
    }

    pub(crate) fn applies_in(self, scope: Scope) -> bool {
        self.scopes().contains(&scope)
    }
}
