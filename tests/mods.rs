//! A mod that goes to extremes is refused with its line, or leaves a game that plays and saves.

use std::sync::Arc;

use hullsong_content::{Content, Source};
use hullsong_economy::Resource;
use hullsong_game::{Game, Save};

use crate::support::content;

const STAGED: &str = r#"format = 1
seconds = 9
encounter = "test"
ships = [
  { name = "player", design = "starter", team = 0, pilot = "ace", at = [0, 0] },
  { name = "enemy", design = "hawk-1", team = 1, pilot = "hawk", at = [0, 60], invulnerable = true },
]
"#;

fn modded(mods: &[&str]) -> Content {
    let sources = mods.iter().map(|it| Source::new("mod.toml", it.as_bytes()));
    Content::clone(&content()).modded(sources.collect())
}

/// The mod of an encounter that does these things at once.
fn doing(effects: &str) -> String {
    let stages = format!("stages = [{{ do = [\n{effects}] }}]");
    format!("encounters = [{{ id = 'test', title = '', setting = 'called', {stages} }}]\n")
}

/// Half a second of that encounter, and then through a save.
#[track_caller]
fn played(mods: &[&str]) -> Game {
    let content = Arc::new(modded(mods));
    assert_eq!(content.skipped_mods(), []);
    let source = Source::new("staged.toml", STAGED.as_bytes()).expect("it is text");
    let scenario = content.read_scenario(&source, &mut |_| unreachable!()).expect("it is sound");
    let mut game = Game::scenario(content.clone(), &scenario);
    (0..30).for_each(|_| drop(game.step(&[])));
    let save = Save::from_bytes(&game.save().to_bytes().expect("it packs"));
    let loaded = save.and_then(|it| Game::load(content, it)).expect("its own save loads");
    assert_eq!(loaded.state_hash(), game.state_hash());
    loaded
}

#[test]
fn a_heap_of_changes_to_one_figure_stops_short_of_overflow() {
    let heaped = |figure: &str, by: f32| {
        let tweak = format!("{{ of = ['all'], called = '', by = {{ {figure} = {by} }} }},");
        let item = "id = 'it', name = '', text = '', sort = 'junk', worth = 1, mass_kg = 0";
        let items = format!("items = [{{ {item}, aboard = [{}] }}]", tweak.repeat(25));
        let game = played(&[&(doing("{ give = 'it' }") + &items)]);
        // As it was built, since the Hawk shoots frail parts off.
        let parts = game.view().player().unwrap().ship().layout().parts();
        parts.iter().map(|it| it.prototype().mass_kg).sum::<f32>()
    };
    let plain_kg = heaped("mass", 1.0);
    assert_eq!((heaped("mass", 10.0) / plain_kg).round(), 1000.0);
    for figure in ["toughness", "power", "capacity", "appetite", "haste", "cooling", "blast"] {
        assert_eq!([heaped(figure, 0.01), heaped(figure, 100.0)], [plain_kg; 2], "{figure}");
    }
}

#[test]
fn the_largest_amounts_add_up_to_what_a_save_can_hold() {
    let tank = "kind = 'fuel-tank'\nprice = 1\nmass_kg = 9\nhealth = 9\nmachines.store.fuel = 1e12";
    let game = played(&[tank, &doing("{ matter = 1e12 }, { matter = 1e12 }")]);
    assert_eq!(game.view().run().unwrap().matter().unwrap().units(), 1e6);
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
        let error =
            modded(&[&doing(&effect.replace("HUGE", "3e38"))]).skipped_mods()[0].to_string();
        assert!(error.starts_with("mod.toml:2: ") && error.contains("limit of ±10^6"), "{error}");
        played(&[&doing(&effect.replace("HUGE", "1e6"))]);
    }
}

#[test]
fn parts_that_lose_the_machine_that_a_technology_names_leave_the_game_able_to_start() {
    let (stock, mut mods) = (content(), Vec::new());
    for part in stock.catalogue().iter().filter(|it| it.grade() == 1 && it.answers_to("repair")) {
        let (kind, size) = (&part.kind, part.size);
        let text = format!(
            "kind = '{kind}'\nsize = {size:?}\ngraded = true\nprice = 1\nmass_kg = 9\nhealth = 9"
        );
        mods.push(Source::new("mod.toml", text.as_bytes()));
    }
    let content = Content::with_mods(mods).unwrap();
    assert_eq!(content.skipped_mods(), []);
    assert!(!content.catalogue().iter().any(|it| it.answers_to("repair")));
    assert_ne!(content.fingerprint(), stock.fingerprint());
}
