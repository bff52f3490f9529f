//! Building, wiring, trying and keeping ships, through the workshop's screen.

mod builder;
mod canvas;
mod jobs;
mod library;
mod test_flights;
mod tools;

use hullsong_editor::{DesignLibrary, Draft};
use hullsong_ui::{Import, ImportSource};

use self::builder::{Builder, Device};
use super::*;

const DEVICES: [Device; 3] = [Device::Mouse, Device::Keys, Device::Pad];

fn kind_at(draft: &Draft, cell: [i32; 2]) -> Option<&str> {
    Some(&draft.part(draft.part_at(cell.into())?)?.prototype().kind)
}

/// A NOT gate with no input holds the laser's trigger, so the ship fires with no hand on it.
fn build_wire_fly_and_save(device: Device) {
    let mut builder = Builder::with_new_ship(device);
    for (part, cell) in
        [("Laser", [0, 1]), ("Battery", [0, -1]), ("Thruster", [0, -2]), ("Not", [1, 0])]
    {
        builder.place(part, cell);
    }
    builder.press("WIRE", KeyCode::Digit2, PadButton::LeftBumper);
    builder.drag([1, 0], [0, 1]);
    builder.player.wait(0.1);
    assert!(builder.player.sees("from Not: out") && builder.player.sees("on"), "the wire is live");
    assert!(
        [Sound::Place, Sound::Connect].iter().all(|sound| builder.player.heard.contains(sound))
    );

    builder.press("Test flight", KeyCode::KeyT, PadButton::Select);
    builder.player.wait(1.0);
    assert!(
        builder.player.shots() >= 5
            && builder
                .player
                .session
                .view()
                .skirmish()
                .is_some_and(|skirmish| skirmish.is_test_flight)
    );
    builder.player.tap(if device == Device::Pad {
        Control::Pad(PadButton::Select)
    } else {
        KeyCode::KeyT.into()
    });
    if builder.player.sees("TEST FLIGHT") {
        builder.press("Keep building", KeyCode::Enter, PadButton::South);
    }

    assert!(builder.player.sees("not saved"));
    builder.pick_from_menu("Save");
    builder.type_answer("Wasp");
    let saved = builder.saved("Wasp");
    let kinds = [[0, 1], [0, 0], [0, -1], [0, -2], [1, 0]].map(|cell| kind_at(&saved, cell));
    assert_eq!(kinds, ["laser", "core", "battery", "thruster", "not"].map(Some));
    let wires: Vec<_> = saved.wires().map(|ends| ends.map(|end| end.port)).collect();
    assert_eq!((saved.name(), saved.parts().count(), wires), ("Wasp", 5, vec![["out", "fire"]]));
    assert!(!builder.player.sees("not saved"));
}

#[test]
fn the_mouse_builds_wires_flies_names_and_saves_a_ship() {
    build_wire_fly_and_save(Device::Mouse);
}

#[test]
fn the_keyboard_alone_builds_wires_flies_names_and_saves_a_ship() {
    build_wire_fly_and_save(Device::Keys);
}

#[test]
fn a_gamepad_alone_builds_wires_flies_names_and_saves_a_ship() {
    build_wire_fly_and_save(Device::Pad);
}

#[test]
fn a_mirrored_drag_fills_every_cell_on_its_way_and_is_one_step_to_undo() {
    for device in DEVICES {
        let mut builder = Builder::with_new_ship(device);
        builder.tool("Mirror");
        builder.drag([1, 0], [4, 0]);
        assert_eq!(builder.save_as("Rod").bounds(), Some([[-4, 0].into(), [4, 0].into()]));
        assert_eq!(builder.saved("Rod").parts().count(), 9, "{device:?}");

        builder.player.hold(KeyCode::ControlLeft);
        // The first undo takes the name back.
        for _ in 0..2 {
            builder.press("Undo", KeyCode::KeyZ, PadButton::LeftTrigger);
        }
        builder.player.release(KeyCode::ControlLeft);
        assert_eq!(builder.save_as("Dot").parts().count(), 1, "{device:?}");
    }
}

