//! When a run saves itself.

use std::time::Duration;

use hullsong_game::{Event, RunEvent, View};
use hullsong_ship::TICKS_PER_SECOND;

/// Ticks between autosaves at normal speed. This is the most play that a killed process loses.
const AUTOSAVE_INTERVAL_TICKS: u64 = 30 * TICKS_PER_SECOND as u64;

/// How often an open refit is saved if it has changed. A refit runs no ticks, so this is real time.
pub const REFIT_AUTOSAVE_INTERVAL: Duration = Duration::from_secs(1);

/// Whether to save after the tick that gave these `events`: at a milestone of the run, at a death,
/// and every 30 seconds of the player's time.
pub fn is_autosave_due(view: View, events: &[Event]) -> bool {
    let has_just_died = view.run().is_some_and(|run| run.player().lost_s() == Some(0.0));
    let interval_ticks = AUTOSAVE_INTERVAL_TICKS * u64::from(view.time_scale());
    has_just_died || view.ticks().is_multiple_of(interval_ticks) || events.iter().any(is_milestone)
}

fn is_milestone(event: &Event) -> bool {
    matches!(
        event,
        Event::Run(
            RunEvent::Jumped
                | RunEvent::Adrift
                | RunEvent::Refitted
                | RunEvent::ReturnedToCheckpoint(..)
                | RunEvent::GaveUp
                | RunEvent::Won
        )
    )
}
