//! Everything that the game is made of.

use std::{collections::BTreeMap, hash::Hasher, sync::Arc};

use hullsong_arena::Rules;
use hullsong_encounter::Compendium;
use hullsong_ship::{Catalogue, Design, Fault, Grade, Layout, Tweak};
use twox_hash::XxHash3_64;

use crate::{
    ContentError, RunPlan, Scenario, Skies, SkirmishPlan, Source, Technologies, encounters::Names,
    is_picture, mods::Modded, technologies,
};

/// Parts, ships and rules whose references have all been checked.
#[derive(Clone, Debug)]
pub struct Content {
    catalogue: Catalogue,
    rules: Rules,
    ships: BTreeMap<String, Arc<Layout>>,
    skirmish: SkirmishPlan,
    run: RunPlan,
    skies: Skies,
    technologies: Technologies,
    compendium: Arc<Compendium>,
    scenarios: BTreeMap<String, Source>,
    fingerprint: u64,
    skipped_mods: Vec<ContentError>,
}

impl Content {
    /// The content that is built into the game.
    pub fn stock() -> Result<Self, ContentError> {
        Self::with_mods(Vec::new())
    }

    /// The same, with the part, technologies, encounters or items of each of these files laid over it. One that could not be read or
    /// is broken is left out, and listed in [`Self::skipped_mods`].
    pub fn with_mods(mods: Vec<Result<Source, ContentError>>) -> Result<Self, ContentError> {
        let read = |(path, bytes): (String, _)| Ok((path.clone(), Source::new(path, bytes)?));
        let sources = hullsong_assets::files().into_iter().map(read);
        let sources = sources.collect::<Result<BTreeMap<_, _>, ContentError>>()?;
        let file =
            |path| sources.get(path).ok_or_else(|| ContentError::in_file(path, "is missing"));
        let folder = |folder: &'static str| {
            sources.iter().filter_map(move |(path, source)| {
                Some((path.strip_prefix(folder)?.strip_suffix(".toml")?.to_owned(), source))
            })
        };
        let ships_of = |catalogue: &Catalogue| -> Result<BTreeMap<_, _>, ContentError> {
            let read = |(name, source)| Ok((name, read_ship(source, catalogue, Layout::new)?));
            folder("ships/").map(read).collect()
        };

        let Grades { grades } = file("grades.toml")?.parse()?;
        let mut modded =
            Modded { catalogue: Catalogue::with_grades(grades), mods: BTreeMap::new() };
        for (_, source) in folder("parts/") {
            modded.catalogue.add(source.parse()?).map_err(|fault| source.locate(&fault))?;
        }
        let (tales, rest): (Vec<_>, Vec<_>) =
            mods.iter().flatten().partition(|it| it.has_key("encounters") || it.has_key("items"));
        let (studies, parts): (Vec<_>, Vec<_>) =
            rest.into_iter().partition(|it| it.has_key("technologies"));
        let mut skipped_mods: Vec<_> =
            mods.iter().filter_map(|it| it.as_ref().err().cloned()).collect();
        for source in parts {
            skipped_mods
                .extend(modded.add(source, |catalogue| ships_of(catalogue).map(drop)).err());
        }
        let mut technologies =
            technologies::read(file("technologies.toml")?, &[], &modded.catalogue)?;
        let mut used: Vec<_> = modded.mods.values().copied().collect();
        for source in studies {
            match technologies::read(source, technologies.technologies(), &modded.catalogue) {
                Ok(more) => {
                    technologies = more;
                    used.push(source);
                }
                Err(error) => skipped_mods.push(error),
            }
        }

        let ships = ships_of(&modded.catalogue)?;
        let names =
            Names { catalogue: &modded.catalogue, technologies: &technologies, ships: &ships };
        let mut compendium = names
            .read(&Compendium::default(), &Vec::from_iter(folder("encounters/").map(|it| it.1)))?;
        for source in tales {
            match names.read(&compendium, &[source]) {
                Ok(more) => {
                    compendium = more;
                    used.push(source);
                }
                Err(error) => skipped_mods.push(error),
            }
        }