#[test]
fn a_selection_is_moved_turned_and_copied() {
    for device in DEVICES {
        let mut builder = Builder::with_new_ship(device);
        builder.place("Armour", [1, 0]);
        builder.place("Laser", [1, 1]);
        builder.press("Select", KeyCode::KeyB, PadButton::East);
        builder.drag([1, 1], [1, 0]);
        builder.drag([1, 0], [-1, 0]);
        builder.player.hold(KeyCode::ControlLeft);
        builder.press("Copy", KeyCode::KeyC, PadButton::RightStick);
        builder.player.release(KeyCode::ControlLeft);
        builder.press("Rotate", KeyCode::KeyR, PadButton::RightBumper);
        builder.drag([1, 0], [1, 0]);
        builder.press("Cancel", KeyCode::Escape, PadButton::East);
        let saved = builder.save_as("Pair");
        let kinds = [[-1, 1], [-1, 0], [1, 1], [1, 0], [2, 0]]
            .map(|cell| kind_at(&saved, cell).unwrap_or(""));
        assert_eq!(kinds, ["laser", "armour", "", "armour", "laser"], "{device:?}");
    }
}

#[test]
fn an_edit_is_previewed_before_it_is_made() {
    let mut builder = Builder::with_new_ship(Device::Keys);
    builder.drag([1, 0], [3, 0]);
    builder.take("Laser");
    builder.go_to([0, 1]);
    assert!(builder.player.sees("+60"), "its price");
    builder.go_to([1, 0]);
    assert!(builder.player.sees("Erasing cuts 2 parts loose"));
    builder.player.tap(KeyCode::Delete);
    builder.player.tap(KeyCode::KeyT);
    assert!(builder.player.reads("It cannot fly yet. The hull is loose"));
    assert_eq!(builder.save_as("Broken").parts().count(), 3, "but it can be saved");
}

#[test]
fn a_wire_of_the_wrong_type_is_refused_with_the_reason() {
    let mut builder = Builder::with_new_ship(Device::Mouse);
    builder.place("Laser", [0, 1]);
    builder.place("Constant", [1, 0]);
    builder.player.click("WIRE");
    builder.drag([1, 0], [0, 1]);
    builder.player.click("fire");
    assert!(builder.player.reads("“out” gives a number, but “fire” takes a switch; put a Compare"));
    builder.player.click("Cancel");
    assert_eq!(builder.save_as("Plain").wires().len(), 0);
}

#[test]
fn saving_over_another_design_asks_first_and_skirmish_flies_what_is_saved() {
    let mut builder = Builder::with_new_ship(Device::Keys);
    builder.drag([0, 1], [0, 1]);
    builder.save_as("Twin");
    builder.pick_from_menu("New ship");
    builder.player.tap(KeyCode::Enter);
    builder.player.tap(KeyCode::ArrowUp);
    builder.player.tap(KeyCode::Enter);
    assert_eq!(builder.save_as("Twin").parts().count(), 2);
    builder.choose("Replace it");
    assert_eq!(builder.saved("Twin").parts().count(), 3);

    builder.pick_from_menu("Title menu");
    for label in ["Arena", "Skirmish", "Ship", "Fight"] {
        builder.player.click(label);
    }
    assert_eq!(
        builder.player.session.view().player().unwrap().ship().layout().design().name(),
        "Twin"
    );
}

#[test]
fn unsaved_work_survives_a_crash_and_a_dropped_file_does_not_replace_it() {
    let mut builder = Builder::with_new_ship(Device::Keys);
    builder.drag([1, 0], [3, 0]);
    builder.player.wait(1.0);
    builder.player.wait_for_the_disk();
    // A copy of the draft file is all that a killed game leaves: it has no time to write or lock.
    let home = Arc::new(TempDir::new().unwrap());
    std::fs::copy(builder.player.home.path().join("draft.toml"), home.path().join("draft.toml"))
        .unwrap();

    let mut player = Player::living_in(home.clone());
    let path = home.path().join("gift.toml");
    std::fs::write(&path, "not a ship").unwrap();
    player.import(Import::File(path.clone()));
    player.frame(FRAME);
    assert!(
        player.reads(&format!("{}:1: ", path.display())) && player.sees("112"),
        "a core and three hulls"
    );

    std::fs::write(&path, "format = 1\nname = 'Gift'\nparts = [{ kind = 'core', at = [0, 0] }]")
        .unwrap();
    player.import(Import::File(path));
    assert!(player.sees("UNSAVED WORK") && !player.sees("Gift"));
    player.click("Throw the changes away");
    assert!(player.sees("Gift"));
    let binned =
        player.session.storage.library().import(&home.path().join("bin/Untitled (draft).toml"));
    assert_eq!(binned.unwrap().parts().len(), 4);
}

