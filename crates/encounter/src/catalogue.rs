//! Every encounter and item, by id.

mod validation;

use std::collections::BTreeMap;

use hullsong_economy::pick_by_rarity;
use hullsong_ship::DataError;
use rand::Rng;
use serde::Deserialize;

pub use self::validation::KnownNames;
use crate::{Effect, Encounter, Item, ItemSort, ScriptText, TextId, text::TextOwner};

/// The encounters and items of one file.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct EncounterFile {
    encounters: Vec<Encounter>,
    items: Vec<Item>,
}

/// The encounters and items of all files. A later entry replaces an earlier one with the same id.
#[derive(Clone, Debug, Default)]
pub struct EncounterCatalogue {
    encounters: BTreeMap<String, Encounter>,
    items: BTreeMap<String, Item>,
    texts: BTreeMap<TextId, String>,
}

impl EncounterCatalogue {
    /// Adds the entries of `file`. Files may refer to each other, so add them all and then call
    /// [`Self::check`] on each.
    pub fn add(&mut self, file: &EncounterFile) {
        for mut encounter in file.encounters.iter().cloned() {
            for stage in &mut encounter.stages {
                let owner =
                    TextOwner::Stage { encounter: encounter.id.clone(), stage: stage.id.clone() };
                self.register_texts(&owner, stage.texts_mut());
            }
            self.encounters.insert(encounter.id.clone(), encounter);
        }
        for mut item in file.items.iter().cloned() {
            let owner = TextOwner::Item(item.id.clone());
            self.register_texts(&owner, item.effects.iter_mut().filter_map(Effect::text_mut));
            self.items.insert(item.id.clone(), item);
        }
    }

    fn register_texts<'a>(
        &mut self,
        owner: &TextOwner,
        texts: impl Iterator<Item = &'a mut ScriptText>,
    ) {
        for (index, text) in texts.enumerate() {
            let id = TextId { owner: owner.clone(), index };
            self.texts.insert(id.clone(), text.template().into());
            text.id = Some(id);
        }
    }

    /// Checks that everything which `file` names exists, and that its threats give warning.
    pub fn check(&self, file: &EncounterFile, known: &dyn KnownNames) -> Result<(), DataError> {
        validation::check_file(file, self, known)
    }

    /// Every encounter, in order of id.
    pub fn encounters(&self) -> impl Iterator<Item = &Encounter> + Clone {
        self.encounters.values()
    }

    /// The encounter with this id.
    pub fn encounter(&self, id: &str) -> Option<&Encounter> {
        self.encounters.get(id)
    }

    /// Every item, in order of id.
    pub fn items(&self) -> impl Iterator<Item = &Item> + Clone {
        self.items.values()
    }

    /// The item with this id.
    pub fn item(&self, id: &str) -> Option<&Item> {
        self.items.get(id)
    }

    pub(crate) fn text(&self, id: &TextId) -> Option<&str> {
        self.texts.get(id).map(String::as_str)
    }

    /// Picks at random among the encounters that are eligible, weighted by rarity.
    pub fn pick_encounter(
        &self,
        is_eligible: impl Fn(&&Encounter) -> bool + Clone,
        rng: &mut impl Rng,
    ) -> Option<&Encounter> {
        pick_by_rarity(self.encounters().filter(is_eligible), |encounter| encounter.rarity, rng)
    }

    /// Picks at random among the items of `sort` that are eligible, weighted by rarity. An item
    /// without a rarity is never picked.
    pub fn pick_item(
        &self,
        sort: ItemSort,
        is_eligible: impl Fn(&Item) -> bool + Clone,
        rng: &mut impl Rng,
    ) -> Option<&Item> {
        let items = self
            .items()
            .filter(move |item| item.sort == sort && item.rarity.is_some() && is_eligible(item));
        pick_by_rarity(items, |item| item.rarity.unwrap_or(0), rng)
    }
}