        // A recording carries its own scenario.
        let mut hasher = XxHash3_64::new();
        let stock = sources.values().filter(|source| !source.name().starts_with("scenarios/"));
        stock.chain(used).for_each(|it| it.hash_into(&mut hasher));
        Ok(Self {
            rules: file("balance.toml")?.parse()?,
            skirmish: SkirmishPlan::read(file("skirmish.toml")?, &ships)?,
            run: RunPlan::read(file("run.toml")?, &ships, &modded.catalogue)?,
            skies: Skies::read(file("skies.toml")?)?,
            scenarios: folder("scenarios/").map(|(name, source)| (name, source.clone())).collect(),
            fingerprint: hasher.finish(),
            compendium: Arc::new(compendium),
            catalogue: modded.catalogue,
            technologies,
            ships,
            skipped_mods,
        })
    }

    /// Why each mod that was left out was.
    pub fn skipped_mods(&self) -> &[ContentError] {
        &self.skipped_mods
    }

    /// Every kind of part.
    pub fn catalogue(&self) -> &Catalogue {
        &self.catalogue
    }

    /// The same content, with these changes to its parts.
    pub fn tuned(&self, tweaks: &[Tweak]) -> Self {
        Self { catalogue: self.catalogue.tuned(tweaks).into_owned(), ..self.clone() }
    }

    /// Every technology.
    pub fn technologies(&self) -> &Technologies {
        &self.technologies
    }

    /// Every encounter and item.
    pub fn compendium(&self) -> &Compendium {
        &self.compendium
    }

    /// The figures of a fight.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The waves of Skirmish.
    pub fn skirmish(&self) -> &SkirmishPlan {
        &self.skirmish
    }

    /// The figures of a run.
    pub fn run(&self) -> &RunPlan {
        &self.run
    }

    /// How stars are played.
    pub fn skies(&self) -> &Skies {
        &self.skies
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

    /// Such a scenario, read and checked.
    pub fn stage(&self, name: &str) -> Result<Scenario, ContentError> {
        let missing = |name: &str| ContentError::in_file(name, "is not built into the game");
        let source = self.stock_scenario(name).ok_or_else(|| missing(name))?;
        self.read_scenario(source, &mut |ship| Err(missing(ship)))
    }

    /// Differs between two contents that could play differently.
    pub fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    /// Reads and checks a ship file.
    pub fn read_ship(&self, source: &Source) -> Result<Arc<Layout>, ContentError> {
        read_ship(source, &self.catalogue, Layout::new)
    }

    /// Reads a ship file that may have no core, or loose parts.
    pub fn read_draft(&self, source: &Source) -> Result<Arc<Layout>, ContentError> {
        read_ship(source, &self.catalogue, Layout::of_draft)
    }

    /// Reads and checks a scenario file. `open` fetches each ship file that it names.
    pub fn read_scenario(
        &self,
        source: &Source,
        open: &mut Open,
    ) -> Result<Scenario, ContentError> {
        let scenario = Scenario::read(source, &mut |ship| {
            self.find_ship(ship, open).map_err(|error| error.to_string())
        })?;
        let cause = match &scenario.encounter {
            Some(id) if self.compendium.encounter(id).is_none() => {
                format!("no encounter is called `{id}`; `hullsong encounters` lists them")
            }
            Some(_)
                if !scenario
                    .ships
                    .iter()
                    .any(|it| it.name == "player" && it.layout.is_piloted()) =>
            {
                "an encounter needs a ship called `player`, with a core that has controls".into()
            }
            Some(id) if !self.offers(id, &scenario.choices) => {
                let cause = format!("no stage of `{id}` has so many choices");
                return Err(source.locate(&Fault::at("choices", cause)));
            }
            None if !scenario.choices.is_empty() => {
                return Err(source.locate(&Fault::at("choices", "`choices` needs an `encounter`")));
            }
            _ => return Ok(scenario),
        };
        Err(source.locate(&Fault::at("encounter", cause)))
    }

    fn offers(&self, encounter: &str, choices: &[std::num::NonZeroU8]) -> bool {
        let stages = self.compendium.encounter(encounter).into_iter().flat_map(|it| &it.stages);
        let most = stages.map(|it| it.choices.len()).max().unwrap_or(0);
        choices.iter().all(|it| usize::from(it.get()) <= most)
    }

    /// The ship that a stock name, or the path of a ship file or a picture, stands for. `open`
    /// fetches a file.
    pub fn find_ship(&self, ship: &str, open: &mut Open) -> Result<Arc<Layout>, ContentError> {
        self.find(ship, open, Layout::new)
    }

    /// The same for the workshop, which takes a design with no core or with loose parts too.
    pub fn find_draft(&self, ship: &str, open: &mut Open) -> Result<Arc<Layout>, ContentError> {
        self.find(ship, open, Layout::of_draft)
    }

    fn find(&self, ship: &str, open: &mut Open, check: Check) -> Result<Arc<Layout>, ContentError> {
        if ship.to_lowercase().ends_with(".toml") || is_picture(ship) {
            return read_ship(&open(ship)?, &self.catalogue, check);
        }
        self.stock_ship(ship).cloned().ok_or_else(|| {
            let names = self.stock_ship_names().collect::<Vec<_>>().join(", ");
            let cause = format!("neither a .toml or .png file nor a stock ship ({names})");
            ContentError::in_file(ship, cause)
        })
    }
}

#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
struct Grades {
    grades: Vec<Grade>,
}

type Open<'a> = dyn FnMut(&str) -> Result<Source, ContentError> + 'a;
type Check = fn(Design, &Catalogue) -> Result<Layout, Fault>;

fn read_ship(
    source: &Source,
    catalogue: &Catalogue,
    check: Check,
) -> Result<Arc<Layout>, ContentError> {
    let layout = check(source.parse_versioned()?, catalogue);
    layout.map(Arc::new).map_err(|fault| source.locate(&fault))
}
