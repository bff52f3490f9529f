//! Files of each format, as released versions wrote them. Every later version must open them as
//! they are, so nothing in `frozen/` is ever changed or made again.

use std::sync::Arc;

use hullsong_arena::Event as ArenaEvent;
use hullsong_bot::Bot;
use hullsong_content::{Content, Source};
use hullsong_economy::{Pixels, Resource};
use hullsong_game::{
    Artifact, Command, Difficulty, Event, Feat, Game, Order, Playback, PlayerId, Refusal, Save,
};
use hullsong_ship::{Colour, DesignPilot, Facing, Layout, Setting, ticks};

use crate::support::{ScenarioBuilder, content, describe_design, enemy, facts_of, player, run_of};

const SHIP_1: &str = include_str!("frozen/ship-1.toml");

fn run_1() -> Save {
    Save::from_bytes(include_bytes!("frozen/run-1.save")).expect("it opens")
}

#[test]
fn a_ship_of_format_1_is_whole() {
    let source = Source::new("ship-1.toml", SHIP_1.as_bytes()).unwrap();
    let layout = content().read_ship(&source).unwrap();
    let design = layout.design();
    assert_eq!((design.name(), design.pilot()), ("Flèche", DesignPilot::Hawk));
    assert!(design.about().starts_with("Its turret fires by itself"));
    assert_eq!((design.parts().len(), layout.length_m()), (15, 5.0));
    assert_eq!(design.parts()[0].facing, Facing::Left);

    let nose = &design.parts()[1];
    let alarm = &design.parts()[5];
    assert_eq!((&*nose.kind, nose.at, nose.id.as_deref()), ("laser-2", [0, 2], Some("nose")));
    let paints = [[0xf0, 0xa0, 0x30], [0xff, 0x40, 0x60]].map(Colour::new);
    assert_eq!([layout.colour_of(0), layout.colour_of(1)], paints);
    assert_eq!(alarm.settings["range"], Setting::Number(62.5));
    assert_eq!(alarm.settings["target"], Setting::Name("enemies".into()));

    let links = layout.links().iter().map(|link| (link.from.part, link.to.part, link.to.port.name));
    assert_eq!(
        Vec::from_iter(links),
        [(8, 1, "fire"), (3, 4, "aim"), (3, 4, "lead"), (5, 4, "fire")]
    );
}

#[test]
fn the_wires_and_settings_of_a_format_1_ship_still_work_its_turret() {
    let shots_with_an_enemy_at = |range_ps: f32| {
        let ships =
            [player(SHIP_1, "idle"), enemy("fly-1", "idle", [range_ps, 0.0]).invulnerable()];
        ScenarioBuilder::new(1, 3.0, ships).run().ships[0].at(3.0).shots
    };
    assert!(shots_with_an_enemy_at(4.0) > 0);
    assert_eq!(shots_with_an_enemy_at(9.0), 0);
}

#[test]
fn a_save_of_format_1_is_whole() {
    let summary = run_1().summary(&content()).unwrap();
    assert_eq!((&*summary.seed, &*summary.location, summary.tier), ("9", "Thesrin", 5));
    let game = Game::load(content(), run_1()).unwrap();
    let view = game.view();
    let run = game.view().run().unwrap();
    assert_eq!((view.ticks(), run.player().difficulty()), (86_983, Difficulty::Normal));
    assert_eq!(
        (run.system().square().coords().to_array(), run.player().pixels().count()),
        ([21_916, 80_193], 764)
    );

    let stats = run.stats();
    assert_eq!((stats.minutes(), stats.score(), stats.refits()), (43.2, 27_420, 15));
    assert_eq!((stats.kills(), stats.hulks_mined()), (70, 84));
    assert_eq!(
        (
            run.map().visited().count(),
            run.map().trail().count(),
            run.travel().address_book().count()
        ),
        (29, 42, 30)
    );
    assert!(run.map().visited().all(|square| run.galaxy().has_system(square)));
    assert_eq!(run.research().state().learnt().count(), 13);
    assert!(run.research().state().has_learnt("wormhole-sounding"));
    let cargo = run.cargo().items().map(|(held, item)| (&*item.id, held.worth.count()));
    assert_eq!(Vec::from_iter(cargo), [("spare-cell", 61), ("iron", 15), ("data-bank", 153)]);
    assert_eq!(
        Vec::from_iter(run.travel().knowledge().artifacts().iter().copied()),
        [Artifact::Twins, Artifact::Key]
    );
    assert_eq!(
        (0..run.peoples().all().len()).filter_map(|people| run.peoples().relation(people)).count(),
        6
    );
    assert_eq!((run.logbook().entries().len(), run.tier_of_feat(Feat::Warden)), (10, Some(4)));
    assert_eq!(
        (run.lives().matter().unwrap().thousandths(), run.lives().checkpoints().len()),
        (4000, 1)
    );

    let own = view.player().unwrap();
    let arena = view.arena();
    assert_eq!(
        (own.ship().layout().design().name(), own.ship().live_parts().count()),
        ("Kestrel", 291)
    );
    assert_eq!(own.ship().stores().held()[Resource::Fuel].thousandths(), 578_598);
    assert_eq!(own.motion().position.round().to_array(), [-204.0, 380.0]);
    assert_eq!((arena.vessels().len(), arena.shells().len()), (13, 6));
    let left = run.system().enemies_near().map(|vessel| vessel.ship().live_parts().count());
    assert_eq!(Vec::from_iter(left), [231, 79]);
    assert!(run.player().is_alerted());
}

