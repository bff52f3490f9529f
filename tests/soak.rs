//! Long and rough fights keep their numbers finite, and come to an end.

#[path = "../benches/support/memory.rs"]
mod memory;

use glam::Vec2;
use hullsong_arena::Event;
use hullsong_bot::Bot;
use hullsong_content::Seed;
use hullsong_game::{Command, Difficulty, Game, PlayerId, Save};
use hullsong_pilot::{Aim, Movement};

use crate::support::{ScenarioBuilder, ShipEntry, ascii_ship, content, enemy, player, pointing_at};

fn assert_finite(game: &Game) {
    for vessel in game.view().arena().vessels() {
        let motion = vessel.motion();
        let sum = motion.position + motion.velocity + motion.rotation + motion.spin;
        assert!(sum.is_finite(), "tick {}: {motion:?}", game.view().ticks());
    }
}

/// Asserts that the game's save opens, which it does not if any number in it is not finite.
fn assert_save_opens(game: &Game) {
    Save::from_bytes(&game.save().to_bytes().expect("it packs")).expect("it unpacks");
}

#[test]
fn no_body_goes_non_finite_in_a_pile_up() {
    let content = content();
    let odd = [ascii_ship(&["C"]), ascii_ship(&["C", "F", "^"]), ascii_ship(&["KMC<"])];
    let designs: Vec<_> =
        content.stock_ship_names().chain(odd.iter().map(String::as_str)).collect();
    for seed in 1..=3 {
        let ships = (0..32).map(|index| {
            // The first few start on top of each other, and the rest fly into them.
            let out = Vec2::from_angle(index as f32 * 2.4) * (index / 4 * 12) as f32;
            let design = designs[(index + seed) % designs.len()];
            let pilot = ["fly", "hawk", "vulture", "ace", "idle"][index % 5];
            ShipEntry::new("ship", design, index as i32 % 3, pilot, out)
                .with("velocity", -out * (seed as f32 * 1.5))
        });
        let mut game = ScenarioBuilder::new(seed as u32, 40.0, ships.collect::<Vec<_>>()).game();
        while !game.is_over() {
            game.step(&[]);
            assert_finite(&game);
        }
        assert_save_opens(&game);
    }
}

#[test]
fn a_helm_that_is_not_finite_does_no_harm() {
    let mut game = Game::skirmish(content(), 1, Seed::default()).unwrap();
    for bad in [f32::NAN, f32::INFINITY, f32::MAX, 0.0] {
        let vector = Vec2::splat(bad);
        for aim in [Aim::Point(vector), Aim::Direction(vector), Aim::Turn(bad)] {
            let mut helm = pointing_at(vector, vector, true);
            for movement in [Movement::Arena(vector), Movement::Ship(vector)] {
                helm.aim = aim;
                helm.movement = movement;
                game.step(&[Command::Helm(helm).by(PlayerId::FIRST)]);
                assert_finite(&game);
                assert_save_opens(&game);
            }
        }
    }
}

/// The armed stock ships of the first three tiers and the starter, each with its own pilot.
fn fighters() -> Vec<(String, &'static str)> {
    let of_tier = |tier| ["fly", "hawk", "vulture"].map(|pilot| (format!("{pilot}-{tier}"), pilot));
    (1..=3).flat_map(of_tier).chain([("starter".into(), "ace")]).collect()
}

#[test]
fn duels_between_armed_stock_ships_end() {
    let fighters = fighters();
    let mut endless = Vec::new();
    for (index, (first, pilot)) in fighters.iter().enumerate() {
        for (seed, (second, foe)) in fighters.iter().enumerate().skip(index) {
            // A Fly's burst misses whatever is moving, so two Flies never hit each other.
            if [*pilot, *foe] == ["fly"; 2] {
                continue;
            }
            let ships = [
                ShipEntry::new("first", first, 0, pilot, Vec2::ZERO),
                enemy(second, foe, [3.0, 9.0]),
            ];
            let mut game = ScenarioBuilder::new(seed as u32, 300.0, ships).game();
            while !game.is_over() {
                game.step(&[]);
            }
            let seconds = game.view().ticks() / 60;
            println!("{first} against {second}: {seconds} s");
            if seconds == 300 {
                endless.push((first, second));
            }
        }
    }
    assert!(endless.is_empty(), "{endless:?}");
}

#[test]
fn an_enemy_in_range_answers_fire() {
    for (design, pilot) in fighters() {
        let gunner = player("starter", "script")
            .invulnerable()
            .with_script("{ seconds = 0.1, fire = true }");
        let trace = ScenarioBuilder::new(1, 8.0, [gunner, enemy(&design, pilot, [0.0, 7.0])]).run();
        let foe = trace.ships[1].id;
        let answer = |event: &Event| matches!(event, Event::Hit { by, .. } if *by == foe);
        assert!(trace.events.iter().any(answer), "{design}");
    }
}

#[test]
#[ignore = "it takes minutes, and must have the process to itself"]
fn four_hours_of_one_run_leave_memory_flat_and_the_save_small() {
    let mut game = Game::run(content(), "1", Difficulty::Easy);
    let bot = Bot::touring(28);
    let mut peaks_mb = Vec::new();
    for minute in 1..=240 {
        while game.view().run().unwrap().stats().minutes() < minute.into() {
            game.step(&bot.decide(game.view()));
        }
        let save = game.save().to_bytes().unwrap();
        Save::from_bytes(&save).unwrap();
        assert!(save.len() < 5_000_000, "{} bytes after {minute} minutes", save.len());
        let run = game.view().run().unwrap();
        assert!(
            run.system().since_arrival_s() < 1200.0,
            "stuck after {minute} minutes: {:?}",
            run.stats().outcome()
        );
        if minute % 20 == 0 {
            let tier = run.system().tier();
            let stats = run.stats();
            let peak_mb = memory::peak_mb().unwrap();
            let systems = stats.systems();
            let kills = stats.kills();
            let save_kb = save.len() / 1000;
            println!(
                "{minute:3} minutes: tier {tier}, {systems} systems, {kills} kills, {peak_mb:.1} \
                 MB, save {save_kb} kB"
            );
            peaks_mb.push(peak_mb);
        }
    }
    // The ships grow with every tier, but nothing else may.
    assert!(peaks_mb[11] < peaks_mb[2] + 10.0, "{peaks_mb:?}");
}
