//! The first inputs: the stock files, and files as the game writes them.

use std::{
    f32::consts::TAU,
    fs,
    io::{Cursor, Read},
};

use flate2::read::GzDecoder;
use hound::{SampleFormat, WavSpec, WavWriter};
use hullsong_content::{Content, ContentError, MANIFEST_FILE, PICTURE_KEYWORD, Seed, Source};
use hullsong_game::{Command, Departure, Difficulty, Game, Order, PlayerId, Recorder, Save};

use crate::{SEED, STOCK, play};

pub const RECORDED_TICKS: u32 = 40;
/// Larger seed files cover nothing more, and slow the fuzzer down.
const MAX_SEED_BYTES: usize = 6000;

/// The id of [`gift_encounter`].
pub const GIFT_ID: &str = "gift";

/// What stands between the files of a mod's folder in one input.
pub const FILE_SEPARATOR: &str = "\n# next file\n";
/// Larger saves slow the fuzzer down.
const MAX_PACKED_BYTES: usize = 40_000;

/// A scenario that uses every key of the format.
const EVERY_KEY: &str = r#"format = 1
seed = 1
seconds = 9
system = [65536, 65536]
[[ships]]
name = "player"
design = "ship.toml"
team = 0
pilot = "script"
at = [0, 0]
velocity = [3, 0]
angle = 1
invulnerable = true
unlimited = true
then = "ace"
controls = [{ seconds = 0.2, move = [0, 1], turn = 1, fire = true, buttons = [1], song = [2, 1, 2] }]
[[ships]]
name = "enemy"
design = "hawk-1"
team = 1
pilot = "hawk"
at = [0, 12]
"#;

fn stock_files(folder: &str) -> impl Iterator<Item = &'static str> {
    let files =
        hullsong_assets::files().into_iter().filter(move |(path, _)| path.starts_with(folder));
    files.map(|(_, bytes)| str::from_utf8(bytes).expect("it is text"))
}

/// The files in `tests/frozen` whose names begin with `prefix`.
fn frozen(prefix: &str) -> Vec<Vec<u8>> {
    let folder = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/frozen"));
    let files = folder.expect("it is there").flatten();
    let wanted = files.filter(|file| file.file_name().to_string_lossy().starts_with(prefix));
    wanted.map(|file| fs::read(file.path()).expect("it is readable")).collect()
}

/// The small packed files of a folder in `tests/frozen`, unpacked.
fn frozen_packed(folder: &str) -> Vec<Vec<u8>> {
    let folder = fs::read_dir(format!("{}/../tests/frozen/{folder}", env!("CARGO_MANIFEST_DIR")));
    let files = folder.expect("it is there").flatten().map(|file| file.path());
    let packed = files.filter(|path| path.extension().is_some_and(|end| end != "txt"));
    let bytes = packed.map(|path| fs::read(path).expect("it is readable"));
    bytes.filter(|bytes| bytes.len() <= MAX_PACKED_BYTES).map(|bytes| gunzip(Ok(bytes))).collect()
}

fn small(texts: impl Iterator<Item = impl Into<String>>) -> Vec<Vec<u8>> {
    texts
        .map(|text| text.into().into_bytes())
        .filter(|bytes| bytes.len() <= MAX_SEED_BYTES)
        .collect()
}

/// The file of a ship that has stores, a thruster, and a part of each of these `kinds`.
pub fn ship_of(kinds: &[&str]) -> String {
    let part = |kind: &&str, y| format!("{{ kind = \"{kind}\", at = [0, {y}] }},");
    let aft = ["core", "battery", "magazine", "fuel-tank", "fuel-tank", "thruster"];
    let parts = aft.iter().zip((-5..=0).rev()).chain(kinds.iter().zip(1..));
    let parts = String::from_iter(parts.map(|(kind, y)| part(kind, y)));
    format!("format = 1\nname = \"Probe\"\nparts = [{parts}]\n")
}

