//! Everything that the game is made of.

use std::{collections::BTreeMap, hash::Hasher, sync::Arc};

use hullsong_arena::Rules;
use hullsong_ship::{Catalogue, Layout};
use twox_hash::XxHash3_64;

use crate::{ContentError, Scenario, SkirmishPlan, Source};

/// Parts, ships and rules whose references have all been checked.
#[derive(Debug)]
pub struct Content {
    catalogue: Catalogue,
    rules: Rules,
    ships: BTreeMap<String, Arc<Layout>>,
    skirmish: SkirmishPlan,
    scenarios: BTreeMap<String, Source>,
    fingerprint: u64,
}

impl Content {
    /// The content that is built into the game.
    pub fn stock() -> Result<Self, ContentError> {
        let mut hasher = XxHash3_64::new();
        let mut sources = BTreeMap::new();
        for (path, bytes) in hullsong_assets::files() {
            // A recording carries its own ships, and line ends differ between checkouts.
            if !path.starts_with("scenarios/") {
                bytes.split(|&byte| byte == b'\r').for_each(|run| hasher.write(run));
            }
            sources.insert(path.clone(), Source::new(path, bytes)?);
        }
        let file =
            |path| sources.get(path).ok_or_else(|| ContentError::in_file(path, "is missing"));
        let folder = |folder: &'static str| {
            sources.iter().filter_map(move |(path, source)| {
                Some((path.strip_prefix(folder)?.strip_suffix(".toml")?.to_owned(), source))
            })
        };

        let mut catalogue = Catalogue::default();
        for (_, source) in folder("parts/") {
            catalogue.add(source.parse()?).map_err(|fault| source.locate(&fault))?;
        }
        let ships =
            folder("ships/").map(|(name, source)| Ok((name, read_ship(source, &catalogue)?)));
        let ships = ships.collect::<Result<_, ContentError>>()?;
        Ok(Self {
            rules: file("balance.toml")?.parse()?,
            skirmish: SkirmishPlan::read(file("skirmish.toml")?, &ships)?,
            scenarios: folder("scenarios/").map(|(name, source)| (name, source.clone())).collect(),
            fingerprint: hasher.finish(),
            catalogue,
            ships,
        })
    }

    /// Every kind of part.
    pub fn catalogue(&self) -> &Catalogue {
        &self.catalogue
    }

    /// The figures of a fight.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The waves of Skirmish.
    pub fn skirmish(&self) -> &SkirmishPlan {
        &self.skirmish
    }

    /// A stock ship, such as `starter` or `fly-1`.
    pub fn stock_ship(&self, name: &str) -> Option<&Arc<Layout>> {
        self.ships.get(name)
    }

    /// The names of the stock ships, in order.
    pub fn stock_ship_names(&self) -> impl Iterator<Item = &str> {
        self.ships.keys().map(String::as_str)
    }

    /// A scenario that is built into the game, such as `title`.
    pub fn stock_scenario(&self, name: &str) -> Option<&Source> {
        self.scenarios.get(name)
    }

    /// Differs between two contents that could play differently.
    pub fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    /// Reads and checks a ship file.
    pub fn read_ship(&self, source: &Source) -> Result<Arc<Layout>, ContentError> {
        read_ship(source, &self.catalogue)
    }

    /// Reads and checks a scenario file. `open` fetches each `.toml` ship file that it names.
    pub fn read_scenario(
        &self,
        source: &Source,
        open: &mut dyn FnMut(&str) -> Result<Source, ContentError>,
    ) -> Result<Scenario, ContentError> {
        Scenario::read(source, &mut |ship| {
            self.find_ship(ship, open).map_err(|error| error.to_string())
        })
    }

    /// The ship that a stock name or the path of a `.toml` file stands for. `open` fetches a file.
    pub fn find_ship(
        &self,
        ship: &str,
        open: &mut dyn FnMut(&str) -> Result<Source, ContentError>,
    ) -> Result<Arc<Layout>, ContentError> {
        if ship.to_lowercase().ends_with(".toml") {
            return self.read_ship(&open(ship)?);
        }
        self.stock_ship(ship).cloned().ok_or_else(|| {
            let names = self.stock_ship_names().collect::<Vec<_>>().join(", ");
            ContentError::in_file(ship, format!("neither a .toml file nor a stock ship ({names})"))
        })
    }
}

fn read_ship(source: &Source, catalogue: &Catalogue) -> Result<Arc<Layout>, ContentError> {
    let layout = Layout::new(source.parse_versioned()?, catalogue);
    layout.map(Arc::new).map_err(|fault| source.locate(&fault))
}
