//! What each button and axis of a pad is.
//!
//! Gilrs maps a pad only if SDL's database has its exact GUID, which changes with each firmware. Any
//! other pad's controls come under the driver's names, and are told apart here by its vendor and by
//! which controls it has.

use gilrs::{Axis, Button, Gamepad, MappingSource};
use hullsong_ui::{PadButton, PadFamily, Stick};

/// A trigger fires past this share of its travel.
pub(super) const TRIGGER_PRESSED: f32 = 0.3;
/// A trigger is released below this share of its travel. The gap stops it from chattering.
pub(super) const TRIGGER_RELEASED: f32 = 0.2;

// USB vendor ids.
pub(super) const MICROSOFT: u16 = 0x045e;
pub(super) const SONY: u16 = 0x054c;
pub(super) const NINTENDO: u16 = 0x057e;

/// Linux's `ABS_GAS` and `ABS_BRAKE` as gilrs packs them. Gilrs has no names for these axes.
pub(super) const GAS: u32 = 0x3_0009;
pub(super) const BRAKE: u32 = 0x3_000a;

/// What an axis does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum AxisRole {
    /// A stick's axis that grows to the right.
    Horizontal(Stick),
    /// A stick's axis that grows away from the player.
    Up(Stick),
    /// A stick's axis that grows toward the player.
    Down(Stick),
    /// A trigger that rests at -1 and is fully pulled at 1.
    Trigger(PadButton),
}

/// The facts about a pad from which its layout is worked out.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct PadModel {
    pub(super) vendor: Option<u16>,
    /// Whether gilrs has a mapping, and so gives each control its right name.
    pub(super) is_mapped: bool,
    /// Whether the driver is Linux's, whose names are those of `input-event-codes.h`.
    pub(super) is_evdev: bool,
    /// Whether the pad has the axes RX and RY. Without them, its right stick is on Z and RZ.
    pub(super) has_rotation_axes: bool,
    /// Whether the pad has a button C, which shows that a generic driver has assigned names in order.
    pub(super) has_numbered_buttons: bool,
}

impl PadModel {
    pub(super) fn of(pad: Gamepad) -> Self {
        // Windows itself maps the pads that it knows, and gilrs gives those no GUID.
        let is_mapped_by_system = pad.uuid() == [0; 16];
        Self {
            vendor: pad.vendor_id(),
            is_mapped: is_mapped_by_system || pad.mapping_source() == MappingSource::SdlMappings,
            is_evdev: cfg!(target_os = "linux"),
            has_rotation_axes: pad.axis_code(Axis::RightStickY).is_some(),
            has_numbered_buttons: pad.button_code(Button::C).is_some(),
        }
    }

    pub(super) fn family(self) -> PadFamily {
        match self.vendor {
            Some(SONY) => PadFamily::PlayStation,
            Some(NINTENDO) => PadFamily::Nintendo,
            Some(_) | None => PadFamily::Xbox,
        }
    }

    /// For `doctor`: the pad's name, with advice if its layout is guessed.
    pub(super) fn describe(self, name: &str, guid: [u8; 16]) -> String {
        if self.is_mapped {
            return name.into();
        }
        format!(
            "{name} has no mapping, so its layout is guessed. If a control is wrong, set \
             SDL_GAMECONTROLLERCONFIG to a mapping for {:032x}",
            u128::from_be_bytes(guid)
        )
    }

    fn button_naming(self) -> ButtonNaming {
        if self.is_mapped || !self.is_evdev {
            return ButtonNaming::ByPosition;
        }
        match (self.has_numbered_buttons, self.vendor) {
            (true, Some(MICROSOFT)) => ButtonNaming::NumberedAsXbox,
            (true, _) => ButtonNaming::NumberedAsPlayStation,
            (false, Some(SONY | NINTENDO)) => ButtonNaming::ByPosition,
            (false, _) => ButtonNaming::ByLetter,
        }
    }

