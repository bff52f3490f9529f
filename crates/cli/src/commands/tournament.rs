//! `tournament`: has designs fight each other, each against each.

use std::fmt;

use anyhow::{Context as _, ensure};
use hullsong_game::{Playback, SeekableReplay, Tournament};
use hullsong_runtime::{GameDriver, LiveGame, MatchRunner, StartScreen, run_to_end, terminal};
use hullsong_ship::DesignPilot;
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use super::Context;
use crate::{
    args::TournamentArgs,
    output_check::OutputKind,
    report::{
        Column::{Left, Right},
        table,
    },
};

#[derive(Default, Serialize)]
struct Report<'a> {
    standings: Vec<StandingRow<'a>>,
    matches: Vec<MatchRow<'a>>,
    /// The ships that were left out for costing more than the budget.
    over_budget: Vec<&'a str>,
    unreadable: Vec<UnreadableShip<'a>>,
    /// Whether the text report lists the matches. The JSON always does.
    #[serde(skip)]
    lists_matches: bool,
}

#[derive(Serialize)]
struct StandingRow<'a> {
    ship: &'a str,
    pilot: &'static str,
    value: u64,
    wins: u32,
    losses: u32,
    draws: u32,
    score: f64,
}

#[derive(Serialize)]
struct MatchRow<'a> {
    number: usize,
    round: u32,
    ships: [&'a str; 2],
    winner: Option<&'a str>,
    ticks: u64,
    seconds: f32,
}

#[derive(Serialize)]
struct UnreadableShip<'a> {
    ship: &'a str,
    error: String,
}

pub(crate) fn run(args: &TournamentArgs, context: &mut Context) -> anyhow::Result<()> {
    let mut report =
        Report { lists_matches: args.matches || args.match_number.is_some(), ..Report::default() };
    let (mut tournament, names) = enter_ships(args, context, &mut report)?;
    match args.match_number {
        Some(number) => play_one(&mut tournament, number, args, context)?,
        None => play_all(&mut tournament, context)?,
    }
    report.standings = standing_rows(&tournament, &names);
    report.matches = match_rows(&tournament, &names);
    context.print(&report)
}

/// Returns a tournament of the ships that can take part, and a distinct name for each of its entries.
/// The other ships go into `report`.
fn enter_ships<'a>(
    args: &'a TournamentArgs,
    context: &Context,
    report: &mut Report<'a>,
) -> anyhow::Result<(Tournament, Vec<String>)> {
    let mut names = Vec::new();
    let mut entries = Vec::new();
    for (index, ship) in args.ships.iter().enumerate() {
        let layout = match context.find_ship(ship) {
            Ok(layout) => layout,
            Err(error) => {
                terminal::warn(&format!("left out: {error}"));
                report.unreadable.push(UnreadableShip { ship, error: error.to_string() });
                continue;
            }
        };
        let value = layout.value().count();
        if let Some(budget) = args.budget.filter(|&budget| value > budget) {
            terminal::warn(&format!(
                "left out: {ship} costs {value} Pixels, and the budget is {budget}"
            ));
            report.over_budget.push(ship);
            continue;
        }
        let pilot = layout.design().pilot();
        if pilot == DesignPilot::Wires && layout.links().is_empty() {
            terminal::warn(&format!("{ship} flies by its own wires, and has none"));
        }
        names.push(match args.ships[..index].iter().filter(|earlier| *earlier == ship).count() {
            0 => ship.clone(),
            repeats => format!("{ship} ({})", repeats + 1),
        });
        entries.push((layout, pilot));
    }
    ensure!(entries.len() >= 2, "a tournament needs at least two ships that can take part");
    Ok((Tournament::new(entries, args.rounds, args.seed), names))
}

fn play_all(tournament: &mut Tournament, context: &Context) -> anyhow::Result<()> {
    let style = ProgressStyle::with_template("{wide_bar} {pos} of {len} matches, {eta} left")?;
    let bar = ProgressBar::new(tournament.matches().len() as u64).with_style(style);
    let runner = MatchRunner::start(tournament.clone(), context.content.clone());
    for (index, result) in bar.wrap_iter(runner) {
        tournament.record_result(index, result);
    }
    bar.finish_and_clear();
    Ok(())
}

