//! The parts that the build tool offers.

use std::sync::Arc;

use hullsong_editor::{Draft, RefitPricing};
use hullsong_ship::{Availability, Catalogue, PartGroup, Prototype};

use crate::{
    screens::workshop::panels::{Icon, Row, describe_part},
    theme,
};

pub(super) struct Palette {
    /// The kinds of part that have been salvaged, each with how many the ship and the hold have. They come first.
    salvage: Vec<(Arc<Prototype>, u64)>,
    /// One grade of each part, by group and then by price.
    parts: Vec<Arc<Prototype>>,
    /// Every grade of every part that may be placed.
    all_grades: Vec<Arc<Prototype>>,
    /// `parts` has the best grade of each part up to this one.
    grade: u8,
    /// The index of the selected part.
    pub(super) index: usize,
}

impl Palette {
    /// Offers a refit's salvage, and its blueprints at their best grade. With no `pricing`, it offers every part at grade 1.
    pub(super) fn new(catalogue: &Catalogue, pricing: Option<&RefitPricing>) -> Self {
        let blueprints = pricing.map(RefitPricing::blueprints);
        let salvage = Vec::from_iter(pricing.into_iter().flat_map(|pricing| {
            pricing
                .salvage()
                .kinds()
                .filter_map(|kind| Some((catalogue.get(kind).ok()?.clone(), pricing.owned(kind))))
        }));
        let is_offered = |part: &&Arc<Prototype>| {
            !part.is_hulk_core()
                && part.availability != Availability::Never
                && blueprints.is_none_or(|owned| owned.has(&part.kind))
        };
        let all_grades: Vec<_> = catalogue.iter().filter(is_offered).cloned().collect();
        let mut parts: Vec<_> =
            all_grades.iter().filter(|part| part.grade() == 1).cloned().collect();
        parts.sort_by_key(|part| (part.group, part.price));
        let index = salvage.len() + parts.iter().position(|part| part.kind == "hull").unwrap_or(0);
        let mut palette = Self { salvage, parts, all_grades, grade: 1, index };
        if blueprints.is_some() {
            palette.set_grade(palette.best_grade());
        }
        palette
    }

    /// The part to place. Only a run with no blueprints has none.
    pub(super) fn selected(&self) -> Option<&Arc<Prototype>> {
        self.salvage.iter().map(|(part, _)| part).chain(&self.parts).nth(self.index)
    }

    /// Selects a kind of part at its grade, and returns whether the palette offers it.
    pub(super) fn select_kind(&mut self, wanted: &Prototype) -> bool {
        if let Some(index) = self.salvage.iter().position(|(part, _)| part.kind == wanted.kind) {
            self.index = index;
            return true;
        }
        let found = self.parts.iter().position(|part| part.base_kind() == wanted.base_kind());
        let Some(index) = found else { return false };
        self.index = self.salvage.len() + index;
        if self.parts[index].kind != wanted.kind {
            self.set_grade(wanted.grade());
        }
        true
    }

    /// The grade on offer, if there is more than one to choose from.
    pub(super) fn grade(&self) -> Option<u8> {
        (self.best_grade() > 1).then_some(self.grade)
    }

    pub(super) fn cycle_grade(&mut self) {
        self.set_grade(self.grade % self.best_grade() + 1);
    }

    fn best_grade(&self) -> u8 {
        self.all_grades.iter().map(|part| part.grade()).max().unwrap_or(1)
    }

    fn set_grade(&mut self, grade: u8) {
        self.grade = grade;
        for part in &mut self.parts {
            let grades = (self.all_grades.iter())
                .filter(|other| other.base_kind() == part.base_kind() && other.grade() <= grade);
            *part = grades.max_by_key(|other| other.grade()).unwrap_or(part).clone();
        }
    }

    /// A row for each part, with its icon in the `draft`'s colour.
    pub(super) fn rows(&self, draft: &Draft) -> impl Iterator<Item = Row> {
        let row = |part: &Arc<Prototype>, group, value| Row {
            group: Some(group),
            value: Some(value),
            description: Some(describe_part(part)),
            ..Row::new(Icon::Part(part.clone(), draft.colour()), &part.name)
        };
        let salvage = self.salvage.iter().map(move |(part, owned)| {
            let placed =
                draft.parts().filter(|(_, placed)| placed.prototype().kind == part.kind).count();
            let left = owned.saturating_sub(placed as u64);
            row(
                part,
                "SALVAGE",
                (format!("{left} free"), if left > 0 { theme::LIME } else { theme::DIM }),
            )
        });
        salvage.chain(
            self.parts.iter().map(move |part| {
                row(part, title(part.group), (part.price.to_string(), theme::GOLD))
            }),
        )
    }
}

fn title(group: PartGroup) -> &'static str {
    match group {
        PartGroup::Structure => "STRUCTURE",
        PartGroup::Flight => "FLIGHT",
        PartGroup::Weapons => "WEAPONS",
        PartGroup::Defence => "DEFENCE",
        PartGroup::Supply => "SUPPLY",
        PartGroup::Control => "CONTROL",
        PartGroup::Sensors => "SENSORS",
        PartGroup::Logic => "LOGIC",
        PartGroup::Other => "OTHER",
    }
}
