//! Mods as players install them: folders, patches, ships, enemies and styles.

use std::{fs, path::Path, sync::Arc};

use hullsong_content::{Content, ShipFamily, Source, ship_file_text};
use hullsong_editor::Draft;
use hullsong_game::{Difficulty, Event, Game, Save};
use hullsong_runtime::DataDir;
use hullsong_ship::{Colour, Facing};
use tempfile::TempDir;

use crate::support::{Folder, assert_refused, content};

const MANIFEST: &str = "name = 'Test'\nversion = '1'\n";
const GUN: &str = "kind = 'pea-shooter'\nprice = 9\nmass_kg = 9\nhealth = 9\n";

#[expect(clippy::disallowed_methods, reason = "the mods are real files")]
fn home_with(files: &[(&str, &str)]) -> TempDir {
    let home = TempDir::new().expect("a temporary folder");
    for (path, text) in files {
        let path = home.path().join(path);
        fs::create_dir_all(path.parent().expect("it is in the home")).expect("a new folder");
        fs::write(path, text).expect("a new file");
    }
    home
}

fn data_dir(home: &Path) -> DataDir {
    DataDir::at(home.into(), content()).reloaded().expect("the stock content loads")
}

fn loaded(files: &[(&str, &str)]) -> Arc<Content> {
    data_dir(home_with(files).path()).content().clone()
}

#[track_caller]
fn patched(patch: &str) -> Arc<Content> {
    let content = loaded(&[("mods/test/mod.toml", &format!("{MANIFEST}{patch}"))]);
    assert_eq!(content.skipped_mods(), []);
    content
}

fn price(content: &Content, kind: &str) -> u64 {
    content.catalogue().get(kind).expect("there is such a part").price.count()
}

#[test]
fn a_file_with_only_a_price_changes_only_that_in_every_grade_and_ship() {
    let modded = loaded(&[("mods/cheap.toml", "kind = 'laser'\nprice = 30")]);
    assert_eq!([price(&modded, "laser"), price(&modded, "laser-2")], [30, 42]);
    let gun = |content: &Content| {
        content.catalogue().get("laser").unwrap().machines.gun.unwrap().damage_per_s()
    };
    assert_eq!(gun(&modded), gun(&content()));
    assert!(modded.run().player.value() < content().run().player.value());
    assert_ne!(modded.fingerprint(), content().fingerprint());
}

#[test]
fn a_patch_reaches_nested_keys_and_the_entries_of_lists_in_every_kind_of_file() {
    let modded = patched(
        "[patch]
        parts.cannon.machines.gun.reach_ps = 3
        ships.starter.color = 'ff0000'
        run.pixels = 7
        run.blueprints.shield.price = 11
        building.layout.lane_cells = 1
        skirmish.first_wave_s = 9
        wardens.wardens.2.epithet = 'Second'
        shipgen.styles.manta.name = 'ray'
        technologies.technologies.rifling.points = 1",
    );
    assert_eq!(modded.catalogue().get("cannon-3").unwrap().machines.gun.unwrap().reach_ps, 3.0);
    assert_eq!(modded.run().player.design().colour(), Colour::new([0xff, 0, 0]));
    assert_eq!(modded.run().pixels.count(), 7);
    assert!(
        modded
            .run()
            .blueprints
            .iter()
            .any(|ware| ware.kind == "shield" && ware.price.count() == 11)
    );
    assert_eq!(modded.stock_ship("hawk-4").unwrap().rules().lane_cells, 1);
    assert_eq!(modded.skirmish().first_wave_s, 9.0);
    assert_eq!([1, 2].map(|tier| modded.warden(tier).epithet == "Second"), [false, true]);
    assert!(modded.design_book().style_named("Ray").is_ok());
    assert_eq!(modded.technologies().get("rifling").unwrap().points.get(), 1);
}

#[test]
fn patches_of_two_mods_add_up_and_the_later_wins_a_key() {
    let modded = loaded(&[
        (
            "mods/a/mod.toml",
            "name = 'A'\nversion = 1.10\npatch.parts.hull = { price = 1, health = 5 }",
        ),
        ("mods/b/mod.toml", "name = 'B'\nversion = 2\npatch.parts.hull.price = 3"),
    ]);
    let hull = modded.catalogue().get("hull").unwrap();
    assert_eq!((hull.price.count(), hull.health), (3, 5.0));
    assert_eq!(
        Vec::from_iter(modded.mods().iter().map(|status| status.version.as_deref())),
        [Some("1.10"), Some("2")]
    );
}