#[test]
fn every_device_imports_a_ship_from_the_open_dialog_and_from_the_clipboard() {
    let ship =
        |name| format!("format = 1\nname = '{name}'\nparts = [{{ kind = 'core', at = [0, 0] }}]");
    for device in DEVICES {
        let mut builder = Builder::with_new_ship(device);
        let path = builder.player.home.path().join("gift.toml");
        std::fs::write(&path, ship("Gift")).unwrap();
        for (row, source, import, name) in [
            ("Open a file…", ImportSource::FileDialog, Import::File(path), "Gift"),
            (
                "Paste from the clipboard",
                ImportSource::Clipboard,
                Import::Text(ship("Loan")),
                "Loan",
            ),
        ] {
            builder.pick_from_menu("Import a ship…");
            builder.choose(row);
            assert_eq!(builder.player.session.take_import_request(), Some(source), "{device:?}");
            builder.player.import(import);
            assert!(builder.player.sees(name), "{device:?}");
        }
    }
}

#[test]
fn ctrl_v_with_no_parts_copied_asks_the_clipboard_and_a_text_that_is_no_ship_is_refused() {
    let mut player = Builder::with_new_ship(Device::Keys).player;
    player.hold(KeyCode::ControlLeft);
    player.tap(KeyCode::KeyV);
    assert_eq!(player.session.take_import_request(), Some(ImportSource::Clipboard));
    player.import(Import::Text("milk, eggs".into()));
    assert!(player.reads("Pasted text:1: ") && player.sees("Untitled"));
}

#[test]
fn no_text_in_the_workshop_is_clipped_or_overlaps() {
    use KeyCode::*;
    for device in [Control::Key(F9), MouseButton::Back.into(), PadButton::RightTrigger.into()] {
        let mut player = Player::at_title();
        player.open_workshop(player.session.content.stock_ship("example-resting-laser").cloned());
        let tours: [&[KeyCode]; 14] = [
            &[],
            &[Tab],
            &[KeyE, KeyE, KeyE],
            &[Escape, KeyK],
            &[Escape, KeyB, Enter, ArrowDown, Enter],
            &[Escape, ArrowUp, KeyO, KeyO, KeyO, KeyO],
            &[KeyO, Digit3, Tab],
            &[Tab],
            &[Digit2, ArrowDown],
            &[Enter, ArrowDown, ArrowDown, ArrowDown, ArrowDown, ArrowDown, Enter],
            &[Escape, F2],
            &[Escape, KeyG],
            &[Escape, Escape],
            &[ArrowDown, ArrowDown, ArrowDown, Enter],
        ];
        for tour in tours {
            for &key in tour {
                player.tap(key);
            }
            player.tap(device);
            player.assert_text_is_clear();
        }
        assert!(player.sees("LIBRARY"));
    }
}

#[test]
fn a_selection_can_be_turned_in_mid_drag_and_undo_only_puts_it_back() {
    let mut builder = Builder::with_new_ship(Device::Mouse);
    builder.drag([1, 0], [2, 0]);
    builder.go_to([4, 4]);
    builder.player.frame(FRAME);
    assert!(builder.player.sees("Not joined to the ship"));

    let pick_up = |builder: &mut Builder, from, to| {
        builder.drag(from, to);
        builder.player.hold(MouseButton::Left);
        builder.go_to([0, -2]);
    };
    builder.player.tap(KeyCode::KeyB);
    pick_up(&mut builder, [1, 0], [2, 0]);
    builder.player.hold(KeyCode::ControlLeft);
    builder.player.tap(KeyCode::KeyZ);
    builder.player.release(KeyCode::ControlLeft);
    builder.player.release(MouseButton::Left);
    assert!(builder.player.sees("108"), "a core and both hulls");

    builder.player.tap(KeyCode::Escape);
    pick_up(&mut builder, [1, 0], [2, 0]);
    builder.player.tap(KeyCode::KeyR);
    builder.player.release(MouseButton::Left);
    builder.player.frame(FRAME);
    assert!(
        builder.player.sees("Move") && !builder.player.sees("Put down"),
        "the release has put it down"
    );
}
