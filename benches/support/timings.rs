//! Series of durations, and the tables that summarise them.
#![expect(clippy::disallowed_types, reason = "a benchmark needs a clock")]

use std::time::{Duration, Instant};

/// How long each of a series of ticks or frames took.
#[derive(Clone, Default)]
pub(crate) struct Timings(pub(crate) Vec<Duration>);

impl Timings {
    /// Runs `work`, and appends its duration to the series.
    pub(crate) fn time<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let outcome = std::hint::black_box(work());
        self.0.push(start.elapsed());
        outcome
    }

    /// The series without its first `count` entries.
    pub(crate) fn skip(&self, count: usize) -> Self {
        Self(self.0[count..].into())
    }

    pub(crate) fn median_ms(&self) -> f64 {
        self.percentile_ms(50)
    }

    pub(crate) fn p99_ms(&self) -> f64 {
        self.percentile_ms(99)
    }

    fn percentile_ms(&self, percent: usize) -> f64 {
        let mut sorted = self.0.clone();
        sorted.sort();
        sorted[sorted.len() * percent / 100].as_secs_f64() * 1e3
    }

    pub(crate) fn print_row(&self, label: &str) {
        println!("{label:<48}{:>10.2}{:>10.2}", self.median_ms(), self.p99_ms());
    }
}

pub(crate) fn print_heading(title: &str) {
    println!("\n{title:<48}{:>10}{:>10}", "median", "p99");
}

pub(crate) fn print_value(label: &str, value: f64) {
    println!("{label:<48}{value:>10.3}");
}
