//! The armada's whole tick beside plain rapier, how it scales, and how fast smaller fights run.

mod crowds;
mod fight;
mod load;
#[path = "../support/memory.rs"]
mod memory;
mod plain;
mod scaling;
#[path = "../support/times.rs"]
mod times;

use std::sync::Arc;

use hullsong_arena::Pass;
use hullsong_content::{Content, ContentError};

use crate::{fight::Timed, load::Load};

/// Left out of every figure: the bodies are made, and the first shells cross the fleets.
const WARM_UP_TICKS: usize = 45;
const TIMED_TICKS: usize = 200;

fn main() -> Result<(), ContentError> {
    let arguments: Vec<_> = std::env::args().collect();
    // `cargo test` runs this too, without the flag.
    if !arguments.iter().any(|it| it == "--bench") {
        return Ok(());
    }
    let content = Arc::new(Content::stock()?);
    if arguments.iter().any(|argument| argument == crowds::FLAG) {
        return crowds::print(&content);
    }
    match arguments.iter().find_map(|it| it.strip_prefix(scaling::FLAG)?.parse().ok()) {
        Some(copies) => scaling::measure(&content, copies),
        None => {
            armada(&content)?;
            tier_ten(&content)?;
            scaling::print();
            crowds::print(&content)
        }
    }
}

fn armada(content: &Arc<Content>) -> Result<(), ContentError> {
    let (scenario, ticks) = (content.stage("armada")?, WARM_UP_TICKS + TIMED_TICKS);
    let loads = Load::of_each_tick(content, &scenario, ticks);
    load::print(&loads[WARM_UP_TICKS..]);
    let timed = Timed::of(content, &[&scenario], ticks);
    let plain = fight::best_of(|| vec![plain::follow(&loads)]).remove(0);

    times::heading("ms a tick, on one thread");
    for (pass, times) in Pass::ALL.iter().zip(&timed.passes) {
        times.after(WARM_UP_TICKS).print(&format!("  {}", pass.title()));
    }
    let [ours, plain] = [&timed.ticks, &plain].map(|it| it.after(WARM_UP_TICKS));
    ours.print("Hullsong, the whole tick");
    plain.print("rapier, a collider a cell, physics only");
    times::figure("Hullsong over rapier (at most 0.33)", ours.median_ms() / plain.median_ms());
    times::figure("p99 over the median (at most 2)", ours.p99_ms() / ours.median_ms());
    Ok(())
}

fn tier_ten(content: &Arc<Content>) -> Result<(), ContentError> {
    let ticks = Timed::of(content, &[&content.stage("tier-10")?], usize::MAX).ticks;
    times::heading("tier-10, from start to end");
    ticks.print("ms a tick");
    let taken_s = ticks.0.iter().sum::<std::time::Duration>().as_secs_f64();
    times::figure("times real time (at least 40)", ticks.0.len() as f64 / 60.0 / taken_s);
    Ok(())
}
