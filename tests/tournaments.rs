//! `tournament`.

use hullsong_content::ship_file;

use crate::support::{Folder, assert_refused, content, drawn, json_of, stock};

#[test]
fn each_meets_each_and_the_standings_are_the_same_on_any_number_of_cores() {
    let folder = Folder::new();
    let words = "tournament fly-1 vulture-3 hawk-2 --rounds 4 --json";
    let [one, many] = ["1", "3"].map(|threads| {
        json_of(&folder.command(words).env("RAYON_NUM_THREADS", threads).output().unwrap())
    });
    assert_eq!(one, many);
    let standings = one["standings"].as_array().unwrap();
    let total = |key: &str| standings.iter().map(|it| it[key].as_u64().unwrap()).sum::<u64>();
    assert_eq!(
        (total("wins") + total("losses") + total("draws"), total("wins")),
        (24, total("losses"))
    );
    assert_eq!(
        (&standings[0]["ship"], &standings[2]["ship"]),
        (&"vulture-3".into(), &"fly-1".into())
    );
}

#[test]
fn ships_that_cannot_reach_each_other_draw_and_a_budget_leaves_the_dear_out() {
    let folder = Folder::new();
    folder.write("rock.toml", drawn(&["A", "C"]).replace("'core'", "'hulk-core'"));
    let report = folder.json("tournament rock.toml hulk-1 vulture-3 --rounds 1 --budget 500");
    assert!(
        report["standings"].as_array().unwrap().iter().map(|it| &it["draws"]).eq([1, 1].iter())
    );
    assert_eq!(report["over_budget"], serde_json::json!(["vulture-3"]));
    assert_refused(&folder.run("tournament fly-1 fly-2 --budget 5"), "at least two ships");
    assert_refused(&folder.run("tournament fly-1 missing.toml"), "missing.toml: cannot be read");
    assert_refused(&folder.run("tournament fly-1 fly-2 --rounds 0"), "--rounds");
}

#[test]
fn each_gun_has_a_duellist_and_they_are_of_equal_value() {
    let content = content();
    let guns = content.catalogue().iter().filter(|it| {
        it.grade() == 1 && !it.artifact && !it.machines.core && it.machines.gun.is_some()
    });
    for gun in guns {
        let ship = content.stock_ship(&format!("duellist-{}", gun.kind)).expect("it has one");
        assert!((1690..=1700).contains(&ship.value().count()), "{}", gun.kind);
        assert!(ship.parts().iter().all(|it| it.machines().gun.is_none()
            || it.machines().core
            || it.prototype().kind == gun.kind));
    }
}

#[test]
fn an_unreadable_entry_is_reported_and_the_rest_go_on() {
    let folder = Folder::new();
    folder.write("torn.toml", "format = 1\nname = 'Torn'\nparts = [{ kind = 'cor', at = [0, 0] }]");
    let output = folder.run("tournament fly-1 torn.toml missing.png hawk-3 --rounds 1 --json");
    let (report, warnings) = (json_of(&output), String::from_utf8_lossy(&output.stderr));
    assert!(warnings.contains("torn.toml:3") && warnings.contains("missing.png"), "{warnings}");
    assert_eq!(report["unreadable"][0]["ship"], "torn.toml");
    assert_eq!(
        (&report["standings"][0]["ship"], &report["standings"][0]["wins"]),
        (&"hawk-3".into(), &1.into())
    );
}

#[test]
fn any_match_can_be_played_alone_and_recorded_with_the_same_end() {
    let (folder, words) = (Folder::new(), "tournament starter vulture-2 hawk-2 --seed tuesday");
    let all = folder.json(words);
    assert_eq!(all["matches"].as_array().unwrap().len(), 6);
    for number in [1, 5] {
        let one = folder.json(&format!("{words} --match {number} --record match.replay"));
        assert_eq!(one["matches"][0], all["matches"][number - 1]);
        let replay = folder.json("replay match.replay");
        assert_eq!(
            (&replay["verified"], &replay["ticks"]),
            (&true.into(), &one["matches"][0]["ticks"])
        );
    }
    let twins = folder.json("tournament starter starter --rounds 1");
    assert_eq!(twins["matches"][0]["ships"], serde_json::json!(["starter (2)", "starter"]));
    for number in [0, 7] {
        assert_refused(&folder.run(&format!("{words} --match {number}")), "from 1 to 6");
    }
}

#[test]
fn a_design_is_flown_by_the_pilot_that_it_names_or_by_its_own_wires() {
    let (folder, sentry) = (Folder::new(), ship_file(stock("example-sentry").design()));
    let flown_by =
        |text: &str, pilot| text.replace("parts = [", &format!("pilot = '{pilot}'\nparts = ["));
    let against_a_rock = |text: String| {
        folder.write("it.toml", text);
        let report = folder.json("tournament it.toml hulk-1 --rounds 1");
        (report["matches"][0]["winner"] == "it.toml", report["matches"][0]["ticks"].clone())
    };
    let starter = ship_file(stock("starter").design());
    let [ace, vulture, nobody] =
        ["ace", "vulture", "wires"].map(|it| against_a_rock(flown_by(&starter, it)));
    assert!(
        ace.0 && vulture.0 && !nobody.0 && ace.1 != vulture.1,
        "{ace:?} {vulture:?} {nobody:?}"
    );

    folder.write("moth.toml", flown_by(&drawn(&["v", "C", "F", "^"]), "vulture"));
    let unwired = sentry.split("wires = [").next().unwrap();
    let winners = [&sentry, unwired].map(|text| {
        folder.write("sentry.toml", flown_by(text, "wires"));
        folder.json("tournament sentry.toml moth.toml --rounds 1")["matches"][0]["winner"]
            == "sentry.toml"
    });
    assert_eq!(winners, [true, false]);
    folder.write("it.toml", flown_by(&starter, "maverick"));
    assert_refused(&folder.run("ship check it.toml"), "`pilot`: unknown value `maverick`");
}
