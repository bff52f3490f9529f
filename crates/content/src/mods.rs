//! Mods as they are found: their files, what each file holds, and what became of them.

use std::{collections::BTreeMap, path::Path};

use hullsong_galaxy::TIERS;
use hullsong_ship::{DataError, number};
use hullsong_shipgen::NewStyle;
use serde::Deserialize;

use crate::{ContentError, ShipFamily, Source};

/// The file that makes a folder one mod.
pub const MANIFEST_FILE: &str = "mod.toml";

type ReadFile = Result<Source, ContentError>;

/// A mod that has been found and not yet checked.
#[derive(Clone, Debug)]
pub struct Mod {
    /// The path of its folder or its file, from the folder of mods.
    pub path: String,
    /// Whether the player has left it on.
    pub is_enabled: bool,
    /// What it is made of.
    pub files: ModFiles,
}

/// The files of a [`Mod`].
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "each variant's text covers its fields")]
pub enum ModFiles {
    /// One file by itself.
    Single(ReadFile),
    /// A `manifest`, and the `others` in and under its folder.
    Folder { manifest: ReadFile, others: Vec<ReadFile> },
}

/// What became of a mod.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ModStatus {
    /// The path of its folder or its file, from the folder of mods.
    pub path: String,
    /// The name in its manifest, or else that of its folder or its file.
    pub name: String,
    /// The version in its manifest.
    pub version: Option<String>,
    /// What its manifest says about it.
    pub description: String,
    /// Whether the player has left it on.
    pub is_enabled: bool,
    /// Why it cannot be used. A mod that is off is checked only as far as its manifest.
    pub error: Option<ContentError>,
}

impl Mod {
    pub(crate) fn of_file(file: ReadFile) -> Self {
        let path = file.as_ref().map_or_else(ContentError::file, Source::name).into();
        Self { path, is_enabled: true, files: ModFiles::Single(file) }
    }

    /// Whether a file called [`MANIFEST_FILE`] is meant as a manifest, and not as a mod by itself. One
    /// that is empty or cannot be parsed is, so that the rest of its folder is not used without it.
    pub fn is_manifest(file: &ReadFile) -> bool {
        let Some(source) =
            file.as_ref().ok().filter(|source| source.keys().is_ok_and(|keys| !keys.is_empty()))
        else {
            return true;
        };
        source.string("kind").is_none()
            && (source.string("name").is_some() || FileRole::of(source) == Ok(FileRole::Additions))
    }

    /// The mod's status before it is installed.
    pub(crate) fn status(&self) -> ModStatus {
        let mut status = ModStatus {
            path: self.path.clone(),
            name: self.path.clone(),
            version: None,
            description: String::new(),
            is_enabled: self.is_enabled,
            error: None,
        };
        match &self.files {
            ModFiles::Single(_) => status.name = stem_of(&self.path),
            ModFiles::Folder { manifest, .. } => {
                let manifest = manifest.as_ref().map_err(Clone::clone);
                match manifest.and_then(|source| Additions::read(source)?.identity(source)) {
                    Ok((name, version, description)) => {
                        status = ModStatus { name, version: Some(version), description, ..status };
                    }
                    Err(error) => status.error = Some(error),
                }
            }
        }
        status
    }

    /// The mod's files, in the order in which they are applied.
    pub(crate) fn into_files(self) -> Result<Vec<(FileRole, Source)>, ContentError> {
        let with_role =
            |file: ReadFile| file.and_then(|source| Ok((FileRole::of(&source)?, source)));
        let mut files: Vec<_> = match self.files {
            ModFiles::Single(file) => vec![with_role(file)?],
            ModFiles::Folder { manifest, others } => {
                let manifest = manifest.map(|source| (FileRole::Additions, source));
                let others = others.into_iter().map(|file| file.and_then(unless_a_manifest));
                [manifest].into_iter().chain(others.map(with_role)).collect::<Result<_, _>>()?
            }
        };
        files.sort_by_key(|&(role, _)| role);
        Ok(files)
    }

    pub(crate) fn turn(&self) -> Turn {
        match &self.files {
            ModFiles::Single(file) => match file.as_ref().map(FileRole::of) {
                Ok(Ok(FileRole::Part) | Err(_)) | Err(_) => Turn::PartFile,
                Ok(Ok(role)) => Turn::OtherFile(role),
            },
            ModFiles::Folder { .. } => Turn::Folder,
        }
    }
}

