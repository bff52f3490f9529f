//! The files of encounters and items.

use hullsong_encounter::{Chapter, Compendium, Known};
use hullsong_ship::Catalogue;

use crate::{ContentError, Source, Technologies, stock::Ships};

/// What an encounter can name.
pub(crate) struct Names<'a> {
    pub(crate) catalogue: &'a Catalogue,
    pub(crate) technologies: &'a Technologies,
    pub(crate) ships: &'a Ships,
}

impl Known for Names<'_> {
    fn is_a_part(&self, kind: &str) -> bool {
        self.catalogue.get(kind).is_ok()
    }

    fn is_fitted(&self, name: &str) -> bool {
        self.catalogue.iter().any(|it| it.answers_to(name))
    }

    fn is_a_technology(&self, id: &str) -> bool {
        self.technologies.get(id).is_some()
    }

    fn is_a_design(&self, name: &str) -> bool {
        self.ships.contains_key(name) || self.ships.contains_key(&format!("{name}-1"))
    }
}

impl Names<'_> {
    /// An `earlier` compendium with some more files, which may name what each other holds.
    pub(crate) fn read(
        &self,
        earlier: &Compendium,
        sources: &[&Source],
    ) -> Result<Compendium, ContentError> {
        let chapters: Vec<Chapter> =
            sources.iter().map(|it| it.parse()).collect::<Result<_, _>>()?;
        let mut all = earlier.clone();
        chapters.iter().for_each(|it| all.add(it));
        for (chapter, source) in chapters.iter().zip(sources) {
            all.check(chapter, self).map_err(|fault| source.locate(&fault))?;
        }
        Ok(all)
    }
}
