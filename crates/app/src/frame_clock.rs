//! When the next frame is. The monitor sets the pace while the window is seen, and a timer otherwise,
//! since Wayland sends a hidden window no redraw.

use std::time::{Duration, Instant};

/// While nothing is drawn, frames are this far apart.
const IDLE_FRAME: Duration = Duration::from_millis(50);

/// What the event loop should do next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Due {
    /// The last picture could not be drawn, so trying again at once would only spin.
    Rest { until: Instant },
    /// Ask for a redraw, and wait for it until the deadline.
    Redraw { deadline: Instant },
    /// None came: let the game go on without a picture.
    UnseenFrame,
}

pub(crate) struct FrameClock {
    last_frame: Instant,
    next_redraw: Instant,
}

impl FrameClock {
    pub(crate) fn new(now: Instant) -> Self {
        Self { last_frame: now, next_redraw: now }
    }

    /// Returns the time since the last frame began.
    pub(crate) fn begin_frame(&mut self, now: Instant) -> Duration {
        now - std::mem::replace(&mut self.last_frame, now)
    }

    /// `was_skipped` says that a picture was tried, and did not reach the window.
    pub(crate) fn end_frame(&mut self, now: Instant, was_skipped: bool) {
        self.next_redraw = if was_skipped { now + IDLE_FRAME } else { now };
    }

    pub(crate) fn due(&self, now: Instant) -> Due {
        let deadline = self.next_redraw + IDLE_FRAME;
        if now < self.next_redraw {
            Due::Rest { until: self.next_redraw }
        } else if now < deadline {
            Due::Redraw { deadline }
        } else {
            Due::UnseenFrame
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How many frames were drawn and unseen in a second, on a desktop that answers a request for a
    /// redraw after `delay`, if at all.
    fn count_frames(delay: Option<Duration>, drawing: Duration, is_minimised: bool) -> [u32; 2] {
        let start = Instant::now();
        let mut clock = FrameClock::new(start);
        let mut now = start;
        let mut drawn = 0;
        let mut unseen = 0;
        while now - start < Duration::from_secs(1) {
            match (clock.due(now), delay) {
                (Due::Rest { until }, _) => now = until,
                (Due::Redraw { deadline }, None) => now = deadline,
                (Due::Redraw { .. }, Some(delay)) => {
                    now += delay + drawing;
                    clock.end_frame(now, is_minimised);
                    drawn += 1;
                }
                (Due::UnseenFrame, _) => {
                    clock.end_frame(now, false);
                    unseen += 1;
                }
            }
        }
        [drawn, unseen]
    }

    /// Winit's Wayland loop holds back `RedrawRequested` until the compositor's frame callback, which
    /// a hidden window never gets.
    #[test]
    fn a_hidden_window_goes_on_by_the_timer_and_a_seen_one_by_its_redraws_alone() {
        let ms = Duration::from_millis;
        assert_eq!(count_frames(None, ms(0), false), [0, 19]);
        assert_eq!(count_frames(Some(ms(8)), ms(2), false), [100, 0]);
        assert_eq!(count_frames(Some(ms(0)), ms(200), false), [5, 0]);
        assert_eq!(count_frames(Some(ms(0)), ms(0), true), [20, 0]);
    }
}