/// Refuses a copy of the manifest, whose stale patches would win over the real ones.
fn unless_a_manifest(source: Source) -> ReadFile {
    if source.written("version").is_none() {
        return Ok(source);
    }
    let cause = format!("only {MANIFEST_FILE} has a `version`; move this copy out of the mod");
    Err(source.locate(&DataError::at("version", cause)))
}

/// When a mod is installed. A folder can use the part of a single file, and other single files can use
/// what a folder adds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Turn {
    PartFile,
    Folder,
    OtherFile(FileRole),
}

/// The name of a file, without its folders and its extension.
pub(crate) fn stem_of(path: &str) -> String {
    Path::new(path).file_stem().unwrap_or_default().to_string_lossy().into()
}

/// What a file of a mod holds. Files are applied in this order, so each can refer to the earlier ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum FileRole {
    Part,
    /// Some keys of a part that there is already.
    PartPatch,
    Ship,
    Additions,
    Technologies,
    Perks,
    Encounters,
}

impl FileRole {
    fn of(source: &Source) -> Result<Self, ContentError> {
        let keys = source.keys()?;
        let has = |wanted: &str| keys.iter().any(|key| key.eq_ignore_ascii_case(wanted));
        Ok(if has("encounters") || has("items") {
            Self::Encounters
        } else if has("technologies") {
            Self::Technologies
        } else if has("perks") {
            Self::Perks
        } else if ["price", "mass_kg", "health"].into_iter().all(has) {
            Self::Part
        } else if has("kind") {
            Self::PartPatch
        } else if ["parts", "part", "wires", "stripes", "pilot"].into_iter().any(has) {
            Self::Ship
        } else if ["version", "patch", "enemies", "styles"].into_iter().any(has) {
            Self::Additions
        } else {
            Self::PartPatch
        })
    }
}

/// A manifest, or any other file of patches, enemies and styles.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Additions {
    name: Option<String>,
    version: Option<Version>,
    #[serde(default)]
    description: String,
    author: Option<String>,
    /// The patches, by the name of the file or the folder that each changes.
    #[serde(default)]
    pub(crate) patch: BTreeMap<String, toml::Table>,
    #[serde(default)]
    pub(crate) enemies: Vec<ModEnemy>,
    #[serde(default)]
    pub(crate) styles: Vec<NewStyle>,
}

/// A version, which is often typed without its quotes.
#[derive(Deserialize)]
#[serde(untagged, expecting = "a version is a text in quotes, like \"1.0\"")]
enum Version {
    Text(String),
    Number(f64),
}

impl Additions {
    pub(crate) fn read(source: &Source) -> Result<Self, ContentError> {
        source.parse()
    }

    /// The name, the version and the description of a manifest that was read from `source`.
    fn identity(self, source: &Source) -> Result<(String, String, String), ContentError> {
        let missing = |key| source.locate(&DataError::at(key, format!("missing key `{key}`")));
        let name =
            self.name.filter(|name| !name.trim().is_empty()).ok_or_else(|| missing("name"))?;
        let version = match self.version.ok_or_else(|| missing("version"))? {
            Version::Text(text) => text,
            // As a number, 1.10 would read 1.1.
            Version::Number(number) => source.written("version").unwrap_or(number.to_string()),
        };
        let credit = self.author.map_or(String::new(), |author| format!(" By {author}."));
        Ok((name.trim().into(), version, format!("{}{credit}", self.description).trim().into()))
    }
}

/// A ship that takes the place of some enemies of one family.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ModEnemy {
    pub(crate) design: String,
    family: EnemyFamily,
    tiers: Vec<u32>,
    /// The share of that family's ships in those tiers that have this design.
    #[serde(default = "default_share", deserialize_with = "number::up_to::<1, _>")]
    pub(crate) share: f32,
}

/// The families that a mod can add to.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum EnemyFamily {
    Fly,
    Hawk,
    Vulture,
}

fn default_share() -> f32 {
    0.5
}

impl ModEnemy {
    pub(crate) fn appears_as(&self, family: ShipFamily, tier: u32) -> bool {
        let own = match self.family {
            EnemyFamily::Fly => ShipFamily::Fly,
            EnemyFamily::Hawk => ShipFamily::Hawk,
            EnemyFamily::Vulture => ShipFamily::Vulture,
        };
        own == family && self.tiers.contains(&tier)
    }

    pub(crate) fn check(&self) -> Result<(), DataError> {
        if self.tiers.is_empty() || self.tiers.iter().any(|tier| !(1..=TIERS).contains(tier)) {
            Err(DataError::at("tiers", format!("`tiers` must list tiers from 1 to {TIERS}")))
        } else {
            Ok(())
        }
    }
}
