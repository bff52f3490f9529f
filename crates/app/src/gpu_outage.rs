//! How long to wait for a GPU that has failed.

use std::time::{Duration, Instant};

/// How long to keep retrying. A driver's reset takes up to ten seconds.
const GIVE_UP_AFTER: Duration = Duration::from_secs(15);
const RETRY_INTERVAL: Duration = Duration::from_millis(500);
/// How long to refuse a software adapter, which opens at once and would then be kept even though the
/// real GPU is about to return.
const WAIT_FOR_HARDWARE: Duration = Duration::from_secs(10);
/// A GPU that fails again within this time has not recovered, so its outage continues.
const MIN_RECOVERY_TIME: Duration = Duration::from_secs(5);

/// A series of GPU failures with no recovery between them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GpuOutage {
    began: Instant,
    last_failure: Instant,
    /// Whether the lost adapter is a real GPU that had been working, and so is worth waiting for.
    was_working_hardware: bool,
}

impl GpuOutage {
    /// The outage after losing the GPU `now`: the `previous` one if that has not ended, or a new one.
    pub(crate) fn after_loss(
        previous: Option<Self>,
        was_working_hardware: bool,
        now: Instant,
    ) -> Self {
        match previous {
            Some(outage) if now - outage.last_failure < MIN_RECOVERY_TIME => {
                Self { last_failure: now, ..outage }
            }
            Some(_) | None => Self { began: now, last_failure: now, was_working_hardware },
        }
    }

    pub(crate) fn record_failed_retry(&mut self, now: Instant) {
        self.last_failure = now;
    }

    pub(crate) fn is_retry_due(self, now: Instant) -> bool {
        now - self.last_failure >= RETRY_INTERVAL
    }

    pub(crate) fn accepts_software(self, now: Instant) -> bool {
        !self.was_working_hardware || now - self.began >= WAIT_FOR_HARDWARE
    }

    pub(crate) fn has_timed_out(self) -> bool {
        self.last_failure - self.began >= GIVE_UP_AFTER
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    #[test]
    fn a_lost_gpu_is_waited_for_then_software_is_accepted_and_then_it_is_given_up() {
        let start = Instant::now();
        let mut outage = GpuOutage::after_loss(None, true, start);
        let mut retries = Vec::new();
        let mut now = start;
        while !outage.has_timed_out() {
            now += SECOND / 20;
            if outage.is_retry_due(now) {
                retries.push(outage.accepts_software(now));
                outage.record_failed_retry(now);
            }
        }
        assert_eq!(now - start, 15 * SECOND);
        assert_eq!(retries, [[false; 19].as_slice(), &[true; 11]].concat());
        assert!(GpuOutage::after_loss(None, false, start).accepts_software(start));
    }

    #[test]
    fn a_gpu_that_fails_after_every_reopening_is_given_up_but_one_that_fails_now_and_then_is_not() {
        let is_given_up = |between_losses: Duration| {
            let start = Instant::now();
            let mut outage = None;
            (0..20).any(|loss| {
                outage = Some(GpuOutage::after_loss(outage, true, start + loss * between_losses));
                outage.is_some_and(GpuOutage::has_timed_out)
            })
        };
        assert!(is_given_up(SECOND));
        assert!(!is_given_up(60 * SECOND));
    }
}
