//! Rockets: their throttles, their fuel and their push.

use std::sync::OnceLock;

use glam::Vec2;
use hullsong_economy::{Amount, Resource, Supplies};

use super::{Ship, ShipRules};
use crate::{
    Assist, Handling, Part, Propulsion, Surroundings, TICK_S, Thrust, What,
    flight::{FlightComputer, Request},
};

/// What is left to push the ship with.
#[derive(Clone, Debug, Default)]
pub(super) struct Engines {
    /// The push of each rocket of the circuit at full throttle.
    rockets: Vec<Thrust>,
    /// The rockets that the flight computer commands, which are its first actuators.
    automatic: Vec<usize>,
    /// The pushes of the core and of wheels, which burn nothing and are its next.
    crawl: Vec<Thrust>,
    /// The rockets that it can swing. Its last actuators are their pushes to port and to starboard.
    vectored: Vec<usize>,
    computer: FlightComputer,
    /// Worked out only for a ship that the autopilot flies.
    propulsion: OnceLock<Propulsion>,
}

impl Engines {
    pub(super) fn of(ship: &Ship) -> Self {
        let (parts, mass) = (ship.layout.parts(), &ship.mass);
        let (mut engines, mut sideways) = (Self::default(), Vec::new());
        for (index, wired) in ship.layout.circuit().rockets.iter().enumerate() {
            let part = &parts[wired.part];
            let (force, lever) =
                (part.forward() * wired.rocket.thrust_n, part.centre() - mass.centre);
            engines.rockets.push(Thrust::of_force(force, lever));
            if wired.is_automatic() && ship.has(wired.part) {
                engines.automatic.push(index);
                if wired.rocket.vectoring > 0.0 {
                    engines.vectored.push(index);
                    sideways.extend([1.0, -1.0].map(|side| {
                        Thrust::of_force(force.perp() * side * wired.rocket.vectoring, lever)
                    }));
                }
            }
        }
        let brain = ship.layout.brain().filter(|&it| ship.has(it)).map(|it| parts[it].machines());
        let Some(control) = brain.and_then(|it| it.control.or(it.drone.map(|drone| drone.crawl)))
        else {
            return engines;
        };
        let wheels = ship.living().filter_map(|(_, part)| part.machines().wheel);
        let torque_nm = wheels.fold(control.gyro_nm, |sum, wheel| sum + wheel.torque_nm);
        for sign in [1.0, -1.0] {
            let pushes = Vec2::AXES.map(|axis| axis * sign * control.crawl_n);
            engines.crawl.extend(pushes.map(|force| Thrust::of_force(force, Vec2::ZERO)));
            engines.crawl.push(Thrust::of_torque(sign * torque_nm));
        }
        let automatic = engines.automatic.iter().map(|&rocket| engines.rockets[rocket]);
        engines.computer =
            FlightComputer::new(automatic.chain(engines.crawl.clone()).chain(sideways), mass);
        engines
    }

    pub(super) fn handling(&self) -> Handling {
        self.computer.handling()
    }
}

impl Ship {
    /// Each rocket that is burning, with its throttle and the way that it pushes. A surge takes a
    /// throttle past 1.
    pub fn burning_rockets(&self) -> impl Iterator<Item = (&Part, f32, Vec2)> {
        let vigour = self.vigour(What::Engines);
        (self.layout.circuit().rockets.iter().zip(&self.state.throttles).zip(&self.state.swings))
            .filter(|&((wired, &throttle), _)| throttle > 0.0 && self.has(wired.part))
            .map(move |((wired, throttle), &swing)| {
                let part = &self.layout.parts()[wired.part];
                (part, throttle * vigour, Vec2::from_angle(swing).rotate(part.forward()))
            })
    }

    /// The acceleration that the flight computer gets along the unit vector `direction`, while it
    /// holds the ship's heading.
    pub fn acceleration_m_s2(&self, direction: Vec2) -> f32 {
        let push = self.engines.computer.steady_push(direction);
        push.dot(direction).max(0.0)
    }

    /// What the flight computer really gets out of its thrusters.
    pub fn propulsion(&self) -> Propulsion {
        *self.engines.propulsion.get_or_init(|| {
            let gyro_nm = self.engines.crawl.iter().map(|thrust| thrust.torque).fold(0.0, f32::max);
            self.engines.computer.propulsion(gyro_nm / self.mass.inertia_kg_m2)
        })
    }

