//! The readers under test. Each takes any bytes: refusing them is fine, and a panic, a hang or running
//! out of memory is a bug.

use std::{
    hint::black_box,
    io::{Cursor, Write},
    sync::Arc,
};

use flate2::{Compression, write::GzEncoder};
use hullsong_content::{Content, MANIFEST_FILE, Mod, ModFiles, Seed, Source, ship_file_text};
use hullsong_editor::{DesignStats, advice};
use hullsong_game::{
    Difficulty, Game, Playback, Profile, ProfileChange, RunSetup, Save, SeekableReplay,
    StartingShip,
};
use hullsong_ship::Layout;
use hullsong_sound::{SongRecogniser, WavReader};

use crate::{SEED, STOCK, mutation, play, seeds};

/// A fight with more parts is not played, since it would only be slow.
const MAX_PARTS: usize = 3000;

pub fn ship(text: &[u8]) {
    read_ship("ship.toml", text);
}

/// The picture's checksums are corrected first, or hardly any mutation would get past them.
pub fn picture(png: &[u8]) {
    read_ship("ship.png", &mutation::with_checksums(png));
}

fn read_ship(name: &str, bytes: &[u8]) {
    let Ok(source) = Source::new(name, bytes) else { return };
    let Ok(draft) = STOCK.read_draft(&source) else { return };
    analyse(&draft);
    let written = Source::new("ship.toml", ship_file_text(draft.design()).as_bytes());
    let read =
        written.and_then(|source| STOCK.read_draft(&source)).expect("what is written can be read");
    assert_eq!(read.design(), draft.design());
    if let Ok(layout) = STOCK.read_ship(&source) {
        play::step_and_reload(
            Game::test_flight(&layout, STOCK.clone(), 1, Vec::new(), Seed::default()),
            &STOCK,
            bytes,
        );
    }
}

fn analyse(layout: &Arc<Layout>) {
    for advice in advice(&DesignStats::of(layout.clone())) {
        black_box(advice.sentences(layout.design()).count());
    }
}

pub fn scenario(text: &[u8]) {
    let mut open = |path: &str| Source::new(path, seeds::ship_of(&["laser"]).as_bytes());
    let source = Source::new("scenario.toml", text);
    let Ok(scenario) = source.and_then(|source| STOCK.read_scenario(&source, &mut open)) else {
        return;
    };
    if scenario.ships.iter().map(|ship| ship.layout.parts().len()).sum::<usize>() <= MAX_PARTS {
        play::step_and_reload(Game::scenario(STOCK.clone(), &scenario), &STOCK, text);
    }
}

/// Whatever the mod defines is put to use: a part is flown, and an encounter is played.
pub fn mod_file(text: &[u8]) {
    let content = Arc::new(Content::clone(&STOCK).apply_mods(vec![Source::new("mod.toml", text)]));
    if !content.skipped_mods().is_empty() {
        return;
    }
    let is_new =
        |kind: &str, part| !STOCK.catalogue().get(kind).is_ok_and(|stock| Arc::ptr_eq(stock, part));
    if let Some(part) = content.catalogue().iter().filter(|part| is_new(&part.kind, part)).last() {
        let ship = Source::new("ship.toml", seeds::ship_of(&[&part.kind]).as_bytes());
        let layout = ship.and_then(|source| content.read_ship(&source));
        let layout = layout.unwrap_or_else(|_| content.run().player.clone());
        analyse(&layout);
        let game = Game::test_flight(&layout, content.clone(), 1, Vec::new(), Seed::default());
        return play::step_and_reload(game, &content, text);
    }
    for technology in content.technologies().technologies() {
        black_box(Vec::from_iter(technology.provides.iter().map(ToString::to_string)));
    }
    let words = String::from_utf8_lossy(text);
    let is_named = |id: &&String| words.contains(&format!("id = \"{id}\""));
    let id =
        content.encounter_catalogue().encounters().map(|encounter| &encounter.id).find(is_named);
    let content = match id {
        Some(_) => content.clone(),
        None => Arc::new(
            Content::clone(&content).apply_mods(vec![seeds::gift_encounter(&content, is_named)]),
        ),
    };
    let game = Game::encounter(content.clone(), SEED, id.map_or(seeds::GIFT_ID, String::as_str));
    if let Some(game) = game {
        play::step_and_reload(game, &content, text);
    }
}

