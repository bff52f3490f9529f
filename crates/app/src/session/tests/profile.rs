//! What lasts from run to run: the end of a run, unlocks, rivals, and the profile's file.

use std::{fs, sync::LazyLock};

use hullsong_bot::Bot;
use hullsong_editor::{DesignLibrary, Overwrite};
use hullsong_game::{Order, Outcome, PlayerId, Profile, RunView, Save, StartingShip};
use hullsong_pilot::{Helm, Movement};
use hullsong_runtime::Autoplay;

use super::*;

/// A first run, just before the jump that takes it to tier 2.
static BEFORE_TIER_2: LazyLock<Save> = LazyLock::new(|| {
    let content = Arc::new(Content::stock().expect("it loads"));
    let ship = StartingShip::Starter("kestrel".into());
    let mut game =
        Game::run_from(content, &RunSetup { ship, ..RunSetup::new("1", Difficulty::Normal) });
    loop {
        let commands = Bot::default().decide(game.view());
        let run = game.view().run().expect("it is a run");
        let is_leaving = |given: &hullsong_game::PlayerCommand| matches!(given.command, Command::Order(Order::Jump(to)) if run.galaxy().tier(to) == 2);
        if commands.iter().any(is_leaving) {
            return game.save();
        }
        assert!(!run.stats().has_ended());
        game.step(&commands);
    }
});

impl Player {
    /// A new player who has just jumped to tier 2.
    fn new_in_tier_2() -> Self {
        let mut player = Self::at_title();
        let game =
            Game::load(player.session.content.clone(), BEFORE_TIER_2.clone()).expect("it loads");
        let next =
            game.view().run().and_then(|run| run.map().next_bridge()).expect("it has a course");
        player.session.fly(Box::new(player.session.storage.data_dir().saves().start(game)));
        player.session.active.commands.push(Command::Order(Order::Jump(next.to)));
        player.wait(2.0);
        assert_eq!(player.run().stats().tier(), 2);
        player
    }

    pub(super) fn after_a_run_lost_in_tier_2() -> Self {
        let mut player = Self::new_in_tier_2();
        player.lose_until(|run| run.stats().has_ended());
        player
    }

    /// Drifts toward the enemy without firing, and lets the bot fly only where there is none.
    fn lose_until(&mut self, is_done: fn(RunView) -> bool) {
        while !is_done(self.run()) {
            let view = self.session.view();
            let enemy = self.run().system().enemies_near().next().zip(view.player());
            let commands = match enemy {
                Some((enemy, own)) => {
                    let way = (enemy.motion().position - own.motion().position) / 400.0;
                    let helm = Helm {
                        movement: Movement::Arena(way.clamp_length_max(1.0)),
                        ..Helm::default()
                    };
                    vec![Command::Helm(helm).by(PlayerId::FIRST)]
                }
                None => Bot::default().decide(view),
            };
            let events = self.session.active.driver.step(&commands).expect("it runs");
            if self.run().stats().has_ended() {
                self.session.autosave_if_due(&events);
            }
            assert!(self.ticks() < 400_000);
        }
        self.wait(3.5);
    }

    fn profile(&self) -> &Profile {
        self.session.profile.profile()
    }

    fn unlocked(&self) -> Vec<&str> {
        let starters = self.session.content.starters().iter();
        starters
            .filter(|starter| self.profile().is_unlocked(starter))
            .map(|starter| &*starter.id)
            .collect()
    }

    /// Opens the game again with no saved run, so that the profile is all that is left.
    fn relaunch_without_saves(mut self) -> Self {
        self.wait_for_the_disk();
        fs::remove_dir_all(self.home.path().join("runs")).expect("there are saves");
        self.relaunch_after_a_kill()
    }
}