#[test]
fn a_format_1_save_plays_on_to_the_next_system_with_its_physics_or_without() {
    for save in [run_1(), run_1().without_physics()] {
        let mut game = Game::load(content(), save).unwrap();
        let mut kills = 0;
        let has_moved_on = (0..ticks(600.0)).any(|_| {
            let events = game.step(&Bot::default().decide(game.view()));
            kills += events
                .iter()
                .filter(|event| matches!(event, Event::Arena(ArenaEvent::Killed { .. })))
                .count();
            game.view().run().unwrap().stats().systems() > 29
        });
        assert!(has_moved_on && kills > 0, "{kills} kills");
    }
}

/// A file that the first release wrote or read, by its path under `frozen/format-1/`.
#[expect(clippy::disallowed_methods, reason = "the frozen files are real files")]
fn released(name: &str) -> Vec<u8> {
    let path = format!("{}/tests/frozen/format-1/{name}", env!("CARGO_MANIFEST_DIR"));
    std::fs::read(&path).unwrap_or_else(|error| panic!("{path}: {error}"))
}

fn released_source(name: &str) -> Source {
    Source::new(name, &released(name)).expect("it is text or a picture")
}

/// The stock content with the released mods: two new parts, a replaced stock part, a technology,
/// and an encounter with an item.
fn released_mods() -> Arc<Content> {
    let names = ["buoy", "dear-hull", "hot-loads", "ion-drive", "long-gun"];
    let mods = names.map(|name| Ok(released_source(&format!("mods/{name}.toml"))));
    Arc::new(Content::with_mods(mods.into()).expect("the stock content loads"))
}

/// The saves that were made in the middle of a trip that ends by itself.
const TRIPS: [&str; 4] = ["wormhole", "stargate", "catapult", "sublight"];
const OTHER_SAVES: [&str; 13] = [
    "above-space",
    "dead",
    "dead-with-lives",
    "encounter",
    "ftl",
    "hyperspace",
    "lander",
    "late-large-ship",
    "mid-fight",
    "modded",
    "people",
    "wandering-region",
    "won",
];

fn load_released(name: &str) -> (Game, Arc<Content>) {
    let content = if name == "modded" { released_mods() } else { content() };
    let save = Save::from_bytes(&released(&format!("saves/{name}.save")));
    let game = save.and_then(|save| Game::load(content.clone(), save));
    (game.unwrap_or_else(|error| panic!("{name}: {error}")), content)
}

/// The text beside each save holds its facts as the release that wrote it saw them.
#[test]
fn every_released_save_opens_with_the_facts_that_it_had() {
    for name in TRIPS.into_iter().chain(OTHER_SAVES) {
        let facts = String::from_utf8(released(&format!("saves/{name}.txt"))).unwrap();
        assert_eq!(facts_of(&load_released(name).0), facts, "{name}");
    }
}

#[test]
fn every_released_save_plays_on_and_saves_again() {
    for name in TRIPS.into_iter().chain(OTHER_SAVES) {
        let (mut game, content) = load_released(name);
        let start = game.view().ticks();
        for _ in 0..120 {
            game.step(&[]);
        }
        let saved_again = Save::from_bytes(&game.save().to_bytes().unwrap()).unwrap();
        let reloaded = Game::load(content, saved_again).unwrap();
        assert_eq!(reloaded.view().ticks(), start + 120, "{name}");
        assert_eq!(facts_of(&reloaded), facts_of(&game), "{name}");
    }
}

