//! When the next frame is. The monitor sets the pace while the window is seen, and a timer otherwise,
//! since Wayland sends a hidden window no redraw.

use std::time::{Duration, Instant};

/// The time between frames while nothing is drawn.
const IDLE_FRAME_INTERVAL: Duration = Duration::from_millis(50);

/// What the event loop should do next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NextFrame {
    /// Sleep: the last frame could not be drawn, so trying again at once would only spin.
    Sleep { until: Instant },
    /// Ask for a redraw, and wait for it until the deadline.
    Redraw { deadline: Instant },
    /// No redraw came by the deadline, so advance the game without drawing it.
    Unseen,
}

pub(crate) struct FrameClock {
    last_frame: Instant,
    next_redraw: Instant,
}

impl FrameClock {
    pub(crate) fn new(now: Instant) -> Self {
        Self { last_frame: now, next_redraw: now }
    }

    /// Starts a frame, and returns the time since the previous one started.
    pub(crate) fn begin_frame(&mut self, now: Instant) -> Duration {
        now - std::mem::replace(&mut self.last_frame, now)
    }

    /// Ends a frame. `was_skipped` means that drawing was tried, and nothing reached the window.
    pub(crate) fn end_frame(&mut self, now: Instant, was_skipped: bool) {
        self.next_redraw = if was_skipped { now + IDLE_FRAME_INTERVAL } else { now };
    }

    pub(crate) fn next_frame(&self, now: Instant) -> NextFrame {
        let deadline = self.next_redraw + IDLE_FRAME_INTERVAL;
        if now < self.next_redraw {
            NextFrame::Sleep { until: self.next_redraw }
        } else if now < deadline {
            NextFrame::Redraw { deadline }
        } else {
            NextFrame::Unseen
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, PartialEq)]
    struct Counts {
        drawn: u32,
        unseen: u32,
    }

    /// Counts one second's frames on a desktop that answers a request for a redraw after `delay`, or
    /// never.
    fn count_frames(delay: Option<Duration>, drawing: Duration, is_minimised: bool) -> Counts {
        let start = Instant::now();
        let mut clock = FrameClock::new(start);
        let mut now = start;
        let mut drawn = 0;
        let mut unseen = 0;
        while now - start < Duration::from_secs(1) {
            match (clock.next_frame(now), delay) {
                (NextFrame::Sleep { until }, _) => now = until,
                (NextFrame::Redraw { deadline }, None) => now = deadline,
                (NextFrame::Redraw { .. }, Some(delay)) => {
                    now += delay + drawing;
                    clock.end_frame(now, is_minimised);
                    drawn += 1;
                }
                (NextFrame::Unseen, _) => {
                    clock.end_frame(now, false);
                    unseen += 1;
                }
            }
        }
        Counts { drawn, unseen }
    }

    /// Winit's Wayland loop holds back `RedrawRequested` until the compositor's frame callback, which
    /// a hidden window never gets.
    #[test]
    fn a_hidden_window_goes_on_by_the_timer_and_a_seen_one_by_its_redraws_alone() {
        let ms = Duration::from_millis;
        assert_eq!(count_frames(None, ms(0), false), Counts { drawn: 0, unseen: 19 });
        assert_eq!(count_frames(Some(ms(8)), ms(2), false), Counts { drawn: 100, unseen: 0 });
        assert_eq!(count_frames(Some(ms(0)), ms(200), false), Counts { drawn: 5, unseen: 0 });
        assert_eq!(count_frames(Some(ms(0)), ms(0), true), Counts { drawn: 20, unseen: 0 });
    }
}
