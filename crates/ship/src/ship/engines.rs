//! Rockets: their throttles, their fuel and their push.

use glam::Vec2;
use hullsong_economy::{Amount, Resource, Supplies};

use super::{Ship, ShipRules};
use crate::{
    Assist, Handling, Part, Surroundings, TICK_S, Thrust,
    circuit::WiredRocket,
    flight::{FlightComputer, Request},
};

/// What is left to push the ship with.
#[derive(Clone, Debug, Default)]
pub(super) struct Engines {
    /// The push of each rocket of the circuit at full throttle.
    rockets: Vec<Thrust>,
    /// The rockets that the flight computer commands, which are its first actuators.
    automatic: Vec<usize>,
    /// The core's own pushes, which burn nothing and are its other actuators.
    crawl: Vec<Thrust>,
    computer: FlightComputer,
}

impl Engines {
    pub(super) fn of(ship: &Ship) -> Self {
        let (parts, mass) = (ship.layout.parts(), &ship.mass);
        let brain = ship.layout.brain().filter(|&it| ship.has(it)).map(|it| parts[it].machines());
        let Some(control) = brain.and_then(|it| it.control.or(it.drone.map(|drone| drone.crawl)))
        else {
            return Self::default();
        };
        let mut engines = Self::default();
        for (index, wired) in ship.layout.circuit().rockets.iter().enumerate() {
            let part = &parts[wired.part];
            let force = part.forward() * wired.rocket.thrust_n;
            engines.rockets.push(Thrust::of_force(force, part.centre() - mass.centre));
            if wired.is_automatic() && ship.has(wired.part) {
                engines.automatic.push(index);
            }
        }
        for sign in [1.0, -1.0] {
            let pushes = Vec2::AXES.map(|axis| axis * sign * control.crawl_n);
            engines.crawl.extend(pushes.map(|force| Thrust::of_force(force, Vec2::ZERO)));
            engines.crawl.push(Thrust::of_torque(sign * control.gyro_nm));
        }
        let automatic = engines.automatic.iter().map(|&rocket| engines.rockets[rocket]);
        engines.computer = FlightComputer::new(automatic.chain(engines.crawl.clone()), mass);
        engines
    }

    pub(super) fn handling(&self) -> Handling {
        self.computer.handling()
    }
}

impl Ship {
    /// Each rocket that is burning, with its throttle from 0 to 1 and the way that it pushes.
    pub fn burning_rockets(&self) -> impl Iterator<Item = (&Part, f32, Vec2)> {
        (self.layout.circuit().rockets.iter().zip(&self.state.throttles))
            .filter(|&(wired, &throttle)| throttle > 0.0 && self.has(wired.part))
            .map(|(wired, &throttle)| {
                let part = &self.layout.parts()[wired.part];
                (part, throttle, self.swung(wired).unwrap_or(part.forward()))
            })
    }

    /// The way that a rocket pushes, if its gimbal is off centre.
    fn swung(&self, wired: &WiredRocket) -> Option<Vec2> {
        let swing = self.state.board.number(wired.gimbal).clamp(-1.0, 1.0);
        let angle = swing * wired.rocket.gimbal_deg.to_radians();
        (angle != 0.0)
            .then(|| Vec2::from_angle(angle).rotate(self.layout.parts()[wired.part].forward()))
    }

    /// The acceleration that the flight computer gets along the unit vector `direction`, while it
    /// holds the ship's heading.
    pub fn acceleration_m_s2(&self, direction: Vec2) -> f32 {
        let push = self.engines.computer.steady_push(direction);
        push.dot(direction).max(0.0)
    }

    pub(super) fn run_engines(
        &mut self,
        assist: Assist,
        around: &Surroundings,
        rules: &ShipRules,
    ) -> Thrust {
        let helm = self.layout.circuit().helm.filter(|_| !self.engines.crawl.is_empty());
        let Some([movement, turn, ..]) = helm.map(|it| it.inputs) else { return Thrust::default() };
        let request = Request {
            movement: self.state.board.vector(movement).clamp_length_max(1.0),
            turn: self.state.board.number(turn).clamp(-1.0, 1.0),
            assist,
            velocity: around.velocity,
            spin: around.spin,
            cruise_m_s: self.cruise_m_s(rules),
        };
        self.set_wired_throttles();

        let mut total = Thrust::default();
        let mut throttles = self.engines.computer.throttles(&request, &mut self.state.warm_start);
        for (&rocket, throttle) in self.engines.automatic.iter().zip(&mut throttles) {
            self.state.throttles[rocket] = throttle;
        }
        for (&thrust, throttle) in self.engines.crawl.iter().zip(throttles) {
            total.add(thrust, throttle);
        }

        let fed = self.burn_fuel();
        for rocket in 0..self.engines.rockets.len() {
            self.state.throttles[rocket] *= fed;
            let (throttle, wired) =
                (self.state.throttles[rocket], &self.layout.circuit().rockets[rocket]);
            let push = self.swung(wired).map_or(self.engines.rockets[rocket], |direction| {
                let lever = self.layout.parts()[wired.part].centre() - self.mass.centre;
                Thrust::of_force(direction * wired.rocket.thrust_n, lever)
            });
            total.add(push, throttle);
            self.add_heat(wired.part, wired.rocket.heat_mw * throttle * TICK_S, rules);
        }
        total
    }

    /// Shuts every rocket but those that the builder wired, which obey their inputs.
    fn set_wired_throttles(&mut self) {
        for (rocket, wired) in self.layout.circuit().rockets.iter().enumerate() {
            let runs =
                !wired.is_automatic() && self.has(wired.part) && self.state.board.switch(wired.on);
            let throttle = self.state.board.number(wired.throttle);
            self.state.throttles[rocket] = if runs { throttle.clamp(0.0, 1.0) } else { 0.0 };
        }
    }

    /// Pays for this tick's throttles, and returns the fraction of them that there was fuel for.
    /// Starving every rocket alike keeps the ship straight.
    fn burn_fuel(&mut self) -> f32 {
        let state = &mut self.state;
        let wanted: f32 = (self.layout.circuit().rockets.iter().zip(&state.throttles))
            .map(|(wired, throttle)| {
                wired.rocket.fuel_per_s.thousandths() as f32 * throttle * TICK_S
            })
            .sum();
        let held = state.stores.held()[Resource::Fuel];
        let burnt = wanted.min((held.thousandths() as f32 - state.fuel_owed).max(0.0));
        state.fuel_owed += burnt;
        let due = Amount::from_thousandths(state.fuel_owed as u64).min(held);
        state.stores.pay(Supplies::of(Resource::Fuel, due));
        state.fuel_owed = state.fuel_owed.fract();
        if wanted > 0.0 { burnt / wanted } else { 1.0 }
    }
}