    /// The acceleration that its fuel would keep up for so many `seconds`, with what it gains for
    /// free meanwhile, if its thrusters were strong enough.
    pub fn affordable_m_s2(&self, seconds: f32, rules: &ShipRules) -> f32 {
        let fuel_per_s = self.stores().held()[Resource::Fuel].units() / seconds
            + self.free_fuel_per_s(rules).units();
        let rockets = &self.layout.circuit().rockets;
        let thirstiest = (self.engines.automatic.iter().map(|&index| rockets[index].rocket))
            .filter(|rocket| rocket.fuel_per_s > Amount::ZERO)
            .map(|rocket| rocket.thrust_n * fuel_per_s / rocket.fuel_per_s.units())
            .reduce(f32::min);
        let crawl_n = self.engines.crawl.iter().map(|thrust| thrust.force.y).fold(0.0, f32::max);
        (thirstiest.unwrap_or(f32::INFINITY) + crawl_n) / self.mass.kg
    }

    pub(super) fn run_engines(
        &mut self,
        assist: Assist,
        around: &Surroundings,
        rules: &ShipRules,
    ) -> Thrust {
        let (vigour, mut total) = (self.vigour(What::Engines), Thrust::default());
        if vigour == 0.0 {
            self.state.throttles.fill(0.0);
            return total;
        }
        self.set_wired_throttles();
        let helm = self
            .layout
            .circuit()
            .helm
            .filter(|_| !self.engines.crawl.is_empty() && !self.is_flung());
        if let Some([movement, turn, ..]) = helm.map(|it| it.inputs) {
            let request = Request {
                movement: self.state.board.vector(movement).clamp_length_max(1.0),
                turn: self.state.board.number(turn).clamp(-1.0, 1.0),
                assist,
                velocity: around.velocity,
                gravity: around.gravity,
                spin: around.spin,
                cruise_m_s: self.cruise_m_s(rules) * vigour,
            };
            total.add(self.ask_the_computer(&request), vigour);
        }
        let fed = self.burn_fuel();
        for rocket in 0..self.engines.rockets.len() {
            self.state.throttles[rocket] *= fed;
            let (throttle, wired) =
                (self.state.throttles[rocket], &self.layout.circuit().rockets[rocket]);
            let mut push = self.engines.rockets[rocket];
            if self.state.swings[rocket] != 0.0 {
                let lever = self.layout.parts()[wired.part].centre() - self.mass.centre;
                push = Thrust::of_force(
                    Vec2::from_angle(self.state.swings[rocket]).rotate(push.force),
                    lever,
                );
            }
            total.add(push, throttle * vigour);
            self.add_heat(wired.part, wired.rocket.heat_mw * throttle * TICK_S, rules);
        }
        total
    }

    /// Sets the rockets that the flight computer commands, and returns the push that burns nothing.
    fn ask_the_computer(&mut self, request: &Request) -> Thrust {
        let (mut free, state) = (Thrust::default(), &mut self.state);
        let mut throttles = self.engines.computer.throttles(request, &mut state.warm_start);
        for (&rocket, throttle) in self.engines.automatic.iter().zip(&mut throttles) {
            state.throttles[rocket] = throttle;
        }
        for (&thrust, throttle) in self.engines.crawl.iter().zip(&mut throttles) {
            free.add(thrust, throttle);
        }
        for &rocket in &self.engines.vectored {
            let [port, starboard] = [(); 2].map(|()| throttles.next().unwrap_or(0.0));
            let share = self.layout.circuit().rockets[rocket].rocket.vectoring;
            let push = Vec2::new(state.throttles[rocket], (port - starboard) * share);
            state.throttles[rocket] = push.length();
            state.swings[rocket] += push.to_angle();
        }
        free
    }

    /// Shuts every rocket but those that the builder wired, which obey their inputs, unless a song
    /// holds the forward ones open.
    fn set_wired_throttles(&mut self) {
        let is_flung = self.is_flung();
        for (rocket, wired) in self.layout.circuit().rockets.iter().enumerate() {
            let board = &self.state.board;
            self.state.throttles[rocket] = match self.has(wired.part) {
                true if is_flung => f32::from(self.layout.parts()[wired.part].forward() == Vec2::Y),
                true if !wired.is_automatic() && board.switch(wired.on) => {
                    board.number(wired.throttle).clamp(0.0, 1.0)
                }
                _ => 0.0,
            };
            self.state.swings[rocket] =
                board.number(wired.gimbal).clamp(-1.0, 1.0) * wired.rocket.gimbal_deg.to_radians();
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