/// An encounter that gives the player each item that `is_named`, or else every technology.
pub fn gift_encounter(
    content: &Content,
    is_named: impl Fn(&&String) -> bool,
) -> Result<Source, ContentError> {
    let items = content.encounter_catalogue().items().map(|item| &item.id).filter(is_named);
    let mut gifts = String::from_iter(items.map(|id| format!("{{ give = {id:?} }},")));
    if gifts.is_empty() {
        gifts = "'technology',".repeat(content.technologies().technologies().len());
    }
    let text = format!(
        "encounters = [{{ id = '{GIFT_ID}', title = '', stages = [{{ do = [{gifts}] }}] }}]"
    );
    Source::new("gift.toml", text.as_bytes())
}

pub fn ships() -> Vec<Vec<u8>> {
    let probes = STOCK
        .catalogue()
        .iter()
        .filter(|part| part.grade() == 1)
        .map(|part| ship_of(&[&part.kind]));
    [small(stock_files("ships/")), small(probes), frozen("ship-")].concat()
}

pub fn pictures() -> Vec<Vec<u8>> {
    let picture = |is_compressed| {
        let mut chunk = png::text_metadata::ITXtChunk::new(PICTURE_KEYWORD, ship_of(&["laser"]));
        chunk.compressed = is_compressed;
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, 4, 4);
        encoder.set_color(png::ColorType::Rgba);
        let mut writer = encoder.write_header()?;
        writer.write_text_chunk(&chunk)?;
        writer.write_image_data(&[200; 64])?;
        writer.finish().map(|()| bytes)
    };
    [false, true].map(|is_compressed| picture(is_compressed).expect("it encodes")).into()
}

fn encounter_scenario(encounter: &str, design: &str) -> String {
    let ship =
        format!("name = \"player\", design = \"{design}\", team = 0, pilot = \"ace\", at = [0, 0]");
    format!("format = 1\nseconds = 9\nencounter = \"{encounter}\"\nships = [{{ {ship} }}]\n")
}

pub fn scenarios() -> Vec<Vec<u8>> {
    let staged = STOCK
        .encounter_catalogue()
        .encounters()
        .step_by(4)
        .map(|encounter| encounter_scenario(&encounter.id, "starter"));
    small(stock_files("scenarios/").chain([EVERY_KEY]).map(String::from).chain(staged))
}

/// Each stock part, encounter and item as a mod of its own, and each technology under a new id.
pub fn mods() -> Vec<Vec<u8>> {
    let entries = |folder, header: &'static str| {
        let entries = stock_files(folder).flat_map(move |file| file.split(header).skip(1));
        entries.map(move |entry| [header, entry].concat())
    };
    let technologies = entries("technologies", "[[technologies]]")
        .map(|entry| entry.replace("\nid = \"", "\nid = \"new-"));
    let scripts =
        entries("encounters/", "[[encounters]]").chain(entries("encounters/", "[[items]]"));
    small(stock_files("parts/").map(String::from).chain(technologies).chain(scripts))
}

/// The example mod, and a mod for each stock file of rules that patches every figure to what it is.
pub fn mod_folders() -> Vec<Vec<u8>> {
    let mut example = hullsong_assets::example_mod();
    example.sort_by_key(|(path, _)| *path != MANIFEST_FILE);
    let texts = example
        .iter()
        .map(|(path, bytes)| format!("# {}\n{}", path.display(), String::from_utf8_lossy(bytes)));
    let patches = ["run", "balance", "skirmish", "wardens", "starters", "challenges"].map(|name| {
        let mut patch = format!("name = 'Patch'\nversion = '1'\n[patch.{name}]\n");
        let lines = stock_files(name).flat_map(str::lines).filter(|line| !line.starts_with('#'));
        for line in lines {
            let brackets = line.len() - line.trim_start_matches('[').len();
            let (open, rest) = line.split_at(brackets);
            patch += &if brackets > 0 {
                format!("{open}patch.{name}.{rest}\n")
            } else {
                format!("{line}\n")
            };
        }
        patch
    });
    let folders = [Vec::from_iter(texts).join(FILE_SEPARATOR)].into_iter().chain(patches);
    folders.map(String::into_bytes).collect()
}

pub fn format_1_files() -> Vec<Vec<u8>> {
    [frozen_packed("format-1/saves"), frozen_packed("format-1/recordings")].concat()
}

pub fn profiles() -> Vec<Vec<u8>> {
    frozen_packed("format-2/profiles")
}

