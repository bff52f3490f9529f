//! The draft's circuit running on a test rig, so that its ports and wires have values to show.

use std::rc::Rc;

use hullsong_editor::{DraftAnalysis, PortRef, TestRig};
use hullsong_ship::{Controls, Ship, ShipRules, SignalValue, TICK_S};

use super::ports::Side;

#[derive(Clone)]
pub(super) struct Circuit {
    analysis: Rc<DraftAnalysis>,
    rig: TestRig,
    /// What the rig's pilot holds down.
    pub(super) controls: Controls,
    time_s: f32,
    /// Time that has passed but does not yet make a tick.
    leftover_s: f32,
}

impl Circuit {
    /// Starts the circuit at `time_s`, which decides where the rig's pretend enemy is.
    pub(super) fn new(analysis: Rc<DraftAnalysis>, rules: ShipRules, time_s: f32) -> Self {
        let rig = TestRig::new(analysis.layout().clone(), rules);
        Self { analysis, rig, controls: Controls::default(), time_s, leftover_s: 0.0 }
    }

    pub(super) fn is_of(&self, analysis: &DraftAnalysis) -> bool {
        std::ptr::eq(&*self.analysis, analysis)
    }

    pub(super) fn update(&mut self, seconds: f32) {
        // The clock wraps each hour, before an `f32` grows too coarse for a tick.
        self.time_s = (self.time_s + seconds) % 3600.0;
        self.leftover_s += seconds;
        while self.leftover_s >= TICK_S {
            self.leftover_s -= TICK_S;
            self.rig.step(&self.controls, self.time_s - self.leftover_s);
        }
    }

    pub(super) fn time_s(&self) -> f32 {
        self.time_s
    }

    pub(super) fn ship(&self) -> &Ship {
        self.rig.ship()
    }

    pub(super) fn value(&self, port: PortRef, side: Side) -> Option<SignalValue> {
        let part = self.analysis.index_of(port.part)?;
        match side {
            Side::Input => self.ship().input(part, port.port),
            Side::Output => self.ship().output(part, port.port),
        }
    }
}
