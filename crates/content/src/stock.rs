//! The files that are built into the game, and the ships among them.

use std::{collections::BTreeMap, hash::Hasher, sync::Arc};

use hullsong_ship::{DataError, Layout, normalised};
use serde::Deserialize;
use twox_hash::XxHash3_64;

use crate::{ContentError, Source};

/// The embedded files by path, with the parts, the ships and the patches of mods.
#[derive(Clone, Debug)]
pub(crate) struct StockFiles(BTreeMap<String, Arc<Source>>);

/// The stock ships, by name.
pub(crate) type StockShips = BTreeMap<String, Arc<Layout>>;

impl StockFiles {
    pub(crate) fn read() -> Result<Self, ContentError> {
        let read =
            |(path, bytes): (String, _)| Ok((path.clone(), Arc::new(Source::new(path, bytes)?)));
        hullsong_assets::files().into_iter().map(read).collect::<Result<_, _>>().map(Self)
    }

    pub(crate) fn get(&self, path: &str) -> Result<&Source, ContentError> {
        let source = self.0.get(path).ok_or_else(|| ContentError::in_file(path, "is missing"))?;
        Ok(source)
    }

    pub(crate) fn insert(&mut self, path: String, source: Source) {
        self.0.insert(path, Arc::new(source));
    }

    /// Each file in `folder`, with its name without the folder and the extension.
    pub(crate) fn under(&self, folder: &'static str) -> impl Iterator<Item = (&str, &Source)> {
        self.0.iter().filter_map(move |(path, source)| {
            Some((path.strip_prefix(folder)?.strip_suffix(".toml")?, &**source))
        })
    }

    /// A hash of the files. Scenarios do not count, since a recording carries its own.
    pub(crate) fn fingerprint(&self) -> u64 {
        let mut hasher = XxHash3_64::new();
        let counted = self.0.iter().filter(|(path, _)| !path.starts_with("scenarios/"));
        for (_, source) in counted {
            source.hash_into(&mut hasher);
        }
        hasher.finish()
    }
}

/// Reads `examples.toml`, which lists the stock ships that are examples of wiring.
pub(crate) fn read_examples(
    source: &Source,
    ships: &StockShips,
) -> Result<Vec<String>, ContentError> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct ExamplesFile {
        ships: Vec<String>,
    }

    let file: ExamplesFile = source.parse()?;
    for name in &file.ships {
        ship(ships, "ships", name).map_err(|fault| source.locate(&fault))?;
    }
    Ok(file.ships)
}

/// The stock ship called `name`. An error points to `key` in the file that names it.
pub(crate) fn ship(
    ships: &StockShips,
    key: &'static str,
    name: &str,
) -> Result<Arc<Layout>, DataError> {
    let unknown = || DataError::at(key, format!("no stock ship is called `{name}`"));
    find_ship(ships, name).cloned().ok_or_else(unknown)
}

/// The stock ship called `name`, in any case or spelling.
pub(crate) fn find_ship<'a>(ships: &'a StockShips, name: &str) -> Option<&'a Arc<Layout>> {
    ships.get(name).or_else(|| ships.get(&normalised(name)))
}
