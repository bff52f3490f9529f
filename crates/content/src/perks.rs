//! Perks as data, and the files that define them.

use std::sync::Arc;

use hullsong_arena::{HeldRule, MotifName, PerkCondition, PerkEffect, PerkRule, PerkTrigger};
use hullsong_economy::Pixels;
use hullsong_ship::{Catalogue, DataError, Layout, Part, Prototype, Tweak};
use serde::{Deserialize, Serialize};

use crate::{ContentError, Source};

/// What a description has in place of the damage of the perk's first effect.
const DAMAGE_PLACEHOLDER: &str = "{damage}";
/// A perk has at most this many rules, and a rule as many effects.
const MAX_RULES: usize = 8;

/// The sort of build that a perk belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[expect(missing_docs, reason = "each is named for what its perks are about")]
pub enum PerkFamily {
    Beams,
    Shells,
    Songs,
    Hull,
    Risk,
}

impl PerkFamily {
    /// The family's name, with a capital.
    pub fn title(self) -> &'static str {
        match self {
            Self::Beams => "Beams",
            Self::Shells => "Shells",
            Self::Songs => "Songs",
            Self::Hull => "Hull",
            Self::Risk => "Risk",
        }
    }
}

/// A lasting change to the rules of a fight, for one ship.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Perk {
    /// What files and saves call it.
    pub id: String,
    /// What players call it.
    pub name: String,
    /// The sort of build that it belongs to.
    pub family: PerkFamily,
    /// The kind of part whose picture is on its card.
    pub icon: Option<String>,
    /// Whether a choice of perks can include it. A starting ship's own perk is never offered.
    #[serde(default = "yes", rename = "offered")]
    pub is_offered: bool,
    description: String,
    /// It does nothing for a ship that has no part with one of these names.
    #[serde(default)]
    pub wants: Vec<String>,
    /// It is offered only to a player who has all these motifs.
    #[serde(default)]
    pub needs: Vec<MotifName>,
    /// What it does in a fight.
    pub rules: Vec<PerkRule>,
    /// What it does to the ship's parts.
    #[serde(default)]
    pub parts: Vec<Tweak>,
}

fn yes() -> bool {
    true
}

impl Perk {
    /// What the perk does, on any ship.
    pub fn description(&self) -> String {
        self.with_damage(|power| format!("{}% of your ship's value in", power.0))
    }

    /// What the perk does at this `rank`, on a ship of this `value`.
    pub fn description_for(&self, value: Pixels, rank: u8) -> String {
        self.with_damage(|power| Pixels::new(power.damage(value, rank).round() as u64).to_string())
    }

    fn with_damage(&self, words: impl Fn(hullsong_arena::Power) -> String) -> String {
        let damage = self.effects().find_map(PerkEffect::power).map(words);
        self.description.replace(DAMAGE_PLACEHOLDER, &damage.unwrap_or_default())
    }

    fn effects(&self) -> impl Iterator<Item = &PerkEffect> {
        self.rules.iter().flat_map(|rule| &rule.effects)
    }

    /// Whether a higher rank would deal more damage.
    pub fn hits_harder_with_rank(&self) -> bool {
        self.effects().any(|effect| effect.power().is_some())
    }

    /// Whether a higher rank would act more often. A fourth note can only follow a song, whatever its rest.
    pub fn acts_more_often_with_rank(&self) -> bool {
        let is_held_back = |rule: &PerkRule| {
            let keeps_an_effect_up = rule.on == PerkTrigger::Fight && rule.rests_s < 1.0;
            rule.rests_s > 0.0 && rule.on != PerkTrigger::FourthNote && !keeps_an_effect_up
        };
        self.rules.iter().any(is_held_back)
    }

    /// The perk's rules at this `rank`, ready for an arena.
    pub fn held_rules(&self, rank: u8) -> impl Iterator<Item = HeldRule> {
        self.rules.iter().map(move |rule| HeldRule::new(&self.id, rank, rule.clone()))
    }