/// The input is the folder's files, the manifest first, with [`seeds::FILE_SEPARATOR`] between them.
/// Each file after the manifest is named by its first line, which is a comment.
pub fn mod_folder(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let mut files = text.split(seeds::FILE_SEPARATOR);
    let manifest = Source::new(MANIFEST_FILE, files.next().unwrap_or_default().as_bytes());
    let name_of = |file: &str| file.lines().next().unwrap_or_default().replace("# ", "");
    let others = files.map(|file| Source::new(name_of(file), file.as_bytes())).collect();
    let folder = Mod {
        path: "folder".into(),
        is_enabled: true,
        files: ModFiles::Folder { manifest, others },
    };
    let content = Arc::new(Content::clone(&STOCK).install_mods(vec![folder], &|_| None));
    if content.skipped_mods().is_empty() {
        let starter = &content.starters().iter().last().expect("there is a starter").id;
        let setup = RunSetup {
            ship: StartingShip::Starter(starter.clone()),
            challenge: 10,
            ..RunSetup::new(SEED, Difficulty::Normal)
        };
        play::step_and_reload(Game::run_from(content.clone(), &setup), &content, bytes);
        if let Ok(game) = Game::skirmish(content.clone(), 2, Seed::default()) {
            play::step_and_reload(game, &content, bytes);
        }
    }
}

/// The input is a profile's MessagePack before compression. It is asked all that the screens ask, and a
/// run is played against its rivals and added to it.
pub fn profile(plain: &[u8]) {
    let Ok(mut profile) = Profile::from_bytes(&gzip(plain)) else { return };
    black_box(profile.nearest_goal(&STOCK).map(|goal| goal.share()));
    for run in profile.runs() {
        black_box((profile.personal_bests(run), profile.challenge_unlocked_by(run)));
        black_box((run.kills(), run.wardens(), profile.unlocked_by(run.id(), &STOCK).count()));
    }
    let setup = RunSetup {
        rivals: profile.old_ships().map(|(_, design)| design).collect(),
        challenge: profile.highest_challenge(),
        ..RunSetup::new(SEED, Difficulty::Normal)
    };
    let game = Game::run_from(STOCK.clone(), &setup);
    let record = game.view().run().expect("it is a run").record();
    profile.apply(ProfileChange::Record(record.into()), &STOCK);
    Profile::from_bytes(&profile.to_bytes().expect("it packs")).expect("its own profile loads");
    play::step_and_reload(game, &STOCK, plain);
}

pub fn save_or_recording(plain: &[u8]) {
    save(plain);
    recording(plain);
}

/// The input is a save's MessagePack before compression, so that mutations reach its fields.
pub fn save(plain: &[u8]) {
    let Ok(save) = Save::from_bytes(&gzip(plain)) else { return };
    black_box(save.summary(&STOCK).map(|summary| summary.stats.minutes()).ok());
    if let Ok(mut game) = Game::load(STOCK.clone(), save) {
        play::step_randomly(&mut game, plain);
        black_box(game.save().to_bytes().expect("it packs"));
    }
}

/// The input is a recording's MessagePack before compression.
pub fn recording(plain: &[u8]) {
    let Ok(playback) = Playback::open(STOCK.clone(), &gzip(plain)) else { return };
    let mut replay = SeekableReplay::new(playback);
    for _ in 0..seeds::RECORDED_TICKS {
        replay.step(&mut |_| {});
    }
    play::query(replay.playback().game().view());
    replay.seek(0).expect("its start loads again");
    replay.step(&mut |_| {});
}

fn gzip(plain: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::none());
    encoder.write_all(plain).and_then(|()| encoder.finish()).expect("it packs into memory")
}

pub fn wav(bytes: &[u8]) {
    let mut recogniser = SongRecogniser::default();
    for tone in
        WavReader::from_wav(Cursor::new(bytes)).and_then(WavReader::tones).unwrap_or_default()
    {
        black_box(recogniser.push(tone));
    }
}