#[test]
fn a_broken_mod_is_named_with_its_line_and_none_of_it_is_used() {
    for (fault, cause) in [
        ("patch.parts.laser.prize = 1", "unknown key `prize`"),
        ("patch.parts.lazer.price = 1", "did you mean `laser`"),
        ("patch.parts.laser.health = -1", "`health`"),
        ("patch.parts.laser-2.price = 1", "patch `laser`"),
        ("patch.parts.hull.size = [3, 3]", "breaks ships/"),
        ("patch.rules.x = 1", "there is no `rules` to patch"),
        ("patch.wardens.wardens.11.epithet = ''", "which has 1 to 10"),
        ("patch.run.player = 'nobody'", "no stock ship is called `nobody`"),
        ("enemies = [{ design = 'nobody', family = 'fly', tiers = [1] }]", "`nobody`"),
        ("enemies = [{ design = 'fly-2', family = 'fly', tiers = [11] }]", "from 1 to 10"),
        ("enemies = [{ design = 'hulk-2', family = 'fly', tiers = [1] }]", "controls"),
        ("styles = [{ name = 'new', like = 'blob' }]", "the styles are arrow"),
        ("price = = 1", ""),
    ] {
        let manifest = format!("{MANIFEST}{fault}");
        let modded = loaded(&[("mods/test/mod.toml", &manifest), ("mods/test/gun.toml", GUN)]);
        let error = modded.skipped_mods().first().unwrap_or_else(|| panic!("{fault}")).to_string();
        assert!(error.contains("mod.toml:3: ") && error.contains(cause), "{fault}: {error}");
        assert!(modded.catalogue().find("pea-shooter").is_none(), "{fault}");
        assert_eq!(modded.fingerprint(), content().fingerprint(), "{fault}");
    }
}

#[test]
fn single_files_in_folders_stay_mods_of_their_own_even_when_called_mod_toml() {
    let modded = loaded(&[("mods/old/mod.toml", GUN), ("mods/old/broken.toml", "kind = 'new'")]);
    let states =
        Vec::from_iter(modded.mods().iter().map(|status| (&*status.path, status.error.is_some())));
    assert_eq!(states, [("old/broken.toml", true), ("old/mod.toml", false)]);
    assert_eq!(price(&modded, "pea-shooter"), 9);
}

#[test]
fn an_encounter_can_name_a_ship_of_a_mod_or_of_the_library() {
    let ship = "format = 1\nname = 'Reaver'\nparts = [{ kind = 'core', at = [0, 0] }]";
    let ambush = "encounters = [{ id = 'ambush', title = '', setting = 'called', stages = [{ do = [{ ship = { id = 'r', name = '', design = 'Reaver' } }] }] }]";
    for folder in ["mods", "designs"] {
        let modded =
            loaded(&[(&format!("{folder}/Reaver.toml"), ship), ("mods/ambush.toml", ambush)]);
        assert_eq!(modded.skipped_mods(), [], "{folder}");
        let mut game = Game::encounter(modded, "1", "ambush").unwrap();
        game.step(&[]);
        assert!(
            game.view()
                .arena()
                .vessels()
                .iter()
                .any(|vessel| vessel.ship().layout().parts().len() == 1 && vessel.is_piloted()),
            "{folder}"
        );
    }
}

#[test]
fn the_example_mod_adds_a_gun_an_enemy_that_carries_it_a_style_and_prices() {
    let home = home_with(&[]);
    data_dir(home.path()).mods().install_example().unwrap();
    assert!(
        data_dir(home.path()).mods().install_example().is_err(),
        "a copy may have been changed"
    );
    let modded = data_dir(home.path()).content().clone();
    assert_eq!((modded.skipped_mods(), &*modded.mods()[0].name), (Vec::new(), "Reaver"));
    assert_eq!((price(&modded, "cannon"), modded.run().pixels.count()), (80, 450));
    assert!(modded.design_book().style_named("reaver").is_ok());
    let gun = modded.catalogue().get("harpoon-cannon").unwrap();
    assert_eq!([1, 2].map(|tier| modded.run().is_sold_by(tier, gun)), [false, true]);

    let reavers = |tier| {
        let rolls = (0..100).filter_map(|roll| {
            modded.enemy_ship(ShipFamily::Hawk, tier, (roll as f32 + 0.5) / 100.0)
        });
        rolls.filter(|ship| ship.design().name() == "Reaver").count()
    };
    assert_eq!([1, 2, 3, 4].map(reavers), [0, 33, 33, 0]);
    let reaver = modded.stock_ship("reaver").unwrap();
    assert!(hullsong_editor::DesignStats::of(reaver.clone()).blocked_parts().is_empty());
}

