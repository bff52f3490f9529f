//! Ten armadas side by side against one, each in a process of its own so that its memory can be told.

use std::{process::Command, sync::Arc};

use hullsong_arena::Pass;
use hullsong_content::{Content, ContentError};

use crate::{TIMED_TICKS, WARM_UP_TICKS, fight::Timed, memory};

/// Makes the benchmark only [`measure`].
pub(crate) const FLAG: &str = "--armadas=";
const APART_M: f32 = 420.0;

pub(crate) fn print() {
    let [one, ten] = [1, 10].map(|copies| {
        let mut child = Command::new(std::env::current_exe().expect("it has a path"));
        let output = child.arg("--bench").arg(format!("{FLAG}{copies}")).output().expect("it runs");
        let text = String::from_utf8_lossy(&output.stdout);
        text.split_whitespace().flat_map(str::parse).collect::<Vec<f64>>()
    });
    println!("\n{:<48}{:>10}{:>10}{:>10}", "ships (at most 12 times)", 200, 2000, "times");
    let passes = Pass::ALL.iter().map(|it| format!("  {}", it.title()));
    for (label, (one, ten)) in passes
        .chain(
            ["median ms a tick", "peak MB (under 300)", "ms for as many separate games of 200"]
                .map(String::from),
        )
        .zip(one.iter().zip(ten))
    {
        println!("{label:<48}{one:>10.2}{ten:>10.2}{:>10.2}", ten / one);
    }
}

/// Prints the median of each pass and of the tick, and the peak memory. Then the same ships as
/// separate games, which share nothing but the caches: no algorithm can scale better than those do.
pub(crate) fn measure(content: &Arc<Content>, copies: usize) -> Result<(), ContentError> {
    let mut scenario = content.stage("armada")?;
    let fleets = std::mem::take(&mut scenario.ships);
    for copy in 0..copies {
        scenario.ships.extend(fleets.iter().cloned().map(|mut ship| {
            ship.motion.position.y += APART_M * copy as f32;
            ship
        }));
    }
    let timed = Timed::of(content, &[&scenario], WARM_UP_TICKS + TIMED_TICKS);
    timed
        .passes
        .iter()
        .chain([&timed.ticks])
        .for_each(|it| println!("{}", it.after(WARM_UP_TICKS).median_ms()));
    println!("{}", memory::peak_mb().unwrap_or(f64::NAN));
    let single = content.stage("armada")?;
    println!(
        "{}",
        Timed::of(content, &vec![&single; copies], WARM_UP_TICKS + TIMED_TICKS)
            .ticks
            .after(WARM_UP_TICKS)
            .median_ms()
    );
    Ok(())
}
