//! Checks the references in a file of encounters, so that a script cannot fail during play.

use std::collections::BTreeSet;

use hullsong_ship::DataError;

use super::{EncounterCatalogue, EncounterFile};
use crate::{
    Actor, Attitude, Condition, Effect, Encounter, EncounterSetting, Item, SpawnAnchor,
    SpawnDesign, SpawnPoint, Stage,
};

/// The names that scripts may use, but that other crates define.
pub trait KnownNames {
    /// Whether `kind` is a kind of part.
    fn is_part(&self, kind: &str) -> bool;
    /// Whether `name` is a kind of part, or a machine that some part has.
    fn is_part_or_machine(&self, name: &str) -> bool;
    /// Whether `id` is the id of a technology.
    fn is_technology(&self, id: &str) -> bool;
    /// Whether `id` is the id of a perk.
    fn is_perk(&self, id: &str) -> bool;
    /// Whether `name` is the name of a stock ship.
    fn is_stock_ship(&self, name: &str) -> bool;
}

pub(super) fn check_file(
    file: &EncounterFile,
    catalogue: &EncounterCatalogue,
    known: &dyn KnownNames,
) -> Result<(), DataError> {
    let require_unique =
        |is_repeat: bool, id: &str| require(!is_repeat, "id", || format!("`{id}` is here twice"));
    for (index, encounter) in file.encounters.iter().enumerate() {
        let is_repeat = file.encounters[..index].iter().any(|other| other.id == encounter.id);
        let validator = Validator::new(catalogue, known, &encounter.stages);
        require_unique(is_repeat, &encounter.id)
            .and_then(|()| validator.check_encounter(encounter))
            .map_err(|fault| fault.within("encounters", index))?;
    }
    for (index, item) in file.items.iter().enumerate() {
        let is_repeat = file.items[..index].iter().any(|other| other.id == item.id);
        let validator = Validator::new(catalogue, known, &[]);
        require_unique(is_repeat, &item.id)
            .and_then(|()| validator.check_item(item))
            .map_err(|fault| fault.within("items", index))?;
    }
    Ok(())
}

fn require(
    holds: bool,
    key: &'static str,
    cause: impl FnOnce() -> String,
) -> Result<(), DataError> {
    if holds { Ok(()) } else { Err(DataError::at(key, cause())) }
}

fn require_known(exists: bool, key: &'static str, what: &str, name: &str) -> Result<(), DataError> {
    require(exists, key, || format!("no {what} is called `{name}`"))
}

/// Checks one encounter or item.
struct Validator<'a> {
    catalogue: &'a EncounterCatalogue,
    known: &'a dyn KnownNames,
    /// The stages of the encounter. An item has none.
    stages: &'a [Stage],
    /// The ids of the actors that any of the stages spawns, and the two that are always there.
    actor_ids: BTreeSet<&'a str>,
}

impl<'a> Validator<'a> {
    fn new(
        catalogue: &'a EncounterCatalogue,
        known: &'a dyn KnownNames,
        stages: &'a [Stage],
    ) -> Self {
        let spawned = stages.iter().flat_map(Stage::all_effects).filter_map(Effect::spawned_id);
        let actor_ids = spawned.chain([Actor::PLAYER_ID, SpawnAnchor::SHADE_ID]).collect();
        Self { catalogue, known, stages, actor_ids }
    }

    fn check_encounter(&self, encounter: &Encounter) -> Result<(), DataError> {
        let first =
            self.stages.first().ok_or(DataError::at("stages", "it needs at least one stage"))?;
        let is_attitude = Attitude::ALL.iter().any(|attitude| attitude.id() == encounter.id);
        require(encounter.setting != EncounterSetting::People || is_attitude, "id", || {
            format!("a people's id is one of: {}", Attitude::ALL.map(Attitude::id).join(", "))
        })?;

        let unconditional = first.rules.iter().filter(|rule| rule.when.is_empty());
        let mut opening_effects =
            first.effects.iter().chain(unconditional.flat_map(|rule| &rule.effects));
        let is_ambush = encounter.setting != EncounterSetting::Called
            && opening_effects.any(Effect::is_harmful);
        require(!is_ambush, "stages", || {
            "a threat must give warning: its first stage cannot do harm".into()
        })?;

        for (index, stage) in self.stages.iter().enumerate() {
            let is_repeat = self.stages[..index].iter().any(|other| other.id == stage.id);
            require(!is_repeat, "id", || format!("another stage has the id `{}`", stage.id))
                .and_then(|()| self.check_stage(stage))
                .map_err(|fault| fault.within("stages", index))?;
        }
        Ok(())
    }

