//! Keeps a heat trial of the draft running in the background of the frames.

use hullsong_editor::{DraftAnalysis, HeatTrial};
use hullsong_ship::ShipRules;

/// How a finished trial went.
#[derive(Clone, Copy)]
pub(super) struct HeatResult {
    pub(super) hottest: f32,
    pub(super) stall_s: Option<f32>,
}

#[derive(Default)]
pub(super) struct HeatForecast {
    /// The trial of the draft as it is now.
    trial: Option<HeatTrial>,
    /// The result of the last trial that ended, which stands until the next has.
    result: Option<HeatResult>,
}

impl HeatForecast {
    /// Gives up the trial, because the draft has changed.
    pub(super) fn restart(&mut self) {
        self.trial = None;
    }

    pub(super) fn advance(&mut self, analysis: &DraftAnalysis, rules: ShipRules) {
        let trial =
            self.trial.get_or_insert_with(|| HeatTrial::new(analysis.layout().clone(), rules));
        if !trial.is_over() {
            trial.advance();
            if trial.is_over() {
                self.result =
                    Some(HeatResult { hottest: trial.hottest(), stall_s: trial.stall_s() });
            }
        }
    }

    pub(super) fn trial(&self) -> Option<&HeatTrial> {
        self.trial.as_ref()
    }

    pub(super) fn result(&self) -> Option<HeatResult> {
        self.result
    }
}
