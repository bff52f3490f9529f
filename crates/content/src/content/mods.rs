//! Applies the player's mods to the stock content. Each mod is applied whole or not at all.

use std::{collections::BTreeMap, hash::Hasher, sync::Arc};

use hullsong_ship::{Catalogue, DataError, Design, Layout, Part, Prototype};
use twox_hash::XxHash3_64;

use crate::{
    Content, ContentError, RunConfig, SkirmishConfig, Source, encounters::EncounterReader,
    stock::StockShips, technologies,
};

/// The names of the stock ships that no run needs start with one of these. Such a ship is left out if a
/// mod breaks it, so that a mod keeps working when the game gains a part of the same kind.
const DISPENSABLE_SHIPS: [&str; 3] = ["duellist-", "flagship-", "line-"];
/// What goes before the kind of a large stock part when a mod takes that kind.
const DISPLACED_PREFIX: &str = "stock-";

/// What a mod defines. Mods are applied in this order, so each kind can refer to the earlier kinds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum ModKind {
    Part,
    Technologies,
    Encounters,
}

impl ModKind {
    fn of(source: &Source) -> Result<Self, ContentError> {
        let of_key = |key: &String| match key.as_str() {
            "encounters" | "items" => Self::Encounters,
            "technologies" => Self::Technologies,
            _ => Self::Part,
        };
        Ok(source.keys()?.iter().map(of_key).max().unwrap_or(Self::Part))
    }
}

impl Content {
    /// Adds the part, technologies, encounters or items of each mod to the content. A mod that could
    /// not be read or is broken is left out, and listed in [`Self::skipped_mods`].
    pub fn apply_mods(mut self, mods: Vec<Result<Source, ContentError>>) -> Self {
        let mut readable = Vec::new();
        for source in mods {
            match source.and_then(|source| Ok((ModKind::of(&source)?, source))) {
                Ok(entry) => readable.push(entry),
                Err(error) => self.skipped_mods.push(error),
            }
        }
        readable.sort_by_key(|&(kind, _)| kind);
        let mut mod_of_part = BTreeMap::new();
        for (kind, source) in &readable {
            let added = match kind {
                ModKind::Part => self.add_part(source, &mut mod_of_part),
                ModKind::Technologies => self.add_technologies(source),
                ModKind::Encounters => self.add_encounters(source),
            };
            match added {
                Ok(()) => {
                    let mut hasher = XxHash3_64::with_seed(self.fingerprint);
                    source.hash_into(&mut hasher);
                    self.fingerprint = hasher.finish();
                }
                Err(error) => self.skipped_mods.push(error),
            }
        }
        self
    }

    /// `mod_of_part` has the name of the mod that defined each kind of part so far.
    fn add_part<'a>(
        &mut self,
        source: &'a Source,
        mod_of_part: &mut BTreeMap<String, &'a str>,
    ) -> Result<(), ContentError> {
        let prototype: Prototype = source.parse()?;
        let kind = prototype.kind.clone();
        let mut catalogue = self.catalogue.clone();
        let refuse = |cause| source.locate(&DataError::at("kind", cause));
        if let Some(other) = mod_of_part.get(&kind) {
            return Err(refuse(format!("{other} already has the kind `{kind}`")));
        }
        let displaced = self.displaced_by(&prototype);
        let redrawn = match displaced {
            Some(_) => self.ships_with_prefix_on(&kind),
            None => BTreeMap::new(),
        };
        for part in [prototype].into_iter().chain(displaced) {
            catalogue.add(part).map_err(|fault| source.locate(&fault))?;
        }
        let ships = self.ships_built_from(&catalogue, redrawn).map_err(|error| {
            refuse(format!("in place of the stock `{kind}`, it breaks a stock ship ({error})"))
        })?;
        let skirmish = SkirmishConfig::read(self.files.get("skirmish.toml")?, &ships)?;
        let run = RunConfig::read(self.files.get("run.toml")?, &ships, &catalogue)?;
        self.catalogue = catalogue;
        self.ships = ships;
        self.skirmish = skirmish;
        self.run = run;
        mod_of_part.insert(kind, source.name());
        Ok(())
    }

    /// The large stock part whose kind a mod's `part` takes, under a kind of its own, if the two differ
    /// in shape. Stock ships then go on with that part, since the mod's would not fit them.
    fn displaced_by(&self, part: &Prototype) -> Option<Prototype> {
        let mut stock = Prototype::clone(self.catalogue.get(&part.kind).ok()?);
        stock.kind.insert_str(0, DISPLACED_PREFIX);
        let differs = (stock.size, stock.outline) != (part.size, part.outline);
        (differs && stock.cells() > 1 && stock.grade() == 1).then_some(stock)
    }

    /// The design of each stock ship, with its parts of a base `kind` renamed as displaced ones.
    fn ships_with_prefix_on(&self, kind: &str) -> BTreeMap<&str, Design> {
        let renamed = |layout: &Layout| {
            let mut parts = layout.design().parts().to_vec();
            for (placement, part) in parts.iter_mut().zip(layout.parts()) {
                if part.prototype().base_kind() == kind {
                    placement.kind.insert_str(0, DISPLACED_PREFIX);
                }
            }
            Design::clone(layout.design()).with_parts(parts)
        };
        self.ships.iter().map(|(name, layout)| (name.as_str(), renamed(layout))).collect()
    }

    /// The stock ships, with those rebuilt that have a part which `catalogue` replaces. A ship that
    /// is among the `redrawn` is rebuilt to that design.
    fn ships_built_from(
        &self,
        catalogue: &Catalogue,
        mut redrawn: BTreeMap<&str, Design>,
    ) -> Result<StockShips, ContentError> {
        let is_unchanged = |part: &Part| {
            catalogue
                .get(&part.prototype().kind)
                .is_ok_and(|new| Arc::ptr_eq(new, part.prototype()))
        };
        let mut ships = self.ships.clone();
        for (name, layout) in
            self.ships.iter().filter(|(_, layout)| !layout.parts().iter().all(is_unchanged))
        {
            let source = self.files.get(&format!("ships/{name}.toml"))?;
            let design =
                redrawn.remove(name.as_str()).unwrap_or_else(|| Design::clone(layout.design()));
            match Layout::new(design, catalogue) {
                Ok(rebuilt) => ships.insert(name.clone(), Arc::new(rebuilt)),
                Err(_) if DISPENSABLE_SHIPS.iter().any(|prefix| name.starts_with(prefix)) => {
                    ships.remove(name)
                }
                Err(fault) => return Err(source.locate(&fault)),
            };
        }
        Ok(ships)
    }

    fn add_technologies(&mut self, source: &Source) -> Result<(), ContentError> {
        let earlier = self.technologies.technologies();
        self.technologies = technologies::read(source, earlier, &self.catalogue)?;
        Ok(())
    }

    fn add_encounters(&mut self, source: &Source) -> Result<(), ContentError> {
        let Self { catalogue, technologies, ships, .. } = self;
        let reader = EncounterReader { catalogue, technologies, ships };
        self.encounter_catalogue = Arc::new(reader.read(&self.encounter_catalogue, &[source])?);
        Ok(())
    }
}
