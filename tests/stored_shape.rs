//! The shape of what saves and recordings store, and the migration from format 1.
#![expect(clippy::disallowed_methods, reason = "the frozen files and the snapshot are real files")]

use std::{
    collections::{BTreeMap, BTreeSet},
    env, fs,
    path::{Path, PathBuf},
};

use flate2::read::GzDecoder;
use hullsong_content::Seed;
use hullsong_game::{Command, Game, Order, PlayerId, Recorder, Recording, Save};
use hullsong_pilot::Helm;
use rmpv::Value;

use crate::support::content;

fn tests_dir() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests")
}

fn decode(file: &[u8]) -> Value {
    rmpv::decode::read_value(&mut GzDecoder::new(file)).expect("the file is MessagePack in gzip")
}

/// Each released save, and the start of each released recording: its name, its value as it was
/// stored, and its value once it has been read and written again.
fn released_saves() -> Vec<(PathBuf, Value, Value)> {
    let folders = ["frozen", "frozen/format-1/saves", "frozen/format-1/recordings"];
    let entries = folders
        .into_iter()
        .flat_map(|folder| fs::read_dir(tests_dir().join(folder)).expect(folder));
    let saves = entries.filter_map(|entry| {
        let path = entry.expect("the folder can be listed").path();
        let file = fs::read(&path).ok()?;
        let (stored, save) = match path.extension()?.to_str()? {
            "save" => (decode(&file)["contents"].clone(), Save::from_bytes(&file)),
            "rec" => (decode(&file)["contents"]["start"].clone(), Recording::read_start(&file)),
            _ => return None,
        };
        let save = save.unwrap_or_else(|error| panic!("{path:?}: {error}"));
        Some((path, stored, decode(&save.to_bytes().expect("the save packs"))["contents"].clone()))
    });
    saves.collect()
}

/// Calls `visit` with each value inside a `value`, and the name of the nearest field that holds it.
fn walk<'a>(value: &'a Value, field: &'a str, visit: &mut impl FnMut(&'a str, &'a Value)) {
    visit(field, value);
    match value {
        Value::Array(items) => items.iter().for_each(|item| walk(item, field, visit)),
        Value::Map(entries) => {
            for (key, inner) in entries {
                let name = key.as_str().filter(|_| !is_keyed_by_name(field));
                walk(inner, name.unwrap_or(field), visit);
            }
        }
        _ => {}
    }
}

/// Whether a field is a map whose keys are ports or technologies, and not the fields of a struct.
fn is_keyed_by_name(field: &str) -> bool {
    ["settings", "spent", "allocation"].contains(&field)
}

/// How many times each number, text and `true` occurs in a `value`.
fn count_leaves(value: &Value) -> BTreeMap<String, usize> {
    let mut counts = BTreeMap::new();
    walk(value, "", &mut |field, value| {
        let is_leaf =
            !matches!(value, Value::Array(_) | Value::Map(_) | Value::Nil | Value::Boolean(false));
        // Format 2 drops a tweak's label and the physics, and renames two kinds of flight. It also
        // scales the health of guns, which the facts of each released save check.
        if is_leaf && !["called", "physics", "flight", "health"].contains(&field) {
            *counts.entry(value.to_string()).or_default() += 1;
        }
    });
    counts
}

/// An optional field that the migration failed to rename would read as absent, with no error.
#[test]
fn the_migration_keeps_every_value_of_every_released_save() {
    let saves = released_saves();
    assert_eq!(saves.len(), 20);
    for (path, stored, migrated) in saves {
        let kept = count_leaves(&migrated);
        let mut lost = count_leaves(&stored);
        lost.retain(|leaf, count| kept.get(leaf).is_none_or(|kept| kept < count));
        assert!(lost.is_empty(), "{path:?} lost {lost:?}");
    }
}

/// A change to the stored shape needs a migration once its format is released. After an intended
/// change, `HULLSONG_BLESS=1` writes the snapshot again.
#[test]
fn the_stored_shape_is_that_of_the_snapshot() {
    let mut skirmish = Game::skirmish(content(), 1, Seed::default()).unwrap();
    let mut recorder = Recorder::new(&skirmish);
    let commands = [Command::Helm(Helm::default()), Command::Order(Order::Dock)]
        .map(|command| command.by(PlayerId::FIRST));
    skirmish.step(&commands);
    recorder.record_step(&commands, &skirmish);
    let recording = decode(&recorder.recording(&skirmish).to_bytes().unwrap());

    let mut lines = BTreeSet::from([format!("format {}", recording["format"])]);
    for value in released_saves().into_iter().map(|(.., migrated)| migrated).chain([recording]) {
        walk(&value, "file", &mut |field, value| {
            let entries = value.as_map().filter(|_| !is_keyed_by_name(field));
            let names: Vec<_> =
                entries.into_iter().flatten().filter_map(|(key, _)| key.as_str()).collect();
            if !names.is_empty() {
                lines.insert(format!("{field}: {}", names.join(" ")));
            }
        });
    }
    let path = tests_dir().join("stored_shape.txt");
    if env::var_os("HULLSONG_BLESS").is_some_and(|value| value == "1") {
        fs::write(&path, Vec::from_iter(lines.clone()).join("\n") + "\n").unwrap();
    }
    let snapshot: BTreeSet<_> =
        fs::read_to_string(&path).unwrap().lines().map(String::from).collect();
    let added = Vec::from_iter(lines.difference(&snapshot));
    let removed = Vec::from_iter(snapshot.difference(&lines));
    assert!(added.is_empty() && removed.is_empty(), "added {added:#?}, removed {removed:#?}");
}
