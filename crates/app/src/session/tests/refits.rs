//! A refit costs what it quotes, and survives the closing of the window.

use hullsong_content::{Source, ship_file_text};
use hullsong_game::{Order, PlayerId};

use super::*;

impl Player {
    fn part_count(&self) -> usize {
        self.session.view().player().expect("the player lives").ship().layout().parts().len()
    }

    /// Refits the ship with every part of the first kind of each pair replaced by one of the second.
    pub(super) fn refit_replacing(&mut self, swaps: &[(&str, &str)]) {
        let text =
            swaps.iter().fold(ship_file_text(self.run().player().design()), |text, (old, new)| {
                text.replace(&format!("{old:?}"), &format!("{new:?}"))
            });
        let source = Source::new("refit.toml", text.as_bytes()).unwrap();
        let order = Order::Refit(self.session.content.read_ship(&source).unwrap().design().clone());
        assert!(self.run().check(&order).is_ok());
        self.session
            .active
            .driver
            .step(&[Command::Order(order).by(PlayerId::FIRST)])
            .expect("it runs");
    }

    /// A player on a run whose ship is damaged and cool, with no enemy alerted and no wreckage near.
    fn with_a_damaged_ship() -> Self {
        let mut player = Self::on_a_run();
        let has_wreckage = |player: &Self| {
            player.session.view().arena().vessels().iter().any(|ship| {
                !ship.has_core()
                    && player.session.view().player().is_some_and(|own| {
                        own.motion().position.distance(ship.motion().position) < 80.0
                    })
            })
        };
        let is_hot = |player: &Self| {
            let ship = player.session.view().player().expect("the player lives").ship();
            ship.live_parts().any(|(part, _)| ship.heat(part) > 0.5)
        };
        while player.run().check(&Order::Repair).is_err()
            || player.run().player().is_alerted()
            || has_wreckage(&player)
            || is_hot(&player)
        {
            let mut commands = hullsong_bot::Bot::default().decide(player.session.view());
            commands.retain(|given| {
                !matches!(given.command, Command::Order(Order::Refit(_) | Order::Repair))
            });
            player.session.active.driver.step(&commands).expect("it runs");
            assert!(player.ticks() < 100_000, "the ship was never damaged");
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
    let mut player = Player::with_a_damaged_ship();
    let save = player.game().save();
    for (presses, price_of_parts) in cases {
        let game = Game::load(player.session.content.clone(), save.clone()).unwrap();
        player.session.fly(Box::new(LiveGame::new(game)));
        let (pixels, fee) =
            (player.run().player().pixels().count(), player.run().player().repair_fee().count());
        let earned = player.run().stats().pixels_earned().count();
        player.tap(Tab);
        assert!(fee > 0 && player.sees("Costs, with repairs") && player.sees(&fee.to_string()));
        player.taps(presses);
        let earned = player.run().stats().pixels_earned().count() - earned;
        assert_eq!(player.run().player().pixels().count(), pixels + earned - fee - price_of_parts);
        assert_eq!(player.run().player().repair_fee().count(), 0, "{presses:?}");
    }
}

#[test]
fn a_damaged_ship_can_leave_the_refit_without_repairs() {
    let mut player = Player::with_a_damaged_ship();
    let fee = player.run().player().repair_fee();
    player.taps(&[KeyCode::Tab.into(), KeyCode::Escape.into()]);
    player.click("Leave without repairs");
    assert!(
        player.session.interface.stage() == Stage::Run && player.run().player().repair_fee() == fee
    );
}

#[test]
fn a_refit_comes_back_after_closing_a_kill_or_a_test_flight_and_is_charged_once() {
    let ways_to_leave: [fn(Player) -> Player; 3] = [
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
    for leave in ways_to_leave {
        let mut player = Player::on_a_run();
        let (parts, pixels) = (player.part_count(), player.run().player().pixels().count());
        player.taps(&[KeyCode::Tab.into(), KeyCode::Enter.into()]);
        player = leave(player);
        player.continue_run();
        assert!(player.reads("This is the refit that you left") && player.part_count() == parts);

        // The window closes before another frame.
        player.feed([InputEvent::Pressed(KeyCode::KeyC.into())]);
        player = player.relaunch();
        player.continue_run();
        assert_eq!(player.session.interface.stage(), Stage::Run);
        assert_eq!(
            (player.part_count(), player.run().player().pixels().count()),
            (parts + 1, pixels - 4)
        );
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

#[test]
fn a_ghost_outlasts_its_refit_until_it_is_forgotten() {
    let mut player = Player::on_a_run();
    let open_menu = [KeyCode::Tab.into(), KeyCode::Escape.into()];
    player.taps(&open_menu);
    player.pick("Load a design as a ghost", KEYS);
    player.tap(KeyCode::Enter);
    assert!(player.reads("The ghost has "));
    player.tap(KeyCode::Escape);
    player.pick("Leave without it", KEYS);

    player.taps(&open_menu);
    player.pick("Forget the ghost", KEYS);
    player.tap(KeyCode::KeyC);
    player.taps(&open_menu);
    assert!(player.sees("Fly on") && !player.sees("Forget the ghost"));
}

#[test]
fn a_run_of_the_first_release_opens_paused_and_offers_a_free_refit_that_is_finished_for_the_player()
{
    let bytes = include_bytes!("../../../../../tests/frozen/run-1.save");
    let mut player = Player::on_a_run();
    let save = hullsong_game::Save::from_bytes(bytes).unwrap();
    let game = Game::load(player.session.content.clone(), save).unwrap();
    player.session.fly(Box::new(LiveGame::new(game)));
    let start = player.ticks();
    player.wait(1.0);
    assert!(player.sees("THE RULES OF BUILDING HAVE CHANGED") && player.ticks() == start);
    player.taps(&[PadButton::South.into(), PadButton::Start.into()]);
    player.pick("Finish it for me", PAD);
    player.taps(&[PadButton::Start.into(), PadButton::South.into()]);
    player.wait(0.1);
    let ship = player.session.view().player().unwrap().ship();
    assert!(ship.blocked_parts().is_empty() && !player.run().player().has_free_refit());
}
