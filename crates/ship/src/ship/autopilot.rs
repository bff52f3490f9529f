//! The autopilot machine. It works along the ship's own axes, and knows what its thrusters can do.

use glam::Vec2;

use super::{Ship, ShipRules, sensors::bearing_rad};
use crate::{
    Assist, Sighting, Surroundings,
    circuit::{Board, Step},
};

/// How hard gaps in velocity, distance, heading and spin are closed, per second.
const VELOCITY_GAIN: f32 = 4.0;
const DISTANCE_GAIN: f32 = 1.5;
const HEADING_GAIN: f32 = 9.0;
const SPIN_GAIN: f32 = 20.0;
/// The share of its thrust that it counts on when it plans a curve or the end of a turn.
const RELIED_ON: f32 = 0.5;
/// The physics engine's cap.
const FASTEST_M_S: f32 = 400.0;
/// A body with one strong side does not turn round to mend a smaller gap in velocity.
const SETTLED_M_S: f32 = 1.0;
/// How far ahead a drone looks for its mother, and how wide a berth it gives her.
const LOOK_AHEAD_S: f32 = 0.8;
const BERTH_M: f32 = 2.0;

#[derive(Clone, Copy)]
enum Mode {
    Hold,
    Face,
    Chase,
    Orbit,
}

#[derive(Default)]
struct Course {
    /// From the velocity that there is to the one that is wanted.
    change: Vec2,
    /// The acceleration that holds a curve.
    curve: Vec2,
    /// Where the nose should point, the more urgently the longer this is.
    look: Vec2,
}

impl Ship {
    pub(super) fn run_autopilot(
        &self,
        step: &Step,
        around: &Surroundings,
        assist: Assist,
        rules: &ShipRules,
        board: &mut Board,
    ) {
        use Mode::{Chase, Face, Hold, Orbit};
        let [on, mode, target, speed, radius, movement, turn] = step.inputs;
        if !board.switch(on) {
            let movement = board.vector(movement);
            return board.set(step.out, [movement.x, movement.y, board.number(turn)]);
        }
        let (target, speed) = (around.target(board, target), board.number(speed));
        let speed = speed.clamp(0.0, FASTEST_M_S);
        let stop = Course { change: -around.velocity, ..Course::default() };
        let mut course = match (board.choice(mode, [Hold, Face, Chase, Orbit]), target) {
            (Face, Some(target)) => Course { look: target.offset.normalize_or_zero(), ..stop },
            (Chase, Some(target)) => self.chase(target, speed),
            (Chase, None) => {
                Course { change: Vec2::Y * speed - around.velocity, look: Vec2::Y * speed, ..stop }
            }
            (Orbit, Some(target)) => self.orbit(target, speed, board.number(radius)),
            (Hold | Face | Orbit, _) => stop,
        };
        if let Some(mother) = around.mother.filter(|&mother| Some(mother) != target) {
            course.change += self.swerve(mother, course.change);
        }
        let movement = match assist {
            Assist::Full => (around.velocity + course.change) / self.cruise_m_s(rules),
            Assist::Off | Assist::Turn => {
                let wanted = course.change * VELOCITY_GAIN + course.curve;
                (wanted / self.handling().toward(wanted)).clamp(Vec2::NEG_ONE, Vec2::ONE)
            }
        };
        let movement = movement.clamp_length_max(1.0);
        board.set(step.out, [movement.x, movement.y, self.turn_for(&course, around.spin, assist)]);
    }

    /// Matches the target's motion across the line to it, which is a collision course.
    fn chase(&self, target: Sighting, speed: f32) -> Course {
        let inward = target.offset.normalize_or(Vec2::Y);
        // To brake, a body with one strong side would have to turn its tail to the target.
        let closing_m_s = if self.handling().is_clumsy() {
            speed.max(-target.velocity.dot(inward))
        } else {
            speed
        };
        let closing = inward * closing_m_s;
        Course { change: target.velocity + closing, curve: Vec2::ZERO, look: closing * 0.25 }
    }

    fn orbit(&self, target: Sighting, speed: f32, radius_m: f32) -> Course {
        let handling = self.handling();
        let thrust_m_s2 = RELIED_ON * handling.worst_m_s2().max(0.1 * handling.best_m_s2());
        let (inward, range_m) = (target.offset.normalize_or(Vec2::Y), target.offset.length());
        let radius_m = radius_m.max(target.radius_m + self.mass.radius_m + BERTH_M);
        let round_m_s = speed.min((thrust_m_s2 * radius_m).sqrt());
        let gap_m = range_m - radius_m;
        let closing_m_s = stoppable(gap_m, thrust_m_s2, DISTANCE_GAIN);
        let sideways_m_s = inward.perp_dot(target.velocity);
        Course {
            change: target.velocity + inward * closing_m_s - inward.perp() * round_m_s,
            curve: inward * sideways_m_s * sideways_m_s / range_m.max(1.0),
            look: inward,
        }
    }

    /// The further change of velocity that misses `mother`.
    fn swerve(&self, mother: Sighting, change: Vec2) -> Vec2 {
        let closing = change - mother.velocity;
        let nearest_s = mother.offset.dot(closing) / closing.length_squared().max(0.01);
        let miss = mother.offset - closing * nearest_s.min(LOOK_AHEAD_S);
        let overlap = 1.0 - miss.length() / (mother.radius_m + self.mass.radius_m + BERTH_M);
        if nearest_s <= 0.0 || overlap <= 0.0 {
            return Vec2::ZERO;
        }
        let aside = -miss.normalize_or(closing.perp().normalize_or(Vec2::X));
        (aside * closing.length() - closing * 0.5) * (2.0 * overlap).min(1.0)
    }

    fn turn_for(&self, course: &Course, spin: f32, assist: Assist) -> f32 {
        let handling = self.handling();
        let must_turn_to_push = handling.is_clumsy() && course.change.length() > SETTLED_M_S;
        let push = course.change + course.curve / VELOCITY_GAIN;
        let heading = course.look + if must_turn_to_push { push } else { Vec2::ZERO };
        let wanted_rad_s =
            stoppable(bearing_rad(heading), RELIED_ON * handling.turn_rad_s2(), HEADING_GAIN);
        let turn = match assist {
            Assist::Off => (wanted_rad_s - spin) * SPIN_GAIN / handling.turn_rad_s2(),
            Assist::Turn | Assist::Full => wanted_rad_s / handling.turn_rate_rad_s(),
        };
        turn.clamp(-1.0, 1.0)
    }
}

/// The fastest that `gap` can be closed, if it is to end in a stop.
fn stoppable(gap: f32, braking: f32, gain: f32) -> f32 {
    (2.0 * braking * gap.abs()).sqrt().min(gap.abs() * gain).copysign(gap)
}
