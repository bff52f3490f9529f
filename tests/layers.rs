//! The rules of the architecture: which crates and modules may import which. `clippy.toml` keeps
//! clocks and files out of the simulation.
#![expect(clippy::disallowed_methods, reason = "these tests read the source files")]

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
    process::Command,
};

/// The crates from the top down. The embedded folders come last, because they import nothing.
const LAYERS: [&str; 25] = [
    "hullsong",
    "app",
    "cli",
    "runtime",
    "ui",
    "scene",
    "render",
    "sound",
    "bot",
    "game",
    "travel",
    "starsystem",
    "content",
    "encounter",
    "editor",
    "shipgen",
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
const DEVICE_LIBRARIES: [&str; 6] = ["wgpu", "winit", "egui", "kira", "cpal", "gilrs"];
/// Direct imports that the order of the layers would allow, and the design does not.
const FORBIDDEN_IMPORTS: [(&str, &str); 3] =
    [("app", "cli"), ("runtime", "ui"), ("travel", "arena")];
/// The subsystems of a run from the bottom up, each with the views by which it is reached.
const SUBSYSTEMS: [(&str, &[&str]); 9] = [
    ("progress", &["ResearchView", "PerksView"]),
    ("player", &["PlayerView", "CargoView", "LivesView", "SalvageView"]),
    ("exploration", &["MapView"]),
    ("system", &["SystemView"]),
    ("missions", &["MissionView"]),
    ("travel", &["TravelView"]),
    ("leads", &["LeadView"]),
    ("autopilot", &["AutopilotView"]),
    ("encounters", &["EncounterView", "PeoplesView", "TradeView", "PlanetView", "LogbookView"]),
];
/// The coordinators of a run from the bottom up.
const COORDINATORS: [&str; 10] = [
    "rewards",
    "steering",
    "scripts",
    "arrival",
    "departure",
    "commands",
    "enemies",
    "missions",
    "tick",
    "start",
];
const MAX_FILES_PER_TYPE: usize = 5;

/// Each crate of the workspace, with what it imports down to a `depth`.
fn imports(depth: u32) -> Vec<(String, Vec<String>)> {
    let tree = format!(
        "tree --workspace --offline --edges normal,build --prefix none --no-dedupe --depth {depth}"
    );
    let output = Command::new(env!("CARGO")).args(tree.split(' ')).output().expect("cargo runs");
    let name = |line: &str| line.split(' ').next().unwrap_or(line).to_owned();
    let crates = crate::support::text_of(&output).split("\n\n");
    crates.map(|tree| (name(tree), tree.lines().skip(1).map(name).collect())).collect()
}

fn layer(name: &str) -> usize {
    let short = name.strip_prefix("hullsong-").unwrap_or(name);
    LAYERS.iter().position(|&layer| layer == short).unwrap_or_else(|| panic!("{name} has no layer"))
}

/// The path and the text of each file of a `module`, given without its extension. Tests are left out.
fn sources(module: impl AsRef<Path>) -> Vec<(PathBuf, String)> {
    let module = Path::new(env!("CARGO_MANIFEST_DIR")).join(module);
    if module.ends_with("tests") {
        return Vec::new();
    }
    let file = module.with_extension("rs");
    let mut found = Vec::from_iter(fs::read_to_string(&file).map(|text| (file, text)));
    let children = fs::read_dir(&module).into_iter().flatten().flatten();
    let submodules: BTreeSet<_> = children.map(|child| child.path().with_extension("")).collect();
    found.extend(submodules.into_iter().flat_map(sources));
    found
}

/// Whether the code in a source `text` has a `name`, as a whole word or at the start of a path.
fn mentions(text: &str, name: &str) -> bool {
    let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
    let is_boundary = |character: char| !character.is_alphanumeric() && !"_:".contains(character);
    let mut paths = code.flat_map(|line| line.split(is_boundary));
    paths.any(|path| {
        path.split_inclusive("::").any(|part| part == name || part.strip_suffix("::") == Some(name))
    })
}

#[test]
fn imports_run_down_and_the_simulation_has_no_devices_clocks_or_files() {
    let crates = imports(u32::MAX);
    assert_eq!(crates.len(), LAYERS.len());
    for (name, imports) in &crates {
        let is_simulation = layer(name) >= layer(TOP_OF_SIMULATION);
        for import in imports {
            assert!(
                !import.starts_with("hullsong") || layer(import) > layer(name),
                "{name}: {import}"
            );
            let is_device = DEVICE_LIBRARIES.iter().any(|device| import.starts_with(device));
            assert!(!(is_simulation && is_device), "{name} imports {import}");
        }
        let own_lints = format!("crates/{}/clippy.toml", LAYERS[layer(name)]);
        assert!(!(is_simulation && Path::new(&own_lints).exists()), "{own_lints}");
    }
}

#[test]
fn the_window_does_not_import_the_command_line_and_travel_does_not_import_the_arena() {
    let crates = BTreeMap::from_iter(imports(1));
    for (importer, imported) in FORBIDDEN_IMPORTS {
        let imports = &crates[&format!("hullsong-{importer}")];
        assert!(
            !imports.contains(&format!("hullsong-{imported}")),
            "{importer} imports {imported}"
        );
    }
}

#[test]
fn a_subsystem_of_a_run_uses_only_those_below_it_and_never_the_whole_run() {
    for (index, (subsystem, _)) in SUBSYSTEMS.iter().enumerate() {
        let files = sources(format!("crates/game/src/run/{subsystem}"));
        assert!(!files.is_empty(), "{subsystem}");
        let mut forbidden = vec!["Run".to_owned(), "RunView".into(), "coordinators::".into()];
        for (higher, views) in &SUBSYSTEMS[index + 1..] {
            forbidden.push(format!("{higher}::"));
            forbidden.extend(views.iter().map(|&view| view.into()));
        }
        for (path, text) in &files {
            let used = forbidden.iter().find(|name| mentions(text, name));
            assert_eq!(used, None, "{path:?}");
        }
    }
}

#[test]
fn a_coordinator_of_a_run_calls_only_those_below_it() {
    assert_eq!(sources("crates/game/src/run/coordinators").len(), 1 + COORDINATORS.len());
    for (index, coordinator) in COORDINATORS.iter().enumerate() {
        for (path, text) in sources(format!("crates/game/src/run/coordinators/{coordinator}")) {
            let used = COORDINATORS[index + 1..]
                .iter()
                .find(|higher| mentions(&text, &format!("{higher}::")));
            assert_eq!(used, None, "{path:?}");
        }
    }
}

#[test]
fn no_type_of_the_game_or_the_ui_has_methods_in_many_files() {
    for name in ["game", "ui"] {
        let mut files_by_type = BTreeMap::<String, BTreeSet<PathBuf>>::new();
        for (path, text) in sources(format!("crates/{name}/src")) {
            let inherent_impls =
                text.lines().filter(|line| line.starts_with("impl") && !line.contains(" for "));
            for line in inherent_impls {
                let words = line.split(|character: char| !character.is_alphanumeric());
                let type_name = words
                    .into_iter()
                    .find(|word| word.len() > 1 && word.starts_with(char::is_uppercase));
                files_by_type
                    .entry(type_name.expect(line).into())
                    .or_default()
                    .insert(path.clone());
            }
        }
        assert!(files_by_type.len() > 20, "{name}");
        files_by_type.retain(|_, files| files.len() > MAX_FILES_PER_TYPE);
        assert!(files_by_type.is_empty(), "{files_by_type:#?}");
    }
}
