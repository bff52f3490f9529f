//! Times some work, and prints a row of a table.

pub(crate) fn heading() {
    println!("{:<52}{:>10}{:>10}", "µs", "median", "p99");
}

#[expect(clippy::disallowed_types, reason = "a benchmark needs a clock")]
pub(crate) fn time(label: &str, rounds: usize, mut work: impl FnMut(usize)) {
    let timed = |round| {
        let start = std::time::Instant::now();
        work(round);
        start.elapsed()
    };
    let mut times: Vec<_> = (0..rounds).map(timed).collect();
    times.sort();
    let [median, p99] = [50, 99].map(|at| times[rounds * at / 100].as_secs_f64() * 1e6);
    println!("{label:<52}{median:>10.1}{p99:>10.1}");
}
