//! Times many rounds of a small piece of work, and prints the result as a row of a table.

pub(crate) fn print_heading() {
    println!("{:<52}{:>10}{:>10}", "µs", "median", "p99");
}

/// Calls `work` with the number of each round, and prints the median and the 99th percentile.
#[expect(clippy::disallowed_types, reason = "a benchmark needs a clock")]
pub(crate) fn measure<T>(label: &str, rounds: usize, mut work: impl FnMut(usize) -> T) {
    let time_round = |round| {
        let start = std::time::Instant::now();
        std::hint::black_box(work(round));
        start.elapsed()
    };
    let mut times: Vec<_> = (0..rounds).map(time_round).collect();
    times.sort();
    let [median, p99] = [50, 99].map(|percent| times[rounds * percent / 100].as_secs_f64() * 1e6);
    println!("{label:<52}{median:>10.1}{p99:>10.1}");
}
