//! How each technology stands for the player, and the panel that describes the selected one.

use hullsong_content::Technology;
use hullsong_research::ResearchReport;

use crate::prelude::*;

/// The panel lists at most this many benefits, and as many technologies that a fork would lose.
const MAX_LISTED: usize = 3;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Status {
    Learnt,
    Available,
    /// It needs something that is not learnt yet.
    Locked,
    /// The other side of a fork was taken.
    RuledOut,
}

pub(super) struct ResearchStatus<'a> {
    pub(super) run: RunView<'a>,
    pub(super) selected: &'a Technology,
    /// What learning the selected technology would rule out.
    pub(super) at_stake: Vec<&'a Technology>,
    ruled_out: Vec<&'a Technology>,
    report: ResearchReport,
}

impl<'a> ResearchStatus<'a> {
    pub(super) fn new(selected: usize, run: RunView<'a>) -> Option<Self> {
        let graph = run.content().technologies();
        let selected = graph.technologies().get(selected)?;
        let ruled_out =
            run.research().state().learnt().flat_map(|id| graph.ruled_out_by(id)).collect();
        let report = run.research().report();
        let mut status = Self { run, selected, at_stake: Vec::new(), ruled_out, report };
        let is_open = |technology: &&Technology| {
            matches!(status.of(technology), Status::Available | Status::Locked)
        };
        if is_open(&selected) {
            status.at_stake = graph.ruled_out_by(&selected.id).filter(is_open).collect();
        }
        Some(status)
    }

    pub(super) fn of(&self, technology: &Technology) -> Status {
        if self.run.research().state().has_learnt(&technology.id) {
            Status::Learnt
        } else if self.run.research().state().can_research(technology) {
            Status::Available
        } else if self.ruled_out.iter().any(|other| other.id == technology.id) {
            Status::RuledOut
        } else {
            Status::Locked
        }
    }

    /// A technology's name, if the player knows it.
    pub(super) fn shown_name<'t>(&self, technology: &'t Technology) -> Option<&'t str> {
        self.run.research().state().knows(technology).then_some(&technology.name)
    }

    /// The points that a technology gets each turn, or a tick once it is learnt.
    pub(super) fn badge(&self, technology: &Technology) -> String {
        match self.report.in_progress.iter().find(|project| project.id == technology.id) {
            Some(project) => format!("+{}", project.points),
            None if self.of(technology) == Status::Learnt => "✓".into(),
            None => String::new(),
        }
    }

    /// How far research on a technology has got, from 0 to 1, if its cost is known.
    pub(super) fn progress(&self, technology: &Technology) -> Option<f32> {
        let project =
            self.report.researchable.iter().find(|project| project.id == technology.id)?;
        Some(1.0 - project.remaining? as f32 / project.total as f32)
    }

    pub(super) fn headline(&self) -> String {
        let saved = self.run.research().saved_turns();
        if saved > 0 && self.report.in_progress.is_empty() {
            let turns = counted(saved.into(), "turn");
            return format!(
                "Choose a technology. It gets your {turns} saved when you next clear a system."
            );
        }
        format!(
            "Each system that you clear earns {}. Not assigned: {}. Systems that still count in this tier: {}.",
            counted(self.report.available as usize, "point"),
            self.report.idle(),
            self.run.research().turns_left_in_tier(),
        )
    }

    pub(super) fn show_details(&self, ui: &mut Ui) {
        let technology = self.selected;
        ui.spacing_mut().item_spacing.y = 4.0;
        if self.run.research().state().knows(technology) {
            ui.text(&technology.name, theme::HEADING);
            ui.text(&technology.description, theme::BODY);
            ui.section("GIVES", theme::DIM);
            let provides = technology.provides.iter().map(ToString::to_string);
            let benefits = technology.benefits.iter().map(ToString::to_string);
            for benefit in provides.chain(benefits).take(MAX_LISTED) {
                ui.text(&benefit, theme::ROW.in_colour(theme::ACCENT));
            }
        } else {
            ui.text("Not known yet", theme::HEADING);
        }
        ui.add_space(10.0);
        ui.text(&self.requirements(), theme::ROW);
        if !self.at_stake.is_empty() {
            let style = theme::ROW.in_colour(theme::DANGER);
            let named = self.at_stake.iter().filter(|lost| self.shown_name(lost).is_some());
            let listed: Vec<_> = named.take(MAX_LISTED).collect();
            ui.section("LEARNING THIS LOCKS OUT", theme::ORANGE);
            for lost in &listed {
                ui.text(&technology_summary(lost), style);
            }
            if let more @ 1.. = self.at_stake.len() - listed.len() {
                ui.text(&format!("And {more} more, which would have followed."), style);
            }
        }
        ui.add_space(16.0);
        ui.text(
            "Spare points go to the cheapest technology that locks out no other.",
            theme::LABEL,
        );
    }

    /// What it would take to learn the selected technology.
    fn requirements(&self) -> String {
        let id = &self.selected.id;
        let Some(project) = self.report.researchable.iter().find(|project| project.id == *id)
        else {
            return match self.of(self.selected) {
                Status::Learnt => "Learnt.".into(),
                Status::RuledOut => "Ruled out, by a fork that you took.".into(),
                Status::Available | Status::Locked => {
                    format!("It needs {}.", self.missing_prerequisites())
                }
            };
        };
        let total = counted(project.total as usize, "point");
        let left = match project.remaining {
            Some(remaining) => format!("{remaining} of {total} still to go."),
            None => format!("Nobody can tell what it will take. Spent so far: {total}."),
        };
        let funded = self.report.in_progress.iter().find(|project| project.id == *id);
        match funded.and_then(|project| project.turns_left) {
            Some(turns) => format!("{left} At this rate, {}.", counted(turns as usize, "turn")),
            None => left,
        }
    }

    fn missing_prerequisites(&self) -> String {
        let research = self.run.research().state();
        let missing = self.selected.prerequisites.iter().filter(|id| !research.has_learnt(id));
        let missing = missing.filter_map(|id| self.run.content().technologies().get(id));
        let (known, unknown): (Vec<_>, Vec<_>) = missing.partition(|needed| research.knows(needed));
        let unknown = (!unknown.is_empty()).then(|| counted(unknown.len(), "unknown technology"));
        let names = known.into_iter().map(|needed| needed.name.clone()).chain(unknown);
        names.collect::<Vec<_>>().join(" and ")
    }
}
