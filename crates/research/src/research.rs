//! One player's research.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::{Graph, InProgress, Report, Researchable, RuleSet, Technology};

/// The points that each technology gets in a turn, by id.
pub type Spread = BTreeMap<String, u32>;

/// Why a spread was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum SpreadError {
    #[error("that takes {0} points, and a turn has {1}")]
    OverBudget(u64, u32),
    #[error("{0} cannot be researched now")]
    NotResearchable(String),
    #[error("{0} and {1} rule each other out")]
    Conflict(String, String),
}

/// What one player knows, has learnt and is working on. Wherever a method asks for what is `made`,
/// that is the points that the ship's core and labs make in a turn.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Research {
    rules: RuleSet,
    /// Known otherwise than by a prerequisite.
    revealed: BTreeSet<String>,
    learnt: BTreeSet<String>,
    spent: BTreeMap<String, u32>,
    spread: Spread,
}

impl Research {
    /// With nothing learnt.
    pub fn new(rules: RuleSet) -> Self {
        Self { rules, ..Self::default() }
    }

    /// How its points are counted.
    pub fn rules(&self) -> RuleSet {
        self.rules
    }

    /// The ids of what has been learnt.
    pub fn learnt(&self) -> impl Iterator<Item = &str> {
        self.learnt.iter().map(String::as_str)
    }

    /// Whether the technology with this id has been.
    pub fn has_learnt(&self, id: &str) -> bool {
        self.learnt.contains(id)
    }

    /// Whether the player has heard of it. One with no prerequisite is known from the start.
    pub fn knows<E, B>(&self, technology: &Technology<E, B>) -> bool {
        let Technology { id, prerequisites, .. } = technology;
        prerequisites.is_empty()
            || self.revealed.contains(id)
            || prerequisites.iter().chain([id]).any(|it| self.has_learnt(it))
    }

    /// Whether every prerequisite is learnt, and neither it nor a conflict.
    pub fn can_research<E, B>(&self, technology: &Technology<E, B>) -> bool {
        let Technology { id, prerequisites, conflicts, .. } = technology;
        prerequisites.iter().all(|it| self.has_learnt(it))
            && !conflicts.iter().chain([id]).any(|it| self.has_learnt(it))
    }

    /// Makes a technology known, as a data bank or a stranger does.
    pub fn reveal(&mut self, id: &str) {
        self.revealed.insert(id.into());
    }

    /// Makes it learnt as a gift, whatever it would have taken. Says whether it is new.
    pub fn give<E, B>(&mut self, graph: &Graph<E, B>, id: &str) -> bool {
        let is_new = graph.get(id).is_some() && self.learnt.insert(id.into());
        let mut spread = std::mem::take(&mut self.spread);
        spread.retain(|id, _| graph.get(id).is_some_and(|it| self.can_research(it)));
        self.spread = spread;
        self.spent.remove(id);
        is_new
    }

    /// How things stand. If labs have been lost, the last of the spread goes short.
    pub fn report<E, B>(&self, graph: &Graph<E, B>, made: u32) -> Report {
        let open = graph.technologies().iter().filter(|it| self.can_research(it));
        let researchable: Vec<_> = open.map(|it| self.standing(it)).collect();
        let available = self.rules.available(made);
        let mut left = available;
        let in_progress = researchable.iter().filter_map(|it| {
            let points = Some(left.min(*self.spread.get(&it.id)?)).filter(|&it| it > 0)?;
            left -= points;
            let turns_left = it.remaining.map(|remaining| remaining.div_ceil(points).max(1));
            Some(InProgress { id: it.id.clone(), points, turns_left })
        });
        Report { available, in_progress: in_progress.collect(), researchable }
    }

    fn standing<E, B>(&self, technology: &Technology<E, B>) -> Researchable {
        let (id, total) = (technology.id.clone(), self.rules.total(technology.points));
        let spent = self.spent.get(&id).copied().unwrap_or(0);
        match technology.uncertain {
            true => Researchable { id, total: spent, remaining: None },
            false => Researchable { id, total, remaining: Some(total.saturating_sub(spent)) },
        }
    }

    /// Whether [`Self::set_spread`] would take this one.
    pub fn check<E, B>(
        &self,
        graph: &Graph<E, B>,
        made: u32,
        spread: &Spread,
    ) -> Result<(), SpreadError> {
        let has_points = |id: &String| spread.get(id).is_some_and(|&points| points > 0);
        let name = |id: &String| graph.get(id).map_or(id, |it| &it.name).clone();
        for id in spread.keys().filter(|id| has_points(id)) {
            let technology = graph.get(id).filter(|it| self.can_research(it));
            let technology = technology.ok_or_else(|| SpreadError::NotResearchable(name(id)))?;
            if let Some(other) = technology.conflicts.iter().find(|it| has_points(it)) {
                return Err(SpreadError::Conflict(name(id), name(other)));
            }
        }
        let (asked, available) =
            (spread.values().map(|&it| u64::from(it)).sum(), self.rules.available(made));
        if asked > available.into() {
            Err(SpreadError::OverBudget(asked, available))
        } else {
            Ok(())
        }
    }

    /// Replaces the spread whole, or leaves it as it was.
    pub fn set_spread<E, B>(
        &mut self,
        graph: &Graph<E, B>,
        made: u32,
        spread: Spread,
    ) -> Result<Report, SpreadError> {
        self.check(graph, made, &spread)?;
        self.spread = spread;
        Ok(self.report(graph, made))
    }

    /// Spends a turn's points as they are spread, and returns the ids of what is learnt.
    ///
    /// Points that are idle, or left over from what is finished, go to whatever else is in progress
    /// and then to the cheapest there is. They never pick a side of a fork.
    pub fn take_turn<E, B>(&mut self, graph: &Graph<E, B>, made: u32) -> Vec<String> {
        let (report, mut learnt) = (self.report(graph, made), Vec::new());
        let mut spare = report.idle();
        for InProgress { id, points, .. } in &report.in_progress {
            spare += self.spend(graph, id, *points, &mut learnt);
        }
        while spare > 0 {
            let open = graph.technologies().iter().filter(|it| self.can_research(it));
            let is_chosen = |id| self.spread.get(id).is_some_and(|&points| points > 0);
            let next = open
                .filter(|it| it.conflicts.is_empty() || is_chosen(&it.id))
                .min_by_key(|it| (!is_chosen(&it.id), it.points));
            let Some(next) = next else { break };
            spare = self.spend(graph, &next.id, spare, &mut learnt);
        }
        learnt
    }

    /// Returns the points that it did not take.
    fn spend<E, B>(
        &mut self,
        graph: &Graph<E, B>,
        id: &str,
        points: u32,
        learnt: &mut Vec<String>,
    ) -> u32 {
        let Some(technology) = graph.get(id) else { return points };
        let spent = self.spent.entry(id.into()).or_default();
        *spent = spent.saturating_add(points);
        let Some(surplus) = spent.checked_sub(self.rules.total(technology.points)) else {
            return 0;
        };
        self.give(graph, id);
        learnt.push(id.into());
        surplus
    }
}
