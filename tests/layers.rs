//! The dependency rule: imports run down the list of crates, and the simulation has no devices.
//! `clippy.toml` keeps clocks and files out of it.

use std::process::Command;

/// From the top down. The embedded folders come last, since they import nothing.
const LAYERS: [&str; 21] = [
    "hullsong",
    "app",
    "cli",
    "ui",
    "scene",
    "render",
    "sound",
    "bot",
    "game",
    "content",
    "encounter",
    "editor",
    "arena",
    "pilot",
    "ship",
    "research",
    "galaxy",
    "orbit",
    "economy",
    "assets",
    "shaders",
];
const TOP_OF_SIMULATION: &str = "bot";
const DEVICES: [&str; 6] = ["wgpu", "winit", "egui", "kira", "cpal", "gilrs"];

/// Each crate of the workspace, with everything that it imports, directly or not.
fn imports() -> Vec<(String, Vec<String>)> {
    let tree = "tree --workspace --offline --edges normal,build --prefix none --no-dedupe";
    let mut cargo = Command::new(env!("CARGO"));
    let output = cargo.args(tree.split(' ')).output().expect("cargo runs");
    let name = |line: &str| line.split(' ').next().unwrap_or(line).to_owned();
    let crates = crate::support::text_of(&output).split("\n\n");
    crates.map(|tree| (name(tree), tree.lines().skip(1).map(name).collect())).collect()
}

fn layer(name: &str) -> usize {
    let short = name.strip_prefix("hullsong-").unwrap_or(name);
    LAYERS.iter().position(|&it| it == short).unwrap_or_else(|| panic!("{name} has no layer"))
}

#[test]
fn imports_run_down_and_the_simulation_has_no_devices_clocks_or_files() {
    let crates = imports();
    assert_eq!(crates.len(), LAYERS.len());
    for (name, imports) in &crates {
        let is_simulation = layer(name) >= layer(TOP_OF_SIMULATION);
        for import in imports {
            assert!(
                !import.starts_with("hullsong") || layer(import) > layer(name),
                "{name}: {import}"
            );
            let is_device = DEVICES.iter().any(|device| import.starts_with(device));
            assert!(!(is_simulation && is_device), "{name} imports {import}");
        }
        let own_lints = format!("crates/{}/clippy.toml", LAYERS[layer(name)]);
        assert!(!(is_simulation && std::path::Path::new(&own_lints).exists()), "{own_lints}");
    }
}
