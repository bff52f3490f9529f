//! The parts that the build tool offers, and the grade in which it offers them.

use std::{collections::BTreeMap, sync::Arc};

use egui::Color32;
use hullsong_editor::{Draft, Edit, PartId, RefitPricing};
use hullsong_ship::{Availability, Catalogue, PartGroup, Prototype};

use crate::theme;

pub(crate) struct Stock {
    /// The kinds of part that have been salvaged, each with how many the ship and the hold have.
    salvage: Vec<(Arc<Prototype>, u64)>,
    /// The grades of each base kind that may be placed, from the lowest up.
    grades: BTreeMap<String, Vec<Arc<Prototype>>>,
    /// Each part is offered in its best grade up to this one.
    grade: u8,
    /// Whether sensors and logic are left off the tabs. A search still finds them.
    pub(crate) hides_logic: bool,
}

impl Stock {
    /// A refit's salvage, and its blueprints at their best grade. With no `pricing`, every part at grade 1.
    pub(crate) fn new(catalogue: &Catalogue, pricing: Option<&RefitPricing>) -> Self {
        let salvage = pricing.into_iter().flat_map(|pricing| {
            pricing
                .salvage()
                .kinds()
                .filter_map(|kind| Some((catalogue.find(kind)?.clone(), pricing.owned(kind))))
        });
        let is_offered = |part: &&Arc<Prototype>| {
            !part.is_hulk_core()
                && part.availability != Availability::Never
                && pricing.is_none_or(|pricing| pricing.blueprints().has(&part.kind))
        };
        let plain = catalogue.iter().filter(is_offered).filter(|part| part.grade() == 1);
        let grades = plain.map(|part| {
            (
                part.kind.clone(),
                catalogue.grades_of(&part.kind).filter(is_offered).cloned().collect(),
            )
        });
        let mut stock = Self {
            salvage: salvage.collect(),
            grades: grades.collect(),
            grade: 1,
            hides_logic: false,
        };
        if pricing.is_some() {
            stock.grade = stock.best_grade();
        }
        stock
    }

    /// One grade of each part that may be bought.
    pub(super) fn parts(&self) -> impl Iterator<Item = &Arc<Prototype>> {
        self.grades.keys().filter_map(|kind| self.best_of(kind))
    }

    pub(super) fn salvage(&self) -> impl Iterator<Item = &Arc<Prototype>> {
        self.salvage.iter().map(|(part, _)| part)
    }

    /// Every grade of every part that may be bought.
    pub(crate) fn all_grades(&self) -> Vec<Arc<Prototype>> {
        self.grades.values().flatten().cloned().collect()
    }

    pub(super) fn best_of(&self, base_kind: &str) -> Option<&Arc<Prototype>> {
        self.grades.get(base_kind)?.iter().rfind(|part| part.grade() <= self.grade)
    }

    pub(super) fn is_hidden(&self, part: &Prototype) -> bool {
        self.hides_logic && matches!(part.group, PartGroup::Sensors | PartGroup::Logic)
    }

    /// What a `part` is remembered as: its base kind, unless only salvage has it.
    pub(super) fn name_for(&self, part: &Prototype) -> String {
        let is_bought = self.best_of(part.base_kind()).is_some_and(|best| best.kind == part.kind);
        if is_bought { part.base_kind() } else { &part.kind }.into()
    }

    /// The part that [`Self::name_for`] gave this `name`.
    pub(super) fn part_for(&self, name: &str) -> Option<&Arc<Prototype>> {
        self.best_of(name).or_else(|| self.salvage().find(|part| part.kind == name))
    }

    /// The part on offer that is most like the `wanted` one, after changing to its grade.
    pub(super) fn take_like(&mut self, wanted: &Prototype) -> Option<Arc<Prototype>> {
        if let Some(salvaged) = self.salvage().find(|part| part.kind == wanted.kind) {
            return Some(salvaged.clone());
        }
        if self.best_of(wanted.base_kind())?.kind != wanted.kind {
            self.grade = wanted.grade().min(self.best_grade());
        }
        self.best_of(wanted.base_kind()).cloned()
    }

    /// The grade on offer, if there is more than one to choose from.
    pub(crate) fn grade(&self) -> Option<u8> {
        (self.best_grade() > 1).then_some(self.grade)
    }

    pub(super) fn cycle_grade(&mut self) {
        self.grade = self.grade % self.best_grade() + 1;
    }

    fn best_grade(&self) -> u8 {
        self.grades.values().flatten().map(|part| part.grade()).max().unwrap_or(1)
    }

    /// The edit that moves each of some `parts` so many `steps` through the grades that may be bought.
    pub(crate) fn regrade(&self, parts: &[PartId], steps: i8, draft: &Draft) -> Edit {
        let swaps = parts.iter().filter_map(|&id| {
            let old = draft.part(id)?.prototype();
            let wanted = old.grade().checked_add_signed(steps)?;
            Some((
                id,
                self.grades.get(old.base_kind())?.iter().find(|new| new.grade() == wanted)?.clone(),
            ))
        });
        Edit::Regrade(swaps.collect())
    }

    /// What one more of a `part` would cost, with the colour to write that in.
    pub(super) fn price_of(&self, part: &Prototype, draft: &Draft) -> (String, Color32) {
        let owned = self.salvage.iter().find(|(salvaged, _)| salvaged.kind == part.kind);
        let left = owned.map(|(_, owned)| {
            owned.saturating_sub(
                draft.parts().filter(|(_, placed)| placed.prototype().kind == part.kind).count()
                    as u64,
            )
        });
        let can_buy = self
            .grades
            .get(part.base_kind())
            .into_iter()
            .flatten()
            .any(|own| own.kind == part.kind);
        match left {
            Some(left @ 1..) => (format!("{left} free"), theme::LIME),
            Some(0) if !can_buy => ("0 free".into(), theme::DIM),
            Some(0) | None => (part.price.to_string(), theme::GOLD),
        }
    }
}
