//! Everything that the game is made of.

mod mods;

use std::sync::Arc;

use hullsong_arena::Rules;
use hullsong_encounter::Compendium;
use hullsong_ship::{Catalogue, Design, Fault, Grade, Layout, Tweak};

use crate::{
    ContentError, RunPlan, Scenario, Skies, SkirmishPlan, Source, Technologies,
    encounters::Names,
    picture::is_picture,
    stock::{Files, Ships},
    technologies,
};

/// Parts, ships and rules whose references have all been checked.
#[derive(Clone, Debug)]
pub struct Content {
    files: Arc<Files>,
    catalogue: Catalogue,
    rules: Rules,
    ships: Ships,
    skirmish: SkirmishPlan,
    run: RunPlan,
    skies: Skies,
    technologies: Technologies,
    compendium: Arc<Compendium>,
    fingerprint: u64,
    skipped_mods: Vec<ContentError>,
}

impl Content {
    /// The content that is built into the game.
    pub fn stock() -> Result<Self, ContentError> {
        let files = Files::read()?;
        let Grades { grades } = files.get("grades.toml")?.parse()?;
        let mut catalogue = Catalogue::with_grades(grades);
        for (_, source) in files.under("parts/") {
            catalogue.add(source.parse()?).map_err(|fault| source.locate(&fault))?;
        }
        let ships = files.under("ships/").map(|(name, source)| {
            Ok((name.to_owned(), read_ship(source, &catalogue, Layout::new)?))
        });
        let ships = ships.collect::<Result<_, ContentError>>()?;
        let technologies = technologies::read(files.get("technologies.toml")?, &[], &catalogue)?;
        let names = Names { catalogue: &catalogue, technologies: &technologies, ships: &ships };
        let chapters = Vec::from_iter(files.under("encounters/").map(|it| it.1));
        Ok(Self {
            rules: files.get("balance.toml")?.parse()?,
            skirmish: SkirmishPlan::read(files.get("skirmish.toml")?, &ships)?,
            run: RunPlan::read(files.get("run.toml")?, &ships, &catalogue)?,
            skies: Skies::read(files.get("skies.toml")?)?,
            compendium: Arc::new(names.read(&Compendium::default(), &chapters)?),
            fingerprint: files.fingerprint(),
            files: Arc::new(files),
            catalogue,
            technologies,
            ships,
            skipped_mods: Vec::new(),
        })
    }

    /// The same, [`Self::modded`].
    pub fn with_mods(mods: Vec<Result<Source, ContentError>>) -> Result<Self, ContentError> {
        Ok(Self::stock()?.modded(mods))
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
        self.files.get(&format!("scenarios/{name}.toml")).ok()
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

    /// Reads a ship file that may have no core, loose parts, or parts of a missing or changed mod.
    pub fn read_draft(&self, source: &Source) -> Result<Arc<Layout>, ContentError> {
        read_ship(source, &self.catalogue, Layout::with_stand_ins)
    }

    /// Reads and checks a scenario file. `open` fetches each ship file that it names.
    pub fn read_scenario(
        &self,
        source: &Source,
        open: &mut Open,
    ) -> Result<Scenario, ContentError> {
        Scenario::read(source, &self.compendium, &mut |ship| {
            self.find_ship(ship, open).map_err(|error| error.to_string())
        })
    }

    /// The ship that a stock name, or the path of a ship file or a picture, stands for. `open`
    /// fetches a file.
    pub fn find_ship(&self, ship: &str, open: &mut Open) -> Result<Arc<Layout>, ContentError> {
        self.find(ship, open, Layout::new)
    }

    /// The same for the workshop, which takes a design with no core or with loose parts too.
    pub fn find_draft(&self, ship: &str, open: &mut Open) -> Result<Arc<Layout>, ContentError> {
        self.find(ship, open, Layout::with_stand_ins)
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
