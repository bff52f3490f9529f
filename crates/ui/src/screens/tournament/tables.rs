//! The table that each page of the tournament screen shows.

use std::sync::Arc;

use egui::Color32;
use hullsong_game::{MATCH_S, Tournament};
use hullsong_ship::{DesignPilot, Layout};

use super::Candidate;
use crate::{
    input::Action,
    text::{counted, quoted},
    theme,
    widgets::{Prompt, prompts},
};

pub(super) struct Table {
    pub(super) title: &'static str,
    pub(super) subtitle: String,
    /// The share of the matches that have been played, while some have not.
    pub(super) progress: Option<f32>,
    /// The heading of each column, and its width relative to the others.
    pub(super) columns: &'static [(&'static str, f32)],
    pub(super) rows: Vec<Row>,
    pub(super) prompts: &'static [Prompt],
}

/// What a row stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Target {
    Begin,
    Rounds,
    Candidate(usize),
    Entry(usize),
    Match(usize),
}

pub(super) enum Cell {
    Text(String),
    Checkbox(bool),
    /// A value that left and right change.
    Stepper(String),
}

pub(super) struct Row {
    pub(super) target: Target,
    pub(super) cells: Vec<Cell>,
    pub(super) colour: Color32,
    /// Shown under the table while the row is selected.
    pub(super) description: String,
    /// Shown beside the table while the row is selected.
    pub(super) ship: Option<Arc<Layout>>,
}

impl Row {
    fn new(target: Target, colour: Color32, cells: impl Into<Vec<Cell>>) -> Self {
        Self { target, cells: cells.into(), colour, description: String::new(), ship: None }
    }
}

fn text(value: impl ToString) -> Cell {
    Cell::Text(value.to_string())
}

pub(super) fn entries(candidates: &[Result<Candidate, String>], rounds: u32) -> Table {
    let ships = candidates.iter().flatten().filter(|candidate| candidate.is_entered).count();
    let matches = ships * ships.saturating_sub(1) / 2 * rounds as usize;
    let begin = Row {
        description: match ships {
            0 | 1 => "Tick at least two ships.".into(),
            _ => format!("A match that lasts {MATCH_S} seconds is drawn."),
        },
        ..Row::new(Target::Begin, theme::ACCENT, [text(""), text("Begin")])
    };
    let cells = [text(""), text(format!("Rounds: {rounds}"))];
    let rounds = Row {
        description: "How often each two meet.".into(),
        ..Row::new(Target::Rounds, theme::ACCENT, cells)
    };
    let designs = candidates.iter().enumerate().map(|(index, candidate)| match candidate {
        Ok(candidate) => candidate_row(Target::Candidate(index), candidate),
        Err(reason) => {
            // The reason starts with the design's name or its file's path.
            let path = reason.split(": ").next().unwrap_or_default();
            let cells =
                [text(""), text(path.rsplit(['/', '\\']).next().unwrap_or(path)), text("left out")];
            Row {
                description: quoted(reason),
                ..Row::new(Target::Candidate(index), theme::ORANGE, cells)
            }
        }
    });
    Table {
        title: "TOURNAMENT",
        subtitle: format!("{}, each against each: {matches} to play.", counted(ships, "ship")),
        progress: None,
        columns: &[("", 2.0), ("DESIGN", 19.0), ("FROM", 18.0), ("PIXELS", 8.0), ("PILOT", 18.0)],
        rows: [begin, rounds].into_iter().chain(designs).collect(),
        prompts: &[
            prompts::SELECT,
            ("Page", &[Action::Previous, Action::Next]),
            prompts::CHOOSE,
            prompts::CHANGE,
            ("Begin", &[Action::Panel]),
            prompts::BACK,
        ],
    }
}

fn candidate_row(
    target: Target,
    Candidate { layout, stock_name, pilot, is_entered }: &Candidate,
) -> Row {
    let cells = [
        Cell::Checkbox(*is_entered),
        text(layout.design().name()),
        text(stock_name.as_deref().unwrap_or("your library")),
        text(layout.value()),
        Cell::Stepper(pilot.title().into()),
    ];
    Row {
        description: if *pilot == DesignPilot::Wires && layout.links().is_empty() {
            "It has no wires, so it would only sit there.".into()
        } else {
            format!("{}: {}", pilot.title(), pilot.about())
        },
        ship: Some(layout.clone()),
        ..Row::new(target, if *is_entered { theme::BRIGHT } else { theme::DIM }, cells)
    }
}

pub(super) fn standings(tournament: &Tournament) -> Table {
    let all = tournament.matches().len();
    let played = tournament.matches().iter().filter(|game| game.result.is_some()).count();
    let rows = tournament.standings().into_iter().zip(1_u32..).map(|(standing, place)| {
        let (layout, pilot) = &tournament.entries()[standing.entry];
        let cells = [
            text(place),
            text(tournament.name(standing.entry)),
            text(pilot.title()),
            text(layout.value()),
            text(standing.wins),
            text(standing.losses),
            text(standing.draws),
            text(format!("{:.0}%", 100.0 * standing.score())),
        ];
        let colour = if place == 1 && played == all { theme::GOLD } else { theme::BRIGHT };
        Row { ship: Some(layout.clone()), ..Row::new(Target::Entry(standing.entry), colour, cells) }
    });
    Table {
        title: "STANDINGS",
        subtitle: format!("{played} of {all} played. A draw counts half."),
        progress: (played < all).then(|| played as f32 / all as f32),
        columns: &[
            ("", 3.0),
            ("DESIGN", 18.0),
            ("PILOT", 11.0),
            ("PIXELS", 8.0),
            ("WON", 5.0),
            ("LOST", 5.0),
            ("DRAWN", 7.0),
            ("SCORE", 6.0),
        ],
        rows: rows.collect(),
        prompts: &[prompts::SELECT, ("Its matches", &[Action::Choose]), prompts::BACK],
    }
}

pub(super) fn matches(tournament: &Tournament, entry: usize) -> Table {
    let own =
        tournament.matches().iter().enumerate().filter(|(_, game)| game.sides.contains(&entry));
    let rows = own.map(|(index, game)| {
        let [first, second] = game.sides;
        let opponent = if first == entry { second } else { first };
        let (result, colour) = match game.result.map(|result| result.winner) {
            Some(Some(winner)) if winner == entry => ("Won", theme::LIME),
            Some(Some(_)) => ("Lost", theme::ORANGE),
            Some(None) => ("Drawn", theme::BRIGHT),
            None => ("To play", theme::DIM),
        };
        let time = game.result.map_or(String::new(), |result| format!("{:.0} s", result.seconds()));
        let cells = [text(game.round), text(tournament.name(opponent)), text(result), text(time)];
        let (layout, _) = &tournament.entries()[opponent];
        Row { ship: Some(layout.clone()), ..Row::new(Target::Match(index), colour, cells) }
    });
    Table {
        title: "MATCHES",
        subtitle: tournament.name(entry),
        progress: None,
        columns: &[("ROUND", 8.0), ("AGAINST", 34.0), ("RESULT", 11.0), ("AFTER", 11.0)],
        rows: rows.collect(),
        prompts: &[
            prompts::SELECT,
            ("Watch", &[Action::Choose]),
            ("Report", &[Action::Panel]),
            prompts::BACK,
        ],
    }
}
