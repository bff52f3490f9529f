//! The paint and wire tools.

use hullsong_ship::{Colour, Setting};

use super::*;

#[test]
fn every_device_paints_along_a_drag() {
    for device in DEVICES {
        let mut builder = Builder::with_new_ship(device);
        builder.drag([1, 0], [3, 0]);
        builder.press("WIRE", KeyCode::Digit2, PadButton::LeftBumper);
        builder.press("PAINT", KeyCode::Digit3, PadButton::LeftBumper);
        builder.drag([3, 0], [2, 0]);
        let saved = builder.save_as("Stripe");
        let is_painted =
            |x| saved.part(saved.part_at([x, 0].into()).unwrap()).unwrap().colour().is_some();
        assert_eq!([1, 2, 3].map(is_painted), [false, true, true], "{device:?}");
    }
}

#[test]
fn any_colour_can_be_typed_and_a_wrong_one_is_asked_for_again() {
    let mut builder = Builder::with_new_ship(Device::Keys);
    builder.player.taps(&[KeyCode::Digit3.into(), KeyCode::Tab.into()]);
    builder.step([0, -7].into());
    builder.player.tap(KeyCode::Enter);
    builder.type_answer("1234");
    assert!(builder.player.reads("Type six hexadecimal digits") && builder.player.sees("COLOUR"));
    builder.type_answer("56");
    builder.player.tap(KeyCode::KeyR);
    assert_eq!(builder.save_as("Navy").colour(), Colour::new([0x12, 0x34, 0x56]));
}

#[test]
fn an_input_is_typed_stepped_and_cleared_in_the_list() {
    let mut builder = Builder::with_new_ship(Device::Keys);
    builder.place("Constant", [1, 0]);
    builder.player.taps(&[KeyCode::Digit2, KeyCode::Tab, KeyCode::Enter].map(Control::Key));
    builder.type_answer("40,0");
    builder.player.tap(KeyCode::ArrowRight);
    builder.player.wait(0.1);
    assert!(builder.player.sees("set to 45") && builder.player.sees("45.0"), "it is live");
    builder.player.tap(KeyCode::Escape);
    let saved = builder.save_as("Dial");
    let constant = saved.part(saved.part_at([1, 0].into()).unwrap()).unwrap();
    assert_eq!(constant.setting("value"), Some(&Setting::Number(45.0)));

    builder.player.taps(&[KeyCode::Tab.into(), KeyCode::Delete.into()]);
    assert!(builder.player.sees("set to 1"));
}

#[test]
fn the_mouse_drags_from_an_output_to_an_input_and_unplugs_it_with_a_right_click() {
    let mut builder = Builder::with_new_ship(Device::Mouse);
    builder.place("Laser", [0, 1]);
    builder.player.click("WIRE");
    builder.drag([0, 0], [0, 1]);
    let [output, input] = ["button3", "fire"].map(|port| builder.player.find(port).center());
    builder.player.drag(MouseButton::Left, output, input);

    let wire = builder.player.find("from Core: button3 (C)").center();
    builder.player.point_at(wire);
    builder.player.tap(MouseButton::Right);
    assert!(builder.player.sees("default: trigger1 (Left click)"));
}

#[test]
fn the_right_stick_steps_through_the_hotbar_and_the_bumpers_through_the_tabs() {
    let mut player = Builder::with_new_ship(Device::Pad).player;
    player.feed([InputEvent::Tilted(Stick::Right, Vec2::NEG_X)]);
    player.wait(0.3);
    player.feed([InputEvent::Tilted(Stick::Right, Vec2::ZERO)]);
    assert!(player.has_card_of("Fuel tank"), "a short tilt is one step");
    player.taps(&[PadButton::North.into(), PadButton::RightBumper.into()]);
    assert!(player.find_tile("Autopilot").is_some(), "Control follows Supply");
}

