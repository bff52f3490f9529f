//! Running a ship's circuit for a tick, and the decouplers and detonators that it sets off.

use glam::Vec2;

use super::{Ship, ShipRules};
use crate::{
    Controls, SignalValue, Surroundings,
    autopilot::Autopilot,
    circuit::{Signals, Slot, WiredMachine},
    logic,
    machines::Machine,
};

/// The circuit's steps whose parts are still there.
#[derive(Clone, Debug, Default)]
pub(super) struct LiveSteps {
    steps: Vec<WiredMachine>,
    needs_sightings: bool,
}

impl LiveSteps {
    pub(super) fn of(ship: &Ship) -> Self {
        let all = ship.layout.circuit().steps.iter().copied();
        let steps: Vec<_> = all.filter(|step| ship.has_part(step.part)).collect();
        Self { needs_sightings: steps.iter().any(|step| step.machine.needs_sightings()), steps }
    }
}

impl Ship {
    /// Whether any of the ship's machines needs the sightings in [`Surroundings`].
    pub fn needs_sightings(&self) -> bool {
        self.live_steps.needs_sightings
    }

    /// The present value of a part's output called `name`.
    pub fn output(&self, part: usize, name: &str) -> Option<SignalValue> {
        let (slot, port) =
            self.layout.circuit().output(part, self.layout.parts().get(part)?, name)?;
        Some(self.state.signals.value(slot, port.signal))
    }

    /// The present value of a part's input called `name`.
    pub fn input(&self, part: usize, name: &str) -> Option<SignalValue> {
        let (slot, port) =
            self.layout.circuit().input(part, self.layout.parts().get(part)?, name)?;
        Some(self.state.signals.value(slot, port.signal))
    }

    pub(super) fn run_circuit(
        &mut self,
        controls: &Controls,
        surroundings: &Surroundings,
        rules: &ShipRules,
    ) {
        let mut signals = std::mem::take(&mut self.state.signals);
        let circuit = self.layout.circuit();
        if let Some(WiredMachine { machine: Machine::Control, out, .. }) = circuit.controller {
            put_controls(controls, out, &mut signals);
        }
        for &(part, free) in &circuit.drone_cores {
            signals.set(free, [(self.has_part(part) && self.is_drone()).into()]);
        }
        let rockets = circuit.rockets.iter().zip(&self.loadout.rockets);
        for ((wired, rocket), throttle) in rockets.zip(&self.state.throttles) {
            let thrust_kn =
                throttle * rocket.thrust_n / 1000.0 * f32::from(self.has_part(wired.part));
            signals.set(wired.out, [thrust_kn, self.state.temperature_k[wired.part]]);
        }
        let mut damage = None;
        for step in &self.live_steps.steps {
            match step.machine {
                Machine::Logic(logic) => logic.run(step, &mut signals),
                Machine::Mixer => logic::mix(step, &mut signals),
                Machine::Sensor(sensor) => {
                    sensor.run(self, step, surroundings, &mut damage, &mut signals)
                }
                Machine::Autopilot => {
                    let autopilot = Autopilot {
                        handling: self.handling(),
                        radius_m: self.mass.radius_m,
                        cruise_m_s: self.cruise_m_s(rules),
                        assist: self.assist(controls),
                    };
                    autopilot.run(step, surroundings, &mut signals);
                }
                // The circuit keeps these on lists of their own, which later passes run.
                Machine::Control
                | Machine::Drone
                | Machine::Rocket
                | Machine::Gun { .. }
                | Machine::Decoupler
                | Machine::Detonator
                | Machine::PointDefence
                | Machine::Veil(_)
                | Machine::Choir => {}
            }
        }
        self.state.signals = signals;
    }

    /// Sets off every detonator that is left.
    pub fn detonate(&mut self) {
        for part in 0..self.layout.parts().len() {
            if self.layout.parts()[part].machines().detonator {
                self.damage_part(part, f32::MAX);
            }
        }
    }

    /// Sets off each decoupler and detonator whose input is on, which uses up its part.
    /// [`Self::break_up`] reports the result.
    pub fn run_single_use_machines(&mut self) {
        for index in 0..self.layout.circuit().single_use.len() {
            let WiredMachine { machine, part, inputs, .. } =
                self.layout.circuit().single_use[index];
            if self.has_part(part) && self.state.signals.switch(inputs[0]) {
                self.state.health[part] = 0.0;
                if machine == Machine::Decoupler {
                    self.state.decoupled.push(part);
                } else {
                    self.state.destroyed.push(part);
                }
            }
        }
    }
}

/// Writes the pilot's controls to the control machine's outputs, in the order of its ports.
fn put_controls(controls: &Controls, out: Slot, signals: &mut Signals) {
    let Controls { movement, turn, aim, lead, triggers, buttons, .. } = *controls;
    let Vec2 { x, y } = movement.clamp_length_max(1.0);
    signals.set(out, [x, y, y, turn.clamp(-1.0, 1.0), aim.x, aim.y, lead.x, lead.y]);
    signals.set(out + 8, triggers.map(f32::from));
    signals.set(out + 10, buttons.map(f32::from));
}
