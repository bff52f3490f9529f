//! The stock TOML files, embedded so that the game runs from any folder. The `content` crate parses them.
//!
//! ```
//! let files = hullsong_assets::files();
//! assert!(files.iter().any(|(path, _)| path == "ships/starter.toml"));
//! ```

use std::path::Path;

use include_dir::{Dir, include_dir};

static ENCOUNTERS: Dir = include_dir!("$CARGO_MANIFEST_DIR/encounters");
static PARTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/parts");
static SHIPS: Dir = include_dir!("$CARGO_MANIFEST_DIR/ships");
static SCENARIOS: Dir = include_dir!("$CARGO_MANIFEST_DIR/scenarios");
static EXAMPLE_MOD: Dir = include_dir!("$CARGO_MANIFEST_DIR/example-mod");

/// Each file of the example mod, as its path within the mod and its bytes.
pub fn example_mod() -> Vec<(&'static Path, &'static [u8])> {
    let files = EXAMPLE_MOD.files().chain(EXAMPLE_MOD.dirs().flat_map(Dir::files));
    files.map(|file| (file.path(), file.contents())).collect()
}

/// Every stock TOML file as its path within this folder and its bytes, in order of path.
pub fn files() -> Vec<(String, &'static [u8])> {
    let mut files = vec![
        ("balance.toml".into(), &include_bytes!("../balance.toml")[..]),
        ("building.toml".into(), &include_bytes!("../building.toml")[..]),
        ("challenges.toml".into(), &include_bytes!("../challenges.toml")[..]),
        ("examples.toml".into(), &include_bytes!("../examples.toml")[..]),
        ("run.toml".into(), &include_bytes!("../run.toml")[..]),
        ("shipgen.toml".into(), &include_bytes!("../shipgen.toml")[..]),
        ("skies.toml".into(), &include_bytes!("../skies.toml")[..]),
        ("skirmish.toml".into(), &include_bytes!("../skirmish.toml")[..]),
        ("perks.toml".into(), &include_bytes!("../perks.toml")[..]),
        ("starters.toml".into(), &include_bytes!("../starters.toml")[..]),
        ("technologies.toml".into(), &include_bytes!("../technologies.toml")[..]),
        ("wardens.toml".into(), &include_bytes!("../wardens.toml")[..]),
    ];
    for (name, folder) in [
        ("encounters", &ENCOUNTERS),
        ("parts", &PARTS),
        ("ships", &SHIPS),
        ("scenarios", &SCENARIOS),
    ] {
        let named = folder.files().map(|file| (file.path().display(), file.contents()));
        files.extend(named.map(|(file, bytes)| (format!("{name}/{file}"), bytes)));
    }
    files.sort();
    files
}
