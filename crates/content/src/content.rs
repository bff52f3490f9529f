//! The checked content of the game.

mod installer;

use std::sync::Arc;

use hullsong_arena::ArenaRules;
use hullsong_encounter::EncounterCatalogue;
use hullsong_galaxy::TIERS;
use hullsong_pilot::Pilot;
use hullsong_ship::{Catalogue, DataError, Design, Grade, Layout, LayoutRules, Prototype, Tweak};
use hullsong_shipgen::{DesignBook, Generator};

use crate::{
    Challenge, ContentError, MAX_CHALLENGE, PerkBook, RunConfig, Scenario, ShipFamily,
    SkirmishConfig, Source, Starter, Starters, SystemEffects, Technologies, WardenConfig,
    challenges::ChallengeFile,
    encounters::EncounterReader,
    mods::{Mod, ModEnemy, ModStatus},
    picture::is_picture,
    scenario,
    stock::{self, StockFiles, StockShips},
    technologies,
    wardens::WardenFile,
};

/// Parts, ships, rules, technologies and encounters, whose references have all been checked.
#[derive(Clone, Debug)]
pub struct Content {
    files: StockFiles,
    catalogue: Catalogue,
    design_book: DesignBook,
    rules: ArenaRules,
    ships: StockShips,
    examples: Vec<String>,
    skirmish: SkirmishConfig,
    run: RunConfig,
    starters: Starters,
    challenges: ChallengeFile,
    wardens: WardenFile,
    system_effects: SystemEffects,
    technologies: Technologies,
    perks: PerkBook,
    encounter_catalogue: Arc<EncounterCatalogue>,
    fingerprint: u64,
    /// The ships that mods add to the enemies of a tier.
    enemies: Vec<ModEnemy>,
    mods: Vec<ModStatus>,
}

impl Content {
    /// The content that is built into the game.
    pub fn stock() -> Result<Self, ContentError> {
        let files = StockFiles::read()?;
        let BuildingFile { grades, layout } = files.get("building.toml")?.parse()?;
        let mut catalogue = Catalogue::new(grades, layout);
        for (_, source) in files.under("parts/") {
            catalogue.add(source.parse()?).map_err(|fault| source.locate(&fault))?;
        }
        let ships = files.under("ships/").map(|(name, source)| {
            Ok((name.to_owned(), read_ship(source, &catalogue, Layout::new)?))
        });
        let ships = ships.collect::<Result<_, ContentError>>()?;
        let technologies = technologies::read(files.get("technologies.toml")?, &[], &catalogue)?;
        let mut perks = PerkBook::default();
        perks.read(files.get("perks.toml")?, &catalogue)?;
        let reader = EncounterReader {
            catalogue: &catalogue,
            technologies: &technologies,
            perks: &perks,
            ships: &ships,
        };
        let encounter_files: Vec<_> =
            files.under("encounters/").map(|(_, source)| source).collect();
        let design_book = read_design_book(files.get("shipgen.toml")?, &catalogue)?;
        Ok(Self {
            rules: files.get("balance.toml")?.parse()?,
            skirmish: SkirmishConfig::read(files.get("skirmish.toml")?, &ships)?,
            run: RunConfig::read(files.get("run.toml")?, &ships, &catalogue)?,
            starters: Starters::read(files.get("starters.toml")?, &ships, &perks, &design_book)?,
            design_book,
            challenges: files.get("challenges.toml")?.parse()?,
            wardens: files.get("wardens.toml")?.parse()?,
            system_effects: SystemEffects::read(files.get("skies.toml")?)?,
            encounter_catalogue: Arc::new(
                reader.read(&EncounterCatalogue::default(), &encounter_files)?,
            ),
            examples: stock::read_examples(files.get("examples.toml")?, &ships)?,
            fingerprint: files.fingerprint(),
            files,
            catalogue,
            technologies,
            perks,
            ships,
            enemies: Vec::new(),
            mods: Vec::new(),
        })
    }

    /// The stock content after [`Self::apply_mods`].
    pub fn with_mods(mods: Vec<Result<Source, ContentError>>) -> Result<Self, ContentError> {
        Ok(Self::stock()?.apply_mods(mods))
    }

    /// The content with some mods that are one file each.
    pub fn apply_mods(self, mods: Vec<Result<Source, ContentError>>) -> Self {
        self.install_mods(mods.into_iter().map(Mod::of_file).collect(), &|_| None)
    }

    /// The content with each of the `mods` that is enabled and sound. A mod may name a design of the
    /// player's, which `library` finds by that name.
    pub fn install_mods(
        self,
        mods: Vec<Mod>,
        library: &dyn Fn(&str) -> Option<Result<Source, ContentError>>,
    ) -> Self {
        installer::install_all(self, mods, library)
    }

