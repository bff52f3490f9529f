//! `tournament`.

use std::{cmp::Reverse, fmt, sync::Arc};

use anyhow::ensure;
use hullsong_content::Seed;
use hullsong_game::play_match;
use hullsong_ship::Layout;
use indicatif::ProgressBar;
use rayon::prelude::*;
use serde::Serialize;

use super::Context;
use crate::{args::Tournament, report};

#[derive(Serialize)]
struct Report<'a> {
    standings: Vec<Standing<'a>>,
    /// Those that cost more than the budget.
    over_budget: Vec<&'a str>,
}

#[derive(Serialize)]
struct Standing<'a> {
    ship: &'a str,
    value: u64,
    wins: u32,
    losses: u32,
    draws: u32,
    /// From 0 to 1, with a draw counting half.
    score: f64,
}

pub(crate) fn run<'a>(args: &'a Tournament, context: &Context) -> anyhow::Result<()> {
    let ships = args.ships.iter().map(|name| anyhow::Ok((name.as_str(), context.ship(name)?)));
    let mut ships: Vec<(&str, Arc<Layout>)> = ships.collect::<Result<_, _>>()?;
    let mut over_budget = Vec::new();
    if let Some(budget) = args.budget {
        for (name, ship) in ships.extract_if(.., |(_, ship)| ship.value().count() > budget) {
            let value = ship.value().count();
            report::warn(&format!(
                "{name} is left out: it costs {value} Pixels, and the budget is {budget}"
            ));
            over_budget.push(name);
        }
    }
    ensure!(ships.len() >= 2, "a tournament needs at least two ships within the budget");

    let (content, count) = (&context.content, ships.len());
    let pairs = (0..count).flat_map(|one| (0..one).map(move |other| [one, other]));
    // The two change sides each round.
    let sides = |round: u32, [one, other]: [usize; 2]| {
        if round.is_multiple_of(2) { [one, other] } else { [other, one] }
    };
    let matches: Vec<_> = (0..args.rounds)
        .flat_map(|round| pairs.clone().map(move |pair| (round, sides(round, pair))))
        .collect();
    let bar = ProgressBar::new(matches.len() as u64);
    let winners = matches.par_iter().map(|&(round, pair)| {
        let seed = Seed::from_text(&args.seed.stream(&format!("{round} {pair:?}")).to_string());
        let winner = play_match(content, pair.map(|it| &ships[it].1), seed);
        bar.inc(1);
        winner.map(|side| pair[side])
    });
    let results: Vec<_> = winners.zip(&matches).collect();
    bar.finish_and_clear();

    let standing = |(index, (ship, layout)): (usize, &(&'a str, Arc<Layout>))| {
        let own = || results.iter().filter(|(_, (_, pair))| pair.contains(&index));
        let [wins, draws] =
            [Some(index), None].map(|winner| own().filter(|it| it.0 == winner).count() as u32);
        let played = own().count() as u32;
        let score = (f64::from(wins) + f64::from(draws) / 2.0) / f64::from(played);
        Standing {
            ship,
            value: layout.value().count(),
            wins,
            losses: played - wins - draws,
            draws,
            score,
        }
    };
    let mut standings: Vec<_> = ships.iter().enumerate().map(standing).collect();
    standings.sort_by_key(|it| Reverse(2 * it.wins + it.draws));
    report::print(&Report { standings, over_budget }, context.json)
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = self.standings.iter().map(|it| {
            let [wins, losses, draws] =
                [it.wins, it.losses, it.draws].map(|count| count.to_string());
            [
                report::printable(it.ship),
                it.value.to_string(),
                wins,
                losses,
                draws,
                format!("{:.0}%", 100.0 * it.score),
            ]
        });
        f.write_str(&report::table(
            ["Ship", "Pixels", "Wins", "Losses", "Draws", "Score"],
            rows,
            &[1, 2, 3, 4, 5],
        ))
    }
}
