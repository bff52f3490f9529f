//! No pad is plugged in, so these tests send the events that gilrs's source makes of each kind of pad: its
//! `Mapping::default` for one with no mapping, and `axis_value` for the range of an axis.

use std::time::{Duration, SystemTime};

use gilrs::{Axis, Button, EventType, ev::Code};
use glam::Vec2;
use hullsong_ui::{InputEvent, PadButton, PadFamily, Stick};

use super::{
    layout::{AxisRole, BRAKE, GAS, MICROSOFT, NINTENDO, NUMBERED, PadModel, SONY},
    rumble::Rumble,
    selector::PadSelector,
};

const MAPPED: PadModel = PadModel { is_mapped: true, ..unmapped(MICROSOFT) };

const fn unmapped(vendor: u16) -> PadModel {
    PadModel {
        vendor: Some(vendor),
        is_mapped: false,
        is_evdev: true,
        has_rotation_axes: true,
        has_numbered_buttons: false,
    }
}

/// Pads of one model, each known by a letter.
struct FakePads {
    selector: PadSelector<char>,
    model: PadModel,
    now: SystemTime,
}

fn any_code() -> Code {
    Button::South.to_nec().unwrap()
}

fn pressed(button: PadButton) -> InputEvent {
    InputEvent::Pressed(button.into())
}

fn released(button: PadButton) -> InputEvent {
    InputEvent::Released(button.into())
}

impl FakePads {
    fn new(model: PadModel) -> Self {
        Self { selector: PadSelector::default(), model, now: SystemTime::UNIX_EPOCH }
    }

    /// Pad `a` has been active for a while, and nothing is held.
    fn playing(model: PadModel) -> Self {
        let mut pads = Self::new(model);
        pads.press('a', Button::South);
        pads.release('a', Button::South);
        pads.now += Duration::from_secs(1);
        pads
    }

    fn send(&mut self, pad: char, event: EventType) -> Vec<InputEvent> {
        self.now += Duration::from_millis(4);
        self.selector.handle_event(pad, self.model, event, self.now)
    }

    fn press(&mut self, pad: char, button: Button) -> Vec<InputEvent> {
        self.send(pad, EventType::ButtonPressed(button, any_code()))
    }

    fn release(&mut self, pad: char, button: Button) -> Vec<InputEvent> {
        self.send(pad, EventType::ButtonReleased(button, any_code()))
    }

    fn push(&mut self, pad: char, axis: Axis, value: f32) -> Vec<InputEvent> {
        self.send(pad, EventType::AxisChanged(axis, value, any_code()))
    }
}

#[test]
fn a_pad_that_steam_shows_twice_is_heard_once_whichever_copy_is_first() {
    let mut pads = FakePads::new(MAPPED);
    let mut heard = Vec::new();
    for (pause_ms, copies) in [(0, "ab"), (80, "ba"), (900, "ba"), (80, "ab"), (900, "ab")] {
        pads.now += Duration::from_millis(pause_ms);
        for pad in copies.chars() {
            heard.extend(pads.press(pad, Button::DPadDown));
        }
        for pad in copies.chars() {
            heard.extend(pads.release(pad, Button::DPadDown));
        }
    }
    heard.retain(|input| !matches!(input, InputEvent::PadChosen(_)));
    assert_eq!(heard, [pressed(PadButton::Down), released(PadButton::Down)].repeat(5));
}

#[test]
fn pedals_at_full_tilt_are_never_heard_and_unplugging_them_pauses_nothing() {
    for mut pads in [FakePads::new(MAPPED), FakePads::playing(MAPPED)] {
        let active = pads.selector.active();
        assert_eq!(pads.push('p', Axis::LeftStickY, -1.0), []);
        assert_eq!(pads.press('p', Button::RightTrigger2), []);
        assert_eq!(pads.send('p', EventType::Disconnected), []);
        assert_eq!(pads.selector.active(), active);
    }
}

#[test]
fn a_button_on_another_pad_takes_over_and_lets_go_of_what_the_first_held() {
    let mut pads = FakePads::playing(MAPPED);
    pads.press('a', Button::RightTrigger2);
    pads.push('a', Axis::LeftStickY, 1.0);
    pads.model.vendor = Some(SONY);
    let expected = [
        InputEvent::PadChosen(PadFamily::PlayStation),
        released(PadButton::RightTrigger),
        InputEvent::Tilted(Stick::Left, Vec2::ZERO),
        pressed(PadButton::Start),
    ];
    assert_eq!(pads.press('b', Button::Start), expected);
    assert_eq!(pads.push('a', Axis::LeftStickX, 1.0), []);
    assert_eq!(pads.send('b', EventType::Disconnected), [InputEvent::PadLost]);
    assert_eq!(pads.selector.active(), None);
}

