//! `tournament`.

use crate::support::{Folder, assert_refused, content, drawn, json_of};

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
    let guns = content
        .catalogue()
        .iter()
        .filter(|it| it.grade() == 1 && !it.machines.core && it.machines.gun.is_some());
    for gun in guns {
        let ship = content.stock_ship(&format!("duellist-{}", gun.kind)).expect("it has one");
        assert!((1690..=1700).contains(&ship.value().count()), "{}", gun.kind);
        assert!(ship.parts().iter().all(|it| it.machines().gun.is_none()
            || it.machines().core
            || it.prototype().kind == gun.kind));
    }
}
