//! Times the armada's tick against plain rapier, how a tick scales, and how fast a small fight
//! runs.

mod crowds;
mod lanes;
#[path = "../support/memory.rs"]
mod memory;
mod rapier_baseline;
mod scaling;
mod tick_times;
#[path = "../support/timings.rs"]
mod timings;
mod workload;

use std::sync::Arc;

use hullsong_arena::Pass;
use hullsong_content::{Content, ContentError};

use crate::{rapier_baseline::Hulls, tick_times::TickTimes, workload::TickWorkload};

/// These ticks are left out of every figure. In them the bodies are made, and the first shells
/// cross between the fleets.
const WARM_UP_TICKS: usize = 45;
const TOTAL_TICKS: usize = WARM_UP_TICKS + 200;

fn main() -> Result<(), ContentError> {
    let arguments: Vec<_> = std::env::args().collect();
    let has_flag = |flag| arguments.iter().any(|argument| argument == flag);
    // `cargo test` also runs benchmarks, but without this flag.
    if !has_flag("--bench") {
        return Ok(());
    }
    let content = Arc::new(Content::stock()?);
    if has_flag(crowds::FLAG) {
        return crowds::run(&content);
    }
    if let Some(armadas) = arguments.iter().find_map(|argument| scaling::parse_flag(argument)) {
        return scaling::run_child(&content, armadas);
    }
    run_armada(&content)?;
    if has_flag("--armada") {
        return Ok(());
    }
    run_tier_ten(&content)?;
    scaling::run();
    crowds::run(&content)
}

fn run_armada(content: &Arc<Content>) -> Result<(), ContentError> {
    let scenario = content.read_stock_scenario("armada")?;
    let workloads = TickWorkload::record(content, &scenario, TOTAL_TICKS);
    workload::print_means(&workloads[WARM_UP_TICKS..]);
    let times = TickTimes::measure(content, &[&scenario], TOTAL_TICKS);
    let [baseline, merged] = [Hulls::ColliderPerPart, Hulls::MergedCompound].map(|hulls| {
        let round = || rapier_baseline::replay(&workloads, hulls);
        tick_times::best_of(round, tick_times::keep_least).skip(WARM_UP_TICKS)
    });
    let lanes = tick_times::best_of(
        || lanes::measure(content, &scenario, &workloads),
        tick_times::keep_least,
    );

    timings::print_heading("ms a tick, on one thread");
    for (pass, times) in Pass::ALL.iter().zip(&times.passes) {
        times.skip(WARM_UP_TICKS).print_row(&format!("  {}", pass.title()));
    }
    let ours = times.whole.skip(WARM_UP_TICKS);
    ours.print_row("Hullsong, the whole tick");
    baseline.print_row("rapier, a collider a part, physics only");
    merged.print_row("rapier, a compound a ship, physics only");
    timings::print_value(
        "Hullsong over the first (at most 0.07)",
        ours.median_ms() / baseline.median_ms(),
    );
    timings::print_value(
        "Hullsong over the second (under 1)",
        ours.median_ms() / merged.median_ms(),
    );
    timings::print_value(
        "Lanes over the whole tick (at most 0.1)",
        lanes.skip(WARM_UP_TICKS).median_ms() / ours.median_ms(),
    );
    timings::print_value("p99 over the median (at most 2)", ours.p99_ms() / ours.median_ms());
    Ok(())
}

fn run_tier_ten(content: &Arc<Content>) -> Result<(), ContentError> {
    let times =
        TickTimes::measure(content, &[&content.read_stock_scenario("tier-10")?], usize::MAX);
    timings::print_heading("tier-10, from start to end");
    times.whole.print_row("ms a tick");
    timings::print_value("times real time (at least 40)", 1e3 / 60.0 / times.mean_ms());
    Ok(())
}
