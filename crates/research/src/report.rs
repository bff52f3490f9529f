//! The one answer to a question about research.

use crate::Spread;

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

    /// Those that are not.
    pub fn idle(&self) -> u32 {
        self.available - self.in_progress.iter().map(|it| it.points).sum::<u32>()
    }
}
