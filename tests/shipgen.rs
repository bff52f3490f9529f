//! Generating, finishing and breeding ships, by the library and by the commands.

use std::{collections::BTreeSet, sync::Arc};

use hullsong_economy::Pixels;
use hullsong_editor::{
    DesignStats, Draft, Edit, Editor, MAX_RUN_SIDE, Mirror, Pattern, Replaces, advice,
};
use hullsong_ship::{Facing, Layout, Part};
use hullsong_shipgen::Role;
use proptest::prelude::*;
use serde_json::json;

use crate::support::{Folder, ascii_ship, assert_refused, content, fixed_cases, layout_of, stock};

fn sentences_of_advice(layout: &Layout) -> Vec<String> {
    let advice = advice(&DesignStats::of(Arc::new(layout.clone())));
    advice.iter().flat_map(|advice| advice.sentences(layout.design())).collect()
}

/// The kind and the centre of each part that is not a fitting of a drone, in half cells.
fn places(layout: &Layout, mirrored: bool) -> BTreeSet<(&str, [i32; 2])> {
    let width = layout.grid().size().x;
    let place = |part: &Part| {
        let [x, y] = (part.centre() * 2.0).as_ivec2().to_array();
        [if mirrored { 2 * width - x } else { x }, y]
    };
    layout.parts().iter().map(|part| (&*part.prototype().kind, place(part))).collect()
}

proptest! {
    #![proptest_config(fixed_cases(150))]

    #[test]
    fn a_generated_ship_is_sound_symmetric_and_within_its_budget(
        seed in any::<u64>(),
        tier in 1..=10_u32,
        budget in 1500..40_000_u64,
    ) {
        let content = content();
        let generator = content.generator_for_tier(tier);
        let style = content.design_book().style_from_number(seed >> 8);
        let recipe = generator.recipe(Role::from_number(seed), style, seed);
        let ship = generator.build(&recipe, Pixels::new(budget)).unwrap();
        prop_assert!(ship.value().count() <= budget && ship.cells() <= 450);
        prop_assert!(ship.grid().size().max_element() <= MAX_RUN_SIDE);
        let is_sold = |part: &Part| content.run().is_sold_by(tier, part.prototype());
        prop_assert!(ship.parts().iter().all(is_sold));
        prop_assert_eq!(sentences_of_advice(&ship), [""; 0]);
        prop_assert_eq!(places(&ship, false), places(&ship, true));
    }
}

#[test]
fn every_role_has_its_signature_and_one_of_its_guns_and_every_seed_gives_another_ship() {
    let content = content();
    let generator = content.generator_for_tier(6);
    for role in Role::ALL {
        let spec = content.design_book().role(role);
        let ships = [1, 2, 3, 1].map(|seed| {
            let recipe = generator.recipe(role, content.design_book().style_of_tier(6), seed);
            generator.build(&recipe, Pixels::new(8000)).unwrap()
        });
        for ship in &ships {
            let has_any = |kinds: &[String]| {
                ship.parts()
                    .iter()
                    .any(|part| kinds.iter().any(|kind| kind == part.prototype().base_kind()))
            };
            assert!(
                has_any(&spec.guns) && (spec.signature.is_empty() || has_any(&spec.signature)),
                "{role}"
            );
            assert!(ship.value() > Pixels::new(6000), "{role}: {}", ship.value());
        }
        let [one, two, three, again] = ships.each_ref().map(Layout::design);
        assert!(one != two && two != three && one == again, "{role}");
    }
}

#[test]
fn finishing_frees_blocked_parts_adds_what_is_missing_and_keeps_the_rest() {
    let content = content();
    let generator = content.generator_for_tier(1);
    let draft = layout_of(&ascii_ship(&["K AAA", "hALLA", "hhChh", "hh^hh", "hhhhh"]));
    assert!(sentences_of_advice(&draft).len() > 5);
    let finished = generator.finish(&draft, Pixels::new(1500)).unwrap();
    assert_eq!(sentences_of_advice(&finished), [""; 0]);
    let count = |kind| finished.design().parts().iter().filter(|part| part.kind == kind).count();
    assert_eq!([count("laser"), count("cannon")], [2, 1]);
    assert!(
        finished.design().parts().iter().any(|part| part.kind == "cannon" && part.at == [0, 4])
    );

    let starter = stock("starter");
    let same = generator.finish(&starter, Pixels::new(5000)).unwrap();
    assert_eq!(Draft::of(&same).design(), Draft::of(&starter).design());
}

