//! The list of past runs.

use hullsong_game::{Outcome, RunRecord};

use crate::prelude::*;

pub(crate) struct HistoryPage;

impl PageSource for HistoryPage {
    fn page(&self, cx: &Context) -> Option<Page> {
        let runs = cx.profile.runs();
        let wins = runs.iter().filter(|run| run.outcome == Some(Outcome::Won)).count();
        let subtitle = match runs.iter().map(|run| run.score).max() {
            Some(best) => join_facts([
                counted(runs.len(), "run"),
                counted(wins, "win"),
                format!("Best score {}", grouped(best)),
            ]),
            None => "You have begun no run yet.".into(),
        };
        let rows = runs.iter().enumerate().rev().map(|(index, run)| row(index, run, cx));
        Some(Page::new("History", subtitle).rows(rows))
    }
}

fn row(index: usize, run: &RunRecord, cx: &Context) -> Row {
    let starter = run.starter.as_ref().and_then(|id| cx.content.starters().get(id));
    let name = starter.map(|starter| starter_name(starter, cx.content));
    let name = name.or(run.last_ship().map(|ship| ship.name())).unwrap_or("Run");
    let (status, colour) = match run.outcome {
        Some(Outcome::Won) => ("WON", theme::GOLD),
        Some(Outcome::Died) => ("lost", theme::ORANGE),
        None => ("not over", theme::DIM),
    };
    let detail = join_facts([
        run.origin.date.clone(),
        format!("Tier {}", run.tier),
        format!("{:.0} min", run.minutes),
        format!("Score {}", grouped(run.score)),
    ]);
    Row::new(format!("{}. {name}", index + 1), Route::PastRun(index))
        .detail(detail)
        .value(status, colour)
        .about(format!("{} {}", fate(run, cx.content), run_terms(run)))
}
