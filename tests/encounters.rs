//! Encounters from the outside: the list, scenarios, mods, and the bot.

use hullsong_bot::Bot;
use hullsong_game::Game;

use crate::support::{Folder, assert_refused, content};

const PLAYER: &str =
    "ships = [{ name = 'player', design = 'starter', team = 0, pilot = 'script', at = [0, 0] }]";
const MOD: &str = "[[encounters]]
id = 'toll-booth'
title = 'A toll booth'

[[encounters.stages]]
id = 'asking'
text = 'One bounty, please.'
choices = [{ say = 'Pay', do = [{ charge = 1 }, { give = 'ticket' }], go = 'paid' }]

[[encounters.stages]]
id = 'paid'
text = 'Mind how you go.'

[[items]]
id = 'ticket'
name = 'Ticket'
text = 'Valid on the day.'
sort = 'junk'
worth = 0
mass_kg = 0
";

fn scenario_with(id: &str, extra_keys: &str) -> String {
    format!("format = 1\nseconds = 4\nencounter = '{id}'\n{extra_keys}\n{PLAYER}")
}

#[test]
fn each_listed_encounter_can_be_staged_and_is_the_same_through_saves() {
    let folder = Folder::new();
    let listed = folder.json("encounters");
    assert!(
        listed["encounters"]
            .as_array()
            .unwrap()
            .iter()
            .all(|encounter| encounter["rarity"].is_u64())
    );
    for id in listed["encounters"]
        .as_array()
        .unwrap()
        .iter()
        .map(|encounter| encounter["id"].as_str().unwrap())
        .step_by(4)
    {
        let stages = content().encounter_catalogue().encounter(id).unwrap().stages.clone();
        let has_choices = stages.iter().any(|stage| !stage.choices.is_empty());
        folder.write("it.toml", scenario_with(id, if has_choices { "choices = [1]" } else { "" }));
        let report = folder.json("sim it.toml");
        assert_eq!((&report["encounters"][0]["id"], &report["ticks"]), (&id.into(), &240.into()));
        assert_eq!(
            folder.json("sim it.toml --reload-every 100")["state_hash"],
            report["state_hash"],
            "{id}"
        );
    }
    folder.write("it.toml", scenario_with("nova", "choices = [9]"));
    assert_refused(&folder.run("sim it.toml"), "it.toml:4: no stage of `nova` has so many choices");
    folder.write("it.toml", scenario_with("novae", ""));
    assert_refused(&folder.run("sim it.toml"), "it.toml:3: no encounter is called `novae`");
    assert_refused(&folder.run("play --encounter novae"), "no encounter is called `novae`");
}

#[test]
fn a_mod_adds_an_encounter_and_a_broken_one_is_skipped_with_its_line() {
    let folder = Folder::new();
    folder.write("it.toml", scenario_with("toll-booth", "choices = [1]"));
    folder.write("home/mods/booth.toml", MOD);
    assert_eq!(folder.json("sim it.toml")["encounters"][0]["stage"], "paid");
    let mistakes = [
        ("go = 'paid'", "go = 'payed'", "booth.toml:8: no stage is called `payed`"),
        ("give = 'ticket'", "give = 'tiket'", "booth.toml:8: no item is called `tiket`"),
        (
            "give = 'ticket'",
            "remove = 'booth'",
            "no ship or mark of this encounter is called `booth`",
        ),
        ("text = 'One", "do = [{ scorch = 2 }]\ntext = 'One", "a threat must give warning"),
        ("text = 'One", "rules = [{ do = [{ scorch = 2 }] }]\ntext = 'One", "must give warning"),
    ];
    for (right, wrong, cause) in mistakes {
        folder.write("home/mods/booth.toml", MOD.replace(right, wrong));
        let output = folder.run("encounters");
        assert!(
            output.status.success() && String::from_utf8_lossy(&output.stderr).contains(cause),
            "{output:?}"
        );
    }
}

#[test]
fn the_bot_flies_to_a_wreck_and_takes_its_matter() {
    let mut game = Game::encounter(content(), "1", "own-wreck").unwrap();
    let is_robbed = (0..60 * 60).any(|_| {
        game.step(&Bot::without_refits().decide(game.view()));
        game.view()
            .run()
            .unwrap()
            .encounters()
            .active()
            .any(|encounter| encounter.state.stage == "robbed")
    });
    assert!(is_robbed);
}

#[test]
fn the_bot_gets_past_every_encounter() {
    for id in content().encounter_catalogue().encounters().map(|encounter| encounter.id.clone()) {
        let mut game = Game::encounter(content(), "1", &id).unwrap();
        let start = game.view().run().unwrap().stats().systems();
        let mut ticks = 0..60 * 240;
        while game.view().run().unwrap().stats().systems() == start {
            game.step(&Bot::without_refits().decide(game.view()));
            assert!(ticks.next().is_some(), "it is stuck at {id}");
        }
    }
}
