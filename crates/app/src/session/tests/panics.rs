//! A panic, and a second copy of the game.

use std::fs;

use hullsong_game::Playback;
use hullsong_runtime::CaughtPanic;

use super::*;

impl Player {
    /// Panics in the middle of the next tick.
    fn panic_in_a_tick(&mut self) -> anyhow::Result<()> {
        let panic = CaughtPanic::catch(|| {
            self.session.active.driver.step_profiled(&[], &mut |_| panic!("a loose bolt"))
        });
        self.session.recover_from(&panic.unwrap_err())
    }
}

#[test]
fn a_panic_keeps_the_last_save_and_leaves_a_report_with_the_replay_that_led_to_it() {
    let mut player = Player::on_a_run();
    let home = player.home.path().to_owned();
    let saved = player.game().state_hash();
    player.hold(KeyCode::ArrowLeft);
    player.wait(3.0);
    let ticks = player.ticks();
    let last = player.game().state_hash();
    player.panic_in_a_tick().unwrap();
    player.session.save_all().unwrap();

    let report = home.join("reports/fault.txt");
    assert!(fs::read_to_string(&report).unwrap().contains("Screen: Run\n\na loose bolt"));
    assert!(player.mentions(report.to_str().unwrap()));
    player.assert_text_is_clear();
    let recording = fs::read(report.with_extension("rec")).unwrap();
    let mut replay = Playback::open(player.session.content.clone(), &recording).unwrap();
    (0..ticks).for_each(|_| drop(replay.step()));
    assert!(
        replay.game().state_hash() == last && !replay.is_over(),
        "the tick that failed is next"
    );

    player.tap(KeyCode::Enter);
    player.feed([InputEvent::Pressed(KeyCode::Enter.into())]);
    player.frame(Duration::ZERO);
    assert_eq!(player.game().state_hash(), saved);
}

#[test]
fn a_second_panic_before_the_first_is_read_ends_the_session_and_overwrites_no_report() {
    let mut player = Player::at_title();
    player.panic_in_a_tick().unwrap();
    assert!(player.panic_in_a_tick().unwrap_err().to_string().contains("fault 2.txt"));
}

#[test]
fn a_kill_loses_no_more_than_half_a_minute_of_flight() {
    let mut player = Player::on_a_run();
    player.wait(45.0);
    let flown = player.ticks();
    let home = player.home.clone();
    drop(player);
    let mut player = Player::living_in(home);
    player.pick("Continue", KEYS);
    assert!((flown - 30 * 60..flown).contains(&player.ticks()), "{} of {flown}", player.ticks());
}

#[test]
fn two_copies_of_the_game_never_write_to_one_save() {
    let mut first = Player::on_a_run();
    let mut second = Player::living_in(first.home.clone());
    let save = first.home.path().join("runs/Run 1.save");
    second.pick("Continue", KEYS);
    assert!(second.reads("That run is open in another copy") && second.sees("HULLSONG"));
    second.session.discard(&save);
    let before = fs::read(&save).unwrap();
    second.session.begin_run(RunSetup::new("1", Difficulty::Normal));
    second.wait(1.0);
    second.session.go_to_title().unwrap();
    assert!(fs::read(&save).unwrap() == before && save.with_file_name("Run 1 2.save").exists());

    first.session.go_to_title().unwrap();
    second.session.resume(&save);
    assert_eq!(second.session.interface.stage(), Stage::Run);
}
