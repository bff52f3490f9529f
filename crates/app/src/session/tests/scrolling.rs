//! Long lists, by the touchpad, the wheel, the stick and held keys, and text at 200%.

use super::*;

/// A row near the top of the list of flight controls.
const ROW: &str = "Lasers";

fn at_the_flight_controls() -> Player {
    let mut player = Player::at_title();
    player.pick("Controls", KEYS);
    player.pick("Flight", KEYS);
    let row = player.find(ROW).center();
    player.point_at(row);
    player
}

#[test]
fn a_touchpad_moves_a_list_by_exactly_the_points_that_it_reports() {
    let mut player = at_the_flight_controls();
    let top = player.find(ROW).top();
    for swipe in 1..=10 {
        player.swipe(-3.0);
        assert_eq!(top - player.find(ROW).top(), 3.0 * swipe as f32);
    }
    assert!(player.is_selected(ROW), "scrolling leaves the selection alone");
}

#[test]
fn fractions_of_a_notch_add_up_to_a_turn_of_the_wheel() {
    let distance = |turns: &[f32]| {
        let mut player = at_the_flight_controls();
        let top = player.find(ROW).top();
        turns.iter().for_each(|&notches| player.turn_wheel(notches));
        top - player.find(ROW).top()
    };
    let whole = distance(&[-1.0]);
    assert!(whole > 29.0 && (distance(&[-0.2; 5]) - whole).abs() <= 1.0, "{whole}");
}

#[test]
fn the_right_stick_scrolls_and_takes_the_selection_along() {
    let mut player = at_the_flight_controls();
    player.feed([InputEvent::Tilted(Stick::Right, Vec2::NEG_Y)]);
    (0..90).for_each(|_| drop(player.draw(Vec::new())));
    assert!(player.sees("Logbook") && !player.sees(ROW));
    player.feed([InputEvent::Tilted(Stick::Right, Vec2::ZERO)]);
    player.tap(PadButton::South);
    assert!(player.reads("Press a key") && !player.sees(ROW));
}

#[test]
fn the_wheel_keeps_the_selection_in_sight_and_enter_acts_on_what_is_seen() {
    let mut player = Player::at_title();
    player.screen_size = Vec2::new(640.0, 240.0);
    let row = player.find("New run").center();
    player.point_at(row);
    player.turn_wheel(-20.0);
    assert!(!player.sees("New run"));
    let rows = ["Codex", "Mods", "Controls", "Options"];
    assert!(rows.into_iter().any(|row| player.is_selected(row)));
    player.turn_wheel(20.0);
    let rows = ["Workshop", "Codex", "Mods"];
    assert!(player.sees("New run") && rows.into_iter().any(|row| player.is_selected(row)));
    player.tap(KeyCode::Enter);
    assert_ne!(player.session.interface.screen_name(), "NewRun menu");
}

#[test]
fn a_row_under_a_long_text_is_brought_into_sight_before_it_is_chosen() {
    let mut player = Player::at_title();
    player.session.interface.show_error("FAULT", &"A line.\n".repeat(60));
    assert!(player.sees("FAULT"));
    player.tap(KeyCode::Enter);
    assert!(player.sees("FAULT"));
    player.tap(KeyCode::Enter);
    assert!(!player.sees("FAULT"));
}

#[test]
fn a_pointer_that_lies_still_selects_nothing_when_the_scale_changes() {
    let mut player = Player::at_title();
    player.screen_size /= 2.0;
    let row = player.find("Workshop").center();
    // The window reports one place twice, and egui converts it before and after it has the scale.
    for points in [row * 2.0, row] {
        player.feed([InputEvent::Pointer(Vec2::new(row.x, row.y) / player.screen_size)]);
        player.draw(vec![egui::Event::PointerMoved(points)]);
    }
    assert!(player.is_selected("New run"));
    player.point_at(row + egui::vec2(1.0, 0.0));
    assert!(player.is_selected("Workshop"));
}

#[test]
fn a_held_key_runs_through_the_text_sizes_but_flips_a_switch_once() {
    let mut player = Player::at_title();
    player.pick("Options", KEYS);
    player.pick("Picture", KEYS);
    player.select("Vsync", KEYS[0]);
    player.hold(KeyCode::ArrowRight);
    for _ in 0..60 {
        player.frame(FRAME);
        assert!(!player.session.options().display().vsync);
    }
    player.release(KeyCode::ArrowRight);
    player.select("Text size", KEYS[0]);
    player.hold(KeyCode::ArrowRight);
    player.wait(1.0);
    assert_eq!(player.session.options().display().text_scale, 2.0);
}

#[test]
fn page_down_scrolls_the_legend_of_the_map_and_the_advice_of_the_workshop() {
    let mut on_map = Player::on_a_run();
    on_map.tap(KeyCode::KeyM);
    let mut in_workshop = Player::at_title();
    in_workshop.pick("Workshop", KEYS);
    for (mut player, first_line) in [(on_map, "Galaxy"), (in_workshop, "Value")] {
        player.screen_size /= 2.0;
        assert!(player.sees(first_line));
        player.hold(KeyCode::PageDown);
        assert!((0..60).any(|_| !player.sees(first_line)), "{first_line}");
    }
}

#[test]
fn a_held_key_runs_down_a_list_unless_it_was_held_in_flight() {
    let mut player = at_the_flight_controls();
    player.hold(KeyCode::ArrowDown);
    player.wait(0.2);
    assert!(player.is_selected("Cannon"));
    player.wait(0.2);
    assert!(player.is_selected("Refit"));

    let mut player = Player::in_flight(1);
    player.hold(KeyCode::KeyS);
    player.feed([InputEvent::GpuLost]);
    player.wait(0.5);
    assert!(player.is_selected("Resume"));
}

#[test]
fn a_touchpad_zooms_the_viewer_by_a_little() {
    let mut player = Player::watching_a_match();
    player.click("Pause");
    player.point_at(Pos2::new(640.0, 200.0));
    player.swipe(6.0);
    player.wait(2.0);
    let before = player.session.active.scene_builder.camera().height_m;
    player.swipe(6.0);
    player.wait(2.0);
    let zoom = player.session.active.scene_builder.camera().height_m / before;
    assert!((0.95..0.995).contains(&zoom), "{zoom}");
}

#[test]
fn text_grows_to_200_percent_and_every_row_of_a_menu_is_still_reached_by_keys_and_by_the_mouse() {
    let mut player = Player::at_title();
    player.pick("Options", KEYS);
    player.pick("Picture", KEYS);
    player.select("Text size", KEYS[0]);
    player.taps(&[KeyCode::ArrowRight.into(); 4]);
    assert_eq!(player.session.options().display().text_scale, 2.0);

    let mut player = player.relaunch();
    player.screen_size /= player.session.options().display().text_scale;
    assert!(player.screen_size == Vec2::new(640.0, 360.0) && player.sees("New run"));
    player.pick("Controls", KEYS);
    player.pick("Flight", KEYS);
    player.select("Logbook", KEYS[0]);
    assert!(player.sees("Logbook") && !player.sees(ROW));
    player.click(ROW);
    assert!(player.reads("Press a key"));
}

#[test]
fn a_mouse_button_that_is_bound_to_an_action_does_not_also_click_its_row() {
    let mut player = at_the_flight_controls();
    player.click("Cannon");
    assert!(player.reads("Press a key"));
    player.tap(MouseButton::Left);
    assert!(player.reads("“Lasers” had Left click") && !player.reads("Press a key"));
}