/// A game in each mode, in some encounters, on a surface, and in each kind of transit.
fn games() -> Vec<Game> {
    let scenario = |text: &str, ship: &str| {
        let source = Source::new("scenario.toml", text.as_bytes());
        let mut open = |path: &str| Source::new(path, ship.as_bytes());
        let scenario = source.and_then(|source| STOCK.read_scenario(&source, &mut open));
        Game::scenario(STOCK.clone(), &scenario.expect("it is sound"))
    };
    let after = |mut game: Game, order| {
        game.step(&[Command::Order(order).by(PlayerId::FIRST)]);
        game
    };
    let run = || Game::run(STOCK.clone(), SEED, Difficulty::Normal);
    let mut games = vec![
        run(),
        after(run(), Order::Land),
        scenario(EVERY_KEY, &ship_of(&["cannon", "missile-rack", "mine-layer"])),
        Game::test_flight(&STOCK.run().player, STOCK.clone(), 1, Vec::new(), Seed::default()),
    ];
    let load = |file: Vec<u8>| Game::load(STOCK.clone(), Save::from_bytes(&file)?);
    games.extend(frozen("run-").into_iter().map(|file| load(file).expect("it loads")));
    let traveller =
        ship_of(&["battery", "ftl-drive", "jump-drive", "stretch-engine", "teleporter"]);
    for departure in
        [Departure::Ftl, Departure::Hyperspace, Departure::AboveSpace, Departure::PanicTeleport]
    {
        games.push(after(
            scenario(&encounter_scenario("herd", "ship.toml"), &traveller),
            Order::Depart(departure),
        ));
    }
    let encounters =
        STOCK.encounter_catalogue().encounters().step_by(5).map(|encounter| encounter.id.as_str());
    let encounters = encounters.chain(["friendly"]);
    games.extend(encounters.filter_map(|id| Game::encounter(STOCK.clone(), SEED, id)));
    games
}

fn gunzip(packed: std::io::Result<Vec<u8>>) -> Vec<u8> {
    let mut plain = Vec::new();
    packed
        .and_then(|bytes| GzDecoder::new(&bytes[..]).read_to_end(&mut plain))
        .expect("it unpacks");
    plain
}

pub fn saves() -> Vec<Vec<u8>> {
    let save = |mut game: Game| {
        for _ in 0..RECORDED_TICKS / 2 {
            game.step(&play::commands(game.view(), false, &mut fastrand::Rng::with_seed(0)));
        }
        gunzip(game.save().to_bytes())
    };
    games().into_iter().map(save).chain(frozen_packed("format-2/saves")).collect()
}

pub fn recordings() -> Vec<Vec<u8>> {
    let mut rng = fastrand::Rng::with_seed(0);
    let record = |mut game: Game| {
        let mut recorder = Recorder::new(&game);
        for tick in 0..RECORDED_TICKS {
            let commands = play::commands(game.view(), tick % 10 == 9, &mut rng);
            game.step(&commands);
            recorder.record_step(&commands, &game);
        }
        gunzip(recorder.recording(&game).to_bytes())
    };
    games().into_iter().map(record).collect()
}

/// A short hum in each encoding.
pub fn wavs() -> Vec<Vec<u8>> {
    let hum = |(channels, bits_per_sample, sample_format)| {
        let spec = WavSpec { channels, sample_rate: 8000, bits_per_sample, sample_format };
        let mut file = Cursor::new(Vec::new());
        let mut writer = WavWriter::new(&mut file, spec)?;
        for index in 0..1400 * channels {
            let level = 0.5 * (TAU * 220.0 * f32::from(index / channels) / 8000.0).sin();
            match sample_format {
                SampleFormat::Float => writer.write_sample(level)?,
                SampleFormat::Int => writer
                    .write_sample((level * 2f32.powi(i32::from(bits_per_sample) - 1)) as i32)?,
            }
        }
        writer.finalize().map(|()| file.into_inner())
    };
    use SampleFormat::{Float, Int};
    [(1, 8, Int), (1, 16, Int), (2, 24, Int), (1, 32, Float)]
        .map(|encoding| hum(encoding).expect("it encodes"))
        .into()
}
