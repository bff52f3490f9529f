//! The catalogue: every kind of part, in every grade.

use std::{borrow::Cow, collections::BTreeMap, sync::Arc};

use hullsong_economy::{Amount, Supplies};

use crate::{DataError, Grade, LayoutRules, Outline, Prototype, Tweak, normalised};

/// The limit on the product of all tweaks to one stat of a part, counting a factor below 1 by its
/// reciprocal. Later tweaks are skipped, because enough of them would overflow the stat.
const MAX_TOTAL_FACTOR: f32 = 1000.0;
/// The limit on one part's store, so that the capacity of the largest ship still fits in a save.
const MAX_STORE: Amount = Amount::from_thousandths(50_000_000_000);

/// Every kind of part, by id.
#[derive(Clone, Debug, Default)]
pub struct Catalogue {
    prototypes: BTreeMap<String, Arc<Prototype>>,
    /// Each part that was added, before its load and its grades were worked out.
    as_added: BTreeMap<String, Arc<Prototype>>,
    grades: Vec<Grade>,
    rules: LayoutRules,
}

impl Catalogue {
    /// An empty catalogue, whose graded parts will come in these `grades` after the plain one.
    pub fn new(grades: Vec<Grade>, rules: LayoutRules) -> Self {
        Self { grades, rules, ..Self::default() }
    }

    /// A catalogue of the same parts, with other `grades` and `rules`.
    pub fn with_rules(&self, grades: Vec<Grade>, rules: LayoutRules) -> Result<Self, DataError> {
        let mut catalogue = Self::new(grades, rules);
        for part in self.as_added.values() {
            catalogue.add(Prototype::clone(part))?;
        }
        Ok(catalogue)
    }

    /// The rules for placing the parts.
    pub fn rules(&self) -> LayoutRules {
        self.rules
    }

    /// The prototypes of this base `kind` and of its higher grades, from the lowest up.
    pub fn grades_of<'a>(&'a self, kind: &str) -> impl Iterator<Item = &'a Arc<Prototype>> {
        let higher = (2..2 + self.grades.len()).map(move |number| format!("{kind}-{number}"));
        let kinds = [kind.into()].into_iter().chain(higher);
        let found = kinds.filter_map(|kind| self.prototypes.get(&kind));
        found.filter(move |part| part.base_kind() == kind)
    }

    /// Adds a prototype with its grades, or replaces the one of its kind.
    pub fn add(&mut self, mut prototype: Prototype) -> Result<(), DataError> {
        if prototype.kind.trim().is_empty() {
            return Err(DataError::at("kind", "`kind` must not be empty"));
        }
        if prototype.name.is_empty() {
            prototype.name.clone_from(&prototype.kind);
        }
        if prototype.drawing.as_ref().is_some_and(|drawing| !drawing.is_valid()) {
            let cause = "each line is two or more points, as x, y, x, y from -5 to 5, and there \
                         are at most 32 strokes in all";
            return Err(DataError::at("drawing", cause));
        }
        if prototype.size.iter().any(|side| !(1..=10).contains(side)) {
            return Err(DataError::at("size", "each side of a part must be from 1 to 10 cells"));
        }
        if prototype.outline == Outline::Wedge && prototype.size[0] != 1 {
            return Err(DataError::at("size", "a wedge is one cell wide"));
        }
        prototype.machines.check()?;
        prototype.model.check()?;
        prototype.fill_in_model();
        self.as_added.insert(prototype.kind.clone(), Arc::new(prototype.clone()));
        fill_in_load(&mut prototype, self.rules);
        let grades = self.grades.iter().zip(2..).filter(|_| prototype.graded);
        let mut higher = Vec::from_iter(grades.map(|(grade, number)| grade.of(&prototype, number)));
        // A part that was added under the kind of a grade keeps that kind.
        higher.retain(|part| !self.as_added.contains_key(&part.kind));
        for mut part in higher.into_iter().chain([prototype]) {
            clamp_stats(&mut part);
            self.prototypes.insert(part.kind.clone(), Arc::new(part));
        }
        Ok(())
    }

    /// A catalogue of the same parts at the same prices, with `tweaks` applied to their stats.
    pub fn with_tweaks(&self, tweaks: &[Tweak]) -> Cow<'_, Self> {
        let mut tweaked = Cow::Borrowed(self);
        let mut total_factors = BTreeMap::new();
        for tweak in tweaks {
            let parts = tweaked.to_mut().prototypes.values_mut().enumerate();
            for (index, part) in parts.filter(|(_, part)| tweak.applies_to(part)) {
                let is_within_limit = tweak.modifier.factors().all(|(stat, factor)| {
                    let total = total_factors.entry((index, stat)).or_insert(1.0);
                    *total *= factor.max(factor.recip());
                    *total <= MAX_TOTAL_FACTOR
                });
                if is_within_limit {
                    tweak.modifier.apply_to(Arc::make_mut(part));
                    clamp_stats(Arc::make_mut(part));
                }
            }
        }
        tweaked
    }

    /// The prototypes, in the order of their ids.
    pub fn iter(&self) -> impl Iterator<Item = &Arc<Prototype>> + Clone {
        self.prototypes.values()
    }

    /// The prototype of this `kind`, if there is one.
    pub fn find(&self, kind: &str) -> Option<&Arc<Prototype>> {
        self.prototypes.get(kind)
    }

    /// The prototype of the kind that is `typed`, in any case or spelling, if only one can be meant.
    pub fn find_as_typed(&self, typed: &str) -> Option<&Arc<Prototype>> {
        self.find(typed).or_else(|| {
            let typed = normalised(typed);
            let mut alike = self.iter().filter(|part| normalised(&part.kind) == typed);
            alike.next().filter(|_| alike.next().is_none())
        })
    }

    /// The prototype of this `kind`. The error suggests a known kind with a similar spelling.
    pub fn get(&self, kind: &str) -> Result<&Arc<Prototype>, DataError> {
        self.prototypes.get(kind).ok_or_else(|| {
            let typed: String = kind.to_lowercase().chars().take(64).collect();
            let nearest =
                (self.prototypes.keys().map(|known| (strsim::levenshtein(known, &typed), known)))
                    .min()
                    .filter(|&(edits, _)| edits <= 2);
            let hint = match nearest {
                Some((_, known)) => format!("did you mean `{known}`?"),
                None => {
                    "`hullsong parts` lists them, and `hullsong mods` the mods that are off".into()
                }
            };
            DataError::at("kind", format!("unknown part `{kind}`; {hint}"))
        })
    }
}

/// Works out from its price the load and the capacity that a part's file leaves out.
fn fill_in_load(part: &mut Prototype, rules: LayoutRules) {
    let price = part.price.count() as f32;
    let load = (price / rules.pixels_per_load).ceil().max(1.0) as u16;
    part.load.get_or_insert(if part.machines.draws_on_core() { load } else { 0 });
    let is_a_core = part.machines.core || part.machines.drone.is_some();
    if is_a_core && part.load_capacity == 0.0 {
        part.load_capacity = rules.default_load_capacity * (price / 100.0).sqrt().max(1.0);
    }
}

/// Keeps a modified part alive, and its store within what a save can hold.
fn clamp_stats(part: &mut Prototype) {
    part.health = part.health.max(f32::MIN_POSITIVE);
    let store = &mut part.machines.store;
    *store = store.map(|store| Supplies::from_fn(|resource| store[resource].min(MAX_STORE)));
}
