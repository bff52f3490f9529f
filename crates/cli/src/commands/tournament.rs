//! `tournament`.

use std::fmt;

use anyhow::{Context as _, ensure};
use hullsong_game::{Match, Playback, Reel, Standing, Tournament};
use hullsong_ship::Flier;
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use super::{Context, run_through};
use crate::{Flight, Opening, Show, args, outputs::Output, play_matches, report};

#[derive(Default, Serialize)]
struct Report<'a> {
    standings: Vec<Row<'a>>,
    matches: Vec<Meeting<'a>>,
    /// Those that cost more than the budget.
    over_budget: Vec<&'a str>,
    unreadable: Vec<Unreadable<'a>>,
    #[serde(skip)]
    lists_matches: bool,
}

#[derive(Serialize)]
struct Row<'a> {
    ship: &'a str,
    pilot: &'static str,
    value: u64,
    wins: u32,
    losses: u32,
    draws: u32,
    score: f64,
}

#[derive(Serialize)]
struct Meeting<'a> {
    number: usize,
    round: u32,
    ships: [&'a str; 2],
    winner: Option<&'a str>,
    ticks: u64,
    seconds: f32,
}

#[derive(Serialize)]
struct Unreadable<'a> {
    ship: &'a str,
    error: String,
}

pub(crate) fn run(args: &args::Tournament, context: &mut Context) -> anyhow::Result<()> {
    let mut report =
        Report { lists_matches: args.matches || args.only.is_some(), ..Report::default() };
    let (names, mut tournament) = enrol(args, context, &mut report)?;
    let names: Vec<_> = names.iter().map(String::as_str).collect();
    match args.only {
        Some(number) => play_one(&mut tournament, number, args, context)?,
        None => play_all(&mut tournament, context)?,
    }

    let row = |it @ Standing { entry, wins, losses, draws, .. }| {
        let (layout, pilot) = &tournament.entries()[entry];
        let (ship, pilot, value) = (names[entry], pilot.name(), layout.value().count());
        Row { ship, pilot, value, wins, losses, draws, score: it.score() }
    };
    let has_played = |it: &Standing| it.wins + it.losses + it.draws > 0;
    report.standings = tournament.standings().into_iter().filter(has_played).map(row).collect();
    let meeting = |(&Match { round, sides, verdict, .. }, number)| {
        let (ships, winner) = (sides.map(|it| names[it]), verdict?.winner.map(|it| names[it]));
        Some(Meeting {
            number,
            round,
            ships,
            winner,
            ticks: verdict?.ticks,
            seconds: verdict?.seconds(),
        })
    };
    report.matches = tournament.matches().iter().zip(1..).filter_map(meeting).collect();
    report::print(&report, context.json)
}

/// The tournament of the ships that can take part, and what each was called. The rest are reported.
fn enrol<'a>(
    args: &'a args::Tournament,
    context: &Context,
    report: &mut Report<'a>,
) -> anyhow::Result<(Vec<String>, Tournament)> {
    let (mut names, mut entries) = (Vec::new(), Vec::new());
    for (index, ship) in args.ships.iter().enumerate() {
        match (context.ship(ship), args.budget) {
            (Err(error), _) => {
                report::warn(&format!("left out: {error}"));
                report.unreadable.push(Unreadable { ship, error: error.to_string() });
            }
            (Ok(layout), Some(budget)) if layout.value().count() > budget => {
                let value = layout.value().count();
                report::warn(&format!(
                    "left out: {ship} costs {value} Pixels, and the budget is {budget}"
                ));
                report.over_budget.push(ship);
            }
            (Ok(layout), _) => {
                if layout.design().pilot() == Flier::Wires && layout.links().is_empty() {
                    report::warn(&format!("{ship} flies by its own wires, and has none"));
                }
                let earlier = args.ships[..index].iter().filter(|it| *it == ship).count();
                names.push(if earlier == 0 {
                    ship.clone()
                } else {
                    format!("{ship} ({})", earlier + 1)
                });
                entries.push((layout.clone(), layout.design().pilot()));
            }
        }
    }
    ensure!(entries.len() >= 2, "a tournament needs at least two ships that can take part");
    Ok((names, Tournament::new(entries, args.rounds, args.seed)))
}

fn play_all(tournament: &mut Tournament, context: &Context) -> anyhow::Result<()> {
    let style = ProgressStyle::with_template("{wide_bar} {pos} of {len} matches, {eta} left")?;
    let bar = ProgressBar::new(tournament.matches().len() as u64).with_style(style);
    for (index, verdict) in bar.wrap_iter(play_matches(tournament.clone(), context.content.clone()))
    {
        tournament.settle(index, verdict);
    }
    bar.finish_and_clear();
    Ok(())
}

fn play_one(
    tournament: &mut Tournament,
    number: usize,
    args: &args::Tournament,
    context: &mut Context,
) -> anyhow::Result<()> {
    context.outputs().reads(&args.ships).writes(args.record.as_deref(), Output::Recording)?;
    let (index, count, content) =
        (number.wrapping_sub(1), tournament.matches().len(), context.content.clone());
    let unknown = || format!("there is no match {number}: they run from 1 to {count}");
    let verdict = tournament.play(&content, index).with_context(unknown)?;
    tournament.settle(index, verdict);
    let start = || tournament.game(&content, index).with_context(unknown);
    if args.record.is_some() {
        let mut flight = Flight::repeatable(start()?).recorded_to(args.record.as_deref());
        run_through(&mut flight, ProgressBar::hidden())?;
        flight.keep()?;
    }
    if args.watch {
        context.open(Opening::Watch(&mut Reel::new(
            Playback::of_scenario(start()?).lasting(verdict.ticks),
        )))?;
    }
    Ok(())
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = self.standings.iter().map(|it| {
            let [wins, losses, draws] =
                [it.wins, it.losses, it.draws].map(|count| count.to_string());
            let score = format!("{:.0}%", 100.0 * it.score);
            [
                report::printable(it.ship),
                it.pilot.into(),
                it.value.to_string(),
                wins,
                losses,
                draws,
                score,
            ]
        });
        let head = ["Ship", "Pilot", "Pixels", "Wins", "Losses", "Draws", "Score"];
        writeln!(f, "{}", report::table(head, rows, &[2, 3, 4, 5, 6]))?;
        if !self.lists_matches {
            return write!(
                f,
                "Add --matches to list the matches, and --match NUMBER --watch to see one."
            );
        }
        let rows = self.matches.iter().map(|it| {
            let [one, other, winner] =
                [it.ships[0], it.ships[1], it.winner.unwrap_or("(a draw)")].map(report::printable);
            [
                it.number.to_string(),
                it.round.to_string(),
                one,
                other,
                winner,
                format!("{:.1}", it.seconds),
            ]
        });
        f.write_str(&report::table(
            ["Match", "Round", "Ship", "Against", "Winner", "Seconds"],
            rows,
            &[0, 1, 5],
        ))
    }
}
