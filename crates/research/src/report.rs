//! A snapshot of a player's research, for screens and for the bot.

use crate::{Allocation, Technology};

/// What a player can research, and how the points are allocated.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ResearchReport {
    /// The points of each turn, whether or not they are allocated.
    pub available: u32,
    /// The technologies that points can be allocated to.
    pub researchable: Vec<Researchable>,
    /// The technologies that have points allocated to them.
    pub in_progress: Vec<InProgress>,
}

/// A technology that can be researched now.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Researchable {
    /// The technology's id.
    pub id: String,
    /// The technology's whole cost or, if its cost is uncertain, the points spent on it so far.
    pub total: u32,
    /// The points that are still needed, or `None` if the cost is uncertain.
    pub remaining: Option<u32>,
}

/// A technology that has points allocated to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InProgress {
    /// The technology's id.
    pub id: String,
    /// The points that the technology gets in each turn.
    pub points: u32,
    /// The turns until the technology is learnt, or `None` if its cost is uncertain.
    pub turns_left: Option<u32>,
}

impl ResearchReport {
    /// The current allocation.
    pub fn allocation(&self) -> Allocation {
        self.in_progress.iter().map(|project| (project.id.clone(), project.points)).collect()
    }

    /// The current allocation, changed to give `points` to `technology`. They are taken from the
    /// technologies that conflict with it, then from idle points, and then from whichever has the most.
    pub fn allocation_with<E, B>(&self, points: u32, technology: &Technology<E, B>) -> Allocation {
        let points = points.min(self.available);
        let mut allocation = self.allocation();
        allocation.retain(|id, _| {
            *id != technology.id && (points == 0 || !technology.conflicts.contains(id))
        });
        let excess = (allocation.values().sum::<u32>() + points).saturating_sub(self.available);
        for _ in 0..excess {
            if let Some(largest) = allocation.values_mut().max() {
                *largest -= 1;
            }
        }
        allocation.insert(technology.id.clone(), points);
        allocation.retain(|_, points| *points > 0);
        allocation
    }

    /// The points of each turn that are not allocated.
    pub fn idle(&self) -> u32 {
        self.available - self.in_progress.iter().map(|project| project.points).sum::<u32>()
    }
}
