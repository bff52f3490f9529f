//! Reads the files of encounters and items.

use hullsong_encounter::{EncounterCatalogue, EncounterFile, KnownNames};
use hullsong_ship::Catalogue;

use crate::{
    ContentError, PerkBook, Source, Technologies,
    stock::{StockShips, find_ship},
};

/// Reads encounters, and checks them against the rest of the content.
pub(crate) struct EncounterReader<'a> {
    pub(crate) catalogue: &'a Catalogue,
    pub(crate) technologies: &'a Technologies,
    pub(crate) perks: &'a PerkBook,
    pub(crate) ships: &'a StockShips,
}

impl KnownNames for EncounterReader<'_> {
    fn is_part(&self, kind: &str) -> bool {
        self.catalogue.get(kind).is_ok()
    }

    fn is_part_or_machine(&self, name: &str) -> bool {
        self.catalogue.iter().any(|prototype| prototype.matches_name(name))
    }

    fn is_technology(&self, id: &str) -> bool {
        self.technologies.get(id).is_some()
    }

    fn is_perk(&self, id: &str) -> bool {
        self.perks.get(id).is_some()
    }

    fn is_stock_ship(&self, name: &str) -> bool {
        find_ship(self.ships, name).is_some()
    }
}

impl EncounterReader<'_> {
    /// A copy of `base` with the entries of `sources` added. The sources may refer to each other.
    pub(crate) fn read(
        &self,
        base: &EncounterCatalogue,
        sources: &[&Source],
    ) -> Result<EncounterCatalogue, ContentError> {
        let files: Vec<EncounterFile> =
            sources.iter().map(|source| source.parse()).collect::<Result<_, _>>()?;
        let mut encounters = base.clone();
        for file in &files {
            encounters.add(file);
        }
        for (file, source) in files.iter().zip(sources) {
            encounters.check(file, self).map_err(|fault| source.locate(&fault))?;
        }
        Ok(encounters)
    }
}
