//! Fights outside a run: Skirmish, and scenarios with every weapon, Warden and wired example.

use glam::Vec2;
use hullsong_content::Seed;
use hullsong_game::{Command, Game};
use hullsong_pilot::Helm;

use super::{pins::Pins, probe::Probe};
use crate::support::{ScenarioBuilder, ShipEntry, content, enemy, player, veteran};

fn stock_ships(prefix: &str) -> Vec<String> {
    let content = content();
    content.stock_ship_names().filter(|name| name.starts_with(prefix)).map(String::from).collect()
}

fn play_scenario(pins: &mut Pins, label: &str, ships: Vec<ShipEntry>) {
    let mut probe = Probe::new(ScenarioBuilder::new(1, 20.0, ships).game(), pins);
    for half in ["first half", "second half"] {
        probe.wait(10.0);
        probe.checkpoint(&format!("{label}, {half}"));
    }
}

#[test]
fn a_skirmish_with_waves_a_defeat_and_a_restart() {
    let mut pins = Pins::new("skirmish");
    let game = Game::skirmish(content(), 2, Seed::from_text("1")).unwrap();
    let mut probe = Probe::new(game, &mut pins);
    for _ in 0..4 {
        probe.repeat_for(30.0, |probe| probe.steer(veteran(probe.view())));
        probe.checkpoint(&format!("wave {}", probe.view().skirmish().unwrap().wave));
    }
    probe.steer(Helm::default());
    probe.wait(240.0);
    assert!(probe.position().is_none(), "an idle ship is defeated");
    probe.checkpoint("defeated");
    probe.step(&[Command::Restart]);
    probe.repeat_for(30.0, |probe| probe.steer(veteran(probe.view())));
    probe.checkpoint("restarted");
    pins.assert_unchanged();
}

#[test]
fn duels_with_every_weapon() {
    let mut pins = Pins::new("weapons");
    for pair in stock_ships("duellist-").chunks(2) {
        let ships = vec![player(&pair[0], "ace"), enemy(&pair[1], "ace", [2.0, 9.0])];
        play_scenario(&mut pins, &pair.join(" against "), ships);
    }
    pins.assert_unchanged();
}

#[test]
fn every_warden_against_the_enemies_of_its_tier() {
    let mut pins = Pins::new("wardens");
    for tier in 1..=10 {
        let warden = format!("warden-{tier}");
        let mut ships = vec![enemy(&warden, "warden", [0.0, 14.0])];
        for (pilot, x) in [("fly", -50.0), ("hawk", 0.0), ("vulture", 50.0)] {
            ships.push(ShipEntry::new(pilot, &format!("{pilot}-{tier}"), 0, pilot, Vec2::X * x));
        }
        play_scenario(&mut pins, &warden, ships);
    }
    pins.assert_unchanged();
}

#[test]
fn the_wired_examples() {
    let mut pins = Pins::new("wiring");
    for name in stock_ships("example-") {
        let gunner =
            player(&name, "script").with_script("{ seconds = 20, fire = true, buttons = [1] }");
        play_scenario(&mut pins, &name, vec![gunner, enemy("hawk-1", "hawk", [1.0, 8.0])]);
    }
    pins.assert_unchanged();
}
