//! One libFuzzer target for every reader of a player's files. `READER` names the reader, and `CORPUS`
//! the folder that its first inputs are written to.

#![no_main]

mod mutation;
mod play;
mod readers;
mod seeds;

use std::{
    env, fs,
    path::PathBuf,
    sync::{Arc, LazyLock},
};

use hullsong_content::Content;
use hullsong_game::{Difficulty, Game};
use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};

/// How to fuzz one kind of file.
struct Reader {
    name: &'static str,
    /// Reads an input and, if it is accepted, uses it.
    read: fn(&[u8]),
    /// The inputs that the corpus starts with.
    seeds: fn() -> Vec<Vec<u8>>,
    /// Mutates an input so that it stays well formed, which libFuzzer's own mutations seldom do.
    mutate: fn(&[u8], &mut fastrand::Rng) -> Option<Vec<u8>>,
}

const READERS: [Reader; 10] = [
    Reader { name: "ship", read: readers::ship, seeds: seeds::ships, mutate: mutation::toml },
    Reader { name: "png", read: readers::picture, seeds: seeds::pictures, mutate: mutation::png },
    Reader {
        name: "scenario",
        read: readers::scenario,
        seeds: seeds::scenarios,
        mutate: mutation::toml,
    },
    Reader { name: "mod", read: readers::mod_file, seeds: seeds::mods, mutate: mutation::toml },
    Reader {
        name: "save",
        read: readers::save,
        seeds: seeds::saves,
        mutate: mutation::message_pack,
    },
    Reader {
        name: "replay",
        read: readers::recording,
        seeds: seeds::recordings,
        mutate: mutation::message_pack,
    },
    Reader {
        name: "mod-folder",
        read: readers::mod_folder,
        seeds: seeds::mod_folders,
        mutate: mutation::toml,
    },
    Reader {
        name: "profile",
        read: readers::profile,
        seeds: seeds::profiles,
        mutate: mutation::message_pack,
    },
    Reader {
        name: "migration",
        read: readers::save_or_recording,
        seeds: seeds::format_1_files,
        mutate: mutation::message_pack,
    },
    Reader { name: "wav", read: readers::wav, seeds: seeds::wavs, mutate: |_, _| None },
];

static READER: LazyLock<&Reader> = LazyLock::new(|| {
    let name = env::var("READER").expect("READER is set");
    READERS.iter().find(|reader| reader.name == name).expect("there is such a reader")
});

static STOCK: LazyLock<Arc<Content>> =
    LazyLock::new(|| Arc::new(Content::stock().expect("the stock content loads")));

/// The seed of every game that is fuzzed.
const SEED: &str = "1";

fn prepare() {
    // Games share a galaxy while any of them lives, so leaking one game saves generating it for each input.
    std::mem::forget(Game::run(STOCK.clone(), SEED, Difficulty::Easy));
    if let Some(corpus) = env::var_os("CORPUS").map(PathBuf::from) {
        for (index, seed) in (READER.seeds)().into_iter().enumerate() {
            fs::write(corpus.join(format!("seed-{index}")), seed).expect("CORPUS is a folder");
        }
    }
}

fuzz_target!(init: prepare(), |input: &[u8]| (READER.read)(input));

fuzz_mutator!(|input: &mut [u8], size: usize, max_size: usize, seed: u32| {
    let mut rng = fastrand::Rng::with_seed(seed.into());
    let changed = (rng.u8(..4) > 0).then(|| (READER.mutate)(&input[..size], &mut rng)).flatten();
    match changed.filter(|changed| changed.len() <= max_size) {
        Some(changed) => {
            input[..changed.len()].copy_from_slice(&changed);
            changed.len()
        }
        None => fuzzer_mutate(input, size, max_size),
    }
});