#[test]
fn a_starter_may_name_a_style_that_the_same_file_adds() {
    let modded = patched(
        "styles = [{ name = 'barge', like = 'kite' }]\npatch.starters.starters.ox.style = 'barge'",
    );
    assert_eq!(modded.skipped_mods(), Vec::new());
    assert_eq!(modded.starters().get("ox").unwrap().style, "barge");
}

#[test]
fn a_mods_enemy_appears_in_a_run_and_in_a_skirmish() {
    let modded = patched(
        "enemies = [{ design = 'example-sentry', family = 'fly', tiers = [1], share = 1 }]",
    );
    let name = modded.stock_ship("example-sentry").unwrap().design().name();
    let has_one = |game: &Game| {
        game.view()
            .arena()
            .vessels()
            .iter()
            .any(|vessel| vessel.ship().layout().design().name() == name)
    };
    assert!(has_one(&Game::run(modded.clone(), "1", Difficulty::Normal)));
    let mut skirmish = Game::skirmish(modded.clone(), 1, Default::default()).unwrap();
    while !skirmish.step(&[]).iter().any(|event| matches!(event, Event::WaveBegan)) {}
    assert!(has_one(&skirmish));
}

#[test]
fn a_design_names_its_mods_and_it_and_a_save_outlast_a_mod_that_is_off() {
    let home = home_with(&[("mods/test/mod.toml", MANIFEST), ("mods/test/gun.toml", GUN)]);
    let source = |text: &str| Source::new("ship.toml", text.as_bytes()).unwrap();
    let on = data_dir(home.path());
    let ship = "format = 1\nname = 'Pea'\nparts = [{ kind = 'core', at = [0, 0] }, { kind = 'pea-shooter', at = [0, 1] }]";
    let ship = on.content().read_ship(&source(ship)).unwrap();
    let file = ship_file_text(&Draft::of(&ship).design());
    assert!(file.contains("mods = [\"Test\"]"), "{file}");
    let save = Game::skirmish_in(&ship, on.content().clone(), 1, Default::default())
        .unwrap()
        .save()
        .to_bytes()
        .unwrap();
    let load = |dir: &DataDir| Game::load(dir.content().clone(), Save::from_bytes(&save).unwrap());

    on.mods().set_enabled("test", false).unwrap();
    let off = data_dir(home.path());
    assert!(!off.content().mods()[0].is_enabled);
    assert!(
        off.content()
            .read_ship(&source(&file))
            .unwrap_err()
            .to_string()
            .contains("needs these mods: Test")
    );
    assert_eq!(
        ship_file_text(&Draft::of(&off.content().read_draft(&source(&file)).unwrap()).design()),
        file
    );
    assert!(load(&off).is_err());

    off.mods().set_enabled("test", true).unwrap();
    assert!(load(&data_dir(home.path())).is_ok());
}

#[test]
fn names_are_read_in_any_case_or_spelling_unless_that_leaves_a_doubt() {
    let read = |keys: &str, part: &str| {
        let text = format!(
            "format = 1\nname = 'Up'\n{keys}\nparts = [{{ kind = 'CORE', at = [0, 0] }}, {{ at = [1, 0], {part} }}]"
        );
        content().read_ship(&Source::new("ship.toml", text.as_bytes()).unwrap())
    };
    let ship = read(
        "color = '38d4f1'\nStripes = 'Racing'",
        "kind = 'Heavy laser', facing = 'Right', color = '#FF0000'",
    )
    .unwrap();
    let (design, part) = (ship.design(), &ship.design().parts()[1]);
    assert_eq!(
        (design.name(), design.colour(), design.livery().stripes.name()),
        ("Up", Colour::new([0x38, 0xd4, 0xf1]), "racing")
    );
    assert_eq!(
        (&*part.kind, part.facing, part.colour),
        ("heavy-laser", Facing::Right, Some(Colour::new([0xff, 0, 0])))
    );
    assert_eq!(read("", "kind = 'armor', facing = 'Up'").unwrap().design().name(), "Up");
    assert!(
        read("color = '000000'\ncolour = 'ffffff'", "kind = 'hull'")
            .unwrap_err()
            .to_string()
            .contains("`color`")
    );
    assert!(content().stock_ship("Starter").is_some());
}

