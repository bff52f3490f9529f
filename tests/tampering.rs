//! A save that is intact, but holds a state that play cannot reach, is refused or plays on without a panic.

use std::{
    collections::BTreeSet,
    io::{Read, Write},
    panic::{AssertUnwindSafe, catch_unwind},
};

use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use hullsong_bot::Bot;
use hullsong_content::Seed;
use hullsong_game::{Difficulty, Game, LoadError, Playback, Recorder, Save};
use rmpv::Value;

use crate::support::{ScenarioBuilder, ascii_ship, content, enemy, player};

const EDGE_VALUES: [f64; 5] = [0.0, -1e9, u32::MAX as f64, 9e14, u64::MAX as f64];

pub(crate) fn skirmish() -> Vec<u8> {
    saved(Game::skirmish(content(), 1, Seed::default()).expect("there is a tier 1"))
}

fn saved(mut game: Game) -> Vec<u8> {
    game.step(&[]);
    game.save().to_bytes().expect("it packs")
}

/// A packed `file` with `change` applied to each of its values. `change` also gets the path to the
/// value, as field names that each follow a dot.
fn changed(file: &[u8], change: &mut dyn FnMut(&str, &mut Value)) -> Vec<u8> {
    fn visit(value: &mut Value, path: &mut String, change: &mut dyn FnMut(&str, &mut Value)) {
        match value {
            Value::Array(items) => items.iter_mut().for_each(|item| visit(item, path, change)),
            Value::Map(entries) => entries.iter_mut().for_each(|(key, inner)| {
                let length = path.len();
                path.extend(key.as_str().into_iter().flat_map(|name| [".", name]));
                visit(inner, path, change);
                path.truncate(length);
            }),
            _ => {}
        }
        change(path, value);
    }
    let mut plain = Vec::new();
    GzDecoder::new(file).read_to_end(&mut plain).expect("it unpacks");
    let mut root = rmpv::decode::read_value(&mut &plain[..]).expect("it decodes");
    visit(&mut root, &mut String::new(), change);
    plain.clear();
    rmpv::encode::write_value(&mut plain, &root).expect("it encodes");
    let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(&plain).and_then(|()| packer.finish()).expect("it packs")
}

/// A packed `file` with a `new` value at every path that ends in `names`, which have dots between.
pub(crate) fn with(file: &[u8], names: &str, new: Value) -> Vec<u8> {
    let ending = format!(".{names}");
    let mut is_there = false;
    let file = changed(file, &mut |path, value| {
        if path.ends_with(&ending) {
            *value = new.clone();
            is_there = true;
        }
    });
    assert!(is_there, "there is no {names}");
    file
}

fn load(file: &[u8]) -> Result<Game, LoadError> {
    Game::load(content(), Save::from_bytes(file)?)
}

fn pair(x: f32, y: f32) -> Value {
    vec![Value::from(x), y.into()].into()
}

#[test]
fn a_number_that_play_cannot_lead_to_is_refused_with_its_meaning() {
    let run = saved(Game::run(content(), "1", Difficulty::Normal));
    for (names, value, cause) in [
        ("state.ps", 0.0.into(), "the length of a PS cannot be 0"),
        ("state.ps", 0.into(), "the length of a PS cannot be 0"),
        ("system.tier", u32::MAX.into(), "a tier cannot be"),
        ("game.ticks", u64::MAX.into(), "a counter cannot be"),
        ("revision", u32::MAX.into(), "a counter cannot be"),
        ("motion.position", pair(3e38, 0.0), "a position cannot be"),
        ("motion.rotation", pair(9.0, 9.0), "a rotation cannot be"),
        ("globe.radius_m", (-1.0).into(), "a radius cannot be"),
        ("globe.id", 99.into(), "its globes are not those of its system"),
        ("state.temperature_k", vec![Value::F64(1e300)].into(), "not finite"),
    ] {
        let error = load(&with(&run, names, value)).err().expect(names).to_string();
        assert!(error.contains(cause), "{names}: {error}");
    }
}

