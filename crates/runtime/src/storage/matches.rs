//! The files that the arena writes: set-ups and replays.

use std::{cmp::Reverse, fs, path::PathBuf};

use anyhow::Context;
use hullsong_content::{ContentError, scenario_file_text, ship_file_text};
use hullsong_game::{MatchSetup, Recording};
use hullsong_ship::Layout;

use super::{DataDir, files};

const SCENARIOS_DIR: &str = "scenarios";
const REPLAYS_DIR: &str = "replays";

/// Writes a `setup` as a new scenario file, with a folder of its ships beside it, and returns its path.
pub fn save_scenario(
    name: &str,
    setup: &MatchSetup,
    data_dir: &DataDir,
) -> anyhow::Result<PathBuf> {
    let scenario = setup.scenario(data_dir.content());
    let mut paths = data_dir.unused_paths(SCENARIOS_DIR, name, "toml")?;
    let path =
        paths.find(|path| !path.with_extension("ships").exists()).context("every name is taken")?;
    let folder = path.with_extension("ships");
    fs::create_dir(&folder).with_context(|| files::cannot_write(&folder))?;
    let file_name = |layout: &Layout| {
        let first = scenario.ships.iter().position(|ship| ship.layout.design() == layout.design());
        format!("{}.toml", first.unwrap_or(0) + 1)
    };
    for ship in &scenario.ships {
        let text = ship_file_text(&ship.layout.design_with_mods());
        files::write(&folder.join(file_name(&ship.layout)), text.as_bytes())?;
    }
    let folder_name = folder.file_name().unwrap_or_default().to_string_lossy();
    let text = scenario_file_text(&scenario, &setup.seed, |layout| {
        format!("{folder_name}/{}", file_name(layout))
    });
    files::write(&path, text.as_bytes())?;
    Ok(path)
}

/// Writes a `recording` as a new file, and returns its path.
pub fn save_replay(
    name: &str,
    recording: &Recording,
    data_dir: &DataDir,
) -> anyhow::Result<PathBuf> {
    data_dir.write_new_file(REPLAYS_DIR, name, "rec", &recording.to_bytes()?)
}

/// The files of the saved replays, the newest first, and why any others could not be listed.
pub fn saved_replays(data_dir: &DataDir) -> (Vec<PathBuf>, Vec<ContentError>) {
    let (mut paths, mut errors) = (Vec::new(), Vec::new());
    for found in data_dir.find_files(REPLAYS_DIR, &["rec"]) {
        match found {
            Ok(path) => paths.push(path),
            Err(error) => errors.push(error),
        }
    }
    paths.sort_by_cached_key(|path| {
        Reverse(fs::metadata(path).and_then(|file| file.modified()).ok())
    });
    (paths, errors)
}
