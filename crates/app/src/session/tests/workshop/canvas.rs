//! Moving the view, and what the pointer does and does not reach.

use egui::vec2;

use super::{
    builder::{SIDEBAR, point_of},
    *,
};

/// Places a hull where cell (2, 0) was before the view moved, and returns the cell that it is in.
fn cell_now_in_place_of_2_0(mut builder: Builder) -> [i32; 2] {
    builder.player.wait(1.0);
    builder.player.click_at(point_of([2, 0]));
    let saved = builder.save_as("Probe");
    let hull = saved.parts().find(|(id, _)| Some(*id) != saved.core());
    hull.expect("the click placed a hull").1.corners()[0].into()
}

#[test]
fn the_wheel_zooms_round_the_pointer() {
    let mut builder = Builder::with_new_ship(Device::Mouse);
    builder.go_to([0, 0]);
    builder.player.turn_wheel(-4.0);
    assert_eq!(cell_now_in_place_of_2_0(builder), [4, 0]);
}

#[test]
fn two_fingers_pan_the_canvas() {
    let mut builder = Builder::with_new_ship(Device::Mouse);
    builder.go_to([0, 0]);
    builder.player.swipe(point_of([0, -3]).y - point_of([0, 0]).y);
    assert_eq!(cell_now_in_place_of_2_0(builder), [2, 3]);
}

#[test]
fn the_middle_button_pans_when_dragged_and_picks_when_clicked() {
    let mut builder = Builder::with_new_ship(Device::Mouse);
    builder.player.drag(MouseButton::Middle, point_of([0, 0]), point_of([-3, 1]));
    assert!(builder.player.has_card_of("Hull"), "a drag from the core does not pick it");
    assert_eq!(cell_now_in_place_of_2_0(builder), [5, -1]);

    let mut builder = Builder::with_new_ship(Device::Mouse);
    builder.go_to([0, 0]);
    builder.player.tap(MouseButton::Middle);
    assert!(builder.player.has_card_of("Core"));
}

#[test]
fn two_fingers_on_the_list_scroll_it_and_leave_the_canvas_alone() {
    let mut builder = Builder::with_new_ship(Device::Mouse);
    builder.player.click("Search");
    builder.player.type_text("e");
    builder.player.point_at(SIDEBAR);
    let before = builder.player.find_tile("Laser").unwrap();
    builder.player.swipe(-20.0);
    assert!(
        (builder.player.find_tile("Laser").unwrap() - before - vec2(0.0, -20.0)).length() < 1.0
    );
    assert_eq!(cell_now_in_place_of_2_0(builder), [2, 0]);
}

#[test]
fn a_click_on_a_panel_or_on_the_prompt_for_placing_builds_nothing() {
    let mut builder = Builder::with_new_ship(Device::Mouse);
    builder.go_to([1, 0]);
    for label in ["Place", "Mass", "Frame", "Arcs"] {
        builder.player.click(label);
    }
    assert_eq!(builder.save_as("Dot").parts().count(), 1);
}

#[test]
fn a_held_arrow_keeps_moving_the_cursor() {
    let mut builder = Builder::with_new_ship(Device::Keys);
    builder.player.hold(KeyCode::Enter);
    builder.player.hold(KeyCode::ArrowUp);
    builder.player.wait(0.5);
    builder.player.release(KeyCode::ArrowUp);
    builder.player.release(KeyCode::Enter);
    assert_eq!(builder.save_as("Spike").parts().count(), 7, "the core, two cells and four repeats");
}

#[test]
fn keys_reach_the_advice_that_the_largest_text_pushes_out_of_the_panel() {
    let mut builder = Builder::with_new_ship(Device::Keys);
    builder.player.screen_size = Vec2::new(640.0, 360.0);
    assert!(!builder.player.reads("Unarmed: "));
    builder.pick_from_menu("Read the advice");
    builder.player.hold(KeyCode::PageDown);
    assert!((0..60).any(|_| builder.player.reads("Unarmed: ")));
}
