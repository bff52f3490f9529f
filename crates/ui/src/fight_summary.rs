//! What the report after a fight is about, and where it leads.

use hullsong_game::FightReport;

/// The sort of fight that a report follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FightKind {
    TestFlight,
    Skirmish,
    Match,
    /// The match at this index of the tournament.
    Tournament(usize),
}

#[derive(Clone, Debug)]
pub(crate) struct FightSummary {
    pub(crate) kind: FightKind,
    pub(crate) title: String,
    /// Shown in gold at the top right, such as the score over several rounds.
    pub(crate) corner: String,
    /// The name and the report of each ship.
    pub(crate) reports: Vec<(String, FightReport)>,
}

impl FightSummary {
    /// The summary of a fight in which the player flew one ship.
    pub(crate) fn of_flight(kind: FightKind, title: &str, report: FightReport) -> Self {
        Self {
            kind,
            title: title.into(),
            corner: String::new(),
            reports: vec![(String::new(), report)],
        }
    }
}
