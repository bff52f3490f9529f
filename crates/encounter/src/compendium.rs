//! Every encounter and item, with their references checked.

use std::collections::BTreeMap;

use hullsong_economy::pick_by_rarity;
use hullsong_ship::Fault;
use rand::Rng;
use serde::Deserialize;

use crate::{Attitude, Condition, Effect, Encounter, Item, Setting, Sort, Stage};

/// What one file holds.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Chapter {
    encounters: Vec<Encounter>,
    items: Vec<Item>,
}

/// Tells whether a name means anything to the rest of the game.
pub trait Known {
    /// As a kind of part.
    fn is_a_part(&self, kind: &str) -> bool;
    /// As that, or as a machine.
    fn is_fitted(&self, name: &str) -> bool;
    /// As a technology.
    fn is_a_technology(&self, id: &str) -> bool;
    /// As a stock ship, or a family of them.
    fn is_a_design(&self, name: &str) -> bool;
}

/// All the chapters. A later entry replaces an earlier one of its id.
#[derive(Clone, Debug, Default)]
pub struct Compendium {
    encounters: BTreeMap<String, Encounter>,
    items: BTreeMap<String, Item>,
}

impl Compendium {
    /// Adds a chapter, which [`Self::check`] must then pass.
    pub fn add(&mut self, chapter: &Chapter) {
        self.encounters.extend(chapter.encounters.iter().map(|it| (it.id.clone(), it.clone())));
        self.items.extend(chapter.items.iter().map(|it| (it.id.clone(), it.clone())));
    }

    /// Whether all that a chapter names is there.
    pub fn check(&self, chapter: &Chapter, known: &dyn Known) -> Result<(), Fault> {
        for (index, it) in chapter.encounters.iter().enumerate() {
            let is_twice = chapter.encounters[..index].iter().any(|other| other.id == it.id);
            let checked = require(!is_twice, "id", || format!("`{}` is here twice", it.id));
            checked
                .and_then(|()| Checker::new(self, known, &it.stages).encounter(it))
                .map_err(|it| it.within("encounters", index))?;
        }
        for (index, it) in chapter.items.iter().enumerate() {
            let is_twice = chapter.items[..index].iter().any(|other| other.id == it.id);
            let checked = require(!is_twice, "id", || format!("`{}` is here twice", it.id));
            checked
                .and_then(|()| Checker::new(self, known, &[]).item(it))
                .map_err(|it| it.within("items", index))?;
        }
        Ok(())
    }

    /// In order of id.
    pub fn encounters(&self) -> impl Iterator<Item = &Encounter> + Clone {
        self.encounters.values()
    }

    /// The one with this id.
    pub fn encounter(&self, id: &str) -> Option<&Encounter> {
        self.encounters.get(id)
    }

    /// In order of id.
    pub fn items(&self) -> impl Iterator<Item = &Item> + Clone {
        self.items.values()
    }

    /// The one with this id.
    pub fn item(&self, id: &str) -> Option<&Item> {
        self.items.get(id)
    }

    /// One of the encounters that `fit`, by rarity.
    pub fn draw(
        &self,
        fits: impl Fn(&&Encounter) -> bool + Clone,
        rng: &mut impl Rng,
    ) -> Option<&Encounter> {
        pick_by_rarity(self.encounters().filter(fits), |it| it.rarity, rng)
    }

    /// An item of a `sort` that `is_wanted`, by rarity.
    pub fn draw_item(
        &self,
        sort: Sort,
        is_wanted: impl Fn(&Item) -> bool + Clone,
        rng: &mut impl Rng,
    ) -> Option<&Item> {
        let items =
            self.items().filter(move |it| it.sort == sort && it.rarity.is_some() && is_wanted(it));
        pick_by_rarity(items, |it| it.rarity.unwrap_or(0), rng)
    }
}

fn require(holds: bool, key: &'static str, cause: impl FnOnce() -> String) -> Result<(), Fault> {
    if holds { Ok(()) } else { Err(Fault::at(key, cause())) }
}

fn named(is_there: bool, key: &'static str, what: &str, name: &str) -> Result<(), Fault> {
    require(is_there, key, || format!("no {what} is called `{name}`"))
}

struct Checker<'a> {
    all: &'a Compendium,
    known: &'a dyn Known,
    stages: &'a [Stage],
    /// The ids of all that those put in space.
    things: Vec<&'a str>,
}

impl<'a> Checker<'a> {
    fn new(all: &'a Compendium, known: &'a dyn Known, stages: &'a [Stage]) -> Self {
        let effects = stages.iter().flat_map(|stage| {
            let later = stage
                .rules
                .iter()
                .map(|it| &it.effects)
                .chain(stage.choices.iter().map(|it| &it.effects));
            stage.effects.iter().chain(later.flatten())
        });
        let things = effects.filter_map(|it| match it {
            Effect::Ship(it) => Some(it.id.as_str()),
            Effect::Mark(it) => Some(it.id.as_str()),
            _ => None,
        });
        Self { all, known, stages, things: things.chain(["player", "shade"]).collect() }
    }

