//! The hints, and what comes into sight with them.

use hullsong_game::Order;

use super::*;

#[test]
fn a_hint_stays_until_it_is_followed_and_can_be_read_again() {
    let mut player = Player::on_a_run();
    player.wait(8.0);
    assert!(player.sees("Fly your ship") && !player.sees("Break a hulk"));
    player.hold(KeyCode::KeyA);
    player.wait(2.0);
    assert!(
        !player.sees("Fly your ship")
            && (player.sees("Break a hulk") != player.sees("Destroy the enemy"))
    );

    player.tap(KeyCode::Escape);
    player.pick("Hints", KEYS);
    assert!(player.reads("Your ship is the white one") && player.sees("✓"));
    player = Player::living_in(player.home);
    player.session.begin_run(RunSetup::new("2", Difficulty::Normal));
    assert!(player.sees("Break a hulk"), "what is learnt stays learnt");
    player.tap(KeyCode::Escape);
    ["Hints", "Teach me again"].into_iter().for_each(|label| player.pick(label, KEYS));
    player.taps(&[KeyCode::Escape.into(); 2]);
    assert!(player.sees("Fly your ship"));
}

#[test]
fn a_run_begins_with_a_hulk_in_plain_sight_and_no_pointer_that_leads_away() {
    for seed in 1..=8 {
        let mut player = Player::at_title();
        player.session.begin_run(RunSetup::new(&seed.to_string(), Difficulty::Normal));
        player.wait(5.0);
        let camera = player.session.scene().camera;
        let size = player.screen_size;
        let is_in_sight =
            |at: Vec2| (camera.to_screen(at, size) / size - 0.5).abs().max_element() < 0.4;
        assert!(
            player.run().system().hulks_near().any(|hulk| is_in_sight(hulk.motion().position)),
            "{seed}"
        );
        assert!(!player.sees("Trading post") && !player.sees("System portal"), "{seed}");
    }
}

#[test]
fn a_double_press_in_a_shop_buys_once() {
    let mut player = Player::on_a_run();
    player.let_the_bot_fly_until(|order| *order == Order::Dock);
    player.tap(KeyCode::KeyE);
    let mut spends_after = |seconds| {
        player.wait(seconds);
        let before = player.run().player().pixels();
        player.tap(KeyCode::Enter);
        player.frame(FRAME);
        player.run().player().pixels() < before
    };
    assert_eq!([1.0, 0.1, 1.0].map(&mut spends_after), [true, false, true]);
}

#[test]
fn features_come_into_sight_as_they_become_useful_or_at_once_with_no_hints() {
    let later = ["Refit", "Map", "System"];
    let seen = |player: &mut Player| {
        // A pad has no button for these, so the pause menu has them from the start.
        player.tap(KeyCode::Escape);
        assert!(["Travel", "Research", "Songbook"].into_iter().all(|label| player.sees(label)));
        player.tap(KeyCode::Escape);
        Vec::from_iter(later.into_iter().filter(|label| player.sees(label)))
    };
    let mut player = Player::on_a_run();
    assert_eq!(seen(&mut player), [""; 0]);
    assert!(!["Travel", "Research", "Songbook"].into_iter().any(|label| player.sees(label)));
    player.let_the_bot_fly_until(|order| *order == Order::Dock);
    player.frame(FRAME);
    assert_eq!(seen(&mut player), ["Refit"]);

    player = Player::with_settings("format = 1\nhints = false");
    player.session.begin_run(RunSetup::new("1", Difficulty::Normal));
    assert!(
        seen(&mut player) == later && player.reads("Fly to the") && !player.sees("Fly your ship")
    );
}

#[test]
fn the_hints_lead_from_a_first_kill_through_a_refit_and_a_song_to_the_shop_and_the_bridge() {
    use KeyCode::*;
    let mut player = Player::on_a_run();
    player.hold(KeyA);
    player.wait(1.6);
    player.release(KeyA);
    player.let_the_bot_fly_until(|order| *order == Order::Dock);
    player.frame(FRAME);
    assert!(player.sees("Add a laser to your ship"));
    player.tap(Tab);
    assert!(player.sees("Take a laser"));
    player.taps(&[KeyE.into(); 2]);
    assert!(player.sees("Give it a clear lane"));
    // The cursor starts beside the cannon, and these steps take it in front.
    player.taps(&[ArrowUp.into(), ArrowLeft.into(), Enter.into()]);
    assert!(player.sees("A lane is blocked") && player.mentions("cannot fire ahead"));
    player.hold(ControlLeft);
    player.tap(KeyZ);
    player.release(ControlLeft);
    player.taps(&[ArrowDown.into(), ArrowRight.into(), Enter.into()]);
    assert!(player.sees("Apply the refit"));
    player.taps(&[KeyC.into(), F1.into()]);
    assert!(player.sees("Sing your first Voidsong"));
    player.wait(20.0);
    player.taps(&[Digit1.into(); 3]);
    player.wait(0.5);
    assert!(!player.sees("Dock at the trading post"), "the guns would hit it");
    player.wait(7.0);
    assert!(player.sees("Dock at the trading post"), "one song does not close it");
    player.let_the_bot_fly_until(|order| *order == Order::Dock);
    player.taps(&[KeyE, Escape].map(Control::Key));
    assert!(player.sees("Jump to the next system"));
}
