//! Choosing a perk, by keys, by pad and by mouse.

use hullsong_game::Order;

use super::*;

#[test]
fn the_second_card_is_read_and_taken_with_each_device_and_then_listed_in_the_pause_menu() {
    let mut player = Player::on_a_run();
    player.let_the_bot_fly_until(|order| matches!(order, Order::TakePerk(_)));
    let save = player.game().save();
    let devices = [
        (Control::Key(KeyCode::Escape), KEYS, Some(Control::Key(KeyCode::ArrowRight))),
        (Control::Pad(PadButton::Start), PAD, Some(Control::Pad(PadButton::Right))),
        (Control::Key(KeyCode::Escape), KEYS, None),
    ];
    for (pause, menu, right) in devices {
        player.switch_to(Game::load(player.session.content.clone(), save.clone()).unwrap());
        player.session.interface.show_flight(None, player.session.active.world());
        player.wait(0.5);
        let second = player.run().perks().offer().nth(1).unwrap().name.clone();
        player.tap(pause);
        player.pick("Perks", menu);
        player.wait(0.5);
        player.pick("Choose a new perk", menu);
        player.wait(0.5);
        player.assert_text_is_clear();
        match right {
            Some(right) => player.taps(&[right, menu[1]]),
            None => player.click(&second),
        }
        player.wait(0.5);
        let held = Vec::from_iter(player.run().perks().held().map(|(perk, _)| perk.name.clone()));
        assert!(held == [second.as_str()] && player.sees(&second), "{:?}", player.texts());
        assert!(!player.sees("Choose a new perk"));
    }
}