    pub(super) fn button(self, button: Button) -> Option<PadButton> {
        let numbered =
            |buttons: &[PadButton]| match NUMBERED.iter().position(|&name| name == button) {
                Some(number) => buttons.get(number).copied(),
                None => by_position(button),
            };
        match (self.button_naming(), button) {
            (ButtonNaming::ByLetter, Button::North) => Some(PadButton::West),
            (ButtonNaming::ByLetter, Button::West) => Some(PadButton::North),
            (ButtonNaming::ByLetter | ButtonNaming::ByPosition, _) => by_position(button),
            (ButtonNaming::NumberedAsXbox, _) => numbered(XBOX_ORDER),
            (ButtonNaming::NumberedAsPlayStation, _) => numbered(PLAYSTATION_ORDER),
        }
    }

    /// What `axis` does on this pad. `code` is the driver's number for the axis.
    pub(super) fn axis(self, axis: Axis, code: u32) -> Option<AxisRole> {
        use {
            AxisRole::*,
            PadButton::{LeftTrigger, RightTrigger},
        };
        let is_stick_on_z = !self.is_mapped
            && (!self.has_rotation_axes
                || self.button_naming() == ButtonNaming::NumberedAsPlayStation);
        match (axis, is_stick_on_z) {
            (Axis::LeftStickX, _) => Some(Horizontal(Stick::Left)),
            (Axis::LeftStickY, _) => Some(Up(Stick::Left)),
            (Axis::RightStickX, false) | (Axis::LeftZ, true) => Some(Horizontal(Stick::Right)),
            (Axis::RightStickY, false) => Some(Up(Stick::Right)),
            (Axis::RightZ, true) => Some(Down(Stick::Right)),
            _ if self.is_mapped => None,
            (Axis::LeftZ, false) => Some(Trigger(LeftTrigger)),
            (Axis::RightZ, false) => Some(Trigger(RightTrigger)),
            _ if self.is_evdev && code == BRAKE => Some(Trigger(LeftTrigger)),
            _ if self.is_evdev && code == GAS => Some(Trigger(RightTrigger)),
            _ => None,
        }
    }
}

/// How a driver has named the buttons.
#[derive(Clone, Copy, PartialEq)]
enum ButtonNaming {
    /// By position, as gilrs means the names.
    ByPosition,
    /// By the letters of an Xbox pad. Linux's `BTN_X` is its `BTN_NORTH`, though X is on the left.
    ByLetter,
    /// In the order of an Xbox pad's reports.
    NumberedAsXbox,
    /// In the order of a PlayStation pad's reports.
    NumberedAsPlayStation,
}

/// The names that Linux's generic driver gives to a pad's first buttons.
pub(super) const NUMBERED: &[Button] = {
    use Button::*;
    &[
        South,
        East,
        C,
        North,
        West,
        Z,
        LeftTrigger,
        RightTrigger,
        LeftTrigger2,
        RightTrigger2,
        Select,
        Start,
        Mode,
        LeftThumb,
        RightThumb,
    ]
};
const XBOX_ORDER: &[PadButton] = {
    use PadButton::*;
    &[South, East, West, North, LeftBumper, RightBumper, Select, Start, LeftStick, RightStick]
};
const PLAYSTATION_ORDER: &[PadButton] = {
    use PadButton::*;
    &[
        West,
        South,
        East,
        North,
        LeftBumper,
        RightBumper,
        LeftTrigger,
        RightTrigger,
        Select,
        Start,
        LeftStick,
        RightStick,
    ]
};

fn by_position(button: Button) -> Option<PadButton> {
    Some(match button {
        Button::South => PadButton::South,
        Button::East => PadButton::East,
        Button::West => PadButton::West,
        Button::North => PadButton::North,
        Button::DPadUp => PadButton::Up,
        Button::DPadDown => PadButton::Down,
        Button::DPadLeft => PadButton::Left,
        Button::DPadRight => PadButton::Right,
        Button::LeftTrigger2 => PadButton::LeftTrigger,
        Button::RightTrigger2 => PadButton::RightTrigger,
        Button::RightTrigger => PadButton::RightBumper,
        Button::RightThumb => PadButton::RightStick,
        Button::LeftTrigger => PadButton::LeftBumper,
        Button::LeftThumb => PadButton::LeftStick,
        Button::Select => PadButton::Select,
        Button::Start => PadButton::Start,
        Button::C | Button::Z | Button::Mode | Button::Unknown => return None,
    })
}