#[test]
fn the_start_of_a_recording_is_checked_as_a_save_is() {
    let game = load(&skirmish()).unwrap();
    let recording =
        with(&Recorder::new(&game).recording(&game).to_bytes().unwrap(), "state.ps", 0.into());
    let error = Playback::open(content(), &recording).err().unwrap();
    assert!(error.to_string().contains("the length of a PS cannot be 0"), "{error}");
}

#[test]
fn the_physics_is_dropped_unless_it_is_of_that_very_arena() {
    let mut moved = load(&with(&skirmish(), "motion.position", pair(5000.0, 0.0))).unwrap();
    moved.step(&[]);
    assert!(moved.view().player().unwrap().motion().position.x > 4900.0);

    let mut whole = load(&skirmish()).unwrap();
    let mut snapshot = whole.view().arena().physics_snapshot().unwrap();
    whole.step(&[]);
    for at in (40..snapshot.len()).step_by(snapshot.len() / 60) {
        snapshot[at] ^= 1;
        let mut game = load(&with(&skirmish(), "physics", snapshot.clone().into())).unwrap();
        game.step(&[]);
        assert_eq!(game.state_hash(), whole.state_hash(), "at byte {at}");
        snapshot[at] ^= 1;
    }
}

#[test]
fn a_mark_finds_its_place_where_a_step_is_lost_in_rounding() {
    let run = saved(Game::run(content(), "1", Difficulty::Normal));
    let called = with(&run, "encounters.queued", vec![Value::from("herd")].into());
    let mut game = load(&with(&called, "motion.position", pair(9e9, 9e9))).unwrap();
    game.step(&[]);
    assert!(!game.view().run().unwrap().encounters().get("herd").unwrap().state.actors.is_empty());
}

#[test]
fn lists_within_lists_without_end_are_refused() {
    let deep = (0..200).fold(Value::Nil, |inner, _| vec![inner].into());
    assert!(load(&with(&skirmish(), "physics", deep)).err().unwrap().to_string().contains("depth"));
}

/// Changes all the numbers under one name at a time, so that a new field is tried as soon as it is
/// saved.
fn assert_no_number_panics(mut game: Game) {
    let play = |game: &mut Game, ticks| {
        for _ in 0..ticks {
            game.step(&Bot::without_refits().decide(game.view()));
        }
    };
    play(&mut game, 40);
    let save = game.save().to_bytes().expect("it packs");
    let mut paths = BTreeSet::new();
    changed(&save, &mut |path, value| paths.extend(value.is_number().then(|| path.to_owned())));
    let mut played = 0;
    let mut panics = Vec::new();
    for (path, edge) in paths.iter().flat_map(|path| EDGE_VALUES.map(|edge| (path, edge))) {
        let file = changed(&save, &mut |here, value| match value {
            _ if here != path => {}
            Value::Integer(_) => *value = (edge as u64).into(),
            Value::F32(_) | Value::F64(_) => *value = edge.into(),
            _ => {}
        });
        let trial = AssertUnwindSafe(|| load(&file).map(|mut game| play(&mut game, 7)));
        match catch_unwind(trial) {
            Ok(outcome) => played += usize::from(outcome.is_ok()),
            Err(_) => panics.push((path, edge)),
        }
    }
    assert!(panics.is_empty(), "{panics:#?}");
    assert!(played > paths.len(), "{played} were played");
}

#[test]
fn no_number_in_a_run_can_make_it_panic() {
    assert_no_number_panics(Game::encounter(content(), "1", "friendly").unwrap());
}

#[test]
fn no_number_in_a_fight_can_make_it_panic() {
    let foes = [
        ("fly", [3.0, 2.0]),
        ("hawk", [0.0, 4.0]),
        ("vulture", [-2.0, 0.0]),
        ("warden", [0.0, -1.0]),
    ];
    let foes = foes.map(|(pilot, at)| enemy(&ascii_ship(&["LKL", ">C<", "BMF", " ^ "]), pilot, at));
    let ships = [&[player("starter", "ace")][..], &foes].concat();
    assert_no_number_panics(ScenarioBuilder::new(1, 9.0, ships).game());
}
