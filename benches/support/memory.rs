//! Measures the memory of the benchmark's process.

/// The process's peak resident memory, or `None` on a system other than Linux.
#[expect(clippy::disallowed_methods, reason = "the kernel reports memory in a file")]
pub(crate) fn peak_mb() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(peak.trim_end_matches("kB").trim().parse::<f64>().ok()? / 1000.0)
}
