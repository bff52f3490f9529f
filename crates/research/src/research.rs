//! One player's research.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::{InProgress, ResearchReport, Researchable, RuleSet, TechGraph, Technology};

/// The points that each technology gets in a turn, by id.
pub type Allocation = BTreeMap<String, u32>;

/// Why an [`Allocation`] was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the error messages describe the variants")]
pub enum AllocationError {
    #[error("that takes {0} points, and a turn has {1}")]
    OverBudget(u64, u32),
    #[error("{0} cannot be researched now")]
    NotResearchable(String),
    #[error("{0} and {1} rule each other out")]
    Conflict(String, String),
}

/// What one player knows of, has learnt and is researching.
///
/// Several methods take an `income`: the points that the ship's core and labs make in a turn.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Research {
    rules: RuleSet,
    /// The technologies that were made known by [`Self::reveal`].
    revealed: BTreeSet<String>,
    learnt: BTreeSet<String>,
    /// The points spent so far on each unfinished technology.
    spent: BTreeMap<String, u32>,
    allocation: Allocation,
}

impl Research {
    /// The research of a player who has learnt nothing.
    pub fn new(rules: RuleSet) -> Self {
        Self { rules, ..Self::default() }
    }

    /// How points are counted.
    pub fn rules(&self) -> RuleSet {
        self.rules
    }

    /// The ids of the technologies that have been learnt.
    pub fn learnt(&self) -> impl Iterator<Item = &str> {
        self.learnt.iter().map(String::as_str)
    }

    /// Whether the technology with this id has been learnt.
    pub fn has_learnt(&self, id: &str) -> bool {
        self.learnt.contains(id)
    }

    /// Whether the player has heard of `technology`. Learning any one prerequisite makes it known, and
    /// one without prerequisites is known from the start. So is each side of a fork.
    pub fn knows<E, B>(&self, technology: &Technology<E, B>) -> bool {
        let Technology { id, prerequisites, conflicts, .. } = technology;
        prerequisites.is_empty()
            || !conflicts.is_empty()
            || self.revealed.contains(id)
            || prerequisites.iter().chain([id]).any(|id| self.has_learnt(id))
    }

    /// Whether all prerequisites of `technology` are learnt, but neither it nor any of its conflicts.
    pub fn can_research<E, B>(&self, technology: &Technology<E, B>) -> bool {
        let Technology { id, prerequisites, conflicts, .. } = technology;
        prerequisites.iter().all(|id| self.has_learnt(id))
            && !conflicts.iter().chain([id]).any(|id| self.has_learnt(id))
    }

    /// Makes a technology known without learning it, as a data bank or a scan does.
    pub fn reveal(&mut self, id: &str) {
        self.revealed.insert(id.into());
    }

    /// Makes a technology learnt, whatever its cost and prerequisites. Returns whether it is new.
    pub fn grant<E, B>(&mut self, graph: &TechGraph<E, B>, id: &str) -> bool {
        let is_new = graph.get(id).is_some() && self.learnt.insert(id.into());
        let mut allocation = std::mem::take(&mut self.allocation);
        allocation
            .retain(|id, _| graph.get(id).is_some_and(|technology| self.can_research(technology)));
        self.allocation = allocation;
        self.spent.remove(id);
        is_new
    }

    /// Reports the state of research. If the income has fallen below what is allocated, the
    /// technologies that come last in the graph go short.
    pub fn report<E, B>(&self, graph: &TechGraph<E, B>, income: u32) -> ResearchReport {
        let researchable: Vec<_> =
            self.researchable(graph).map(|technology| self.progress(technology)).collect();
        let available = self.rules.available(income);
        let mut unassigned = available;
        let mut in_progress = Vec::new();
        for Researchable { id, remaining, .. } in &researchable {
            let points = self.allocated(id).min(unassigned);
            if points > 0 {
                unassigned -= points;
                let turns_left = remaining.map(|remaining| remaining.div_ceil(points).max(1));
                in_progress.push(InProgress { id: id.clone(), points, turns_left });
            }
        }
        ResearchReport { available, researchable, in_progress }
    }

