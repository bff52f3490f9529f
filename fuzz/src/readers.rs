//! Each takes any bytes. A refusal is fine; a panic, a hang or a flood of memory is a finding.

use std::{
    hint::black_box,
    io::{Cursor, Write},
    sync::Arc,
};

use flate2::{Compression, write::GzEncoder};
use hullsong_content::{Content, Seed, Source, ship_file};
use hullsong_editor::{Figures, advice};
use hullsong_game::{Game, Playback, Reel, Save};
use hullsong_ship::Layout;
use hullsong_sound::{Listener, Recording};

use crate::{SEED, STOCK, mutation, play, seeds};

/// A larger fight is only slow.
const MOST_PARTS: usize = 3000;

pub fn ship(text: &[u8]) {
    read_ship("ship.toml", text);
}

/// Its checksums are put right, or hardly any change would get past them.
pub fn picture(png: &[u8]) {
    read_ship("ship.png", &mutation::with_checksums(png));
}

fn read_ship(name: &str, bytes: &[u8]) {
    let Ok(source) = Source::new(name, bytes) else { return };
    let Ok(draft) = STOCK.read_draft(&source) else { return };
    look_over(&draft);
    let written = Source::new("ship.toml", ship_file(draft.design()).as_bytes());
    let read = written.and_then(|it| STOCK.read_draft(&it)).expect("what is written can be read");
    assert_eq!(read.design(), draft.design());
    if let Ok(layout) = STOCK.read_ship(&source) {
        play::and_save(Game::trial(&layout, STOCK.clone(), 0, Seed::default()), &STOCK, bytes);
    }
}

fn look_over(layout: &Arc<Layout>) {
    for advice in advice(&Figures::of(layout.clone())) {
        black_box(advice.sentences(layout.design()).count());
    }
}

pub fn scenario(text: &[u8]) {
    let mut open = |path: &str| Source::new(path, seeds::ship_of(&["laser"]).as_bytes());
    let source = Source::new("scenario.toml", text);
    let Ok(scenario) = source.and_then(|it| STOCK.read_scenario(&it, &mut open)) else { return };
    if scenario.ships.iter().map(|it| it.layout.parts().len()).sum::<usize>() <= MOST_PARTS {
        play::and_save(Game::scenario(STOCK.clone(), &scenario), &STOCK, text);
    }
}

/// Whatever the mod names is put to use: a part is flown, and an encounter is met.
pub fn a_mod(text: &[u8]) {
    let content = Arc::new(Content::clone(&STOCK).modded(vec![Source::new("mod.toml", text)]));
    if !content.skipped_mods().is_empty() {
        return;
    }
    let is_new =
        |kind: &str, part| !STOCK.catalogue().get(kind).is_ok_and(|it| Arc::ptr_eq(it, part));
    if let Some(part) = content.catalogue().iter().filter(|it| is_new(&it.kind, it)).last() {
        let ship = Source::new("ship.toml", seeds::ship_of(&[&part.kind]).as_bytes());
        let layout = ship.and_then(|it| content.read_ship(&it));
        let layout = layout.unwrap_or_else(|_| content.run().player.clone());
        look_over(&layout);
        let game = Game::trial(&layout, content.clone(), 0, Seed::default());
        return play::and_save(game, &content, text);
    }
    for technology in content.technologies().technologies() {
        black_box(Vec::from_iter(technology.provides.iter().map(ToString::to_string)));
    }
    let words = String::from_utf8_lossy(text);
    let is_named = |id: &&String| words.contains(&format!("id = \"{id}\""));
    let id = content.compendium().encounters().map(|it| &it.id).find(is_named);
    let content = match id {
        Some(_) => content.clone(),
        None => {
            Arc::new(Content::clone(&content).modded(vec![seeds::windfall(&content, is_named)]))
        }
    };
    let game = Game::encounter(content.clone(), SEED, id.map_or("windfall", |it| it));
    game.into_iter().for_each(|game| play::and_save(game, &content, text));
}

/// The input is the MessagePack inside the file, as for a recording.
pub fn save(plain: &[u8]) {
    let Ok(save) = Save::from_bytes(&packed(plain)) else { return };
    black_box(save.heading(&STOCK).map(|it| it.record.minutes()).ok());
    if let Ok(mut game) = Game::load(STOCK.clone(), save) {
        play::on(&mut game, plain);
        black_box(game.save().to_bytes().expect("it packs"));
    }
}

pub fn recording(plain: &[u8]) {
    let Ok(playback) = Playback::open(STOCK.clone(), &packed(plain)) else { return };
    let mut reel = Reel::new(playback);
    for _ in 0..seeds::RECORDED_TICKS {
        reel.step(&mut |_| {});
    }
    play::look_at(reel.playback().game().view());
    reel.seek(0).expect("its start loads again");
    reel.step(&mut |_| {});
}

fn packed(plain: &[u8]) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::none());
    packer.write_all(plain).and_then(|()| packer.finish()).expect("it packs into memory")
}

pub fn wav(bytes: &[u8]) {
    let mut listener = Listener::default();
    for tone in Recording::from_wav(Cursor::new(bytes)).and_then(Recording::tones).unwrap_or_default() {
        black_box(listener.hear(tone));
    }
}
