//! Rockets: their throttles, their fuel and their push.

use std::sync::OnceLock;

use glam::Vec2;
use hullsong_economy::{Amount, Resource, Supplies};

use super::{Ship, ShipRules};
use crate::{
    Assist, Handling, Part, Propulsion, Surroundings, TICK_S, Thrust, What,
    flight::{FlightComputer, Request},
};

/// The rockets, wheels and core thrust that a ship has left, and its flight computer.
#[derive(Clone, Debug, Default)]
pub(super) struct Engines {
    /// The push of each rocket of the circuit at full throttle.
    rockets: Vec<Thrust>,
    /// The rockets that the flight computer commands, which are its first actuators.
    automatic: Vec<usize>,
    /// The thrust of the core and the wheels, which burns no fuel. These actuators come second.
    crawl: Vec<Thrust>,
    /// The rockets that the flight computer can vector. Their thrust to port and to starboard makes
    /// up the last actuators.
    vectored: Vec<usize>,
    computer: FlightComputer,
    /// Computed on demand, since only the player's autopilot needs it.
    propulsion: OnceLock<Propulsion>,
}

impl Engines {
    pub(super) fn of(ship: &Ship) -> Self {
        let parts = ship.layout.parts();
        let mass = &ship.mass;
        let mut engines = Self::default();
        let mut sideways = Vec::new();
        for (index, wired) in ship.layout.circuit().rockets.iter().enumerate() {
            let part = &parts[wired.part];
            let force = part.forward() * ship.loadout.rockets[index].thrust_n;
            let lever = part.centre() - mass.centre;
            engines.rockets.push(Thrust::of_force(force, lever));
            if wired.is_automatic() && ship.has_part(wired.part) {
                engines.automatic.push(index);
                if wired.rocket.vectoring > 0.0 {
                    engines.vectored.push(index);
                    sideways.extend([1.0, -1.0].map(|side| {
                        Thrust::of_force(force.perp() * side * wired.rocket.vectoring, lever)
                    }));
                }
            }
        }
        let control_part = ship
            .layout
            .control_part()
            .filter(|&part| ship.has_part(part))
            .map(|part| parts[part].machines());
        let Some(control) = control_part
            .and_then(|machines| machines.control.or(machines.drone.map(|drone| drone.crawl)))
        else {
            return engines;
        };
        let wheels = ship.live_parts().filter_map(|(_, part)| part.machines().wheel);
        let wheels_nm: f32 = wheels.map(|wheel| wheel.torque_nm).sum();
        let torque_nm = control.gyro_nm + wheels_nm * ship.loadout.efficiency();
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
    /// Each burning rocket, with its throttle and the direction of its thrust. A surge takes a
    /// throttle past 1.
    pub fn burning_rockets(&self) -> impl Iterator<Item = (&Part, f32, Vec2)> {
        let strength = self.state.song_effects.strength(What::Engines);
        let rockets = self.layout.circuit().rockets.iter();
        rockets
            .zip(&self.state.throttles)
            .zip(&self.state.gimbals_rad)
            .filter(|&((wired, &throttle), _)| throttle > 0.0 && self.has_part(wired.part))
            .map(move |((wired, throttle), &gimbal_rad)| {
                let part = &self.layout.parts()[wired.part];
                (part, throttle * strength, Vec2::from_angle(gimbal_rad).rotate(part.forward()))
            })
    }

    /// The acceleration that the flight computer gets along the unit vector `direction`, while it
    /// holds the ship's heading.
    pub fn acceleration_m_s2(&self, direction: Vec2) -> f32 {
        let push = self.engines.computer.steady_push(direction);
        push.dot(direction).max(0.0)
    }

    /// The accelerations that the flight computer really achieves with the ship's thrusters.
    pub fn propulsion(&self) -> Propulsion {
        *self.engines.propulsion.get_or_init(|| {
            let gyro_nm = self.engines.crawl.iter().map(|thrust| thrust.torque).fold(0.0, f32::max);
            self.engines.computer.propulsion(gyro_nm / self.mass.inertia_kg_m2)
        })
    }

    /// The acceleration that the ship's fuel, with what it gains for free meanwhile, could sustain
    /// for `seconds` if its thrusters were strong enough.
    pub fn sustainable_m_s2(&self, seconds: f32, rules: &ShipRules) -> f32 {
        let fuel_per_s = self.stores().held()[Resource::Fuel].units() / seconds
            + self.supply.free_fuel_per_s(self.stores(), rules).units();
        let rockets = &self.loadout.rockets;
        let least_efficient_n = (self.engines.automatic.iter().map(|&index| rockets[index]))
            .filter(|rocket| rocket.fuel_per_s > Amount::ZERO)
            .map(|rocket| rocket.thrust_n * fuel_per_s / rocket.fuel_per_s.units())
            .reduce(f32::min);
        let crawl_n = self.engines.crawl.iter().map(|thrust| thrust.force.y).fold(0.0, f32::max);
        (least_efficient_n.unwrap_or(f32::INFINITY) + crawl_n) / self.mass.kg
    }

    pub(super) fn run_engines(
        &mut self,
        assist: Assist,
        surroundings: &Surroundings,
        rules: &ShipRules,
    ) -> Thrust {
        let strength = self.state.song_effects.strength(What::Engines);
        let mut total = Thrust::default();
        if strength == 0.0 {
            self.state.throttles.fill(0.0);
            return total;
        }
        self.set_wired_throttles();
        let controller = self.layout.circuit().controller.filter(|_| {
            !self.engines.crawl.is_empty() && !self.state.song_effects.is_throttle_forced()
        });
        if let Some([movement, turn, ..]) = controller.map(|controller| controller.inputs) {
            let request = Request {
                movement: self.state.signals.vector(movement).clamp_length_max(1.0),
                turn: self.state.signals.number(turn).clamp(-1.0, 1.0),
                assist,
                velocity: surroundings.velocity,
                gravity: surroundings.gravity,
                spin: surroundings.spin,
                cruise_m_s: self.cruise_m_s(rules) * strength,
            };
            total.add(self.set_automatic_throttles(&request), strength);
        }
        let fuelled_share = self.burn_fuel();
        for rocket in 0..self.engines.rockets.len() {
            self.state.throttles[rocket] *= fuelled_share;
            let throttle = self.state.throttles[rocket];
            let wired = &self.layout.circuit().rockets[rocket];
            let mut push = self.engines.rockets[rocket];
            if self.state.gimbals_rad[rocket] != 0.0 {
                let lever = self.layout.parts()[wired.part].centre() - self.mass.centre;
                push = Thrust::of_force(
                    Vec2::from_angle(self.state.gimbals_rad[rocket]).rotate(push.force),
                    lever,
                );
            }
            total.add(push, throttle * strength);
            let heat_mj = self.loadout.rockets[rocket].heat_mw * throttle * TICK_S;
            self.add_heat(wired.part, heat_mj, rules);
        }
        total
    }

    /// Sets the rockets that the flight computer commands, and returns the push that burns nothing.
    fn set_automatic_throttles(&mut self, request: &Request) -> Thrust {
        let mut free = Thrust::default();
        let state = &mut self.state;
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
            state.gimbals_rad[rocket] += push.to_angle();
        }
        free
    }