    fn researchable<'a, E, B>(
        &self,
        graph: &'a TechGraph<E, B>,
    ) -> impl Iterator<Item = &'a Technology<E, B>> {
        graph.technologies().iter().filter(|technology| self.can_research(technology))
    }

    fn allocated(&self, id: &str) -> u32 {
        self.allocation.get(id).copied().unwrap_or(0)
    }

    fn progress<E, B>(&self, technology: &Technology<E, B>) -> Researchable {
        let id = technology.id.clone();
        let spent = self.spent.get(&id).copied().unwrap_or(0);
        if technology.uncertain {
            return Researchable { id, total: spent, remaining: None };
        }
        let total = self.rules.cost(technology.points);
        Researchable { id, total, remaining: Some(total.saturating_sub(spent)) }
    }

    /// Checks whether [`Self::set_allocation`] would accept `allocation`.
    pub fn check_allocation<E, B>(
        &self,
        graph: &TechGraph<E, B>,
        income: u32,
        allocation: &Allocation,
    ) -> Result<(), AllocationError> {
        let has_points = |id: &&String| allocation.get(*id).is_some_and(|&points| points > 0);
        let name = |id: &String| graph.get(id).map_or(id, |technology| &technology.name).clone();
        for id in allocation.keys().filter(has_points) {
            let technology = graph
                .get(id)
                .filter(|technology| self.can_research(technology))
                .ok_or_else(|| AllocationError::NotResearchable(name(id)))?;
            if let Some(other) = technology.conflicts.iter().find(has_points) {
                return Err(AllocationError::Conflict(name(id), name(other)));
            }
        }
        let total = allocation.values().copied().map(u64::from).sum();
        let available = self.rules.available(income);
        if total > available.into() {
            return Err(AllocationError::OverBudget(total, available));
        }
        Ok(())
    }

    /// Replaces the whole allocation. On an error, the old one stays.
    pub fn set_allocation<E, B>(
        &mut self,
        graph: &TechGraph<E, B>,
        income: u32,
        allocation: Allocation,
    ) -> Result<ResearchReport, AllocationError> {
        self.check_allocation(graph, income, &allocation)?;
        self.allocation = allocation;
        Ok(self.report(graph, income))
    }

    /// Spends one turn's points as they are allocated, and returns the ids of what is learnt.
    ///
    /// Points that are idle, or left over from a finished technology, go to those in progress and then
    /// to the cheapest. They never start one that has conflicts, since that is the player's decision.
    pub fn take_turn<E, B>(&mut self, graph: &TechGraph<E, B>, income: u32) -> Vec<String> {
        let report = self.report(graph, income);
        let mut learnt = Vec::new();
        let mut spare = report.idle();
        for InProgress { id, points, .. } in &report.in_progress {
            spare += self.spend(graph, id, *points, &mut learnt);
        }
        while spare > 0 {
            let is_chosen = |technology: &Technology<E, B>| self.allocated(&technology.id) > 0;
            let next = self
                .researchable(graph)
                .filter(|technology| technology.conflicts.is_empty() || is_chosen(technology))
                .min_by_key(|technology| (!is_chosen(technology), technology.points));
            let Some(next) = next else { break };
            spare = self.spend(graph, &next.id, spare, &mut learnt);
        }
        learnt
    }

    /// Spends `points` on a technology, and adds it to `learnt` if that finishes it. Returns the
    /// points that are left over.
    fn spend<E, B>(
        &mut self,
        graph: &TechGraph<E, B>,
        id: &str,
        points: u32,
        learnt: &mut Vec<String>,
    ) -> u32 {
        let Some(technology) = graph.get(id) else { return points };
        let spent = self.spent.entry(id.into()).or_default();
        *spent = spent.saturating_add(points);
        let Some(surplus) = spent.checked_sub(self.rules.cost(technology.points)) else {
            return 0;
        };
        self.grant(graph, id);
        learnt.push(id.into());
        surplus
    }
}
