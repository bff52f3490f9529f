//! `breed`: improves ships by mutation and tournament.

use std::fmt;

use hullsong_economy::Pixels;
use hullsong_game::duel_score;
use hullsong_runtime::{terminal, watch_for_interrupt};
use hullsong_shipgen::Breeder;
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use super::{Context, ship_generate};
use crate::{
    args::BreedArgs,
    output_check::OutputKind,
    ship_output::{self, ShipFormat},
};

#[derive(Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    ship: ship_generate::Report<'a>,
    /// The generations that were run, which are fewer than were asked for after Ctrl-C.
    generations: u32,
    /// The ship's mean score against dearer generated ships of every role.
    score: f32,
}

pub(crate) fn run(args: &BreedArgs, context: &Context) -> anyhow::Result<()> {
    let BreedArgs { ships, role, commission, .. } = args;
    let content = &context.content;
    let out = &commission.out;
    ShipFormat::of(out)?;
    context.output_check().reads(ships).writes(Some(out), OutputKind::GeneratedShip(content))?;
    let ancestors = ships.iter().map(|ship| context.find_ship(ship));
    let ancestors = ancestors.collect::<Result<Vec<_>, _>>()?;
    let is_interrupted = watch_for_interrupt()?;
    let generator = content.generator_for_tier(commission.tier);
    let budget = Pixels::new(commission.budget);
    let seed = commission.seed.derive("breeding");
    let mut breeder = Breeder::new(&generator, &ancestors, budget, *role, seed)?;

    let style = ProgressStyle::with_template("{wide_bar} {pos} of {len} generations, {msg}")?;
    let bar = ProgressBar::new(args.generations.into()).with_style(style);
    let mut generations = 0;
    while generations < args.generations {
        // An interrupted generation skips its remaining duels, and is thrown away.
        let mut next = breeder.clone();
        next.step(
            |ships, seed| if is_interrupted() { 0.0 } else { duel_score(content, ships, seed) },
        );
        if is_interrupted() {
            break;
        }
        breeder = next;
        generations += 1;
        bar.set_message(format!("the best scores {:.0}%", 100.0 * breeder.champion_score()));
        bar.inc(1);
    }
    bar.finish_and_clear();
    if generations < args.generations {
        terminal::warn("stopped early by a signal");
    }
    ship_output::write_generated(out, breeder.champion().design(), context)?;
    let ship = ship_generate::Report::of(breeder.champion(), out);
    context.print(&Report { ship, generations, score: breeder.champion_score() })
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let percent = 100.0 * self.score;
        writeln!(f, "{}", self.ship)?;
        write!(
            f,
            "In generation {} it scores {percent:.0}% against dearer generated ships.",
            self.generations
        )
    }
}