#[test]
fn an_unmapped_pads_triggers_fire_from_its_z_axes_without_chatter() {
    for (axis, trigger) in
        [(Axis::LeftZ, PadButton::LeftTrigger), (Axis::RightZ, PadButton::RightTrigger)]
    {
        let mut pads = FakePads::playing(unmapped(MICROSOFT));
        let travel = [-1.0, -0.5, -0.3, -0.5, -0.3, 1.0, -0.7, -1.0];
        let heard = travel.map(|value| pads.push('a', axis, value)).concat();
        assert_eq!(heard, [pressed(trigger), released(trigger)]);
    }
}

/// An Xbox pad over Bluetooth has this layout, if SDL's database does not have its firmware yet.
#[test]
fn an_unmapped_pad_with_its_stick_on_z_aims_with_it_and_fires_with_gas_and_brake() {
    let model = PadModel { has_rotation_axes: false, ..unmapped(MICROSOFT) };
    let mut pads = FakePads::playing(model);
    assert_eq!(pads.push('a', Axis::LeftZ, 0.0), [InputEvent::Tilted(Stick::Right, Vec2::ZERO)]);
    assert_eq!(pads.push('a', Axis::RightZ, -1.0), [InputEvent::Tilted(Stick::Right, Vec2::Y)]);
    assert_eq!(model.axis(Axis::Unknown, GAS), Some(AxisRole::Trigger(PadButton::RightTrigger)));
    assert_eq!(model.axis(Axis::Unknown, BRAKE), Some(AxisRole::Trigger(PadButton::LeftTrigger)));
    assert_eq!(MAPPED.axis(Axis::Unknown, GAS), None);
}

#[test]
fn an_unmapped_pads_buttons_are_placed_by_its_vendor() {
    let places = [MICROSOFT, SONY, NINTENDO].map(|vendor| unmapped(vendor).button(Button::North));
    assert_eq!(places, [PadButton::West, PadButton::North, PadButton::North].map(Some));
    assert_eq!(MAPPED.button(Button::North), Some(PadButton::North));

    // SDL's database has a DualSense on the generic driver as `a:b1, righttrigger:a4, start:b9,
    // rightx:a2`, and an early Xbox One S as `a:b0, start:b7, righttrigger:a5`.
    let numbered = |vendor| PadModel { has_numbered_buttons: true, ..unmapped(vendor) };
    let number_of = |vendor, button| {
        NUMBERED.iter().position(|&name| numbered(vendor).button(name) == Some(button))
    };
    let numbers =
        |vendor| [PadButton::South, PadButton::Start].map(|button| number_of(vendor, button));
    assert_eq!([numbers(SONY), numbers(MICROSOFT)], [[Some(1), Some(9)], [Some(0), Some(7)]]);
    assert_eq!(numbered(SONY).axis(Axis::LeftZ, 0), Some(AxisRole::Horizontal(Stick::Right)));
    assert_eq!(numbered(SONY).axis(Axis::RightStickY, 0), None);
    let trigger = AxisRole::Trigger(PadButton::RightTrigger);
    assert_eq!(numbered(MICROSOFT).axis(Axis::RightZ, 0), Some(trigger));
}

#[test]
fn doctor_names_an_unmapped_pad_with_its_guid() {
    let guid = 0x050000005e040000130b000023050000_u128.to_be_bytes();
    let description = unmapped(MICROSOFT).describe("Xbox Wireless Controller", guid);
    assert!(description.starts_with("Xbox Wireless Controller has no mapping"));
    assert!(description.ends_with("050000005e040000130b000023050000"));
    assert_eq!(MAPPED.describe("Xbox 360 Controller", guid), "Xbox 360 Controller");
}

/// Gilrs's force feedback thread reads the gain every 50 ms, and treats less than 0.05 as zero.
#[test]
fn the_weakest_jolt_is_felt_at_its_strength_wherever_gilrs_samples_it_and_then_dies_away() {
    for jolt in [0.02, 0.1, 1.0] {
        let mut rumble = Rumble::default();
        rumble.advance(jolt, Duration::from_millis(16));
        let mut gains = Vec::new();
        for _ in 0..500 {
            gains.push(rumble.gain());
            rumble.advance(0.0, Duration::from_millis(1));
        }
        for (phase_ms, &gain) in gains.iter().enumerate().take(50) {
            assert!(gain >= jolt.max(0.05), "{jolt} after {phase_ms} ms");
        }
        assert_eq!(rumble.gain(), 0.0);
    }
}
