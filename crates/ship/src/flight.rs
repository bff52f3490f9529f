//! The flight computer: turns "go this way" into throttles for the thrusters that are left.

mod propulsion;
mod solver;

use glam::{DVec3, Vec2};

use crate::{Assist, Mass};
pub use propulsion::Propulsion;
use solver::Actuator;

/// Flight assist closes a gap in velocity over about this long, if the thrusters allow.
const VELOCITY_LAG_S: f32 = 0.12;
/// Flight assist closes a gap in the rate of turn over about this long.
const SPIN_LAG_S: f32 = 0.04;
/// The top rate of turn of a ship of up to [`NIMBLE_KG`]. It falls with the cube root of any more mass.
const MAX_TURN_RAD_S: f32 = 5.5;
const NIMBLE_KG: f32 = 20_000.0;

/// A force and a torque about the centre of mass, in the ship's frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Thrust {
    /// The force, in newtons.
    pub force: Vec2,
    /// The torque, in newton metres anticlockwise.
    pub torque: f32,
}

impl Thrust {
    pub(crate) fn of_force(force: Vec2, lever: Vec2) -> Self {
        Self { force, torque: lever.perp_dot(force) }
    }

    pub(crate) fn of_torque(torque: f32) -> Self {
        Self { force: Vec2::ZERO, torque }
    }

    pub(crate) fn add(&mut self, other: Self, throttle: f32) {
        self.force += other.force * throttle;
        self.torque += other.torque * throttle;
    }
}

/// The most that a ship's flight computer can get out of it now.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Handling {
    /// Acceleration to starboard and forward, in m/s².
    positive: Vec2,
    /// Acceleration to port and backward, in m/s².
    negative: Vec2,
    /// Angular acceleration anticlockwise, in rad/s².
    anticlockwise: f32,
    /// Angular acceleration clockwise, in rad/s².
    clockwise: f32,
    /// The share of [`MAX_TURN_RAD_S`] that the ship's mass takes away.
    sluggishness: f32,
}

impl Handling {
    /// For each axis, the acceleration in m/s² on the side to which `direction` points.
    pub fn toward(&self, direction: Vec2) -> Vec2 {
        Vec2::select(direction.cmpge(Vec2::ZERO), self.positive, self.negative)
    }

    /// The acceleration in the best of the four directions.
    pub fn best_m_s2(&self) -> f32 {
        self.positive.max(self.negative).max_element()
    }

    /// The acceleration in the worst of the four directions.
    pub fn worst_m_s2(&self) -> f32 {
        self.positive.min(self.negative).min_element()
    }

    /// Whether the ship has to turn in order to brake or to move sideways.
    pub fn must_turn(&self) -> bool {
        self.worst_m_s2() < 0.12 * self.best_m_s2()
    }

    /// The angular acceleration in the worse direction.
    pub fn turn_rad_s2(&self) -> f32 {
        self.anticlockwise.min(self.clockwise)
    }

    /// The rate of turn that a full `turn` asks for: one that the ship can stop from in about 60°.
    pub fn turn_rate_rad_s(&self) -> f32 {
        (1.4 * self.turn_rad_s2().sqrt()).min(MAX_TURN_RAD_S * (1.0 - self.sluggishness)).max(0.3)
    }

    /// The `turn` that asks [`Assist::Turn`] for an angular acceleration, at this `spin`.
    pub fn turn_giving(&self, rad_s2: f32, spin: f32) -> f32 {
        ((spin + rad_s2 * SPIN_LAG_S) / self.turn_rate_rad_s()).clamp(-1.0, 1.0)
    }
}

/// What the flight computer is asked, and how the ship is moving, in the ship's frame.
pub(crate) struct Request {
    pub(crate) movement: Vec2,
    pub(crate) turn: f32,
    pub(crate) assist: Assist,
    pub(crate) velocity: Vec2,
    pub(crate) gravity: Vec2,
    pub(crate) spin: f32,
    pub(crate) cruise_m_s: f32,
}

/// Shares a requested motion among a ship's actuators. It is rebuilt whenever the ship's parts
/// change.
#[derive(Clone, Debug, Default)]
pub(crate) struct FlightComputer {
    actuators: Vec<Actuator>,
    handling: Handling,
    /// The radius of gyration, which makes angular and linear acceleration comparable.
    gyration_m: f32,
}

impl FlightComputer {
    /// A computer for actuators that give these `thrusts` at full throttle.
    pub(crate) fn new(thrusts: impl Iterator<Item = Thrust>, mass: &Mass) -> Self {
        let gyration_m = (mass.inertia_kg_m2 / mass.kg).sqrt();
        let mut computer = Self { gyration_m, ..Self::default() };
        computer.handling.sluggishness = 1.0 - libm::cbrtf(NIMBLE_KG / mass.kg).min(1.0);
        for thrust in thrusts {
            let linear = thrust.force / mass.kg;
            let angular = thrust.torque / mass.inertia_kg_m2;
            let handling = &mut computer.handling;
            handling.positive += linear.max(Vec2::ZERO);
            handling.negative -= linear.min(Vec2::ZERO);
            if angular < 0.0 {
                handling.clockwise += angular.abs();
            } else {
                handling.anticlockwise += angular.abs();
            }
            computer.actuators.push(Actuator::new(linear.extend(angular * gyration_m).as_dvec3()));
        }
        computer
    }

    pub(crate) fn handling(&self) -> Handling {
        self.handling
    }

    /// The throttle of each actuator, in order. `warm_start` carries the solver's answer from one
    /// tick to the next.
    pub(crate) fn throttles(
        &self,
        request: &Request,
        warm_start: &mut DVec3,
    ) -> impl Iterator<Item = f32> + use<'_> {
        let wanted = self.linear(request).extend(self.angular(request) * self.gyration_m);
        let prices = solver::solve(&self.actuators, wanted.as_dvec3(), *warm_start);
        *warm_start = prices;
        self.actuators.iter().map(move |actuator| actuator.throttle(prices) as f32)
    }

    /// The acceleration that the ship gets at full thrust along `direction`, without turning.
    pub(crate) fn steady_push(&self, direction: Vec2) -> Vec2 {
        // The largest push along `direction` that neither axis falls short of.
        let limit = (self.handling.toward(direction) / direction.abs().max(Vec2::splat(1e-12)))
            .min_element();
        let wanted = (direction * limit).extend(0.0).as_dvec3();
        let prices = solver::solve(&self.actuators, wanted, DVec3::ZERO);
        self.actuators
            .iter()
            .map(|actuator| actuator.effect_at(prices))
            .sum::<DVec3>()
            .truncate()
            .as_vec2()
    }

    fn linear(&self, request: &Request) -> Vec2 {
        if request.assist != Assist::Full {
            return request.movement * self.handling.toward(request.movement);
        }
        let wanted = (request.movement * request.cruise_m_s - request.velocity) / VELOCITY_LAG_S
            - request.gravity;
        // Asking for far more than there is would let the force outbid the torque.
        let limit = self.handling.toward(wanted).dot(wanted.normalize_or_zero().abs());
        wanted.clamp_length_max(limit)
    }

    fn angular(&self, request: &Request) -> f32 {
        let Handling { anticlockwise, clockwise, .. } = self.handling;
        let wanted = match request.assist {
            Assist::Off => request.turn * anticlockwise.max(clockwise),
            Assist::Turn | Assist::Full => {
                (request.turn * self.handling.turn_rate_rad_s() - request.spin) / SPIN_LAG_S
            }
        };
        wanted.clamp(-clockwise, anticlockwise)
    }
}
