//! What a player has learnt to build in a run.

use std::{collections::BTreeSet, sync::Arc};

use hullsong_ship::{Catalogue, Prototype};
use serde::{Deserialize, Serialize};

/// The kinds of part that a player may place. A grade brings those below it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Blueprints(BTreeSet<String>);

impl Blueprints {
    /// Adds a kind.
    pub fn learn(&mut self, part: &Prototype, catalogue: &Catalogue) {
        let grades = catalogue.grades_of(part.plain_kind()).filter(|it| it.grade() < part.grade());
        self.0.extend(grades.map(|it| it.kind.clone()).chain([part.kind.clone()]));
    }

    /// Whether a kind is among them.
    pub fn has(&self, kind: &str) -> bool {
        self.0.contains(kind)
    }

    /// Every kind, in order.
    pub fn kinds(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }

    /// The best grade of the plain part of this `kind` that is among them.
    pub fn best<'a>(&self, kind: &str, catalogue: &'a Catalogue) -> Option<&'a Arc<Prototype>> {
        catalogue.grades_of(kind).filter(|it| self.has(&it.kind)).last()
    }
}