    fn encounter(&self, encounter: &Encounter) -> Result<(), Fault> {
        let first =
            self.stages.first().ok_or(Fault::at("stages", "it needs at least one stage"))?;
        let is_a_people = Attitude::ALL.iter().any(|it| it.id() == encounter.id);
        require(encounter.setting != Setting::People || is_a_people, "id", || {
            format!("a people's id is one of: {}", Attitude::ALL.map(Attitude::id).join(", "))
        })?;
        let at_once = first.rules.iter().filter(|it| it.when.is_empty()).flat_map(|it| &it.effects);
        let is_sudden = encounter.setting != Setting::Called
            && first.effects.iter().chain(at_once).any(Effect::is_harmful);
        require(!is_sudden, "stages", || {
            "a threat must give warning: its first stage cannot do harm".into()
        })?;
        self.stages.iter().enumerate().try_for_each(|(index, stage)| {
            let is_twice = self.stages[..index].iter().any(|it| it.id == stage.id);
            let checked =
                require(!is_twice, "id", || format!("another stage has the id `{}`", stage.id));
            checked.and_then(|()| self.stage(stage)).map_err(|it| it.within("stages", index))
        })
    }

    fn stage(&self, stage: &Stage) -> Result<(), Fault> {
        self.step(&[], &stage.effects, None)?;
        stage.at.iter().try_for_each(|it| self.thing("at", it))?;
        for (index, it) in stage.rules.iter().enumerate() {
            self.step(&it.when, &it.effects, it.go.as_ref())
                .map_err(|it| it.within("rules", index))?;
        }
        for (index, it) in stage.choices.iter().enumerate() {
            self.step(&it.when, &it.effects, it.go.as_ref())
                .map_err(|it| it.within("choices", index))?;
        }
        Ok(())
    }

    fn item(&self, item: &Item) -> Result<(), Fault> {
        self.step(&item.needs, &item.effects, None)?;
        let is_staged =
            item.effects.iter().any(|it| matches!(it, Effect::Ship(_) | Effect::Mark(_)));
        require(!is_staged, "do", || {
            "an item puts nothing in space itself; `call` an encounter that does".into()
        })?;
        item.aboard
            .iter()
            .flat_map(|it| &it.of)
            .try_for_each(|it| named(self.known.is_fitted(it), "aboard", "part or machine", it))?;
        item.becomes
            .iter()
            .try_for_each(|it| named(self.all.item(&it.1).is_some(), "becomes", "item", &it.1))?;
        item.wakes
            .iter()
            .try_for_each(|it| named(self.all.encounter(it).is_some(), "wakes", "encounter", it))
    }

    fn step(
        &self,
        when: &[Condition],
        effects: &[Effect],
        go: Option<&String>,
    ) -> Result<(), Fault> {
        when.iter().try_for_each(|it| self.condition(it))?;
        effects.iter().try_for_each(|it| self.effect(it))?;
        go.map_or(Ok(()), |go| named(self.stages.iter().any(|it| it.id == *go), "go", "stage", go))
    }

    fn thing(&self, key: &'static str, id: &str) -> Result<(), Fault> {
        named(self.things.contains(&id), key, "ship or mark of this encounter", id)
    }

    fn condition(&self, condition: &Condition) -> Result<(), Fault> {
        match condition {
            Condition::Near(id, _) | Condition::Gone(id) | Condition::Shot(id) => {
                self.thing("when", id)
            }
            Condition::Has(id) => named(self.all.item(id).is_some(), "when", "item", id),
            Condition::Fitted(name) => {
                named(self.known.is_fitted(name), "when", "part or machine", name)
            }
            Condition::Knows(id) => named(self.known.is_a_technology(id), "when", "technology", id),
            Condition::Not(inner) => self.condition(inner),
            _ => Ok(()),
        }
    }

    fn effect(&self, effect: &Effect) -> Result<(), Fault> {
        use Effect::*;
        match effect {
            Give(id) | Take(id) => named(self.all.item(id).is_some(), "do", "item", id),
            Blueprint(kind) => named(self.known.is_a_part(kind), "do", "part", kind),
            Call(id) => named(self.all.encounter(id).is_some(), "do", "encounter", id),
            Remove(id) | Turn(id, _) | Chase(id, _) | Blast(id, ..) | Pull(id, _) => {
                self.thing("do", id)
            }
            Mark(it) => it.place.by.iter().try_for_each(|id| self.thing("do", id)),
            Ship(it) => {
                let is_known = ["own", "theirs"].contains(&it.design.as_str())
                    || self.known.is_a_design(&it.design);
                named(is_known, "do", "design", &it.design)?;
                it.place.by.iter().try_for_each(|id| self.thing("do", id))
            }
            _ => Ok(()),
        }
    }
}
