//! The files that are built into the game, and the ships among them.

use std::{collections::BTreeMap, hash::Hasher, sync::Arc};

use hullsong_ship::{Fault, Layout};
use twox_hash::XxHash3_64;

use crate::{ContentError, Source};

/// By path.
#[derive(Debug)]
pub(crate) struct Files(BTreeMap<String, Source>);

/// By name.
pub(crate) type Ships = BTreeMap<String, Arc<Layout>>;

impl Files {
    pub(crate) fn read() -> Result<Self, ContentError> {
        let read = |(path, bytes): (String, _)| Ok((path.clone(), Source::new(path, bytes)?));
        hullsong_assets::files().into_iter().map(read).collect::<Result<_, _>>().map(Self)
    }

    pub(crate) fn get(&self, path: &str) -> Result<&Source, ContentError> {
        self.0.get(path).ok_or_else(|| ContentError::in_file(path, "is missing"))
    }

    /// Each in a `folder`, with its bare name.
    pub(crate) fn under(&self, folder: &'static str) -> impl Iterator<Item = (&str, &Source)> {
        self.0.iter().filter_map(move |(path, source)| {
            Some((path.strip_prefix(folder)?.strip_suffix(".toml")?, source))
        })
    }

    /// Scenarios do not count, since a recording carries its own.
    pub(crate) fn fingerprint(&self) -> u64 {
        let mut hasher = XxHash3_64::new();
        let counted = self.0.iter().filter(|(path, _)| !path.starts_with("scenarios/"));
        counted.for_each(|(_, source)| source.hash_into(&mut hasher));
        hasher.finish()
    }
}

/// The ship that a file names under a `key`.
pub(crate) fn ship(ships: &Ships, key: &'static str, name: &str) -> Result<Arc<Layout>, Fault> {
    let unknown = || Fault::at(key, format!("no stock ship is called `{name}`"));
    ships.get(name).cloned().ok_or_else(unknown)
}
