//! Compares ten armadas in one fight with one armada. Each size runs in a child process, so that
//! its peak memory is its own.

use std::{process::Command, sync::Arc};

use hullsong_arena::Pass;
use hullsong_content::{Content, ContentError};

use crate::{TOTAL_TICKS, WARM_UP_TICKS, memory, tick_times::TickTimes, timings::Timings};

/// The flag, followed by a number of armadas, that makes the benchmark a child process.
const CHILD_FLAG: &str = "--armadas=";
const ARMADA_SPACING_M: f32 = 420.0;

/// The number of armadas that `argument` asks a child process to measure, if it is that flag.
pub(crate) fn parse_flag(argument: &str) -> Option<usize> {
    argument.strip_prefix(CHILD_FLAG)?.parse().ok()
}

pub(crate) fn run() {
    let one = measure_in_child(1);
    let ten = measure_in_child(10);
    println!("\n{:<48}{:>10}{:>10}{:>10}", "ships (at most 11 times)", 200, 2000, "times");
    for ((label, one), (_, ten)) in one.into_iter().zip(ten) {
        println!("{label:<48}{one:>10.2}{ten:>10.2}{:>10.2}", ten / one);
    }
}

/// The labels and the values that [`run_child`] prints.
fn measure_in_child(armadas: usize) -> Vec<(String, f64)> {
    let output = Command::new(std::env::current_exe().expect("the benchmark has a path"))
        .args(["--bench", &format!("{CHILD_FLAG}{armadas}")])
        .output()
        .expect("the benchmark can start itself");
    let parse_row = |line: &str| {
        let (label, value) = line.split_once('\t')?;
        Some((label.into(), value.parse().ok()?))
    };
    String::from_utf8_lossy(&output.stdout).lines().filter_map(parse_row).collect()
}

/// Measures one fight of several `armadas`, and prints a label and a value on each line.
pub(crate) fn run_child(content: &Arc<Content>, armadas: usize) -> Result<(), ContentError> {
    let mut combined = content.read_stock_scenario("armada")?;
    let ships = std::mem::take(&mut combined.ships);
    for armada in 0..armadas {
        for mut ship in ships.iter().cloned() {
            ship.motion.position.y += ARMADA_SPACING_M * armada as f32;
            combined.ships.push(ship);
        }
    }
    let median_ms = |timings: &Timings| timings.skip(WARM_UP_TICKS).median_ms();
    let times = TickTimes::measure(content, &[&combined], TOTAL_TICKS);
    for (pass, timings) in Pass::ALL.iter().zip(&times.passes) {
        println!("  {}\t{}", pass.title(), median_ms(timings));
    }
    println!("median ms a tick\t{}", median_ms(&times.whole));
    println!("peak MB (under 300)\t{}", memory::peak_mb().unwrap_or(f64::NAN));

    // Separate games share nothing but the processor's caches, so no algorithm can scale better.
    let single = content.read_stock_scenario("armada")?;
    let separate = TickTimes::measure(content, &vec![&single; armadas], TOTAL_TICKS);
    println!("ms for as many separate games of 200\t{}", median_ms(&separate.whole));
    Ok(())
}
