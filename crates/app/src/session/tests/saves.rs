//! Continuing, naming and listing saved runs, and writing recordings.

use std::fs;

use hullsong_game::{Difficulty, Playback};
use hullsong_pilot::Helm;
use hullsong_research::RuleSet;

use super::*;

impl Player {
    /// Presses Continue, and lets no time pass.
    pub(super) fn continue_run(&mut self) {
        self.select("Continue", KEYS[0]);
        self.feed([InputEvent::Pressed(KEYS[1]), InputEvent::Released(KEYS[1])]);
        self.frame(Duration::ZERO);
    }
}

#[test]
fn continuing_a_fight_changes_nothing_in_it_on_any_difficulty() {
    for &difficulty in Difficulty::ALL {
        let mut player = Player::at_title();
        player
            .session
            .begin_run(RunSetup { research: RuleSet::ALL[1], ..RunSetup::new("1", difficulty) });
        while !player.run().player().is_alerted() {
            let commands = hullsong_bot::Bot::default().decide(player.session.view());
            player.session.active.driver.step(&commands).unwrap();
        }
        let hash = player.game().state_hash();
        player = player.relaunch();
        player.continue_run();
        player.wait(1.0);
        assert!(player.sees("PAUSED") && player.sees(difficulty.title()));
        assert_eq!(player.game().state_hash(), hash, "{difficulty:?}");
    }
}

#[test]
fn the_pause_menu_changes_the_runs_difficulty_and_hard_allows_no_copy() {
    let mut player = Player::on_a_run();
    player.tap(KeyCode::Escape);
    player.select("Difficulty", KEYS[0]);
    player.tap(KeyCode::ArrowLeft);
    assert!(player.run().player().difficulty() == Difficulty::Easy && player.sees("Easy"));
    player.taps(&[KeyCode::ArrowRight.into(); 2]);
    assert!(player.run().player().difficulty() == Difficulty::Hard && player.sees("Hard"));
    player.pick("Save a copy", KEYS);
    assert!(player.reads("On Hard there are no copies"));
}

#[test]
fn copies_are_listed_as_they_were_typed() {
    let mut player = Player::on_a_run();
    let names = ["CON", "Test*", "Test?", "../a: b", ".hidden"];
    names.into_iter().for_each(|name| player.session.save_as(name));
    player = player.relaunch();
    player.pick("Saved runs", KEYS);
    assert_eq!(names.map(|name| player.sees(name)), [true; 5]);
}

#[test]
fn the_title_offers_continue_at_once_and_reads_the_other_saves_as_frames_go_by() {
    let mut player = Player::on_a_run().relaunch();
    let runs = player.home.path().join("runs");
    for copy in 0..40 {
        fs::copy(runs.join("Run 1.save"), runs.join(format!("Copy {copy}.save"))).unwrap();
    }
    let saves = player.session.storage.list_saves();
    let read = saves.iter().filter(|save| save.summary().is_some()).count();
    assert!(
        saves.len() == 41 && (1..41).contains(&read),
        "{read} were read before the first frame"
    );
    player.session.interface.show_title(saves);
    assert!(player.sees("Continue"));

    player.pick("Saved runs", KEYS);
    player.tap(KeyCode::ArrowUp);
    assert!(player.sees("41 of 41") || player.sees("Reading…"));
    let is_read = (0..6000).any(|_| {
        std::thread::sleep(Duration::from_millis(10));
        player.frame(FRAME);
        !player.sees("Reading…")
    });
    assert!(is_read && player.sees("41 of 41"));
}

#[test]
fn an_autosave_that_fails_is_told_and_play_goes_on() {
    let mut player = Player::on_a_run();
    let save = player.home.path().join("runs/Run 1.save");
    fs::remove_file(&save).and_then(|()| fs::create_dir(&save)).unwrap();
    player.wait(30.1);
    player.wait_for_the_disk();
    player.frame(FRAME);
    assert!(player.reads("The run was not saved: ") && player.ticks() > 1800);
}

fn recording_a_skirmish() -> (Player, std::path::PathBuf) {
    let mut player = Player::in_flight(1);
    let path = player.home.path().join("flight.rec");
    let game = Game::skirmish(player.session.content.clone(), 1, Seed::from_text("1")).unwrap();
    player.session.switch_game(Box::new(LiveGame::new(game).recorded_to(Some(&path))));
    (player, path)
}

fn ticks_recorded(player: &Player, path: &Path) -> u64 {
    let bytes = fs::read(path).unwrap();
    let mut playback = Playback::open(player.session.content.clone(), &bytes).unwrap();
    while !playback.is_over() {
        playback.step();
    }
    assert_eq!(playback.diverged_at(), None);
    playback.game().view().ticks()
}

#[test]
fn a_recording_is_written_every_half_minute_on_closing_and_on_leaving_its_game() {
    let (mut player, path) = recording_a_skirmish();
    player.wait(31.0);
    player.wait_for_the_disk();
    assert_eq!(ticks_recorded(&player, &path), 1800);
    player.session.save_all().unwrap();
    assert_eq!(ticks_recorded(&player, &path), player.ticks());
    player.wait(1.0);
    let ticks = player.ticks();
    player.session.switch_game(title_fight(&player.session.content, Seed::default()).unwrap());
    assert_eq!(ticks_recorded(&player, &path), ticks);
}

#[test]
fn the_player_is_told_when_a_recording_is_full() {
    let (mut player, _) = recording_a_skirmish();
    player.session.active.commands = vec![Command::Helm(Helm::default()); 450_000];
    player.wait(0.5);
    assert!(!player.reads("The recording is full"));
    player.wait(1.0);
    assert!(player.reads("The recording is full"));
}
