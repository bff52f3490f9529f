//! A refit costs what it quotes, and outlives the window.

use hullsong_game::Order;

use super::*;

impl Player {
    fn parts(&self) -> usize {
        self.session.view().player().expect("the player lives").ship().layout().parts().len()
    }

    /// On a run whose ship is hurt, with no enemy alerted.
    fn with_a_hurt_ship() -> Self {
        let mut player = Self::on_a_run();
        while player.run().check(&Order::Repair).is_err() {
            let mut commands = hullsong_bot::Bot::default().decide(player.session.view());
            commands.retain(|command| !matches!(command, Command::Order(Order::Refit(_))));
            player.session.show.step(&commands).expect("it runs");
            assert!(player.ticks() < 100_000, "the ship was never hurt");
        }
        player
    }
}

#[test]
fn a_quoted_repair_is_made_and_charged_with_or_without_a_change() {
    use {KeyCode::*, PadButton::*};
    let cases: [(&[Control], u64); 4] = [
        (&[KeyC.into()], 0),
        (&[Escape.into(), Enter.into()], 0),
        (&[Start.into(), South.into()], 0),
        (&[Enter.into(), KeyC.into()], 4),
    ];
    let mut player = Player::with_a_hurt_ship();
    let save = player.session.show.game().save();
    for (presses, price_of_parts) in cases {
        let game = Game::load(player.session.content.clone(), save.clone()).unwrap();
        player.session.take_up(Flight::new(game));
        let (pixels, fee) = (player.run().pixels().count(), player.run().repair_fee().count());
        let earned = player.run().record().pixels_earned().count();
        player.tap(Tab);
        assert!(fee > 0 && player.sees("Costs, with repairs") && player.sees(&fee.to_string()));
        player.taps(presses);
        let earned = player.run().record().pixels_earned().count() - earned;
        assert_eq!(player.run().pixels().count(), pixels + earned - fee - price_of_parts);
        assert_eq!(player.run().repair_fee().count(), 0, "{presses:?}");
    }
}

#[test]
fn a_hurt_ship_can_leave_the_refit_without_repairs() {
    let mut player = Player::with_a_hurt_ship();
    let fee = player.run().repair_fee();
    player.taps(&[KeyCode::Tab.into(), KeyCode::Escape.into()]);
    player.click("Leave without repairs");
    assert!(player.session.interface.stage() == Stage::Run && player.run().repair_fee() == fee);
}

#[test]
fn a_refit_comes_back_after_closing_a_kill_or_a_test_flight_and_is_charged_once() {
    let leavings: [fn(Player) -> Player; 3] = [
        Player::relaunch,
        |mut player| {
            player.wait(1.1);
            player.relaunch_after_a_kill()
        },
        |mut player| {
            player.tap(KeyCode::KeyT);
            player.wait(0.5);
            player.relaunch()
        },
    ];
    for leave in leavings {
        let mut player = Player::on_a_run();
        let (parts, pixels) = (player.parts(), player.run().pixels().count());
        player.taps(&[KeyCode::Tab.into(), KeyCode::Enter.into()]);
        player = leave(player);
        player.continue_run();
        assert!(player.reads("This is the refit that you left") && player.parts() == parts);

        // The window closes before another frame.
        player.feed([Signal::Pressed(KeyCode::KeyC.into())]);
        player = player.relaunch();
        player.continue_run();
        assert_eq!(player.session.interface.stage(), Stage::Run);
        assert_eq!((player.parts(), player.run().pixels().count()), (parts + 1, pixels - 4));
    }
}

#[test]
fn a_refit_that_is_left_does_not_come_back_and_is_in_the_bin() {
    let mut player = Player::on_a_run();
    player.taps(&[KeyCode::Tab, KeyCode::Enter, KeyCode::Escape].map(Control::Key));
    player.wait(1.1);
    player.click("Leave without it");
    player = player.relaunch();
    player.continue_run();
    assert_eq!(player.session.interface.stage(), Stage::Run);
    assert_eq!(std::fs::read_dir(player.home.path().join("bin")).unwrap().count(), 1);
}