#[test]
fn a_first_run_lost_in_tier_2_shows_its_killer_an_unlock_and_a_goal_and_the_next_is_one_press_away()
{
    let mut player = Player::after_a_run_lost_in_tier_2();
    assert!(player.reads("Your ship was destroyed by ") && player.mentions("The last blow: "));
    assert!(
        player.reads("Unlocked: Swift")
            && player.reads("Unlock the ")
            && player.mentions("Hammer Blow")
    );
    let record = player.profile().runs()[0].clone();
    assert_eq!(Vec::from_iter(record.ships.keys()), [&1, &2]);

    player.taps(&[PadButton::Right.into(), PadButton::South.into()]);
    let run = player.run();
    assert_eq!(
        (run.starter().map(|starter| &*starter.id), run.stats().systems()),
        (Some("swift"), 1)
    );
    assert_eq!(player.session.interface.screen_name(), "Run", "the opening is told only once");

    let rival = record.rival().unwrap();
    let save = format!("{:?}", player.game().save());
    assert!(rival.name().ends_with(" Kestrel") && save.contains(rival.name()));
    let player = player.relaunch_without_saves();
    let outcomes = player.profile().runs().iter().map(|run| run.outcome);
    assert_eq!(Vec::from_iter(outcomes), [Some(Outcome::Died), None]);
}

#[test]
fn giving_up_by_pad_after_a_death_shows_the_end_of_the_run_and_is_saved_at_once() {
    let mut player = Player::new_in_tier_2();
    player.lose_until(|run| run.player().lost_s().is_some());
    player.assert_text_is_clear();
    player.taps(&[PadButton::Right.into(), PadButton::Right.into(), PadButton::South.into()]);
    assert!(player.sees("GIVE UP?") && !player.run().stats().has_ended());
    player.pick("End the run", PAD);
    player.wait(0.5);
    assert!(player.reads("THE RUN IS OVER") && player.reads("Unlocked: Swift"));
    let player = player.relaunch_without_saves();
    assert_eq!(player.profile().runs()[0].outcome, Some(Outcome::Died));
}

#[test]
fn an_unlock_is_announced_and_survives_a_kill_in_the_next_moment() {
    let mut player = Player::new_in_tier_2();
    player.tap(KeyCode::Escape);
    player.pick("Messages", KEYS);
    assert!(player.reads("You have unlocked the Swift."));
    let player = player.relaunch_without_saves();
    assert_eq!(player.unlocked()[..3], ["kestrel", "lantern", "swift"]);
}

#[test]
fn a_kill_between_the_save_and_the_profile_loses_nothing() {
    let mut player = Player::new_in_tier_2();
    player.wait_for_the_disk();
    for file in ["profile.dat", "profile.dat.backup"] {
        fs::remove_file(player.home.path().join(file)).unwrap();
    }
    let player = player.relaunch_after_a_kill();
    assert!(player.unlocked().contains(&"swift") && player.profile().runs().len() == 1);
}

#[test]
fn a_damaged_profile_is_named_and_kept_and_its_backup_is_used() {
    let mut player = Player::new_in_tier_2();
    player.wait_for_the_disk();
    let path = player.home.path().join("profile.dat");
    let mut bytes = fs::read(&path).unwrap();
    bytes.truncate(bytes.len() - 9);
    fs::write(&path, &bytes).unwrap();
    let mut player = player.relaunch_without_saves();
    assert!(
        player.mentions("profile.dat: this is not a Hullsong profile")
            && player.sees("Its backup is used instead.")
    );
    assert_eq!(fs::read(player.home.path().join("bin/profile.dat")).unwrap(), bytes);
    assert!(player.unlocked().contains(&"swift"));
    let mut player = player.relaunch();
    assert!(player.sees("HULLSONG") && player.unlocked().contains(&"swift"));
}

#[test]
fn two_copies_of_the_game_keep_each_others_runs() {
    let mut first = Player::at_title();
    let mut second = Player::living_in(first.home.clone());
    for seed in ["a", "b", "c"] {
        first.session.begin_run(RunSetup::new(seed, Difficulty::Normal));
        second.session.begin_run(RunSetup::new(seed, Difficulty::Hard));
    }
    second.session.save_all().unwrap();
    drop(second);
    assert_eq!(first.relaunch_without_saves().profile().runs().len(), 6);
}

