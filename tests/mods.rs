//! A mod that goes to extremes is refused with its line, or leaves a game that plays and saves.

use std::sync::Arc;

use hullsong_content::{Content, Source};
use hullsong_economy::Resource;
use hullsong_game::{Game, Save};
use hullsong_ship::Prototype;

use crate::support::content;

const SCENARIO: &str = r#"format = 1
seconds = 9
encounter = "test"
ships = [
  { name = "player", design = "starter", team = 0, pilot = "ace", at = [0, 0] },
  { name = "enemy", design = "hawk-1", team = 1, pilot = "hawk", at = [0, 60], invulnerable = true },
]
"#;

fn content_with(mods: &[&str]) -> Content {
    let sources = mods.iter().map(|text| Source::new("mod.toml", text.as_bytes()));
    Content::clone(&content()).apply_mods(sources.collect())
}

/// A mod with one encounter, `test`, whose only stage has these `effects`.
fn encounter_with(effects: &str) -> String {
    let stages = format!("stages = [{{ do = [\n{effects}] }}]");
    format!("encounters = [{{ id = 'test', title = '', setting = 'called', {stages} }}]\n")
}

/// Plays half a second of the encounter `test` with `mods`, and checks that the game saves and loads.
#[track_caller]
fn play_and_reload(mods: &[&str]) -> Game {
    let content = Arc::new(content_with(mods));
    assert_eq!(content.skipped_mods(), []);
    let source = Source::new("staged.toml", SCENARIO.as_bytes()).expect("it is text");
    let scenario = content.read_scenario(&source, &mut |_| unreachable!()).expect("it is sound");
    let mut game = Game::scenario(content.clone(), &scenario);
    for _ in 0..30 {
        game.step(&[]);
    }
    let save = Save::from_bytes(&game.save().to_bytes().expect("it packs"));
    let loaded = save.and_then(|save| Game::load(content, save)).expect("its own save loads");
    assert_eq!(loaded.state_hash(), game.state_hash());
    loaded
}

#[test]
fn stacked_changes_to_one_stat_are_capped_before_they_overflow() {
    let mass_with = |stat: &str, by: f32| {
        let tweak = format!("{{ of = ['all'], called = '', by = {{ {stat} = {by} }} }},");
        let item = "id = 'it', name = '', text = '', sort = 'junk', worth = 1, mass_kg = 0";
        let items = format!("items = [{{ {item}, aboard = [{}] }}]", tweak.repeat(25));
        let game = play_and_reload(&[&(encounter_with("{ give = 'it' }") + &items)]);
        // The layout has the mass as built, whatever the Hawk has shot off since.
        let parts = game.view().player().unwrap().ship().layout().parts();
        parts.iter().map(|part| part.prototype().mass_kg).sum::<f32>()
    };
    let plain_kg = mass_with("mass", 1.0);
    assert_eq!((mass_with("mass", 10.0) / plain_kg).round(), 1000.0);
    for stat in ["toughness", "power", "capacity", "appetite", "haste", "cooling", "blast"] {
        assert_eq!([mass_with(stat, 0.01), mass_with(stat, 100.0)], [plain_kg; 2], "{stat}");
    }
}

#[test]
fn the_largest_amounts_add_up_to_what_a_save_can_hold() {
    let tank = "kind = 'fuel-tank'\nprice = 1\nmass_kg = 9\nhealth = 9\nmachines.store.fuel = 1e12";
    let game = play_and_reload(&[tank, &encounter_with("{ matter = 1e12 }, { matter = 1e12 }")]);
    assert_eq!(game.view().run().unwrap().lives().matter().unwrap().units(), 1e6);
    assert!(game.view().player().unwrap().ship().stores().capacity()[Resource::Fuel].units() > 5e7);
}

#[test]
fn a_vector_that_would_overflow_is_refused() {
    for effect in [
        "{ mark = { id = 'a', look = 'junk', radius = 1, place.at = [HUGE, HUGE] } }",
        "{ mark = { id = 'a', look = 'junk', radius = 1, drift = [HUGE, -HUGE] } }",
        "{ ship = { id = 'a', name = '', design = 'fly', drift = [HUGE, HUGE] } }",
        "{ mark = { id = 'a', look = 'junk', radius = 1 } }, { pull = ['a', HUGE] }",
    ] {
        let error = content_with(&[&encounter_with(&effect.replace("HUGE", "3e38"))])
            .skipped_mods()[0]
            .to_string();
        assert!(error.starts_with("mod.toml:2: ") && error.contains("limit of ±10^6"), "{error}");
        play_and_reload(&[&encounter_with(&effect.replace("HUGE", "1e6"))]);
    }
}

#[test]
fn mods_may_remove_every_machine_that_a_technology_names() {
    let stock = content();
    let mut mods = Vec::new();
    for part in
        stock.catalogue().iter().filter(|part| part.grade() == 1 && part.matches_name("repair"))
    {
        let Prototype { kind, size, .. } = &**part;
        let mut text = format!(
            "kind = '{kind}'\nsize = {size:?}\ngraded = true\nprice = 1\nmass_kg = 9\nhealth = 9"
        );
        // A stock ship has wires to this part's gun.
        if part.machines.gun.is_some() {
            text += "\n[machines.gun]\ntrigger = 1\ncooldown_s = 1\nreach_ps = 1\nswivel_deg = 0\nshot.beam = { damage = 1, heat_mj = 1 }";
        }
        mods.push(Source::new("mod.toml", text.as_bytes()));
    }
    let content = Content::with_mods(mods).unwrap();
    assert_eq!(content.skipped_mods(), []);
    assert!(!content.catalogue().iter().any(|part| part.matches_name("repair")));
    assert_ne!(content.fingerprint(), stock.fingerprint());
}

#[test]
fn a_mod_keeps_its_own_part_when_the_game_has_a_large_one_of_the_same_kind() {
    for kind in ["railgun", "reactor", "fighter", "capacitor", "long-wedge", "large-core"] {
        let text = format!(
            "format = 1\nkind = '{kind}'\nname = 'Mine'\ngroup = 'other'\nprice = 9\nmass_kg = \
             99\nhealth = 99\nsize = [3, 2]"
        );
        let content = Content::with_mods(vec![Source::new("mine.toml", text.as_bytes())]).unwrap();
        assert_eq!(content.skipped_mods(), [], "{kind}");
        assert_eq!(content.catalogue().get(kind).unwrap().size, [3, 2]);
        for name in crate::support::content().stock_ship_names() {
            let value = content.stock_ship(name).map(|ship| ship.value());
            assert_eq!(value, Some(crate::support::stock(name).value()), "{kind} in {name}");
        }
    }
}
