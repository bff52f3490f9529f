//! The three ways to fly, and time.

use super::*;

#[track_caller]
fn assert_along(vector: Vec2, direction: Vec2) {
    assert!(
        vector.length() > 0.9 && vector.angle_to(direction).abs() < 0.2,
        "{vector} is not {direction}"
    );
}

#[test]
fn the_mouse_aims_and_the_keys_move_along_the_screen() {
    let mut player = Player::in_flight(1);
    player.feed([Vec2::splat(0.5), Vec2::new(0.98, 0.5)].map(InputEvent::Pointer));
    player.wait(1.2);
    assert_along(player.motion().nose(), Vec2::X);
    player.hold(KeyCode::KeyW);
    player.wait(0.5);
    assert_along(player.motion().velocity, Vec2::Y);
}

#[test]
fn the_keyboard_alone_turns_and_flies_the_nose_however_the_desk_shakes() {
    let mut player = Player::in_flight(1);
    player.hold(KeyCode::ArrowLeft);
    player.wait(0.5);
    player.feed([InputEvent::Released(KeyCode::ArrowLeft.into())]);
    player.feed([0.9, 0.905, 0.9].map(|x| InputEvent::Pointer(Vec2::new(x, 0.5))));
    player.wait(0.5);
    player.hold(KeyCode::KeyW);
    player.wait(0.4);
    assert!(player.motion().nose().x < -0.5, "{}", player.motion().nose());
    assert_along(player.motion().velocity, player.motion().nose());
}

#[test]
fn sticks_move_and_aim_apart_and_a_slow_return_ends_at_exactly_zero() {
    let mut player = Player::in_flight(1);
    player.feed([InputEvent::Tilted(Stick::Right, Vec2::NEG_X)]);
    player.wait(1.0);
    player.feed([InputEvent::Tilted(Stick::Left, Vec2::NEG_Y)]);
    player.wait(0.5);
    assert!(player.motion().nose().x < -0.9);
    assert_along(player.motion().velocity, Vec2::NEG_Y);
    // Worn sticks come to rest off centre, and the dead zone is round, so on a diagonal too.
    for step in (18..100).rev() {
        let tilt = Vec2::ONE.normalize() * step as f32 / 100.0;
        player.feed([Stick::Left, Stick::Right].map(|stick| InputEvent::Tilted(stick, tilt)));
    }
    player.frame(FRAME);
    let controls = *player.session.view().player().unwrap().controls();
    assert_eq!((controls.movement, controls.turn), (Vec2::ZERO, 0.0));
}

#[test]
fn a_key_and_a_button_work_at_once_and_a_tap_between_ticks_counts() {
    let mut player = Player::in_flight(1);
    let controls = |player: &Player| *player.session.view().player().unwrap().controls();
    player.hold(KeyCode::Space);
    player.tap(PadButton::RightTrigger);
    player.wait(0.1);
    assert_eq!(controls(&player).triggers, [true, false]);

    player.feed([InputEvent::Released(KeyCode::Space.into())]);
    player.feed(
        [InputEvent::Pressed, InputEvent::Released].map(|event| event(KeyCode::ShiftLeft.into())),
    );
    player.frame(Duration::ZERO);
    player.frame(FRAME);
    assert_eq!(controls(&player).triggers, [false, true]);

    player.tap(PadButton::East);
    assert_eq!(controls(&player).buttons, [false; 4]);
    player.hold(PadButton::RightBumper);
    player.hold(KeyCode::KeyV);
    player.tap(PadButton::East);
    assert_eq!(controls(&player).buttons, [false, true, false, true]);
}

#[test]
fn losing_the_focus_or_the_pad_pauses_and_lets_go_of_everything() {
    for loss in [InputEvent::Focus(false), InputEvent::PadLost] {
        let mut player = Player::in_flight(1);
        player.hold(KeyCode::KeyD);
        player.hold(PadButton::RightTrigger);
        player.feed([InputEvent::Tilted(Stick::Left, Vec2::Y)]);
        player.wait(0.3);
        player.feed([loss]);
        let (ticks, shots) = (player.ticks(), player.shots());
        player.wait(1.0);
        assert!(shots > 0 && player.ticks() == ticks && player.sees("PAUSED"));

        player.feed([InputEvent::Focus(true)]);
        player.tap(KeyCode::Space);
        player.wait(2.0);
        assert!(player.ticks() > ticks && player.shots() == shots);
        assert!(player.motion().velocity.length() < 1.0);
    }
}

#[test]
fn the_frame_rate_changes_nothing_and_a_night_asleep_is_not_caught_up() {
    let fly_at = |rate: u64| {
        let mut player = Player::in_flight(1);
        [KeyCode::KeyW, KeyCode::ArrowRight].into_iter().for_each(|key| player.hold(key));
        let nanos = |frame: u64| frame * 1_000_000_000 / rate;
        (0..5 * rate)
            .for_each(|frame| player.frame(Duration::from_nanos(nanos(frame + 1) - nanos(frame))));
        assert_eq!(player.ticks(), 300);
        player.frame(Duration::from_secs(8 * 3600));
        assert_eq!(player.ticks(), 315);
        player.game().state_hash()
    };
    assert_eq!([30, 60, 144].map(fly_at), [fly_at(15); 3]);
}

#[test]
fn the_pad_rumbles_only_while_it_is_in_use() {
    let mut player = Player::in_flight(1);
    player.tap(KeyCode::ShiftLeft);
    player.wait(1.5);
    assert!(player.heard.contains(&Sound::Cannon) && player.hardest_rumble == 0.0);
    player.tap(PadButton::LeftTrigger);
    player.wait(0.1);
    assert!(player.hardest_rumble > 0.1);
}

#[test]
fn next_target_goes_round_what_is_in_range() {
    let mut player = Player::in_flight(1);
    let targets = [(); 4].map(|()| {
        player.tap(KeyCode::KeyR);
        player.session.active.scene_builder.target().unwrap()
    });
    let [first, second, third, fourth] = targets;
    assert!(first != second && second != third && third != first && fourth == first);
}

#[test]
fn keys_and_pad_pick_a_part_of_the_target_and_zoom_the_view() {
    let keys = [KeyCode::KeyH, KeyCode::Minus].map(Control::from);
    let pad = [PadButton::Right, PadButton::Down].map(Control::from);
    for (layer, [next_part, zoom_out]) in [(None, keys), (Some(PadButton::RightBumper), pad)] {
        let mut player = Player::in_flight(1);
        player.wait(6.0);
        assert!(player.sees("2 of 2 guns"));
        layer.into_iter().for_each(|button| player.hold(button));
        for part in ["Sting", "Thruster"] {
            player.tap(next_part);
            player.wait(0.1);
            assert!(player.sees(&format!("Aiming at: {part}")));
            let focus = player.game().view().player().unwrap().pilot().focus();
            assert_eq!(focus.map(|focus| focus.ship), player.session.active.scene_builder.target());
        }
        player.taps(&[zoom_out; 5]);
        player.wait(1.0);
        assert!(player.session.active.scene_builder.camera().height_m > 14.0 * 8.0);
    }
}
