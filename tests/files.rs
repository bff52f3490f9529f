//! Ship and scenario files: the bad ones say where and why, and the odd ones just work.

use std::sync::Arc;

use hullsong_content::{ContentError, MAX_FILE_BYTES, Scenario, Source};
use hullsong_editor::{DesignStats, advice};
use hullsong_game::Game;
use hullsong_ship::Layout;

use crate::support::{ScenarioBuilder, ascii_ship, content, player, stock};

const DART: &str = r#"format = 1
name = "Dart"
parts = [
  { kind = "core", at = [0, 0] },
  { kind = "laser", at = [0, 1], id = "nose" },
  { kind = "fuel-tank", at = [0, -1] },
  { kind = "thruster", at = [0, -2] },
]
wires = [{ from = "core.button1", to = "nose.fire" }]   # optional
"#;

const SOLO_SCENARIO: &str = r#"format = 1
seed = 1
seconds = 2

[[ships]]
name = "player"
design = "starter"
team = 0
pilot = "script"
at = [10, 0]
velocity = [0, 0]
controls = [{ seconds = 5, move = [0, 1], turn = 0, fire = true }]
"#;

fn ship_error(text: &str) -> String {
    let source = Source::new("ship.toml", text.as_bytes());
    source.and_then(|source| content().read_ship(&source)).expect_err("it is refused").to_string()
}

/// Reads the scenario in `text`. Every ship file that it names holds the text `ship`.
fn read_scenario(text: &str, ship: &str) -> Result<Scenario, ContentError> {
    let source = Source::new("fight.toml", text.as_bytes())?;
    content().read_scenario(&source, &mut |path| Source::new(path, ship.as_bytes()))
}

#[track_caller]
fn assert_error(error: &str, place: &str, cause: &str) {
    assert!(error.starts_with(place) && error.contains(cause), "wanted {place} {cause}: {error}");
}

#[test]
fn a_bad_ship_is_refused_with_file_line_and_cause() {
    for (good, bad, line, cause) in [
        ("\"laser\"", "\"lazer\"", 5, "unknown part `lazer`; did you mean `laser`?"),
        ("id = \"nose\"", "idd = \"nose\"", 5, "unknown key `idd`"),
        ("name =", "title =", 2, "unknown key `title`"),
        ("[0, -1]", "[0, 1]", 6, "overlaps the laser"),
        ("\"core\", at", "\"hull\", at", 3, "no core"),
        ("\"fuel-tank\"", "\"core\"", 6, "second core"),
        ("[0, -2]", "[0, -3]", 7, "loose"),
        ("[0, -2]", "[nan, -2]", 7, "not a finite number"),
        ("[0, -2]", "[0, -inf]", 7, "not a finite number"),
        ("[0, -2]", "[0, -2.5]", 7, "not a whole number"),
        ("[0, -2]", "[0, -2, 0]", 7, "two numbers"),
        ("[0, -2]", "[0, -127]", 7, "128 × 128"),
        ("[0, -2]", "[0, 99999999999]", 7, "limit"),
        ("[0, -2]", "[0, -2], facing = \"north\"", 7, "unknown value `north`"),
        ("format = 1", "format = 2", 1, "newer"),
        ("format = 1", "", 1, "`format` is missing"),
        ("name = ", "name =\u{a0}", 2, "no-break space"),
        ("name = ", "name\u{a0}= ", 2, "no-break space"),
        ("\"Dart\"", "\"Dart", 2, "string"),
        ("nose.fire", "tail.fire", 9, "no part has the id `tail`"),
        ("core.button1", "core.move", 9, "gives a vector"),
    ] {
        assert_error(&ship_error(&DART.replace(good, bad)), &format!("ship.toml:{line}: "), cause);
    }
}

#[test]
fn a_bad_scenario_is_refused_with_file_line_and_cause() {
    for (good, bad, line, cause) in [
        ("format = 1", "format = 7", 1, "newer"),
        ("seed", "sead", 2, "unknown key `sead`"),
        ("seconds = 2", "seconds = nan", 3, "not a finite number"),
        ("seconds = 2", "seconds = -2", 3, "from 0"),
        ("seconds = 2", "seconds = 1e9", 3, "86,400"),
        ("team = 0\n", "", 5, "missing key `team`"),
        ("starter", "startre", 7, "stock ship"),
        ("\"starter\"", "\"bad.toml\"", 7, "bad.toml:7: the thruster at [0, -3] is loose"),
        ("\"script\"", "\"eagle\"", 9, "unknown value `eagle`"),
        ("[10, 0]", "[1e30, 0]", 10, "limit"),
        ("[0, 0]", "[0, 401]", 11, "400 m/s"),
        ("turn = 0", "turn = 2", 12, "from -1 to 1"),
        ("fire", "fier", 12, "unknown key `fier`"),
    ] {
        let error = read_scenario(&SOLO_SCENARIO.replace(good, bad), &DART.replace("-2", "-3"))
            .unwrap_err();
        assert_error(&error.to_string(), &format!("fight.toml:{line}: "), cause);
    }
}

