//! What the screen tells of a Warden, and the way from a loose part to the workshop and the hold.

use hullsong_bot::Bot;
use hullsong_game::Order;

use super::*;

#[test]
fn the_bar_names_a_warden_its_parts_its_attack_and_the_moment_to_shoot() {
    let mut player = Player::among(
        "{ design = 'warden-1', team = 1, pilot = 'warden', name = 'warden', at = [0, 100] }",
    );
    player.wait(1.0);
    assert!(
        ["TUSK", "CHARGE DRIVE", "CORE SEALED", "It has never gone round anything"]
            .iter()
            .all(|text| player.sees(text))
    );
    assert!(!player.sees("CHARGE!  Step out of the lane."));
    player.wait(7.0);
    assert!(player.sees("CHARGE!  Step out of the lane."));
    player.hold(KeyCode::KeyD);
    let vents = (0..60).any(|_| {
        player.wait(0.1);
        player.sees("VENTING!  Its marked parts take full damage now.")
    });
    assert!(vents);
}

#[test]
fn a_salvaged_part_is_free_in_a_refit_and_for_sale_in_the_hold() {
    let mut player = Player::on_a_run();
    let play_until = |player: &mut Player, is_done: &dyn Fn(&Player) -> bool| {
        while !is_done(player) {
            let mut commands = Bot::default().decide(player.session.view());
            commands
                .retain(|given| !matches!(given.command, Command::Order(Order::SellSalvage(_))));
            player.session.active.driver.step(&commands).expect("it runs");
            assert!(player.ticks() < 200_000, "the bot has salvaged nothing");
        }
    };
    let spare =
        |player: &Player| player.run().salvage().spares().next().map(|(part, _)| part.clone());
    play_until(&mut player, &|player| {
        spare(player).is_some() && player.run().check_refit().is_ok()
    });
    let part = spare(&player).unwrap();
    player.tap(KeyCode::Tab);
    player.taps(&[KeyCode::Tab, KeyCode::KeyQ].map(Control::Key));
    assert!(player.has_card_of(&part.name) && player.sees("1 free"), "{:?}", player.texts());
    player.taps(&[KeyCode::Escape.into(); 2]);
    player.tap(KeyCode::Enter);

    let earned = player.run().player().pixels();
    player.tap(KeyCode::KeyI);
    player.click(&format!("Sell: {}", part.name));
    assert!(
        spare(&player).is_none()
            && player.run().player().pixels() >= earned + part.price.salvage_pay()
    );
}

#[test]
fn a_player_with_nothing_to_fire_is_offered_a_life_by_keys_and_by_pad() {
    for (interact, menu) in [(Control::Key(KeyCode::KeyE), KEYS), (PAD[1], PAD)] {
        let mut player = Player::on_a_run();
        player.refit_replacing(&[("laser", "hull"), ("magazine", "hull")]);
        while !player.run().player().is_helpless() {
            let commands = Bot::without_refits().decide(player.session.view());
            player.session.active.driver.step(&commands).expect("it runs");
            assert!(player.ticks() < 20_000, "no enemy has come");
        }
        player.wait(0.1);
        assert!(player.sees("Way out"), "{:?}", player.texts());
        let lives = player.run().lives().matter();
        player.tap(interact);
        assert!(player.sees("Fight on"), "{:?}", player.texts());
        player.taps(&menu);
        player.wait(0.1);
        assert!(player.run().lives().matter() < lives && !player.sees("Fight on"));
    }
}