    /// The parts of a `ship` that the perk works through. A core's own weak beam is not one.
    pub fn wanted_parts<'a>(&'a self, ship: &'a Layout) -> impl Iterator<Item = &'a Prototype> {
        let is_named = |part: &Part, names: &[String]| {
            names.iter().any(|name| part.prototype().matches_name(name))
        };
        let is_well_placed = move |part: &Part| {
            self.rules.iter().flat_map(|rule| &rule.when).all(|condition| {
                let PerkCondition::Touches(names) = condition else { return true };
                part.joints().iter().any(|&joint| is_named(&ship.parts()[joint], names))
            })
        };
        let parts = ship.parts().iter().filter(move |part| {
            !part.machines().core && is_named(part, &self.wants) && is_well_placed(part)
        });
        parts.map(|part| &**part.prototype())
    }

    /// Whether a `ship` has what the perk works through.
    pub fn suits(&self, ship: &Layout) -> bool {
        self.wants.is_empty() || self.wanted_parts(ship).next().is_some()
    }

    /// Whether what one of the two perks makes can set off the `other`.
    pub fn combines_with(&self, other: &Self) -> bool {
        let feeds = |one: &Self, other: &Self| {
            one.effects().any(|effect| other.rules.iter().any(|rule| effect.can_cause(rule.on)))
        };
        self.id != other.id && (feeds(self, other) || feeds(other, self))
    }

    fn check(&self, catalogue: &Catalogue) -> Result<(), DataError> {
        let is_too_long = |length| !(1..=MAX_RULES).contains(&length);
        if is_too_long(self.rules.len())
            || self.rules.iter().any(|rule| is_too_long(rule.effects.len()))
        {
            let cause = format!("a perk has 1 to {MAX_RULES} rules, each with as many effects");
            return Err(DataError::at("rules", cause));
        }
        if let Some(kind) = &self.icon {
            catalogue.get(kind).map_err(|fault| DataError::at("icon", fault.to_string()))?;
        }
        let conditions = self.rules.iter().flat_map(|rule| &rule.when).flat_map(part_names);
        let lists = [
            ("wants", Vec::from_iter(&self.wants)),
            ("rules", conditions.collect()),
            ("parts", self.parts.iter().flat_map(|tweak| &tweak.parts).collect()),
        ];
        for (key, names) in lists {
            let is_unknown = |name: &&String| !catalogue.iter().any(|part| part.matches_name(name));
            if let Some(name) = names.into_iter().find(is_unknown) {
                return Err(DataError::at(key, format!("no part or machine is called `{name}`")));
            }
        }
        Ok(())
    }
}

fn part_names(condition: &PerkCondition) -> &[String] {
    match condition {
        PerkCondition::Touches(names) => names,
        PerkCondition::Struck(name) => std::slice::from_ref(name),
        PerkCondition::Not(inner) => part_names(inner),
        _ => &[],
    }
}

/// Every perk, in the order of its files.
#[derive(Clone, Debug, Default)]
pub struct PerkBook(Vec<Arc<Perk>>);

impl PerkBook {
    /// Adds the perks of a `source`, each in place of any with its id.
    pub(crate) fn read(
        &mut self,
        source: &Source,
        catalogue: &Catalogue,
    ) -> Result<(), ContentError> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct PerkFile {
            perks: Vec<Perk>,
        }

        let PerkFile { perks } = source.parse()?;
        for (index, perk) in perks.iter().enumerate() {
            let is_repeat = perks[..index].iter().any(|other| other.id == perk.id);
            let repeat =
                is_repeat.then(|| DataError::at("id", format!("`{}` is here twice", perk.id)));
            if let Some(fault) = repeat.or(perk.check(catalogue).err()) {
                return Err(source.locate(&fault.within("perks", index)));
            }
        }
        for perk in perks.into_iter().map(Arc::new) {
            match self.0.iter_mut().find(|old| old.id == perk.id) {
                Some(old) => *old = perk,
                None => self.0.push(perk),
            }
        }
        Ok(())
    }

    /// Every perk.
    pub fn iter(&self) -> impl Iterator<Item = &Arc<Perk>> + Clone {
        self.0.iter()
    }

    /// The perk with this `id`.
    pub fn get(&self, id: &str) -> Option<&Arc<Perk>> {
        self.0.iter().find(|perk| perk.id == id)
    }
}
