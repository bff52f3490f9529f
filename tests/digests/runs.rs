//! Runs that the bot plays.

use hullsong_bot::Bot;
use hullsong_game::{Difficulty, Game, Outcome, RunView, Save};
use hullsong_shipgen::Role;

use super::{pins::Pins, probe::Probe};
use crate::support::content;

/// Lets the bot play, with a checkpoint for each minute of flight.
fn play(probe: &mut Probe, bot: Bot, is_done: impl Fn(RunView) -> bool) {
    for _ in 0..240 {
        probe.repeat_for(60.0, |probe| probe.step_by_bot(bot));
        let stats = probe.run().stats();
        let label = format!(
            "tier {}, {} systems, {} refits, {} deaths",
            probe.run().system().tier(),
            stats.systems(),
            stats.refits(),
            stats.deaths()
        );
        probe.checkpoint(&label);
        if is_done(probe.run()) {
            return;
        }
    }
    panic!("the bot is stuck");
}

#[test]
fn a_run_through_six_tiers_with_wardens_and_refits() {
    let mut pins = Pins::new("run-six-tiers");
    let mut probe = Probe::new(Game::run(content(), "3", Difficulty::Easy), &mut pins);
    play(&mut probe, Bot::default().with_role(Some(Role::Skirmisher)), |run| {
        run.system().tier() > 6
    });
    let stats = probe.run().stats().clone();
    pins.assert_unchanged();
    assert!(stats.refits() > 0);
}

#[test]
#[ignore = "it takes as long as all the other digests together"]
fn a_whole_run_to_its_win() {
    let mut pins = Pins::new("run-won");
    let mut probe = Probe::new(Game::run(content(), "3", Difficulty::Easy), &mut pins);
    play(&mut probe, Bot::default().with_role(Some(Role::Skirmisher)), |run| {
        run.stats().outcome() == Some(Outcome::Won)
    });
    pins.assert_unchanged();
}

#[test]
fn a_hard_run_to_its_last_death() {
    let mut pins = Pins::new("run-hard");
    let mut probe = Probe::new(Game::run(content(), "u4", Difficulty::Hard), &mut pins);
    play(&mut probe, Bot::default().with_role(Some(Role::Carrier)), |run| run.stats().has_ended());
    pins.assert_unchanged();
}

#[test]
fn a_run_without_refits_to_its_last_death() {
    let mut pins = Pins::new("run-without-refits");
    let mut probe = Probe::new(Game::run(content(), "2", Difficulty::Normal), &mut pins);
    play(&mut probe, Bot::without_refits(), |run| run.stats().has_ended());
    pins.assert_unchanged();
}

#[test]
fn a_run_that_tours_side_systems() {
    let mut pins = Pins::new("run-touring");
    let mut probe = Probe::new(Game::run(content(), "3", Difficulty::Easy), &mut pins);
    play(&mut probe, Bot::touring(19), |run| run.stats().systems() >= 8);
    pins.assert_unchanged();
}

#[test]
fn runs_that_go_on_from_frozen_saves() {
    macro_rules! frozen {
        ($($name:literal),*) => {
            [$(($name, &include_bytes!(concat!("../frozen/format-1/saves/", $name, ".save"))[..])),*]
        };
    }
    let saves = frozen!(
        "above-space",
        "catapult",
        "dead-with-lives",
        "encounter",
        "ftl",
        "hyperspace",
        "lander",
        "late-large-ship",
        "mid-fight",
        "people",
        "stargate",
        "sublight",
        "wandering-region",
        "won",
        "wormhole"
    );
    let mut pins = Pins::new("frozen-saves");
    for (name, bytes) in saves {
        let game = Game::load(content(), Save::from_bytes(bytes).unwrap()).unwrap();
        let mut probe = Probe::new(game, &mut pins);
        probe.checkpoint(&format!("{name}, opened"));
        probe.repeat_for(20.0, |probe| probe.step_by_bot(Bot::default()));
        probe.checkpoint(&format!("{name}, played on"));
    }
    pins.assert_unchanged();
}
