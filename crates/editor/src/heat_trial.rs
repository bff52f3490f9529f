//! How hot a design gets in a long fight, found by running it on a test rig.

use std::sync::Arc;

use glam::Vec2;
use hullsong_ship::{Controls, Layout, ShipRules, TICK_S, TICKS_PER_SECOND};

use crate::TestRig;

/// One call of [`HeatTrial::advance`] runs about this many ticks times parts, whatever the ship's size.
const PART_TICKS_PER_CALL: usize = 8_000;

/// A ship that holds both triggers, at half thrust, for [`Self::SECONDS`]. A large one would take longer
/// than a frame, so the trial is run a little at a time.
#[derive(Clone, Debug)]
pub struct HeatTrial {
    rig: TestRig,
    ticks: u32,
    peaks: Vec<f32>,
    stall_s: Option<f32>,
}

impl HeatTrial {
    /// The length of the fight.
    pub const SECONDS: u32 = 20;

    /// A trial that has not begun.
    pub fn new(layout: Arc<Layout>, rules: ShipRules) -> Self {
        let peaks = vec![0.0; layout.parts().len()];
        Self { rig: TestRig::new(layout, rules), ticks: 0, peaks, stall_s: None }
    }

    /// Runs the next stretch of the fight, if any is left.
    pub fn advance(&mut self) {
        let controls =
            Controls { triggers: [true; 2], movement: Vec2::Y / 2.0, ..Controls::default() };
        for _ in 0..(PART_TICKS_PER_CALL / self.peaks.len()).max(1) {
            if self.is_over() {
                return;
            }
            self.ticks += 1;
            let time_s = self.ticks as f32 * TICK_S;
            self.rig.step(&controls, time_s);
            let ship = self.rig.ship();
            for (part, peak) in self.peaks.iter_mut().enumerate() {
                *peak = peak.max(ship.heat(part));
            }
            if ship.loadout().guns().iter().any(|mounted| ship.is_too_hot_to_fire(mounted.part)) {
                self.stall_s.get_or_insert(time_s);
            }
        }
    }

    /// Whether the whole fight has been run.
    pub fn is_over(&self) -> bool {
        self.ticks >= Self::SECONDS * TICKS_PER_SECOND
    }

    /// The highest heat of each part so far, where 1 is its melting point.
    pub fn peaks(&self) -> &[f32] {
        &self.peaks
    }

    /// The highest heat of any part so far.
    pub fn hottest(&self) -> f32 {
        self.peaks.iter().copied().fold(0.0, f32::max)
    }

    /// When a gun first held its fire because of its heat.
    pub fn stall_s(&self) -> Option<f32> {
        self.stall_s
    }
}
