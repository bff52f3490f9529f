//! What each tournament screen says.

use std::sync::Arc;

use egui::Color32;
use hullsong_game::{MATCH_S, Tournament};
use hullsong_ship::{Flier, Layout};

use super::{Page, ROUNDS, Tourney};
use crate::{
    bindings::Action,
    prompts::{self, Prompt},
    theme,
    words::{counted, quoted},
};

/// Its heading, and where it starts.
pub(super) type Column = (&'static str, f32);

pub(super) struct Table {
    pub(super) title: &'static str,
    pub(super) line: String,
    /// From 0 to 1, while matches are being played.
    pub(super) progress: Option<f32>,
    pub(super) columns: &'static [Column],
    pub(super) rows: Vec<Row>,
    pub(super) prompts: &'static [Prompt],
}

#[derive(Default)]
pub(super) struct Row {
    pub(super) cells: Vec<String>,
    pub(super) colour: Color32,
    /// Whether its box is ticked, if it has one.
    pub(super) tick: Option<bool>,
    /// Whether its last cell can be stepped through.
    pub(super) steps: bool,
    /// Under the table, while it is selected.
    pub(super) about: String,
    pub(super) ship: Option<Arc<Layout>>,
    /// The index of the entry or the match that it stands for.
    pub(super) target: usize,
}

impl Tourney {
    pub(super) fn table(&self) -> Table {
        match (self.page, &self.tournament) {
            (Page::Standings, Some(tournament)) => standings(tournament),
            (Page::Matches(entry), Some(tournament)) => matches(tournament, entry),
            _ => self.entry_list(),
        }
    }

    fn entry_list(&self) -> Table {
        let (ships, rounds) = (self.entries().len(), ROUNDS[self.rounds]);
        let count = ships * ships.saturating_sub(1) / 2 * rounds as usize;
        let fixed = |label: &str, last: String, about: String| Row {
            steps: !last.is_empty(),
            cells: vec![label.into(), String::new(), String::new(), last],
            colour: theme::ACCENT,
            about,
            ..Row::default()
        };
        let about = if ships < 2 {
            "Tick at least two ships.".into()
        } else {
            format!("A match that lasts {MATCH_S} seconds is drawn.")
        };
        let rows = [
            fixed("Begin", String::new(), about),
            fixed("Rounds", rounds.to_string(), "How often each two meet.".into()),
        ];
        let designs = self.candidates.iter().map(|candidate| match candidate {
            Ok(it) => Row {
                cells: vec![
                    it.layout.design().name().into(),
                    it.stock.clone().unwrap_or("your library".into()),
                    it.layout.value().to_string(),
                    it.pilot.title().into(),
                ],
                colour: if it.is_in { theme::BRIGHT } else { theme::DIM },
                tick: Some(it.is_in),
                steps: true,
                about: match it.pilot {
                    Flier::Wires if it.layout.links().is_empty() => {
                        "It has no wires, so it would only sit there.".into()
                    }
                    pilot => format!("{}: {}", pilot.title(), pilot.about()),
                },
                ship: Some(it.layout.clone()),
                target: 0,
            },
            Err(trouble) => Row {
                cells: vec![
                    trouble
                        .split(": ")
                        .next()
                        .and_then(|it| it.rsplit(['/', '\\']).next())
                        .unwrap_or_default()
                        .into(),
                    "left out".into(),
                ],
                colour: theme::ORANGE,
                about: quoted(trouble),
                ..Row::default()
            },
        });
        Table {
            title: "TOURNAMENT",
            line: format!("{}, each against each: {count} to play.", counted(ships, "ship")),
            progress: None,
            columns: &[("DESIGN", 42.0), ("FROM", 250.0), ("PIXELS", 450.0), ("PILOT", 560.0)],
            rows: rows.into_iter().chain(designs).collect(),
            prompts: &[
                prompts::SELECT,
                ("Page", &[Action::PreviousSystem, Action::NextSystem]),
                prompts::CHOOSE,
                prompts::CHANGE,
                ("Begin", &[Action::Panel]),
                prompts::BACK,
            ],
        }
    }
}

fn standings(tournament: &Tournament) -> Table {
    let (all, played) = (
        tournament.matches().len(),
        tournament.matches().iter().filter(|it| it.verdict.is_some()).count(),
    );
    let rows = tournament.standings().into_iter().zip(1..).map(|(it, place): (_, u32)| {
        let (layout, pilot) = &tournament.entries()[it.entry];
        let names = [
            place.to_string(),
            tournament.name(it.entry),
            pilot.title().into(),
            layout.value().to_string(),
        ];
        let counts = [it.wins, it.losses, it.draws].map(|count| count.to_string());
        Row {
            cells: names
                .into_iter()
                .chain(counts)
                .chain([format!("{:.0}%", 100.0 * it.score())])
                .collect(),
            colour: if place == 1 && played == all { theme::GOLD } else { theme::BRIGHT },
            ship: Some(layout.clone()),
            target: it.entry,
            ..Row::default()
        }
    });
    Table {
        title: "STANDINGS",
        line: format!("{played} of {all} played. A draw counts half."),
        progress: (played < all).then(|| played as f32 / all as f32),
        columns: &[
            ("", 14.0),
            ("DESIGN", 42.0),
            ("PILOT", 250.0),
            ("PIXELS", 365.0),
            ("WON", 450.0),
            ("LOST", 505.0),
            ("DRAWN", 560.0),
            ("SCORE", 630.0),
        ],
        rows: rows.collect(),
        prompts: &[prompts::SELECT, ("Its matches", &[Action::Choose]), prompts::BACK],
    }
}

fn matches(tournament: &Tournament, entry: usize) -> Table {
    let own = tournament.matches().iter().enumerate().filter(|it| it.1.sides.contains(&entry));
    let rows = own.map(|(index, it)| {
        let other = it.sides[usize::from(it.sides[0] == entry)];
        let opponent = &tournament.entries()[other].0;
        let (result, colour) = match it.verdict.map(|it| it.winner) {
            Some(Some(winner)) if winner == entry => ("Won", theme::LIME),
            Some(Some(_)) => ("Lost", theme::ORANGE),
            Some(None) => ("Drawn", theme::BRIGHT),
            None => ("To play", theme::DIM),
        };
        let time = it.verdict.map_or(String::new(), |it| format!("{:.0} s", it.seconds()));
        Row {
            cells: vec![it.round.to_string(), tournament.name(other), result.into(), time],
            colour,
            ship: Some(opponent.clone()),
            target: index,
            ..Row::default()
        }
    });
    Table {
        title: "MATCHES",
        line: tournament.name(entry),
        progress: None,
        columns: &[("ROUND", 14.0), ("AGAINST", 100.0), ("RESULT", 450.0), ("AFTER", 560.0)],
        rows: rows.collect(),
        prompts: &[prompts::SELECT, ("Watch", &[Action::Choose]), prompts::BACK],
    }
}
