//! The mods in the game's directory, and the file that says which of them are off.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, bail};
use hullsong_content::{Content, ContentError, MANIFEST_FILE, Mod, ModFiles, Source, example_mod};
use hullsong_ship::normalised;
use serde::Deserialize;

use super::{DataDir, files, library::DESIGNS_DIR};
use crate::terminal;

const MODS_DIR: &str = "mods";
const CHOICES_FILE: &str = "mods.toml";
const EXAMPLE_DIR: &str = "example";

/// What the player has chosen on the Mods page.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Choices {
    /// The paths of the mods that are off.
    #[serde(default)]
    disabled: BTreeSet<String>,
}

/// The mods of one [`DataDir`].
pub struct ModStore(pub(super) DataDir);

impl ModStore {
    /// The stock content, with every mod that is on.
    pub(super) fn load(root: Option<&Path>) -> Result<Content, ContentError> {
        let stock = Content::stock()?;
        let Some(root) = root else { return Ok(stock) };
        let choices = read_choices(root).unwrap_or_else(|error| {
            terminal::warn(&format!("{error}; every mod is on"));
            Choices::default()
        });
        let mods = find_mods(&root.join(MODS_DIR)).into_iter().map(|(path, files)| Mod {
            is_enabled: !choices.disabled.contains(&path),
            path,
            files,
        });
        Ok(stock.install_mods(mods.collect(), &|name| find_design(root, name)))
    }

    /// The folder that mods go in, for showing to the player.
    pub fn folder(&self) -> PathBuf {
        self.0.root().unwrap_or(Path::new("")).join(MODS_DIR)
    }

    /// Turns the mod at this `path` on or off, from when the content is next loaded.
    pub fn set_enabled(&self, path: &str, is_enabled: bool) -> anyhow::Result<()> {
        let root = self.0.create_subdir("")?;
        let file = root.join(CHOICES_FILE);
        let mut choices = match read_choices(&root) {
            Ok(choices) => choices,
            Err(_) => self.0.copy_to_bin(&file).map(|_| Choices::default())?,
        };
        if is_enabled {
            choices.disabled.remove(path);
        } else {
            choices.disabled.insert(path.into());
        }
        let disabled = toml_edit::Array::from_iter(choices.disabled);
        files::write(&file, format!("format = 1\ndisabled = {disabled}\n").as_bytes())
    }

    /// Copies the example mod into the folder of mods, and returns where it is.
    pub fn install_example(&self) -> anyhow::Result<PathBuf> {
        let folder = self.0.create_subdir(MODS_DIR)?.join(EXAMPLE_DIR);
        if folder.symlink_metadata().is_ok() {
            bail!("{} is there already; move it away to get a fresh copy", folder.display());
        }
        for (path, bytes) in example_mod() {
            let path = folder.join(path);
            fs::create_dir_all(path.parent().unwrap_or(&folder))
                .with_context(|| files::cannot_write(&path))?;
            files::write(&path, bytes)?;
        }
        Ok(folder)
    }
}

fn read_choices(root: &Path) -> Result<Choices, ContentError> {
    let path = root.join(CHOICES_FILE);
    if path.exists() { files::read_source(&path)?.parse() } else { Ok(Choices::default()) }
}

/// Each mod in or under `dir`, with its path from there. A folder with a manifest is one mod, and any
/// file outside such folders is one.
fn find_mods(dir: &Path) -> Vec<(String, ModFiles)> {
    let name_of = |path: &Path| {
        let steps =
            path.strip_prefix(dir).unwrap_or(path).iter().map(|step| step.to_string_lossy());
        Vec::from_iter(steps).join("/")
    };
    let mut mods = Vec::new();
    let mut found = Vec::new();
    for path in files::find(dir, &["toml", "txt", "zip"]) {
        match path {
            Ok(path) if files::has_extension(&path, "toml") => {
                found.push((files::read_source(&path), path));
            }
            Ok(path) => found.extend(misnamed(&path)),
            Err(error) => mods.push((MODS_DIR.into(), ModFiles::Single(Err(error)))),
        }
    }
    let is_manifest = |(file, path): &mut (_, PathBuf)| {
        path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(MANIFEST_FILE))
            && path.parent() != Some(dir)
            && Mod::is_manifest(file)
    };
    let mut manifests = Vec::from_iter(found.extract_if(.., is_manifest));
    // A mod that lies inside another's folder takes its own files first.
    manifests.sort_by_key(|(_, path)| std::cmp::Reverse(path.iter().count()));
    for (manifest, path) in manifests {
        let folder = path.parent().unwrap_or(dir);
        let others =
            found.extract_if(.., |(_, path)| path.starts_with(folder)).map(|(file, _)| file);
        mods.push((name_of(folder), ModFiles::Folder { manifest, others: others.collect() }));
    }
    mods.extend(found.into_iter().map(|(file, path)| (name_of(&path), ModFiles::Single(file))));
    mods.sort_by(|(one, _), (other, _)| Path::new(one).cmp(Path::new(other)));
    mods
}

/// The error for a `.toml.txt` or a `.zip` that was meant as a mod, and the path that it should have.
fn misnamed(path: &Path) -> Option<(Result<Source, ContentError>, PathBuf)> {
    let meant = path.with_extension("");
    let cause = if files::has_extension(path, "zip") {
        "unpack it, since the game does not read archives"
    } else if files::has_extension(&meant, "toml") {
        "rename it, so that its name ends in .toml"
    } else {
        return None;
    };
    let error = ContentError::in_file(path.display().to_string(), cause);
    (!meant.exists()).then_some((Err(error), meant))
}

/// The ship file in the player's library that has this `name`.
fn find_design(root: &Path, name: &str) -> Option<Result<Source, ContentError>> {
    let is_named = |path: &PathBuf| {
        path.file_stem().is_some_and(|stem| normalised(&stem.to_string_lossy()) == normalised(name))
    };
    let path = files::find(&root.join(DESIGNS_DIR), &["toml", "png"])
        .into_iter()
        .flatten()
        .find(is_named)?;
    Some(files::read_source(&path))
}