#[test]
fn the_saves_of_the_first_release_give_credit_and_a_win_opens_challenge_1() {
    let home = Arc::new(TempDir::new().unwrap());
    let frozen = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/frozen/format-1/saves");
    fs::create_dir(home.path().join("runs")).unwrap();
    fs::copy(frozen.join("won.save"), home.path().join("runs/won.save")).unwrap();
    let mut player = Player::living_in(home);
    assert!(["swift", "quiver", "ox", "heron"].iter().all(|id| player.unlocked().contains(id)));
    player.pick("History", PAD);
    assert!(player.sees("WON"));
    player.tap(PadButton::East);
    player.pick("Codex", PAD);
    player.pick("Wardens", PAD);
    assert!(player.sees("Tusk") && player.mentions("Nobody said why."));
    player.taps(&[PadButton::East.into(); 2]);
    ["New run", "Challenge"].into_iter().for_each(|label| player.pick(label, PAD));
    assert!(player.reads("1. Short Leash"));
    player.pick("Begin", PAD);
    assert_eq!((player.run().challenge().level(), player.profile().highest_challenge()), (1, 1));
}

#[test]
fn a_locked_ship_is_refused_and_a_design_of_the_library_can_start_a_run_or_be_a_rival() {
    let mut player = Player::at_title();
    for (stock, name) in [("starter", "Mine"), ("hawk-5", "Dear")] {
        let design =
            (**player.session.content.stock_ship(stock).unwrap().design()).clone().with_name(name);
        player.session.storage.library().save(&design, Overwrite::Any).unwrap();
    }
    ["New run", "Rivals", "Dear"].into_iter().for_each(|label| player.pick(label, KEYS));
    player.tap(KeyCode::Escape);
    player.pick("All ships", KEYS);
    assert!(player.sees("Reach tier 2 (0 so far)."));
    player.taps(&[KeyCode::ArrowRight, KeyCode::ArrowRight, KeyCode::Enter].map(Control::Key));
    assert!(player.reads("It is locked."));
    player.taps(&[KEYS[0], KEYS[0], KEYS[1]]);
    player.pick("Begin", KEYS);
    let run = player.run();
    assert_eq!((run.player().design().name(), run.perks().held().count()), ("Mine", 0));
    assert!(format!("{:?}", player.game().save()).contains("\"Dear\""));
}

#[test]
fn the_seed_of_the_day_is_the_same_run_whatever_the_player_has_set() {
    let starts = [false, true].map(|changes_settings| {
        let mut player = Player::at_title();
        player.pick("New run", KEYS);
        if changes_settings {
            ["Ship", "Difficulty", "Research"]
                .into_iter()
                .for_each(|label| player.pick(label, KEYS));
        }
        player.session.interface.set_today("2027-03-04".into());
        player.pick("Seed of the day", KEYS);
        let run = player.run();
        let rules = run.research().state().rules();
        (run.seed().to_owned(), run.player().design().clone(), run.player().difficulty(), rules)
    });
    assert!(starts[0] == starts[1] && starts[0].0 == "2027-03-04");
}

#[test]
fn watching_the_bot_writes_no_profile() {
    let mut player = Player::at_title();
    let game = Game::run(player.session.content.clone(), "1", Difficulty::Normal);
    let autoplay = Autoplay::new(LiveGame::new(game), Bot::default(), None).unwrap();
    player.session.switch_game(Box::new(autoplay));
    player.session.interface.show_viewer();
    player.wait(35.0);
    player.session.save_all().unwrap();
    assert!(player.run().stats().kills() > 0 && !player.home.path().join("profile.dat").exists());
}

#[test]
fn a_profile_that_is_ruined_with_its_backup_while_the_game_is_open_is_written_again_from_memory() {
    let mut player = Player::new_in_tier_2();
    player.wait_for_the_disk();
    for file in ["profile.dat", "profile.dat.backup"] {
        fs::write(player.home.path().join(file), "ruined").unwrap();
    }
    player.session.begin_run(RunSetup::new("another", Difficulty::Normal));
    player.wait_for_the_disk();
    player.wait(0.1);
    assert!(player.mentions("No backup would open"));
    let player = player.relaunch_without_saves();
    assert!(player.unlocked().contains(&"swift") && player.profile().runs().len() == 2);
}

#[test]
fn a_run_that_the_bot_saved_earns_nothing() {
    let player = Player::at_title();
    let game = Game::load(player.session.content.clone(), BEFORE_TIER_2.clone()).unwrap();
    let game = player.session.storage.data_dir().saves().start(game);
    Autoplay::new(game, Bot::default(), None).unwrap().write_files().unwrap();
    let mut player = player.relaunch();
    assert!(player.sees("Continue") && player.profile().runs().is_empty());
}