    /// Every mod that was found, whether it is in use or not.
    pub fn mods(&self) -> &[ModStatus] {
        &self.mods
    }

    /// The error of each mod that is enabled, and was left out.
    pub fn skipped_mods(&self) -> Vec<ContentError> {
        let enabled = self.mods.iter().filter(|status| status.is_enabled);
        enabled.filter_map(|status| status.error.clone()).collect()
    }

    /// Every kind of part.
    pub fn catalogue(&self) -> &Catalogue {
        &self.catalogue
    }

    /// The roles and the styles of generated ships.
    pub fn design_book(&self) -> &DesignBook {
        &self.design_book
    }

    /// A ship generator that uses only the parts that pass `is_allowed`.
    pub fn generator(&self, is_allowed: impl Fn(&Prototype) -> bool) -> Generator<'_> {
        Generator::new(&self.catalogue, &self.design_book, is_allowed)
    }

    /// A ship generator that uses the parts which a player can own by a `tier`.
    pub fn generator_for_tier(&self, tier: u32) -> Generator<'_> {
        self.generator(|part| self.run.is_sold_by(tier, part))
    }

    /// A copy of the content with these changes to its parts.
    pub fn with_tweaks(&self, tweaks: &[Tweak]) -> Self {
        Self { catalogue: self.catalogue.with_tweaks(tweaks).into_owned(), ..self.clone() }
    }

    /// Every perk.
    pub fn perks(&self) -> &PerkBook {
        &self.perks
    }

    /// Every technology.
    pub fn technologies(&self) -> &Technologies {
        &self.technologies
    }

    /// Every encounter and item.
    pub fn encounter_catalogue(&self) -> &EncounterCatalogue {
        &self.encounter_catalogue
    }

    /// The rules of a fight, from `balance.toml`.
    pub fn rules(&self) -> ArenaRules {
        self.rules
    }

    /// The Warden of `tier`, or of the nearest tier that exists.
    pub fn warden(&self, tier: u32) -> &WardenConfig {
        &self.wardens.wardens[tier.clamp(1, TIERS) as usize - 1]
    }

    /// The tier of the stock Warden that has the same signature parts as a `layout`, if one has.
    pub fn warden_tier_of(&self, layout: &Layout) -> Option<u32> {
        fn first_kind(layout: &Layout) -> Option<&str> {
            Some(&layout.parts()[*layout.signature_parts().first()?].prototype().kind)
        }
        let kind = first_kind(layout)?;
        (1..=TIERS).find(|&tier| {
            self.family_ship(ShipFamily::Warden, tier).is_some_and(|stock| {
                let mut parts = stock.signature_parts().iter().map(|&part| &stock.parts()[part]);
                parts.any(|part| part.prototype().kind == kind)
            })
        })
    }

    /// The Warden pilot for a `layout`, with the tactics that go with its signature parts.
    pub fn warden_pilot(&self, layout: &Layout) -> Pilot {
        let tactics = self.warden_tier_of(layout).map(|tier| self.warden(tier).tactics());
        Pilot::warden(tactics.unwrap_or_default())
    }

    /// The waves of Skirmish.
    pub fn skirmish(&self) -> &SkirmishConfig {
        &self.skirmish
    }

    /// The settings of a run.
    pub fn run(&self) -> &RunConfig {
        &self.run
    }

    /// The ships that a run can start in.
    pub fn starters(&self) -> &Starters {
        &self.starters
    }

    /// The design of a `starter`.
    pub fn starter_ship(&self, starter: &Starter) -> &Arc<Layout> {
        self.stock_ship(&starter.ship).unwrap_or(&self.run.player)
    }

    /// The rules of a challenge `level`, or of the highest one if there is no such level.
    pub fn challenge(&self, level: u8) -> Challenge<'_> {
        Challenge(&self.challenges.levels[..level.min(MAX_CHALLENGE).into()])
    }

    /// How each class of star and each condition affects play.
    pub fn system_effects(&self) -> &SystemEffects {
        &self.system_effects
    }

    /// A stock ship, such as `starter` or `fly-1`.
    pub fn stock_ship(&self, name: &str) -> Option<&Arc<Layout>> {
        stock::find_ship(&self.ships, name)
    }

    /// The stock ship of `family` for `tier`. Every family has one for each tier that exists.
    pub fn family_ship(&self, family: ShipFamily, tier: u32) -> Option<&Arc<Layout>> {
        self.stock_ship(&family.stock_name(tier))
    }

    /// The design of an enemy of a `family` and a `tier`. A `roll` from 0 to 1 decides whether it is the
    /// stock one or a mod's.
    pub fn enemy_ship(&self, family: ShipFamily, tier: u32, roll: f32) -> Option<&Arc<Layout>> {
        let added = || self.enemies.iter().filter(|enemy| enemy.appears_as(family, tier));
        // Shares that add up to more than the whole are scaled down to it.
        let mut left = roll * added().map(|enemy| enemy.share).sum::<f32>().max(1.0);
        let rolled = added().find(|enemy| {
            left -= enemy.share;
            left < 0.0
        });
        rolled.and_then(|enemy| self.stock_ship(&enemy.design)).or(self.family_ship(family, tier))
    }

    /// Whether the stock ship called `name` is one of the workshop's examples of wiring.
    pub fn is_example(&self, name: &str) -> bool {
        self.examples.iter().any(|example| example == name)
    }

    /// The names of the stock ships, in order.
    pub fn stock_ship_names(&self) -> impl Iterator<Item = &str> {
        self.ships.keys().map(String::as_str)
    }

    /// The file of a scenario that is built into the game, such as `title`.
    pub fn stock_scenario(&self, name: &str) -> Option<&Source> {
        self.files.get(&format!("scenarios/{name}.toml")).ok()
    }

    /// Reads and checks a scenario that is built into the game.
    pub fn read_stock_scenario(&self, name: &str) -> Result<Scenario, ContentError> {
        let missing = |name: &str| ContentError::in_file(name, "is not built into the game");
        let source = self.stock_scenario(name).ok_or_else(|| missing(name))?;
        self.read_scenario(source, &mut |ship| Err(missing(ship)))
    }

    /// A hash of the stock files and the mods, which differs between two contents that could play
    /// differently.
    pub fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    /// Reads and checks a ship file.
    pub fn read_ship(&self, source: &Source) -> Result<Arc<Layout>, ContentError> {
        read_ship(source, &self.catalogue, Layout::new)
    }

    /// Reads a ship file that may have no core, loose parts, or parts of a missing or changed mod.
    pub fn read_draft(&self, source: &Source) -> Result<Arc<Layout>, ContentError> {
        read_ship(source, &self.catalogue, Layout::with_placeholders)
    }

    /// Reads and checks a scenario file. `open` fetches each ship file that it names.
    pub fn read_scenario(
        &self,
        source: &Source,
        open: &mut OpenFile,
    ) -> Result<Scenario, ContentError> {
        scenario::read(source, self, &mut |ship| {
            self.find_ship(ship, open).map_err(|error| error.to_string())
        })
    }

    /// The ship that a stock name, or the path of a ship file or a picture, stands for. `open`
    /// fetches a file.
    pub fn find_ship(&self, ship: &str, open: &mut OpenFile) -> Result<Arc<Layout>, ContentError> {
        self.find(ship, open, Layout::new)
    }

    /// Like [`Self::find_ship`], but accepts any design that [`Self::read_draft`] does.
    pub fn find_draft(&self, ship: &str, open: &mut OpenFile) -> Result<Arc<Layout>, ContentError> {
        self.find(ship, open, Layout::with_placeholders)
    }

    fn find(
        &self,
        ship: &str,
        open: &mut OpenFile,
        build: BuildLayout,
    ) -> Result<Arc<Layout>, ContentError> {
        if ship.to_lowercase().ends_with(".toml") || is_picture(ship) {
            return read_ship(&open(ship)?, &self.catalogue, build);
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
struct BuildingFile {
    layout: LayoutRules,
    grades: Vec<Grade>,
}

/// Fetches the file at a path.
type OpenFile<'a> = dyn FnMut(&str) -> Result<Source, ContentError> + 'a;
/// Turns a design into a layout, either strictly or as a draft.
type BuildLayout = fn(Design, &Catalogue) -> Result<Layout, DataError>;

fn read_design_book(source: &Source, catalogue: &Catalogue) -> Result<DesignBook, ContentError> {
    let book: DesignBook = source.parse()?;
    book.check(catalogue).map_err(|fault| source.locate(&fault))?;
    Ok(book)
}

fn read_ship(
    source: &Source,
    catalogue: &Catalogue,
    build: impl FnOnce(Design, &Catalogue) -> Result<Layout, DataError>,
) -> Result<Arc<Layout>, ContentError> {
    let design: Design = source.parse_versioned()?;
    let mut parts = design.parts().to_vec();
    let mut has_unknown_part = false;
    for part in &mut parts {
        match catalogue.find_as_typed(&part.kind) {
            Some(known) => part.kind.clone_from(&known.kind),
            None => has_unknown_part = true,
        }
    }
    let needs = match design.mods() {
        mods @ [_, ..] if has_unknown_part => {
            format!(" (the ship needs these mods: {})", mods.join(", "))
        }
        _ => String::new(),
    };
    let layout = build(design.with_parts(parts), catalogue);
    layout.map(Arc::new).map_err(|fault| source.locate(&fault.and(&needs)))
}
