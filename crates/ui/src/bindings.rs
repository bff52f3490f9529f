//! The one table of what each key and button does. Flight, menus and prompts all read it.

use winit::{event::MouseButton, keyboard::KeyCode};

/// A button of a pad, by its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

/// One way to do an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Binding {
    Press(Control),
    /// While the first button is held, the second.
    Chord(PadButton, PadButton),
    /// Ctrl and a letter. Habit goes by the letter here, and not by the place of its key.
    Shortcut(char),
    Tilt(Stick),
    Pointer,
}

impl Binding {
    fn suits(self, device: Device) -> bool {
        match self {
            Self::Press(Control::Key(_)) | Self::Shortcut(_) => device != Device::Pad,
            Self::Press(Control::Mouse(_)) | Self::Pointer => device == Device::KeyboardAndMouse,
            Self::Press(Control::Pad(_)) | Self::Chord(..) | Self::Tilt(_) => device == Device::Pad,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Forward,
    Left,
    Backward,
    Right,
    TurnLeft,
    TurnRight,
    Trigger1,
    Trigger2,
    Button1,
    Button2,
    Button3,
    Button4,
    Note1,
    Note2,
    Note3,
    Note4,
    /// Sings the last song again.
    Reprise,
    Songbook,
    Research,
    NextTarget,
    Pause,
    MenuUp,
    MenuDown,
    MenuLess,
    MenuMore,
    Choose,
    Back,
    /// From the workshop to a test flight, and back.
    TestFlight,
    Use,
    Erase,
    Cancel,
    Rotate,
    Pick,
    Mirror,
    Select,
    Copy,
    Cut,
    Paste,
    Undo,
    Redo,
    /// Moves between the ship and the panel beside it.
    Panel,
    PreviousEntry,
    NextEntry,
    BuildView,
    WireView,
    PaintView,
    NextView,
    ZoomIn,
    ZoomOut,
    ZoomToFit,
    Save,
    Open,
    Rename,
    Opponent,
    NextGrade,
    /// Carries out a refit.
    Apply,
    /// Enters a portal, or docks.
    Interact,
    Map,
    /// Opens the map of the system.
    Scan,
    /// Opens the list of ways to travel.
    Travel,
    /// Lets time run faster.
    Hurry,
    Refit,
    Repair,
    MapCloser,
    MapFarther,
    PreviousSystem,
    NextSystem,
    Find,
    /// Stops and starts what is being watched.
    Hold,
    Rewind,
    Skip,
    Faster,
    Slower,
    /// Gives a spectator's camera back to the game.
    Follow,
    /// Shows what each frame costs.
    Meters,
    Cargo,
    Logbook,
}

impl Action {
    /// Prompts show the first binding that suits the device.
    pub(crate) fn bindings(self) -> &'static [Binding] {
        use {Binding::*, Control::*, KeyCode::*, PadButton as Button};
        match self {
            Self::Forward => &[Press(Key(KeyW)), Press(Key(ArrowUp)), Tilt(Stick::Left)],
            Self::Left => &[Press(Key(KeyA)), Tilt(Stick::Left)],
            Self::Backward => &[Press(Key(KeyS)), Press(Key(ArrowDown)), Tilt(Stick::Left)],
            Self::Right => &[Press(Key(KeyD)), Tilt(Stick::Left)],
            Self::TurnLeft => &[Pointer, Press(Key(ArrowLeft)), Tilt(Stick::Right)],
            Self::TurnRight => &[Pointer, Press(Key(ArrowRight)), Tilt(Stick::Right)],
            Self::Trigger1 => &[
                Press(Mouse(MouseButton::Left)),
                Press(Key(Space)),
                Press(Pad(Button::RightTrigger)),
            ],
            Self::Trigger2 => &[
                Press(Mouse(MouseButton::Right)),
                Press(Key(ShiftLeft)),
                Press(Pad(Button::LeftTrigger)),
            ],
            Self::Button1 => &[Press(Key(KeyZ)), Chord(Button::RightBumper, Button::South)],
            Self::Button2 => &[Press(Key(KeyX)), Chord(Button::RightBumper, Button::East)],
            Self::Button3 => &[Press(Key(KeyC)), Chord(Button::RightBumper, Button::West)],
            Self::Button4 => &[Press(Key(KeyV)), Chord(Button::RightBumper, Button::North)],
            Self::Note1 => &[
                Press(Key(Digit1)),
                Press(Pad(Button::Down)),
                Chord(Button::LeftBumper, Button::South),
            ],
            Self::Note2 => &[
                Press(Key(Digit2)),
                Press(Pad(Button::Left)),
                Chord(Button::LeftBumper, Button::West),
            ],
            Self::Note3 => &[
                Press(Key(Digit3)),
                Press(Pad(Button::Up)),
                Chord(Button::LeftBumper, Button::North),
            ],
            Self::Note4 => &[
                Press(Key(Digit4)),
                Press(Pad(Button::Right)),
                Chord(Button::LeftBumper, Button::East),
            ],
            Self::Reprise => &[Press(Key(KeyQ)), Press(Pad(Button::LeftBumper))],
            Self::Songbook => &[Press(Key(KeyN))],
            Self::Research => &[Press(Key(KeyG))],
            Self::NextTarget => &[Press(Key(KeyR)), Press(Pad(Button::RightStick))],
            Self::Pause => &[Press(Key(Escape)), Press(Pad(Button::Start))],
            Self::MenuUp => &[Press(Key(ArrowUp)), Press(Key(KeyW)), Press(Pad(Button::Up))],
            Self::MenuDown => &[Press(Key(ArrowDown)), Press(Key(KeyS)), Press(Pad(Button::Down))],
            Self::MenuLess => &[Press(Key(ArrowLeft)), Press(Key(KeyA)), Press(Pad(Button::Left))],
            Self::MenuMore => {
                &[Press(Key(ArrowRight)), Press(Key(KeyD)), Press(Pad(Button::Right))]
            }
            Self::Choose => &[
                Press(Key(Enter)),
                Press(Key(NumpadEnter)),
                Press(Key(Space)),
                Press(Pad(Button::South)),
            ],
            Self::Back => {
                &[Press(Key(Escape)), Press(Pad(Button::East)), Press(Pad(Button::Start))]
            }
            Self::TestFlight => &[Press(Key(KeyT)), Press(Pad(Button::Select))],
            Self::Use => &[
                Press(Mouse(MouseButton::Left)),
                Press(Key(Enter)),
                Press(Key(NumpadEnter)),
                Press(Key(Space)),
                Press(Pad(Button::South)),
            ],
            Self::Erase => &[
                Press(Mouse(MouseButton::Right)),
                Press(Key(Delete)),
                Press(Key(Backspace)),
                Press(Key(KeyX)),
                Press(Pad(Button::West)),
            ],
            Self::Cancel => &[Press(Key(Escape)), Press(Pad(Button::East))],
            Self::Rotate => &[Press(Key(KeyR)), Press(Pad(Button::RightBumper))],
            Self::Pick => &[Press(Key(KeyF)), Press(Pad(Button::RightStick))],
            Self::Mirror => &[Press(Key(KeyM)), Press(Pad(Button::LeftStick))],
            Self::Select => &[Press(Key(KeyB)), Press(Pad(Button::East))],
            Self::Copy => &[Shortcut('c'), Press(Pad(Button::RightStick))],
            Self::Cut => &[Shortcut('x')],
            Self::Paste => &[Shortcut('v')],
            Self::Undo => &[Shortcut('z'), Press(Pad(Button::LeftTrigger))],
            Self::Redo => &[Shortcut('y'), Press(Pad(Button::RightTrigger))],
            Self::Panel => &[Press(Key(Tab)), Press(Pad(Button::North))],
            Self::PreviousEntry => &[Press(Key(KeyQ))],
            Self::NextEntry => &[Press(Key(KeyE))],
            Self::BuildView => &[Press(Key(Digit1))],
            Self::WireView => &[Press(Key(Digit2))],
            Self::PaintView => &[Press(Key(Digit3))],
            Self::NextView => &[Press(Pad(Button::LeftBumper))],
            Self::ZoomIn => &[Press(Key(Equal)), Press(Key(NumpadAdd)), Press(Key(PageUp))],
            Self::ZoomOut => &[Press(Key(Minus)), Press(Key(NumpadSubtract)), Press(Key(PageDown))],
            Self::ZoomToFit => &[Press(Key(Home))],
            Self::Save => &[Shortcut('s')],
            Self::Open => &[Shortcut('o')],
            Self::Rename => &[Press(Key(F2))],
            Self::Opponent => &[Press(Key(KeyG))],
            Self::NextGrade => &[Press(Key(KeyV))],
            Self::Apply => &[Press(Key(KeyC))],
            Self::Interact => &[Press(Key(KeyE)), Press(Pad(Button::South))],
            Self::Map => &[Press(Key(KeyM)), Press(Pad(Button::Select))],
            Self::Refit => &[Press(Key(Tab)), Press(Pad(Button::North))],
            Self::Repair => &[Press(Key(KeyB)), Press(Pad(Button::East))],
            Self::MapCloser => &[
                Press(Key(Equal)),
                Press(Key(NumpadAdd)),
                Press(Key(PageUp)),
                Press(Pad(Button::RightTrigger)),
            ],
            Self::MapFarther => &[
                Press(Key(Minus)),
                Press(Key(NumpadSubtract)),
                Press(Key(PageDown)),
                Press(Pad(Button::LeftTrigger)),
            ],
            Self::PreviousSystem => &[Press(Key(KeyQ)), Press(Pad(Button::LeftBumper))],
            Self::NextSystem => &[Press(Key(KeyE)), Press(Pad(Button::RightBumper))],
            Self::Hold => &[Press(Key(Space)), Press(Key(Enter)), Press(Pad(Button::South))],
            Self::Rewind => &[Press(Key(ArrowLeft)), Press(Pad(Button::Left))],
            Self::Skip => &[Press(Key(ArrowRight)), Press(Pad(Button::Right))],
            Self::Faster => &[Press(Key(ArrowUp)), Press(Pad(Button::Up))],
            Self::Slower => &[Press(Key(ArrowDown)), Press(Pad(Button::Down))],
            Self::Follow => &[Press(Key(KeyF)), Press(Pad(Button::North))],
            Self::Cargo => &[Press(Key(KeyI))],
            Self::Logbook => &[Press(Key(KeyL))],
            Self::Meters => &[Press(Key(F3))],
            Self::Travel => &[Press(Key(KeyJ))],
            Self::Hurry => &[Press(Key(KeyT)), Press(Pad(Button::LeftStick))],
            Self::Find | Self::Scan => &[Press(Key(KeyF)), Press(Pad(Button::West))],
        }
    }

    pub(crate) fn is_bound_to(self, control: Control) -> bool {
        self.has(Binding::Press(control))
    }

    pub(crate) fn has(self, binding: Binding) -> bool {
        self.bindings().contains(&binding)
    }

    pub(crate) fn binding_on(self, device: Device) -> Option<Binding> {
        self.bindings().iter().copied().find(|binding| binding.suits(device))
    }
}
