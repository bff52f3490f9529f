//! The menus, by each device, and the words on the screen.

use super::*;

#[test]
fn keys_alone_and_a_pad_alone_go_from_the_title_through_a_defeat_to_quitting() {
    use {KeyCode::*, PadButton::*};
    let keys = [ArrowUp, ArrowDown, ArrowLeft, Enter, Escape].map(Control::Key);
    let buttons = [Up, Down, Left, South, Start].map(Control::Pad);
    for [up, down, less, choose, pause] in [keys, buttons] {
        let mut player = Player::at_title();
        [down, choose, down, choose, down, down, less, up, up, choose]
            .into_iter()
            .for_each(|control| player.tap(control));
        assert_eq!(player.session.view().skirmish().unwrap().tier, 10);
        assert!(
            player.heard.contains(&Sound::MenuMove) && player.heard.contains(&Sound::MenuChoose)
        );

        player.wait_for_defeat();
        player.tap(choose);
        assert!(player.session.view().player().is_some() && player.sees("100%"));

        [pause, up, up, choose].into_iter().for_each(|control| player.tap(control));
        assert!(player.sees("HULLSONG") && !player.session.is_finished());
        [up, choose].into_iter().for_each(|control| player.tap(control));
        assert!(player.session.is_finished());
    }
}

#[test]
fn the_mouse_sets_options_and_its_clicks_fire_nothing() {
    let mut player = Player::in_flight(1);
    player.tap(KeyCode::Escape);
    let volume = player.session.options().volumes().master;
    ["Options", "Sound", "‹", "Back", "Play", "Flight assist", "Back", "Back", "Resume"]
        .into_iter()
        .for_each(|label| player.click(label));
    player.tap(KeyCode::KeyW);
    let speed = player.motion().velocity.length();
    player.wait(1.0);
    assert!(player.session.options().volumes().master < volume && player.shots() == 0);
    assert!(speed > 0.0 && player.motion().velocity.length() > 0.9 * speed, "it coasts");
}

#[test]
fn a_flick_of_the_stick_steps_a_menu_once() {
    let mut player = Player::at_title();
    for y in [-0.9, -1.0, -0.6, -1.0, 0.0, -1.0, 0.0, -1.0, -0.9, 0.0] {
        player.feed([InputEvent::Tilted(Stick::Left, Vec2::Y * y)]);
    }
    player.tap(PadButton::South);
    assert!(player.sees("CODEX"));
}

#[test]
fn prompts_follow_the_device_and_the_layout() {
    let mut player = Player::in_flight(1);
    assert!(player.sees("W") && player.sees("Space"));
    player.feed([InputEvent::Layout(KeyCode::KeyW, 'z')]);
    assert!(player.sees("Z") && !player.sees("W"));
    player.tap(MouseButton::Left);
    assert!(player.sees("Left click") && !player.sees("Space"));
    player.tap(PadButton::North);
    assert!(player.sees("RT") && !player.sees("Left click"));
}

#[test]
fn the_arenas_menu_keeps_its_selection_after_the_tournament() {
    let mut player = Player::at_title();
    player.pick("Arena", KEYS);
    player.pick("Tournament", KEYS);
    player.tap(KeyCode::Escape);
    assert!(player.is_selected("Tournament"));
}
