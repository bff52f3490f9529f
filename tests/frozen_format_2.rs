//! Files of format 2, as the game wrote them. Every later version must open them with the facts that
//! are written beside them.
#![expect(clippy::disallowed_methods, reason = "the frozen files are real files")]

use std::{fs, path::PathBuf, sync::Arc};

use hullsong_content::{Content, Source};
use hullsong_game::{Game, Playback, Profile, Save};
use hullsong_runtime::DataDir;

use crate::support::{content, describe_design, facts_of, run_of};

const SAVES: [&str; 7] = ["mission", "rival", "perk-offer", "lead", "warden", "won", "modded"];

fn path(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/frozen/format-2").join(name)
}

fn read(name: &str) -> Vec<u8> {
    fs::read(path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
}

#[track_caller]
fn assert_facts(facts: &str, name: &str) {
    assert_eq!(facts, String::from_utf8_lossy(&read(name)), "{name}");
}

fn modded_content() -> Arc<Content> {
    DataDir::at(path(""), content()).reloaded().expect("the stock content loads").content().clone()
}

/// The facts of format 1, and those that format 2 added.
fn facts_of_run(game: &Game) -> String {
    let run = run_of(game);
    let perks = Vec::from_iter(run.perks().held().map(|(perk, rank)| (&perk.id, rank)));
    let offer = Vec::from_iter(run.perks().offer().map(|perk| &perk.id));
    let road = run.galaxy().route_to_centre().iter();
    let rivals = Vec::from_iter(
        road.filter_map(|&system| Some(describe_design(run.map().rival_in(system)?))),
    );
    format!(
        "{}starter: {:?}\nchallenge: {}\nperks: {perks:?}\noffer: {offer:?}\nmission: {}\nlead: {}\nrivals: {rivals:?}\n",
        facts_of(game),
        run.starter().map(|starter| &starter.id),
        run.challenge().level(),
        run.missions().active().is_some(),
        run.leads().under_way().is_some(),
    )
}

fn facts_of_profile(profile: &Profile) -> String {
    let content = content();
    let runs = profile.runs().iter().map(|run| {
        let ships = Vec::from_iter(run.ships.values().map(|ship| describe_design(ship)));
        let (kills, stops) = (run.kills(), run.route.len());
        format!(
            "{} {:?} {:?}: score {}, {kills} kills, {stops} stops, {:?}, {ships:?}\n",
            run.seed, run.starter, run.outcome, run.score, run.perks
        )
    });
    let unlocked = content.starters().iter().filter(|starter| profile.is_unlocked(starter));
    let unlocked = Vec::from_iter(unlocked.map(|starter| &starter.id));
    let (challenge, is_rival) = (profile.highest_challenge(), profile.is_rival("Flèche"));
    String::from_iter(runs)
        + &format!("unlocked: {unlocked:?}\nchallenge: {challenge}\nlibrary rival: {is_rival}\n")
}

#[test]
fn every_save_opens_with_its_facts_and_plays_on() {
    for name in SAVES {
        let content = if name == "modded" { modded_content() } else { content() };
        let save = Save::from_bytes(&read(&format!("saves/{name}.save"))).unwrap();
        let mut game = Game::load(content, save).unwrap();
        assert_facts(&facts_of_run(&game), &format!("saves/{name}.txt"));
        let start = game.view().ticks();
        (0..120).for_each(|_| _ = game.step(&[]));
        assert_eq!(game.view().ticks(), start + 120);
    }
}

#[test]
fn the_profile_opens_with_its_history_and_its_unlocks() {
    let profile = Profile::from_bytes(&read("profiles/profile.dat")).unwrap();
    assert_facts(&facts_of_profile(&profile), "profiles/profile.txt");
}

#[test]
fn the_recordings_of_a_run_and_of_a_match_play_to_their_ends() {
    for name in ["run", "match"] {
        let mut playback =
            Playback::open(content(), &read(&format!("recordings/{name}.rec"))).unwrap();
        while !playback.is_over() {
            playback.step();
        }
        assert_eq!(playback.game().view().ticks(), 600, "{name}");
    }
}

#[test]
fn a_mods_folder_loads_and_designs_and_pictures_keep_every_part() {
    let content = modded_content();
    assert_eq!(content.skipped_mods(), []);
    assert_eq!(content.catalogue().get("cannon").unwrap().price.count(), 80);
    for name in ["designs/reaver.toml", "designs/carrier.png"] {
        let layout = content.read_ship(&Source::new(name, &read(name)).unwrap()).unwrap();
        assert_facts(&describe_design(layout.design()), &format!("{name}.txt"));
    }
}
