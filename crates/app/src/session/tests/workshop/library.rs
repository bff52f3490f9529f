//! Opening and removing designs in the library.

use super::*;

#[test]
fn unsaved_work_can_be_saved_on_the_way_to_another_design() {
    for device in DEVICES {
        let mut builder = Builder::with_new_ship(device);
        builder.drag([1, 0], [2, 0]);
        builder.pick_from_menu("Open the library");
        builder.press("Escort drone", KeyCode::Enter, PadButton::South);
        builder.choose("Cancel");
        assert!(builder.player.sees("LIBRARY"), "{device:?}");
        builder.press("Escort drone", KeyCode::Enter, PadButton::South);
        builder.choose("Save it first");
        builder.type_answer("Rod");
        assert_eq!(builder.saved("Rod").parts().count(), 3, "{device:?}");
        assert!(builder.player.sees("Escort drone") && builder.player.sees("BUILD"), "{device:?}");
    }
}

#[test]
fn a_design_is_removed_only_after_a_question_and_a_stock_ship_never() {
    let mut builder = Builder::with_new_ship(Device::Keys);
    builder.save_as("Dot");
    builder.pick_from_menu("Open the library");
    for (answer, is_kept) in [("Keep it", true), ("Remove it", false)] {
        builder.player.tap(KeyCode::Delete);
        builder.choose(answer);
        assert!(builder.player.sees("LIBRARY"));
        assert_eq!(builder.player.sees("Dot"), is_kept);
    }
    builder.player.tap(KeyCode::Delete);
    assert!(builder.player.sees("A stock ship cannot be removed."));
    builder.player.tap(KeyCode::Escape);
    assert!(builder.player.sees("not saved"), "the open design has lost its copy");
}
