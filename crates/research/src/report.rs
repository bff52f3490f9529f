//! The one answer to a question about research.

use crate::{Spread, Technology};

/// How research stands.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The points of a turn, spread or not.
    pub available: u32,
    /// What they can be spread over.
    pub researchable: Vec<Researchable>,
    /// What they are spread over.
    pub in_progress: Vec<InProgress>,
}

/// A technology that can be researched now.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Researchable {
    /// Which.
    pub id: String,
    /// What it takes in all or, if that is unknown, what has been spent on it.
    pub total: u32,
    /// What it still takes, if that is known.
    pub remaining: Option<u32>,
}

/// A technology that has points on it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct InProgress {
    /// Which.
    pub id: String,
    /// What it gains in a turn.
    pub points: u32,
    /// At that rate, if it is known.
    pub turns_left: Option<u32>,
}

impl Report {
    /// The points as they are spread.
    pub fn spread(&self) -> Spread {
        self.in_progress.iter().map(|it| (it.id.clone(), it.points)).collect()
    }

    /// The spread with so many points on a technology. They come from what it rules out, from those
    /// that are idle, and then from whatever has the most.
    pub fn giving<E, B>(&self, points: u32, technology: &Technology<E, B>) -> Spread {
        let (mut spread, points) = (self.spread(), points.min(self.available));
        spread.retain(|id, _| {
            *id != technology.id && (points == 0 || !technology.conflicts.contains(id))
        });
        for _ in self.available..spread.values().sum::<u32>() + points {
            spread.values_mut().max().into_iter().for_each(|most| *most -= 1);
        }
        spread.insert(technology.id.clone(), points);
        spread.retain(|_, points| *points > 0);
        spread
    }

    /// The points that are not spread.
    pub fn idle(&self) -> u32 {
        self.available - self.in_progress.iter().map(|it| it.points).sum::<u32>()
    }
}