#[test]
fn a_trip_that_was_saved_half_way_arrives() {
    for name in TRIPS {
        let (mut game, _) = load_released(name);
        let has_arrived = (0..ticks(3600.0)).any(|_| {
            game.step(&[]);
            run_of(&game).travel().transit().is_none()
        });
        assert!(has_arrived && !run_of(&game).system().is_between_stars(), "{name}");
    }
}

#[test]
fn released_mods_of_every_kind_load() {
    let content = released_mods();
    assert_eq!(content.skipped_mods(), []);
    let part = |kind| content.catalogue().get(kind).unwrap();
    assert_eq!((part("hull").price.count(), part("long-gun").size), (7, [1, 3]));
    assert!(
        part("long-gun").machines.gun.is_some() && part("ion-drive-4").machines.rocket.is_some()
    );
    assert_eq!(content.technologies().get("hot-loads").unwrap().points.get(), 12);
    assert_eq!(content.encounter_catalogue().encounter("buoy").unwrap().title, "A buoy");
    assert!(content.encounter_catalogue().items().any(|item| item.id == "buoy-lamp"));
}

#[test]
fn released_designs_and_pictures_keep_every_part_and_wire() {
    let content = released_mods();
    for (name, description) in [
        ("draft.toml", "Kestrel in #38d4f0, parts 66 (75d4f3db), wires 0 (00000000)"),
        ("example-escort.toml", "Escort drone in #f0e060, parts 62 (f9de0a8a), wires 5 (e3a7fb77)"),
        (
            "example-missile.toml",
            "Guided missile in #ff9a3c, parts 53 (c31cddf0), wires 2 (b90ddcdd)",
        ),
        ("modded.toml", "Modded in #38d4f0, parts 4 (cd08a39b), wires 1 (c72a4cd4)"),
        ("picture.png", "Resting laser in #b488ff, parts 55 (5b1c39b5), wires 7 (836c9d92)"),
    ] {
        let layout = content.read_ship(&released_source(&format!("designs/{name}"))).unwrap();
        assert_eq!(describe_design(layout.design()), description);
    }
}

#[test]
fn released_recordings_open_at_their_start_and_play_to_their_end() {
    let open = |name| Playback::open(content(), &released(name)).unwrap();
    let run = open("recordings/run.rec");
    assert_eq!(facts_of(run.game()).as_bytes(), released("recordings/run.txt"));
    for mut playback in [run, open("recordings/scenario.rec")] {
        let start = playback.game().view().ticks();
        while !playback.is_over() {
            playback.step();
        }
        assert!(playback.game().view().ticks() >= start + 180);
    }
}

#[test]
fn a_recording_of_an_earlier_simulation_names_its_version_and_can_be_played_on() {
    let folder = crate::support::Folder::new();
    let recording = released("recordings/run.rec");
    folder.write("old.rec", &recording);
    let output = folder.run("replay old.rec --json");
    crate::support::assert_refused(&output, "recorded by Hullsong 0.1.0 (simulation 4)");
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(report["verified"] == false && report["recorded_by"]["simulation"] == 4);

    let played_on = folder.json("autoplay --load old.rec --minutes 0.2");
    assert_eq!(played_on["minutes"], 0.5);
    assert_eq!(folder.read("old.rec"), recording);
}

#[test]
fn a_released_run_gets_one_free_refit_even_in_a_fight() {
    let mut game = Game::load(content(), run_1()).unwrap();
    let run = run_of(&game);
    let pricing = run.player().refit_pricing().unwrap();
    let old = game.view().player().unwrap().ship().layout().clone();
    assert!(run.player().is_alerted() && run.check(&Order::Repair).is_err());
    assert!(
        ["long-wedge", "fin-wedge", "grand-core-2"]
            .iter()
            .all(|kind| pricing.blueprints().has(kind))
    );

    let content = content();
    let generator = content.generator(|part| pricing.blueprints().has(&part.kind));
    let new = pricing
        .largest_affordable(Pixels::default(), |budget| generator.finish(&old, budget).ok())
        .unwrap();
    let wealth = old.value() + run.player().pixels();
    let refit = |layout: &Layout| Order::Refit(layout.design().clone());
    game.step(&[Command::Order(refit(&new)).by(PlayerId::FIRST)]);
    let ship = game.view().player().unwrap().ship();
    assert_eq!(ship.layout().value() + run_of(&game).player().pixels(), wealth);
    assert!(ship.blocked_parts().is_empty() && ship.loadout().efficiency() == 1.0);
    assert!(new.value().count() * 10 > old.value().count() * 7, "{}", new.value());
    assert_eq!(run_of(&game).check(&refit(&old)), Err(Refusal::Alerted));
}