    /// Sets each wired rocket from its inputs and shuts the others, unless a hostile song forces
    /// the forward ones to full throttle.
    fn set_wired_throttles(&mut self) {
        let is_throttle_forced = self.state.song_effects.is_throttle_forced();
        for (rocket, wired) in self.layout.circuit().rockets.iter().enumerate() {
            let signals = &self.state.signals;
            self.state.throttles[rocket] = if !self.has_part(wired.part) {
                0.0
            } else if is_throttle_forced {
                f32::from(self.layout.parts()[wired.part].forward() == Vec2::Y)
            } else if !wired.is_automatic() && signals.switch(wired.on) {
                signals.number(wired.throttle).clamp(0.0, 1.0)
            } else {
                0.0
            };
            self.state.gimbals_rad[rocket] = signals.number(wired.gimbal).clamp(-1.0, 1.0)
                * wired.rocket.gimbal_deg.to_radians();
        }
    }

    /// Pays for this tick's throttles, and returns the fraction of them that there was fuel for.
    /// Starving every rocket alike keeps the ship straight.
    fn burn_fuel(&mut self) -> f32 {
        let state = &mut self.state;
        let wanted: f32 = (self.loadout.rockets.iter().zip(&state.throttles))
            .map(|(rocket, throttle)| rocket.fuel_per_s.thousandths() as f32 * throttle * TICK_S)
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
