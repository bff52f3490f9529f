//! How long to wait for a GPU that has failed.

use std::time::{Duration, Instant};

/// A driver's reset takes up to ten seconds.
const PATIENCE: Duration = Duration::from_secs(15);
const BETWEEN_RETRIES: Duration = Duration::from_millis(500);
/// A software adapter opens at once, and would be kept though the real GPU is about to return.
const WAIT_FOR_HARDWARE: Duration = Duration::from_secs(10);
/// A GPU that fails again this soon has never recovered.
const RELAPSE: Duration = Duration::from_secs(5);

/// A run of failures.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Outage {
    began: Instant,
    last_failure: Instant,
    /// Whether what was lost is a real GPU that had been working.
    is_worth_waiting_for: bool,
}

impl Outage {
    /// The `previous` outage if this loss only prolongs it, and otherwise a new one.
    pub(crate) fn after_loss(
        previous: Option<Self>,
        is_worth_waiting_for: bool,
        now: Instant,
    ) -> Self {
        match previous {
            Some(outage) if now - outage.last_failure < RELAPSE => {
                Self { last_failure: now, ..outage }
            }
            Some(_) | None => Self { began: now, last_failure: now, is_worth_waiting_for },
        }
    }

    pub(crate) fn note_failed_retry(&mut self, now: Instant) {
        self.last_failure = now;
    }

    pub(crate) fn is_retry_due(self, now: Instant) -> bool {
        now - self.last_failure >= BETWEEN_RETRIES
    }

    pub(crate) fn accepts_software(self, now: Instant) -> bool {
        !self.is_worth_waiting_for || now - self.began >= WAIT_FOR_HARDWARE
    }

    pub(crate) fn is_hopeless(self) -> bool {
        self.last_failure - self.began >= PATIENCE
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    #[test]
    fn a_lost_gpu_is_waited_for_then_software_is_accepted_and_then_it_is_given_up() {
        let start = Instant::now();
        let mut outage = Outage::after_loss(None, true, start);
        let mut retries = Vec::new();
        let mut now = start;
        while !outage.is_hopeless() {
            now += SECOND / 20;
            if outage.is_retry_due(now) {
                retries.push(outage.accepts_software(now));
                outage.note_failed_retry(now);
            }
        }
        assert_eq!(now - start, 15 * SECOND);
        assert_eq!(retries, [[false; 19].as_slice(), &[true; 11]].concat());
        assert!(Outage::after_loss(None, false, start).accepts_software(start));
    }

    #[test]
    fn a_gpu_that_fails_after_every_reopening_is_given_up_but_one_that_fails_now_and_then_is_not() {
        let is_given_up = |between_losses: Duration| {
            let start = Instant::now();
            let mut outage = None;
            (0..20).any(|loss| {
                outage = Some(Outage::after_loss(outage, true, start + loss * between_losses));
                outage.is_some_and(Outage::is_hopeless)
            })
        };
        assert!(is_given_up(SECOND));
        assert!(!is_given_up(60 * SECOND));
    }
}
