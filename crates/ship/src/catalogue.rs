//! Every kind of part, in every grade.

use std::{borrow::Cow, collections::BTreeMap, sync::Arc};

use hullsong_economy::{Amount, Supplies};

use crate::{Fault, Grade, Outline, Prototype, Tweak};

/// The changes to one figure of a part, up and down, come to no more than this factor. Any further
/// one is left out, or a heap of them would overflow.
const MOST_STRAIN: f32 = 1000.0;
/// So that a whole ship of such stores holds no more than a save can say.
const LARGEST_STORE: Amount = Amount::from_thousandths(50_000_000_000);

/// Every kind of part, by id.
#[derive(Clone, Debug, Default)]
pub struct Catalogue {
    prototypes: BTreeMap<String, Arc<Prototype>>,
    grades: Vec<Grade>,
}

impl Catalogue {
    /// An empty catalogue, whose graded parts will come in these `grades` after the plain one.
    pub fn with_grades(grades: Vec<Grade>) -> Self {
        Self { grades, ..Self::default() }
    }

    /// The plain part of this `kind` and its grades, from the lowest up.
    pub fn grades_of<'a>(&'a self, kind: &str) -> impl Iterator<Item = &'a Arc<Prototype>> {
        let better = (2..2 + self.grades.len()).map(move |number| format!("{kind}-{number}"));
        let found =
            [kind.into()].into_iter().chain(better).filter_map(|it| self.prototypes.get(&it));
        found.filter(move |part| part.plain_kind() == kind)
    }

    /// Adds a prototype with its grades, or replaces the one of its kind.
    pub fn add(&mut self, mut prototype: Prototype) -> Result<(), Fault> {
        if prototype.kind.trim().is_empty() {
            return Err(Fault::at("kind", "`kind` must not be empty"));
        }
        if prototype.name.is_empty() {
            prototype.name.clone_from(&prototype.kind);
        }
        if prototype.drawing.as_ref().is_some_and(|drawing| !drawing.is_sound()) {
            let cause = "each line is two or more points, as x, y, x, y from -5 to 5, and there \
                         are at most 32 strokes in all";
            return Err(Fault::at("drawing", cause));
        }
        if prototype.size.iter().any(|side| !(1..=8).contains(side)) {
            return Err(Fault::at("size", "each side of a part must be from 1 to 8 cells"));
        }
        if prototype.outline == Outline::Wedge && prototype.size != [1, 1] {
            return Err(Fault::at("size", "a wedge covers one cell"));
        }
        prototype.machines.check()?;
        let grades = self.grades.iter().zip(2..).filter(|_| prototype.graded);
        let better: Vec<_> = grades.map(|(grade, number)| grade.of(&prototype, number)).collect();
        for mut part in better.into_iter().chain([prototype]) {
            bound(&mut part);
            self.prototypes.insert(part.kind.clone(), Arc::new(part));
        }
        Ok(())
    }

    /// The same parts at the same prices, with these changes to their figures.
    pub fn tuned(&self, tweaks: &[Tweak]) -> Cow<'_, Self> {
        let (mut tuned, mut strains) = (Cow::Borrowed(self), BTreeMap::new());
        for tweak in tweaks {
            let parts = tuned.to_mut().prototypes.values_mut().enumerate();
            for (index, part) in parts.filter(|it| tweak.touches(it.1)) {
                let is_bearable = tweak.by.factors().all(|(figure, by)| {
                    let strain = strains.entry((index, figure)).or_insert(1.0);
                    *strain *= by.max(by.recip());
                    *strain <= MOST_STRAIN
                });
                if is_bearable {
                    tweak.by.apply_to(Arc::make_mut(part));
                    bound(Arc::make_mut(part));
                }
            }
        }
        tuned
    }

    /// The prototypes, in the order of their ids.
    pub fn iter(&self) -> impl Iterator<Item = &Arc<Prototype>> + Clone {
        self.prototypes.values()
    }

    /// The prototype of this `kind`, if there is one.
    pub fn find(&self, kind: &str) -> Option<&Arc<Prototype>> {
        self.prototypes.get(kind)
    }

    /// The prototype of this `kind`, or else what may have been meant.
    pub fn get(&self, kind: &str) -> Result<&Arc<Prototype>, Fault> {
        self.prototypes.get(kind).ok_or_else(|| {
            let typed: String = kind.to_lowercase().chars().take(64).collect();
            let nearest =
                (self.prototypes.keys().map(|known| (strsim::levenshtein(known, &typed), known)))
                    .min()
                    .filter(|&(edits, _)| edits <= 2);
            let hint = match nearest {
                Some((_, known)) => format!("did you mean `{known}`?"),
                None => "`hullsong parts` lists them".into(),
            };
            Fault::at("kind", format!("unknown part `{kind}`; {hint}"))
        })
    }
}

fn bound(part: &mut Prototype) {
    part.health = part.health.max(f32::MIN_POSITIVE);
    let store = &mut part.machines.store;
    *store = store.map(|store| Supplies::from_fn(|it| store[it].min(LARGEST_STORE)));
}
