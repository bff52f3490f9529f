//! Messages in flight: they take turns, wait for the fight to move on, and can be read later.

use super::*;

#[test]
fn messages_take_turns_in_one_place_and_a_warning_only_interrupts() {
    let mut player = Player::on_a_run();
    ["First.", "Second."].into_iter().for_each(|text| player.session.interface.inform(text));
    let place = player.find("First.").left_bottom();
    player.wait(1.0);
    assert!(player.sees("First.") && !player.sees("Second."));
    player.session.interface.warn("Look out.");
    for text in ["Look out.", "First.", "Second."] {
        assert!(player.find(text).left_bottom().distance(place) < 4.0, "{text}");
        while player.sees(text) {
            player.wait(0.2);
        }
    }
}

#[test]
fn a_message_waits_while_a_ship_is_behind_it() {
    let mut player = Player::on_a_run();
    player.wait(1.0);
    player.session.interface.inform("Read me.");
    let offset = player.find("Read me.").center() - egui::pos2(640.0, 360.0);
    let ship = player.motion().position;
    let scene = &mut player.session.active.scene_builder;
    let to_ship = (ship - scene.camera().centre) / scene.camera().height_m;
    scene.steer_camera(to_ship + Vec2::new(-offset.x, offset.y) / 720.0, 1.0);
    let watch_for = |player: &mut Player, seconds: u32| {
        for _ in 0..10 * seconds {
            player.draw(Vec::new());
            player.frame(6 * FRAME);
        }
        player.sees("Read me.")
    };
    assert!(watch_for(&mut player, 7));
    player.session.active.scene_builder.follow_fight();
    assert!(watch_for(&mut player, 3) && !watch_for(&mut player, 4));
}

#[test]
fn keys_and_pad_open_the_log_which_has_even_the_messages_that_were_never_shown() {
    for (pause, menu) in [(KeyCode::Escape.into(), KEYS), (Control::Pad(PadButton::Start), PAD)] {
        let mut player = Player::on_a_run();
        (1..=6).for_each(|number| player.session.interface.inform(&format!("Message {number}.")));
        player.wait(20.0);
        assert!(!player.reads("Message"));
        player.tap(pause);
        player.pick("Messages", menu);
        let tops = [6, 2, 1].map(|number| player.find(&format!("Message {number}.")).top());
        assert!(tops.is_sorted(), "the newest is first");
        player.assert_text_is_clear();
    }
}