#[test]
fn every_device_sees_a_blocked_lane_and_has_the_ship_finished() {
    for device in DEVICES {
        let mut builder = Builder::with_new_ship(device);
        for (part, cell) in
            [("Laser", [0, 1]), ("Hull", [1, 1]), ("Hull", [1, 2]), ("Hull", [0, 2])]
        {
            builder.place(part, cell);
        }
        assert!(
            builder.player.mentions("cannot fire ahead") && builder.player.sees("2 / 24"),
            "{device:?}"
        );
        builder.pick_from_menu("Finish it for me");
        builder.player.wait(0.1);
        let verdicts = ["The design is sound.", "Every part works, but:"];
        assert!(verdicts.iter().any(|verdict| builder.player.sees(verdict)), "{device:?}");
        let saved = builder.save_as("Done");
        let count = |kind| saved.parts().filter(|(_, part)| part.prototype().kind == kind).count();
        assert_eq!([count("laser"), count("thruster")], [1, 8], "{device:?}");
    }
}

fn with_two_sentries(device: Device) -> Builder {
    let mut builder = Builder::with_new_ship(device);
    builder.tool("Mirror");
    builder.place("Enemy sensor", [1, 0]);
    builder.take("Turret");
    builder.drag([2, 0], [3, 0]);
    builder.press("WIRE", KeyCode::Digit2, PadButton::LeftBumper);
    builder
}

#[test]
fn one_drag_wires_an_obvious_pair_on_both_sides_and_a_named_part_is_called_by_its_name() {
    for device in DEVICES {
        let mut builder = with_two_sentries(device);
        builder.drag([1, 0], [1, 0]);
        if device != Device::Mouse {
            builder.press("", KeyCode::Escape, PadButton::East);
        }
        builder.tool("Name the part");
        builder.type_answer("Eye");
        builder.drag([1, 0], [2, 0]);
        assert!(builder.player.sees("from Eye: found"), "{device:?}");
        assert_eq!(builder.save_as("Pair").wires().len(), 6, "{device:?}");
    }
}

#[test]
fn one_output_goes_to_a_whole_selection() {
    for device in DEVICES {
        let mut builder = with_two_sentries(device);
        builder.tool("Select");
        builder.drag([2, 1], [3, 0]);
        builder.drag([0, 0], [3, 0]);
        builder.press("fire", KeyCode::Enter, PadButton::South);
        builder.tool("Deselect");
        let saved = builder.save_as("Four");
        assert_eq!(
            Vec::from_iter(saved.wires().map(|ends| ends.map(|end| end.port))),
            [["button1", "fire"]; 4],
            "{device:?}"
        );
    }
}

#[test]
fn wires_that_a_new_part_would_cut_are_told_first() {
    let mut builder = with_two_sentries(Device::Keys);
    builder.drag([1, 0], [2, 0]);
    builder.player.tap(KeyCode::Digit1);
    builder.take("Cannon");
    assert!(builder.player.reads("Cannon × 2 for Turret") && !builder.player.reads("Cuts "));
    builder.take("Armour");
    assert!(builder.player.sees("Cuts 6 wires"));
    builder.tool("Select all");
    builder.tool("Swap for Armour");
    assert!(builder.player.sees("WIRES WOULD BE CUT"));
}

#[test]
fn the_picker_paints_the_ship_and_a_run_of_moves_is_one_step_to_undo() {
    let mut builder = Builder::with_new_ship(Device::Pad);
    builder.open_paint();
    builder.player.taps(&[PadButton::North, PadButton::Right, PadButton::South].map(Control::Pad));
    builder.step([0, -6].into());
    builder.step([-10, 0].into());
    builder.player.tap(PadButton::East);
    let [red, _, blue] = builder.save_as("Dark").colour().rgb();
    assert!(blue < 130 && red < blue, "{red} {blue}");
    builder.player.taps(&[PadButton::LeftTrigger.into(); 2]);
    assert_eq!(builder.save_as("Same").colour(), Colour::default());
}

#[test]
fn the_first_slots_of_the_hotbar_change_only_when_a_part_is_pinned() {
    let mut builder = Builder::with_new_ship(Device::Mouse);
    for (x, part) in (1..).zip(["Radiator", "Ram", "Heat sink"]) {
        builder.place(part, [x, 0]);
    }
    let tile = builder.player.find_tile("Decoupler").unwrap();
    builder.player.point_at(tile);
    builder.player.tap(KeyCode::Digit5);
    builder.go_to([0, 1]);
    use KeyCode::{Digit4, Digit5, Digit6};
    for (key, part) in [(Digit4, "Hull"), (Digit5, "Decoupler"), (Digit6, "Laser")] {
        builder.player.tap(key);
        assert!(builder.player.has_card_of(part), "{part}");
    }
}