    fn check_stage(&self, stage: &Stage) -> Result<(), DataError> {
        self.check_action(&[], &stage.effects, None)?;
        if let Some(actor) = &stage.at {
            self.check_actor("at", actor)?;
        }
        for (index, rule) in stage.rules.iter().enumerate() {
            self.check_action(&rule.when, &rule.effects, rule.go.as_deref())
                .map_err(|fault| fault.within("rules", index))?;
        }
        for (index, choice) in stage.choices.iter().enumerate() {
            self.check_action(&choice.when, &choice.effects, choice.go.as_deref())
                .map_err(|fault| fault.within("choices", index))?;
        }
        Ok(())
    }

    fn check_item(&self, item: &Item) -> Result<(), DataError> {
        self.check_action(&item.needs, &item.effects, None)?;
        let spawns = item.effects.iter().any(|effect| effect.spawned_id().is_some());
        require(!spawns, "do", || {
            "an item puts nothing in space itself; `call` an encounter that does".into()
        })?;
        for name in item.aboard.iter().flat_map(|tweak| &tweak.parts) {
            self.check_part_or_machine("aboard", name)?;
        }
        if let Some(transformation) = &item.becomes {
            self.check_item_id("becomes", &transformation.item)?;
        }
        if let Some(id) = &item.wakes {
            self.check_encounter_id("wakes", id)?;
        }
        Ok(())
    }

    /// Checks what rules, choices and items share: conditions, effects and the stage that follows.
    fn check_action(
        &self,
        conditions: &[Condition],
        effects: &[Effect],
        next_stage: Option<&str>,
    ) -> Result<(), DataError> {
        conditions.iter().try_for_each(|condition| self.check_condition(condition))?;
        effects.iter().try_for_each(|effect| self.check_effect(effect))?;
        if let Some(id) = next_stage {
            require_known(self.stages.iter().any(|stage| stage.id == id), "go", "stage", id)?;
        }
        Ok(())
    }

    fn check_condition(&self, condition: &Condition) -> Result<(), DataError> {
        use Condition::*;
        match condition {
            Near(id, _) | Gone(id) | Shot(id) => self.check_actor("when", id),
            Has(id) => self.check_item_id("when", id),
            Fitted(name) => self.check_part_or_machine("when", name),
            Knows(id) => require_known(self.known.is_technology(id), "when", "technology", id),
            Perk(id) => require_known(self.known.is_perk(id), "when", "perk", id),
            Sings(name) => {
                let is_motif = hullsong_ship::Motif::all().any(|motif| motif.name() == name);
                require_known(is_motif, "when", "motif", name)
            }
            Not(inner) => self.check_condition(inner),
            After(_) | Since(_) | Every(_) | Jumps(_) | Sheltered | Still | Firing | Calm
            | AtAShop | AtTheGoal | Holds(..) | Luck(_) | Standing(_) | Remembers(_) | Settled
            | Stronger => Ok(()),
        }
    }

    fn check_effect(&self, effect: &Effect) -> Result<(), DataError> {
        use Effect::*;
        match effect {
            Give(id) | Take(id) => self.check_item_id("do", id),
            Blueprint(kind) => require_known(self.known.is_part(kind), "do", "part", kind),
            Call(id) => self.check_encounter_id("do", id),
            Remove(id) | Turn(id, _) | Chase(id, _) | Blast(id, ..) | Pull(id, _) => {
                self.check_actor("do", id)
            }
            Mark(spec) => self.check_spawn_point(&spec.place),
            Ship(spec) => {
                if let SpawnDesign::Stock(name) = &spec.design {
                    require_known(self.known.is_stock_ship(name), "do", "design", name)?;
                }
                self.check_spawn_point(&spec.place)
            }
            Tell(_) | Pay(_) | Charge(_) | Fill(..) | Matter(_) | Loot(_) | Steal | Technology
            | Scout(_) | Wormholes | Address | Goal(_) | Erase | Scorch(_) | Spell(..)
            | Curse(..) | Mend | Standing(_) | Remember(_) => Ok(()),
        }
    }

    fn check_spawn_point(&self, point: &SpawnPoint) -> Result<(), DataError> {
        match &point.anchor {
            SpawnAnchor::Actor(id) => self.check_actor("do", id),
            SpawnAnchor::Origin | SpawnAnchor::Player | SpawnAnchor::Shade => Ok(()),
        }
    }

    fn check_actor(&self, key: &'static str, id: &str) -> Result<(), DataError> {
        require_known(self.actor_ids.contains(id), key, "ship or mark of this encounter", id)
    }

    fn check_item_id(&self, key: &'static str, id: &str) -> Result<(), DataError> {
        require_known(self.catalogue.item(id).is_some(), key, "item", id)
    }

    fn check_encounter_id(&self, key: &'static str, id: &str) -> Result<(), DataError> {
        require_known(self.catalogue.encounter(id).is_some(), key, "encounter", id)
    }

    fn check_part_or_machine(&self, key: &'static str, name: &str) -> Result<(), DataError> {
        require_known(self.known.is_part_or_machine(name), key, "part or machine", name)
    }
}
