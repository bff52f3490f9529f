//! The `tournament` command.

use hullsong_content::ship_file_text;

use crate::support::{Folder, ascii_ship, assert_refused, content, json_of, stock};

#[test]
fn each_meets_each_and_the_standings_are_the_same_on_any_number_of_cores() {
    let folder = Folder::new();
    let args = "tournament fly-1 vulture-3 hawk-2 --rounds 4 --json";
    let [one, many] = ["1", "3"].map(|threads| {
        json_of(&folder.command(args).env("RAYON_NUM_THREADS", threads).output().unwrap())
    });
    assert_eq!(one, many);
    let standings = one["standings"].as_array().unwrap();
    let total = |key: &str| standings.iter().map(|row| row[key].as_u64().unwrap()).sum::<u64>();
    assert_eq!(total("wins") + total("losses") + total("draws"), 24);
    assert_eq!(total("wins"), total("losses"));
    assert_eq!(standings[0]["ship"], "vulture-3");
    assert_eq!(standings[2]["ship"], "fly-1");
}

#[test]
fn ships_that_cannot_reach_each_other_draw_and_a_budget_leaves_costly_ships_out() {
    let folder = Folder::new();
    folder.write("rock.toml", ascii_ship(&["A", "C"]).replace("'core'", "'hulk-core'"));
    let report = folder.json("tournament rock.toml hulk-1 vulture-3 --rounds 1 --budget 500");
    assert!(
        report["standings"].as_array().unwrap().iter().map(|row| &row["draws"]).eq([1, 1].iter())
    );
    assert_eq!(report["over_budget"], serde_json::json!(["vulture-3"]));
    assert_refused(&folder.run("tournament fly-1 fly-2 --budget 5"), "at least two ships");
    assert_refused(&folder.run("tournament fly-1 missing.toml"), "missing.toml: cannot be read");
    assert_refused(&folder.run("tournament fly-1 fly-2 --rounds 0"), "--rounds");
}

#[test]
fn each_gun_has_a_duellist_and_they_are_of_equal_value() {
    let content = content();
    let guns = content.catalogue().iter().filter(|part| {
        part.grade() == 1
            && part.availability == hullsong_ship::Availability::Blueprint
            && !part.artifact
            && !part.machines.core
            && part.machines.gun.is_some()
    });
    for gun in guns {
        let ship = content.stock_ship(&format!("duellist-{}", gun.kind)).expect("it has one");
        assert!((2990..=3000).contains(&ship.value().count()), "{}", gun.kind);
        let mut mounted_guns = ship
            .parts()
            .iter()
            .filter(|part| part.machines().gun.is_some() && !part.machines().core);
        assert!(mounted_guns.all(|part| part.prototype().kind == gun.kind), "{}", gun.kind);
    }
}

#[test]
fn an_unreadable_entry_is_reported_and_the_rest_go_on() {
    let folder = Folder::new();
    folder.write("torn.toml", "format = 1\nname = 'Torn'\nparts = [{ kind = 'cor', at = [0, 0] }]");
    let output = folder.run("tournament fly-1 torn.toml missing.png hawk-3 --rounds 1 --json");
    let report = json_of(&output);
    let warnings = String::from_utf8_lossy(&output.stderr);
    assert!(warnings.contains("torn.toml:3") && warnings.contains("missing.png"), "{warnings}");
    assert_eq!(report["unreadable"][0]["ship"], "torn.toml");
    assert_eq!(report["standings"][0]["ship"], "hawk-3");
    assert_eq!(report["standings"][0]["wins"], 1);
}

#[test]
fn any_match_can_be_played_alone_and_recorded_with_the_same_end() {
    let folder = Folder::new();
    let args = "tournament starter vulture-2 hawk-2 --seed tuesday";
    let all = folder.json(args);
    assert_eq!(all["matches"].as_array().unwrap().len(), 6);
    for number in [1, 5] {
        let one = folder.json(&format!("{args} --match {number} --record match.replay"));
        assert_eq!(one["matches"][0], all["matches"][number - 1]);
        let replay = folder.json("replay match.replay");
        assert_eq!(replay["verified"], true);
        assert_eq!(replay["ticks"], one["matches"][0]["ticks"]);
    }
    let twins = folder.json("tournament starter starter --rounds 1");
    assert_eq!(twins["matches"][0]["ships"], serde_json::json!(["starter (2)", "starter"]));
    for number in [0, 7] {
        assert_refused(&folder.run(&format!("{args} --match {number}")), "from 1 to 6");
    }
}

#[test]
fn a_design_is_flown_by_the_pilot_that_it_names_or_by_its_own_wires() {
    let folder = Folder::new();
    let sentry = ship_file_text(stock("example-sentry").design());
    let flown_by =
        |text: &str, pilot| text.replace("parts = [", &format!("pilot = '{pilot}'\nparts = ["));
    let match_against_hulk = |text: String| {
        folder.write("entrant.toml", text);
        folder.json("tournament entrant.toml hulk-1 --rounds 1")["matches"][0].clone()
    };
    let starter = ship_file_text(stock("starter").design());
    let [ace, vulture, nobody] =
        ["ace", "vulture", "wires"].map(|pilot| match_against_hulk(flown_by(&starter, pilot)));
    assert_eq!(ace["winner"], "entrant.toml");
    assert_eq!(vulture["winner"], "entrant.toml");
    assert_ne!(nobody["winner"], "entrant.toml");
    assert_ne!(ace["ticks"], vulture["ticks"]);

    folder.write("moth.toml", flown_by(&ascii_ship(&["v", "C", "F", "^"]), "vulture"));
    let unwired = sentry.split("wires = [").next().unwrap();
    let winners = [&sentry, unwired].map(|text| {
        folder.write("sentry.toml", flown_by(text, "wires"));
        folder.json("tournament sentry.toml moth.toml --rounds 1")["matches"][0]["winner"]
            == "sentry.toml"
    });
    assert_eq!(winners, [true, false]);
    folder.write("entrant.toml", flown_by(&starter, "maverick"));
    assert_refused(&folder.run("ship check entrant.toml"), "`pilot`: unknown value `maverick`");
}
