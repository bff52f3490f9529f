//! How much memory the process has needed.

/// Only Linux tells.
#[expect(clippy::disallowed_methods, reason = "the kernel tells it in a file")]
pub(crate) fn peak_mb() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|it| it.strip_prefix("VmHWM:"))?;
    Some(line.trim_end_matches("kB").trim().parse::<f64>().ok()? / 1000.0)
}
