//! Settling a tick's signals, and the machines that end their part on one.

use glam::Vec2;

use super::{Ship, ShipRules};
use crate::{
    Controls, Reading, Sensor, Surroundings,
    circuit::{Board, Slot, Step},
    logic,
    machines::Machine,
};

/// What is left of the circuit.
#[derive(Clone, Debug, Default)]
pub(super) struct Signals {
    steps: Vec<Step>,
    looks_around: bool,
}

impl Signals {
    pub(super) fn of(ship: &Ship) -> Self {
        let all = ship.layout.circuit().steps.iter().copied();
        let steps: Vec<_> = all.filter(|step| ship.has(step.part)).collect();
        let looks = |step: &Step| {
            matches!(
                step.machine,
                Machine::Autopilot | Machine::Sensor(Sensor::Proximity | Sensor::Enemy)
            )
        };
        Self { looks_around: steps.iter().any(looks), steps }
    }
}

impl Ship {
    /// Whether any of its machines needs the sightings of [`Surroundings`].
    pub fn looks_around(&self) -> bool {
        self.signals.looks_around
    }

    /// What the output of this `name` on a part gives now.
    pub fn output(&self, part: usize, name: &str) -> Option<Reading> {
        let (slot, port) =
            self.layout.circuit().output(part, self.layout.parts().get(part)?, name)?;
        Some(self.state.board.reading(slot, port.signal))
    }

    /// What the input of this `name` on a part reads now.
    pub fn input(&self, part: usize, name: &str) -> Option<Reading> {
        let (slot, port) =
            self.layout.circuit().input(part, self.layout.parts().get(part)?, name)?;
        Some(self.state.board.reading(slot, port.signal))
    }

    pub(super) fn settle_signals(
        &mut self,
        controls: &Controls,
        around: &Surroundings,
        rules: &ShipRules,
    ) {
        let (mut board, circuit) = (std::mem::take(&mut self.state.board), self.layout.circuit());
        if let Some(Step { machine: Machine::Control, out, .. }) = circuit.helm {
            put_controls(controls, out, &mut board);
        }
        for &(part, free) in &circuit.drone_cores {
            board.set(free, [(self.has(part) && self.is_drone()).into()]);
        }
        for (wired, throttle) in circuit.rockets.iter().zip(&self.state.throttles) {
            let thrust_kn =
                throttle * wired.rocket.thrust_n / 1000.0 * f32::from(self.has(wired.part));
            board.set(wired.out, [thrust_kn, self.state.temperature_k[wired.part]]);
        }
        let mut damage = None;
        for step in &self.signals.steps {
            match step.machine {
                Machine::Logic(logic) => logic.run(step, &mut board),
                Machine::Mixer => logic::mix(step, &mut board),
                Machine::Sensor(sensor) => {
                    self.sense(sensor, step, around, &mut damage, &mut board)
                }
                Machine::Autopilot => {
                    self.run_autopilot(step, around, self.assist(controls), rules, &mut board);
                }
                _ => {}
            }
        }
        self.state.board = board;
    }

    /// Sets off every detonator that is left.
    pub fn detonate(&mut self) {
        for part in 0..self.layout.parts().len() {
            if self.layout.parts()[part].machines().detonator {
                self.hurt(part, f32::MAX);
            }
        }
    }

    /// Lets each decoupler and detonator whose input is on do its work, which uses up its part.
    /// [`Self::break_up`] tells what came of it.
    pub fn run_fuses(&mut self) {
        for index in 0..self.layout.circuit().fuses.len() {
            let Step { machine, part, inputs, .. } = self.layout.circuit().fuses[index];
            if self.has(part) && self.state.board.switch(inputs[0]) {
                self.state.health[part] = 0.0;
                let state = &mut self.state;
                if machine == Machine::Decoupler {
                    &mut state.released
                } else {
                    &mut state.destroyed
                }
                .push(part);
            }
        }
    }
}

fn put_controls(controls: &Controls, out: Slot, board: &mut Board) {
    let Controls { movement, turn, aim, lead, triggers, buttons, .. } = *controls;
    let Vec2 { x, y } = movement.clamp_length_max(1.0);
    board.set(out, [x, y, y, turn.clamp(-1.0, 1.0), aim.x, aim.y, lead.x, lead.y]);
    board.set(out + 8, triggers.map(f32::from));
    board.set(out + 10, buttons.map(f32::from));
}
