//! The parts that a player has learnt to build in a run.

use std::{collections::BTreeSet, sync::Arc};

use hullsong_ship::{Catalogue, Prototype};
use serde::{Deserialize, Serialize};

/// The kinds of part that a player may place. Owning a grade includes all lower grades.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Blueprints(BTreeSet<String>);

impl Blueprints {
    /// Adds the kind of `part`, and its lower grades.
    pub fn learn(&mut self, part: &Prototype, catalogue: &Catalogue) {
        let grades =
            catalogue.grades_of(part.base_kind()).filter(|other| other.grade() < part.grade());
        self.0.extend(grades.map(|lower| lower.kind.clone()).chain([part.kind.clone()]));
    }

    /// Whether the player may place this `kind`.
    pub fn has(&self, kind: &str) -> bool {
        self.0.contains(kind)
    }

    /// Every kind that the player may place, in order of name.
    pub fn kinds(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }

    /// The highest grade of the ungraded `kind` that the player may place.
    pub fn best<'a>(&self, kind: &str, catalogue: &'a Catalogue) -> Option<&'a Arc<Prototype>> {
        catalogue.grades_of(kind).filter(|part| self.has(&part.kind)).last()
    }
}