#[test]
fn each_limit_is_named_and_holds_exactly() {
    let padded = |bytes: usize| format!("{DART}{}", " ".repeat(bytes - DART.len()));
    assert!(Source::new("ship.toml", padded(MAX_FILE_BYTES).as_bytes()).is_ok());
    assert_error(&ship_error(&padded(MAX_FILE_BYTES + 1)), "ship.toml: ", "8 MiB");

    let rod_of_length = |cells: usize| ascii_ship(&[&format!("C{}", "h".repeat(cells - 1))]);
    assert!(
        read_scenario(&SOLO_SCENARIO.replace("starter", "rod.toml"), &rod_of_length(128)).is_ok()
    );
    assert_error(&ship_error(&rod_of_length(129)), "ship.toml:132: ", "128 × 128");

    let wire = "{ from = \"core.button1\", to = \"nose.fire\" }";
    let too_many_wires = DART.replace(wire, &vec![wire; 20_001].join(","));
    assert_error(&ship_error(&too_many_wires), "ship.toml:9: ", "20,000");

    let extra_ship =
        "[[ships]]\nname = 'a'\ndesign = 'fly-1'\nteam = 1\npilot = 'fly'\nat = [0, 0]\n";
    let scenario_with_ships = |ships: usize| {
        read_scenario(&(SOLO_SCENARIO.to_owned() + &extra_ship.repeat(ships - 1)), "")
    };
    assert!(scenario_with_ships(5000).is_ok());
    assert_error(
        &scenario_with_ships(5001).unwrap_err().to_string(),
        "fight.toml:30008: ",
        "5,000",
    );
}

#[test]
fn text_that_is_not_a_ship_is_refused_without_a_panic() {
    assert_error(&Source::new("a", b"\n\xe9t\xe9").unwrap_err().to_string(), "a:2: ", "UTF-8");
    ship_error(&format!("format = 1\nparts = {}", "[".repeat(100_000)));
    for end in 0..DART.find("]\nwires").unwrap() {
        assert_error(&ship_error(&DART[..end]), "ship.toml:", "");
    }
}

#[test]
fn crlf_a_byte_order_mark_accents_and_either_kind_of_number_just_work() {
    let final_hash = |text: &str, ship: &str| {
        let mut game = Game::scenario(content(), &read_scenario(text, ship).unwrap());
        while !game.is_over() {
            game.step(&[]);
        }
        game.state_hash()
    };
    let text = SOLO_SCENARIO.replace("starter", "flèche.toml");
    let ship = DART.replace("Dart", "Flèche ✦");
    let plain = final_hash(&text, &ship);
    let windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    assert_eq!(final_hash(&windows(&text), &windows(&ship)), plain);
    let floats = |text: &str| {
        [("= 1\n", "= 1.0\n"), ("= 2\n", "= 2.0\n"), ("= 0\n", "= 0.0\n"), ("0, ", "0.0, ")]
            .iter()
            .fold(text.to_owned(), |text, (whole, float)| text.replace(whole, float))
    };
    assert_eq!(final_hash(&floats(&text), &floats(&ship)), plain);
    assert_error(&ship_error(&windows(&DART.replace("-2", "-3"))), "ship.toml:7: ", "loose");
}

#[test]
fn the_dart_flies_and_fires_on_its_button() {
    let steps = "{ seconds = 2, move = [0, 1], fire = true }, { seconds = 1, buttons = [1] }";
    let trace = ScenarioBuilder::new(1, 3.0, [player(DART, "script").with_script(steps)]).run();
    let dart = &trace.ships[0];
    assert!(dart.at(2.0).motion.position.y > 40.0 && dart.at(2.0).motion.position.x.abs() < 0.1);
    assert!(dart.at(2.0).shots == 0 && dart.at(3.0).shots > 3);
}

#[test]
fn stock_ships_raise_no_advice_but_a_starved_gun_does() {
    let content = content();
    let advice_on = |layout: Arc<Layout>| -> Vec<_> {
        let advice = advice(&DesignStats::of(layout.clone()));
        advice.iter().flat_map(|advice| advice.sentences(layout.design())).collect()
    };
    for name in content.stock_ship_names() {
        assert_eq!(advice_on(content.stock_ship(name).unwrap().clone()), [""; 0], "{name}");
    }
    let source = Source::new("ship.toml", ascii_ship(&["K", "C"]).as_bytes()).unwrap();
    let advice = advice_on(content.read_ship(&source).unwrap());
    assert!(
        advice.iter().any(|sentence| sentence.contains("cannon at [0, 1] has no ammo")),
        "{advice:?}"
    );
}

#[test]
fn the_stock_scenarios_load() {
    let content = content();
    for name in ["title", "three-foes", "armada", "tier-10"] {
        content.read_stock_scenario(name).unwrap();
    }
}

#[test]
fn from_tier_3_half_of_an_enemys_value_is_in_large_parts() {
    for family in ["fly", "hawk", "vulture"] {
        for tier in 3..=10 {
            let ship = stock(&format!("{family}-{tier}"));
            let large =
                ship.parts().iter().map(|part| part.prototype()).filter(|part| part.cells() > 1);
            let value: u64 = large.map(|part| part.price.count()).sum();
            assert!(2 * value >= ship.value().count(), "{family}-{tier}");
        }
    }
}