/// Plays the match with this `number`, which counts from 1. It is played again to record or show it.
fn play_one(
    tournament: &mut Tournament,
    number: usize,
    args: &TournamentArgs,
    context: &mut Context,
) -> anyhow::Result<()> {
    let record = args.record.as_deref();
    context.output_check().reads(&args.ships).writes(record, OutputKind::Recording)?;
    let content = context.content.clone();
    let count = tournament.matches().len();
    let no_such_match = || format!("there is no match {number}: they run from 1 to {count}");
    let index = number.checked_sub(1).with_context(no_such_match)?;
    let result = tournament.play(&content, index).with_context(no_such_match)?;
    tournament.record_result(index, result);

    let new_game = || tournament.game(&content, index).with_context(no_such_match);
    if record.is_some() {
        let mut live_game = LiveGame::without_crash_replay(new_game()?).recorded_to(record);
        run_to_end(&mut live_game, |_| {})?;
        live_game.write_files()?;
    }
    if args.watch {
        let mut replay =
            SeekableReplay::new(Playback::of_scenario(new_game()?).with_length(result.ticks));
        context.open_window(StartScreen::Watch(&mut replay))?;
    }
    Ok(())
}

/// The standings of the ships that have played.
fn standing_rows<'a>(tournament: &Tournament, names: &'a [String]) -> Vec<StandingRow<'a>> {
    (tournament.standings().into_iter())
        .filter(|standing| standing.wins + standing.losses + standing.draws > 0)
        .map(|standing| {
            let (layout, pilot) = &tournament.entries()[standing.entry];
            StandingRow {
                ship: &names[standing.entry],
                pilot: pilot.name(),
                value: layout.value().count(),
                wins: standing.wins,
                losses: standing.losses,
                draws: standing.draws,
                score: standing.score(),
            }
        })
        .collect()
}

/// The matches that have been played.
fn match_rows<'a>(tournament: &Tournament, names: &'a [String]) -> Vec<MatchRow<'a>> {
    let name = |entry: usize| names[entry].as_str();
    let rows = tournament.matches().iter().zip(1..).filter_map(|(pairing, number)| {
        let result = pairing.result?;
        Some(MatchRow {
            number,
            round: pairing.round,
            ships: pairing.sides.map(name),
            winner: result.winner.map(name),
            ticks: result.ticks,
            seconds: result.seconds(),
        })
    });
    rows.collect()
}

impl Report<'_> {
    fn standings_table(&self) -> String {
        let columns = [
            Left("Ship"),
            Left("Pilot"),
            Right("Pixels"),
            Right("Wins"),
            Right("Losses"),
            Right("Draws"),
            Right("Score"),
        ];
        let rows = self.standings.iter().map(|row| {
            [
                row.ship.into(),
                row.pilot.into(),
                row.value.to_string(),
                row.wins.to_string(),
                row.losses.to_string(),
                row.draws.to_string(),
                format!("{:.0}%", 100.0 * row.score),
            ]
        });
        table(columns, rows)
    }

    fn matches_table(&self) -> String {
        let columns = [
            Right("Match"),
            Right("Round"),
            Left("Ship"),
            Left("Against"),
            Left("Winner"),
            Right("Seconds"),
        ];
        let rows = self.matches.iter().map(|row| {
            let [ship, opponent] = row.ships;
            [
                row.number.to_string(),
                row.round.to_string(),
                ship.into(),
                opponent.into(),
                row.winner.unwrap_or("(a draw)").into(),
                format!("{:.1}", row.seconds),
            ]
        });
        table(columns, rows)
    }
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.standings_table())?;
        if self.lists_matches {
            f.write_str(&self.matches_table())
        } else {
            f.write_str("Add --matches to list the matches, and --match NUMBER --watch to see one.")
        }
    }
}
