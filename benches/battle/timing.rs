//! Times ticks, and sums them up.

use std::time::Duration;

/// Left out of every figure: the bodies are made, and the fleets meet.
pub(crate) const WARM_UP_TICKS: usize = 30;
pub(crate) const TIMED_TICKS: usize = 360;

/// How long each tick took.
#[derive(Default)]
pub(crate) struct Times(Vec<Duration>);

impl Times {
    #[expect(clippy::disallowed_types, reason = "a benchmark needs a clock")]
    pub(crate) fn time<T>(&mut self, tick: impl FnOnce() -> T) -> T {
        let start = std::time::Instant::now();
        let outcome = std::hint::black_box(tick());
        self.0.push(start.elapsed());
        outcome
    }

    pub(crate) fn print(mut self, label: &str) {
        let timed = &mut self.0[WARM_UP_TICKS..];
        timed.sort();
        let [median, p99] = [50, 99].map(|at| timed[timed.len() * at / 100].as_secs_f64() * 1e3);
        println!("{label:<40}{median:>10.2}{p99:>10.2}");
    }
}
