//! What a ship's thrusters really give. [`super::Handling`] only adds them up, but a lopsided ship
//! gives up thrust to fly straight, and one with thrusters on one side is shoved as it turns.

use glam::{DVec3, Vec2};

use super::{FlightComputer, solver};

/// The four directions to try. Forward comes last, so that it wins a tie.
const SIDES: [Vec2; 4] = [Vec2::X, Vec2::NEG_X, Vec2::NEG_Y, Vec2::Y];

/// The accelerations that the flight computer really achieves, along the ship's own axes.
#[derive(Clone, Copy, Debug)]
pub struct Propulsion {
    /// The strongest acceleration that the ship gets without turning, in m/s².
    pub main: Vec2,
    /// The acceleration toward the weakest of the ship's four sides.
    pub weakest_m_s2: f32,
    /// The acceleration in m/s² that comes with each rad/s² of a turn on thrusters.
    pub shove_m: f32,
    /// The angular acceleration from the core and the wheels, which shove nothing.
    gyro_rad_s2: f32,
    max_rad_s2: f32,
}

impl Propulsion {
    /// The angular acceleration that the ship gets either way, if turning may shove it by no more
    /// than `shove_m_s2`.
    pub fn turn_rad_s2(&self, shove_m_s2: f32) -> f32 {
        (self.gyro_rad_s2 + shove_m_s2 / self.shove_m.max(1e-3)).min(self.max_rad_s2).max(1e-6)
    }
}

impl FlightComputer {
    /// Measures the ship's propulsion. It runs the solver six times from cold, so cache the result.
    pub(crate) fn propulsion(&self, gyro_rad_s2: f32) -> Propulsion {
        let pushes = SIDES.map(|side| self.steady_push(side));
        // Any sideways part of a push has to be cancelled by another side, so it counts against it.
        let straight = |(side, push): (Vec2, Vec2)| side.dot(push) - side.perp_dot(push).abs();
        let main = pushes.into_iter().max_by(|one, other| one.length().total_cmp(&other.length()));
        let max_rad_s2 = self.handling.turn_rad_s2();
        let trial_rad_s2 = (max_rad_s2 / 2.0).max(1e-6);
        let shove_m = |sign: f32| {
            let wanted = DVec3::Z * f64::from(sign * trial_rad_s2 * self.gyration_m);
            let prices = solver::solve(&self.actuators, wanted, DVec3::ZERO);
            let effects = self.actuators.iter().map(|actuator| actuator.effect_at(prices));
            effects.sum::<DVec3>().truncate().length() as f32 / trial_rad_s2
        };
        Propulsion {
            main: main.unwrap_or_default(),
            weakest_m_s2: SIDES.into_iter().zip(pushes).map(straight).fold(f32::MAX, f32::min),
            shove_m: shove_m(1.0).max(shove_m(-1.0)),
            gyro_rad_s2,
            max_rad_s2,
        }
    }
}