#[test]
fn the_examples_of_the_manual_make_one_sound_mod() {
    let manual = include_str!("../docs/modding.md").split("\n## Keys").next().unwrap();
    let blocks = manual.split("```toml\n").skip(1).map(|block| block.split("```").next().unwrap());
    let [manifest, gun, ship, additions @ ..] = &Vec::from_iter(blocks)[..] else { panic!() };
    let modded = loaded(&[
        ("mods/siege/mod.toml", &format!("{manifest}{}", additions.concat())),
        ("mods/siege/parts/bombard.toml", gun),
        ("mods/siege/ships/ogre.toml", ship),
    ]);
    assert_eq!(modded.skipped_mods(), []);
    assert_eq!(price(&modded, "laser"), 45);
    assert_eq!(modded.enemy_ship(ShipFamily::Hawk, 2, 0.1).unwrap().design().name(), "Ogre");
}

#[test]
fn a_second_copy_of_a_mod_is_skipped_until_the_first_is_off() {
    let copy = |price| format!("{MANIFEST}patch.parts.laser.price = {price}");
    let home = home_with(&[("mods/a/mod.toml", &copy(1)), ("mods/b/mod.toml", &copy(2))]);
    let both = data_dir(home.path());
    assert_eq!(price(both.content(), "laser"), 1);
    assert!(both.content().skipped_mods()[0].to_string().contains("in a has the same name"));
    both.mods().set_enabled("a", false).unwrap();
    assert_eq!(price(data_dir(home.path()).content(), "laser"), 2);
}

#[test]
fn the_command_adds_the_example_turns_it_off_and_prints_what_can_be_patched() {
    let folder = Folder::new();
    let has_gun = || folder.json("parts")["parts"].to_string().contains("harpoon-cannon");
    assert_eq!(folder.json("mods example")["mods"][0]["version"], "1.0");
    assert!(has_gun());
    assert_eq!(folder.json("mods disable reaver")["mods"][0]["enabled"], false);
    assert!(!has_gun());
    assert_refused(&folder.run("mods enable raider"), "the mods are: Reaver");
    assert!(folder.json("mods stock parts/laser")["text"].as_str().unwrap().contains("price = 60"));
}

#[test]
fn stray_copies_and_misnamed_files_are_named_and_nothing_of_their_mod_is_used() {
    let manifest = format!("{MANIFEST}patch.parts.laser.price = 1");
    let ship = "format = 1\nname = 'A'\nparts = [{ kind = 'core', at = [0, 0] }]";
    let cases: [(&[(&str, &str)], &str); 4] = [
        (
            &[("mods/a/mod.toml", &manifest), ("mods/a/mod - Copy.toml", &manifest)],
            "move this copy",
        ),
        (
            &[("mods/a/mod.toml", &manifest), ("mods/a/x.toml", ship), ("mods/a/old/x.toml", ship)],
            "already has the ship `x`",
        ),
        (&[("mods/a/mod.toml.txt", &manifest), ("mods/a/gun.toml", GUN)], "rename it"),
        (&[("mods/a.zip", ""), ("mods/read me.txt", "")], "unpack it"),
    ];
    for (files, cause) in cases {
        let modded = loaded(files);
        let errors = modded.skipped_mods();
        assert!(errors.len() == 1 && errors[0].to_string().contains(cause), "{errors:?}");
        assert_eq!(modded.fingerprint(), content().fingerprint());
    }
}

#[test]
fn patches_reach_the_parts_of_earlier_mods_whatever_their_files_are_called() {
    let wheel =
        "kind = 'flywheel'\nprice = 350\nmass_kg = 9\nhealth = 9\nmachines.wheel.torque_nm = 9";
    let modded = loaded(&[
        ("mods/a.toml", "Kind = 'flywheel'\nprice = 100"),
        ("mods/b/mod.toml", &format!("{MANIFEST}patch.building.layout.pixels_per_load = 5")),
        ("mods/b/wheel.toml", wheel),
    ]);
    assert_eq!(modded.skipped_mods(), []);
    assert_eq!(modded.catalogue().get("flywheel").unwrap().load(), 20);
}

#[test]
fn a_patch_to_a_ship_keeps_the_stock_part_that_a_mod_displaced() {
    let modded = loaded(&[
        ("mods/a.toml", &GUN.replace("pea-shooter", "railgun")),
        ("mods/b.toml", "patch.ships.duellist-railgun.colour = '#102030'"),
    ]);
    assert_eq!(modded.skipped_mods(), []);
    let value = |content: &Content| content.stock_ship("duellist-railgun").unwrap().value();
    assert_eq!(value(&modded), value(&content()));
}
