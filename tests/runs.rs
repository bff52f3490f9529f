//! Whole runs, played by the bot, and their saves and commands.

use std::sync::Arc;

use hullsong_bot::Bot;
use hullsong_economy::Pixels;
use hullsong_game::{Command, Difficulty, Game, Order, PlayerId, RunView, Save};
use hullsong_ship::{Design, Facing, Placement};

use crate::support::{Folder, assert_refused, content, run_of, text_of};

/// Lets the bot play for at most `minutes`, and returns whether the run came to be as `wanted`.
fn play_until(game: &mut Game, minutes: u64, wanted: impl Fn(RunView) -> bool) -> bool {
    (0..minutes * 3600).any(|_| {
        game.step(&Bot::default().decide(game.view()));
        wanted(run_of(game))
    })
}

#[test]
fn the_bot_plays_two_seeds_to_tier_3_and_fights_mines_shops_and_refits_on_the_way() {
    for seed in ["1", "2"] {
        let mut game = Game::run(content(), seed, Difficulty::Normal);
        assert!(play_until(&mut game, 30, |run| run.system().tier() == 3), "seed {seed}");
        let run = run_of(&game);
        let stats = run_of(&game).stats();
        assert!(stats.kills() >= 5 && stats.hulks_mined() >= 9 && stats.refits() >= 1);
        assert!(
            run.player().blueprints().kinds().any(|kind| kind.ends_with("-2")),
            "it has bought an upgrade"
        );
    }
}

#[test]
fn a_run_saved_mid_fight_goes_on_as_one_that_never_stopped() {
    let mut game = Game::run(content(), "1", Difficulty::Normal);
    assert!(play_until(&mut game, 20, |run| run.system().tier() == 2
        && run.player().is_alerted()
        && run.player().repair_fee() > Pixels::new(9)));
    let save = Save::from_bytes(&game.save().to_bytes().unwrap()).unwrap();
    let mut resumed = Game::load(content(), save.clone()).unwrap();
    let mut updated = Game::load(content(), save.without_physics()).unwrap();
    assert_eq!(updated.state_hash(), game.state_hash());
    let systems = run_of(&game).stats().systems();
    for game in [&mut game, &mut resumed, &mut updated] {
        play_until(game, 3, |_| false);
    }
    assert_eq!(resumed.state_hash(), game.state_hash());
    assert!([&game, &updated].iter().all(|game| run_of(game).stats().systems() > systems));
}

#[test]
fn with_no_tanks_guns_thrusters_or_pixels_the_bot_still_recovers() {
    let mut game = Game::run(content(), "1", Difficulty::Normal);
    // All the Pixels go into a lump of armour.
    let lump = |parts: i32| {
        let place = |index| {
            Placement::new(
                if index == 0 { "core" } else { "armour" },
                [index % 11, index / 11],
                Facing::Up,
            )
        };
        Order::Refit(Arc::new(Design::new("Lump", (0..parts).map(place).collect(), Vec::new())))
    };
    let largest =
        (1..200).rev().map(lump).find(|order| run_of(&game).check(order).is_ok()).unwrap();
    game.step(&[Command::Order(largest).by(PlayerId::FIRST)]);
    assert!(
        run_of(&game).player().pixels() < Pixels::new(12)
            && game.view().player().unwrap().ship().handling().best_m_s2() < 0.1
    );
    assert!(play_until(&mut game, 10, |run| run.stats().systems() == 2 && run.stats().kills() > 0));
}

#[test]
fn autoplay_saves_resumes_records_and_reports() {
    let folder = Folder::new();
    let whole = folder.json("autoplay --seed ünï --minutes 2.5 --record whole.replay");
    assert_eq!((&whole["outcome"], &whole["tier"]), (&"time-up".into(), &1.into()));
    assert!(whole["pixels_earned"].as_u64() > Some(0) && whole["systems"].as_u64() >= Some(1));
    let replayed = folder.json("replay whole.replay");
    assert_eq!(
        (&replayed["verified"], &replayed["state_hash"]),
        (&true.into(), &whole["state_hash"])
    );

    let first = folder.json("autoplay --seed ünï --minutes 0.25 --save run.save");
    let second = folder.json("autoplay --load run.save --save run.save --minutes 2.25");
    assert_eq!([&first["minutes"], &second["minutes"], &whole["minutes"]], [0.25, 2.5, 2.5]);
    folder.write("notes.txt", "mine");
    assert_refused(&folder.run("autoplay --save notes.txt"), "notes.txt is left as it is");
    assert_eq!(folder.read("notes.txt"), b"mine");
    assert_eq!(second["state_hash"], whole["state_hash"]);
    let again = folder.json("autoplay --load whole.replay --minutes 2.5");
    assert_eq!(again["state_hash"], whole["state_hash"]);
    assert_eq!(folder.json("autoplay --minutes 0 --difficulty easy")["difficulty"], "easy");
    assert_refused(&folder.run("autoplay --minutes -1"), "from 0 up");
    assert_refused(&folder.run("play --continue"), "there is no run to continue");
}

#[test]
fn a_save_that_needs_a_missing_mod_is_refused_with_the_reason_and_left_untouched() {
    let folder = Folder::new();
    folder.write(
        "home/mods/xor.toml",
        "kind = 'xor'\ngroup = 'logic'\nprice = 1\nmass_kg = 9\nhealth = 9",
    );
    folder.json("autoplay --minutes 0 --save run.save");
    let before = folder.read("run.save");
    folder.write("home/mods/xor.toml", "broken");
    assert_refused(
        &folder.run("autoplay --load run.save --save run.save"),
        "needs the part `xor`, from a mod",
    );
    assert_eq!(folder.read("run.save"), before);
}

#[test]
fn the_atlas_reports_a_galaxy_its_systems_and_its_route() {
    let folder = Folder::new();
    let galaxy = folder.json("atlas galaxy --seed 1 --picture galaxy.png");
    assert_eq!(
        (&galaxy["type"], &galaxy["centre"]),
        (&"spiral".into(), &serde_json::json!([65_536, 65_536]))
    );
    assert!(folder.read("galaxy.png").starts_with(b"\x89PNG"));
    let [x, y] = [0, 1].map(|axis| galaxy["home"][axis].as_u64().unwrap());
    let home = folder.json(&format!("atlas system --seed 1 {x} {y}"));
    assert_eq!(
        (&home["tier"], &home["hulks"], &home["bridges"][0]["kind"]),
        (&1.into(), &3.into(), &"system".into())
    );
    assert!(
        home["shop"]["blueprints"][2]["price"].is_u64()
            && home["bridges"][0]["electricity"].as_f64() > Some(0.0)
    );
    assert_eq!(folder.json("atlas route --seed 1")["systems"][0], home);
    assert_eq!(
        folder.json(&format!("atlas stars --seed 1 --box {x} {y} 1 1"))["systems"],
        serde_json::json!([home])
    );
    assert!(
        text_of(&folder.run(&format!("atlas route --from 65536 65536 --to {x} {y}")))
            .contains("The Well")
    );

    assert_refused(&folder.run("atlas system 0 0"), "there is no system at 0 0");
    assert_refused(&folder.run("atlas system 131072 5"), "off the grid");
    assert_refused(&folder.run("atlas stars --box 0 0 131072 131072"), "limit of 200,000");
}