#[test]
fn a_rebuild_is_one_step_to_undo_and_brings_its_wires() {
    let mut editor = Editor::new(Draft::of(&stock("starter")));
    let before = editor.draft().design();
    let carrier = stock("flagship-carrier");
    editor.apply(editor.plan(&Edit::Rebuild(carrier.clone())).unwrap()).unwrap();
    assert_eq!(editor.draft().wires().len(), carrier.links().len());
    assert_eq!(editor.draft().parts().count(), carrier.parts().len());
    assert!(editor.undo());
    assert_eq!(editor.draft().design(), before);
}

#[test]
fn the_mirror_image_of_a_long_wedge_is_flipped_and_joins_the_ship() {
    let content = content();
    let mut editor = Editor::new(Draft::of(&layout_of(&ascii_ship(&["h", "h", "C"]))));
    let pattern =
        Pattern::of_part(content.catalogue().get("fin-wedge").unwrap().clone(), Facing::Up);
    let edit = Edit::Place {
        pattern,
        at: [1, 0].into(),
        mirror: Some(Mirror::through(0)),
        replaces: Replaces::Nothing,
    };
    editor.apply(editor.plan(&edit).unwrap()).unwrap();
    let ship = layout_of(&hullsong_content::ship_file_text(&editor.draft().design()));
    let right_angles =
        ship.parts().iter().filter_map(|part| Some(part.wedge_corners()?[0].to_array()));
    assert_eq!(Vec::from_iter(right_angles), [[1.0, 0.0], [2.0, 0.0]]);
}

#[test]
fn generate_writes_a_ship_and_replaces_only_one_that_it_wrote() {
    let folder = Folder::new();
    let generate = "ship generate --budget 2500 --tier 3 --out ship.toml --role";
    let report = folder.json(&format!("{generate} sniper"));
    let check = folder.json("ship check ship.toml");
    assert_eq!(
        [&check["value"], &check["cells"], &check["blocked"]],
        [&report["value"], &report["cells"], &json!([])]
    );
    assert!(
        check["load"].as_u64() <= check["capacity"].as_u64()
            && check["ps_m"].as_f64() < check["length_m"].as_f64()
    );
    assert_eq!(folder.json(&format!("{generate} RAM"))["name"], "Ram");

    let edited =
        String::from_utf8(folder.read("ship.toml")).unwrap().replace("\"Ram\"", "\"Mine\"");
    folder.write("ship.toml", &edited);
    assert_refused(&folder.run(&format!("{generate} beam")), "--force");
    assert_eq!(folder.read("ship.toml"), edited.as_bytes());
}

#[test]
fn a_budget_that_is_too_small_or_an_unknown_role_gets_a_clear_error() {
    let folder = Folder::new();
    for command in ["ship generate", "breed"] {
        let run = |args| folder.run(&format!("{command} --out ship.toml {args}"));
        assert_refused(&run("--role beam --budget 100"), "the cheapest such ship costs");
        assert_refused(&run("--role tank --budget 2000"), "the roles are brawler, sniper");
    }
    assert!(!folder.path("ship.toml").exists());
}

#[test]
fn check_reports_what_is_blocked_and_gives_an_invalid_draft_its_advice_and_exit_code_1() {
    let folder = Folder::new();
    folder.write("draft.toml", ascii_ship(&["A  ", "L  ", "C h"]));
    let output = folder.run("ship check draft.toml --json");
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert_eq!(report["blocked"], json!([{ "kind": "laser", "at": [0, 1] }]));
    assert!(report["advice"][0].as_str().unwrap().contains("is loose"));
}

#[test]
fn breeding_improves_a_ship_and_does_not_depend_on_the_number_of_threads() {
    let folder = Folder::new();
    let breed = |threads: &str, generations: u32| {
        let out = format!("{threads}-{generations}.toml");
        let args = format!(
            "breed --budget 2000 --tier 2 --role beam --generations {generations} --out {out}"
        );
        assert!(
            folder
                .command(&args)
                .env("RAYON_NUM_THREADS", threads)
                .output()
                .unwrap()
                .status
                .success()
        );
        folder.read(&out)
    };
    assert_eq!(breed("1", 2), breed("3", 2));
    assert_ne!(breed("2", 0), breed("2", 6));
    let standings = &folder.json("tournament 2-0.toml 2-6.toml --rounds 20")["standings"];
    assert_eq!(standings[0]["ship"], "2-6.toml");
}

#[test]
fn the_bot_builds_for_the_role_that_it_is_given_and_exports_its_ship() {
    let folder = Folder::new();
    let report = folder
        .json("autoplay --role brawler --difficulty easy --minutes 20 --export-ship last.toml");
    let ship = layout_of(std::str::from_utf8(&folder.read("last.toml")).unwrap());
    assert!(report["role"] == "brawler" && ship.value() > stock("starter").value());
    let content = content();
    let guns = &content.design_book().role(Role::Brawler).guns;
    assert!(
        ship.parts().iter().any(|part| guns.iter().any(|gun| gun == part.prototype().base_kind()))
    );
}
