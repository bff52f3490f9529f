//! The autopilot machine, which chases, orbits or faces a target. It works along the ship's own
//! axes, and knows what the thrusters can do.

use glam::Vec2;

use crate::{
    Assist, Handling, Sighting, Surroundings,
    choices::choices,
    circuit::{Signals, WiredMachine},
    sensors::bearing_rad,
};

/// How fast errors in velocity, distance, heading and spin are corrected, per second.
const VELOCITY_GAIN: f32 = 4.0;
const DISTANCE_GAIN: f32 = 1.5;
const HEADING_GAIN: f32 = 9.0;
const SPIN_GAIN: f32 = 20.0;
/// The share of the thrust that the autopilot counts on when it plans a curve or the end of a turn.
const THRUST_SHARE: f32 = 0.5;
/// The physics engine's cap on speed.
const MAX_SPEED_M_S: f32 = 400.0;
/// A body that must turn to push does not turn round to correct a smaller error in velocity.
const SETTLED_M_S: f32 = 1.0;
/// How far ahead a drone looks for a collision with its mother.
const LOOK_AHEAD_S: f32 = 0.8;
/// The gap that the autopilot leaves between its ship and its mother, or the target of an orbit.
const CLEARANCE_M: f32 = 2.0;

choices! {
    /// The choices of an autopilot's `mode` input.
    pub(crate) enum AutopilotMode {
        Hold = "hold",
        Face = "face",
        Chase = "chase",
        Orbit = "orbit",
    }
}

/// The motion that an autopilot wants.
#[derive(Default)]
struct Course {
    /// The wanted velocity minus the present one.
    change: Vec2,
    /// The acceleration that holds a curve.
    curve: Vec2,
    /// Where the nose should point. The longer this is, the more it weighs against other needs.
    look: Vec2,
}

/// All that an autopilot machine knows of its own ship.
pub(crate) struct Autopilot {
    pub(crate) handling: Handling,
    pub(crate) radius_m: f32,
    /// Flight assist's cap on speed.
    pub(crate) cruise_m_s: f32,
    pub(crate) assist: Assist,
}

impl Autopilot {
    /// Writes the machine's `move` and `turn` outputs for this tick.
    pub(crate) fn run(
        &self,
        step: &WiredMachine,
        surroundings: &Surroundings,
        signals: &mut Signals,
    ) {
        use AutopilotMode::{Chase, Face, Hold, Orbit};
        let [on, mode, target, speed, radius, movement, turn] = step.inputs;
        if !signals.switch(on) {
            let movement = signals.vector(movement);
            return signals.set(step.out, [movement.x, movement.y, signals.number(turn)]);
        }
        let target = surroundings.target(signals, target);
        let speed = signals.number(speed);
        let speed = speed.clamp(0.0, MAX_SPEED_M_S);
        let stop = Course { change: -surroundings.velocity, ..Course::default() };
        let mut course = match (signals.choice(mode, AutopilotMode::ALL), target) {
            (Face, Some(target)) => Course { look: target.offset.normalize_or_zero(), ..stop },
            (Chase, Some(target)) => self.chase(target, speed),
            (Chase, None) => Course {
                change: Vec2::Y * speed - surroundings.velocity,
                look: Vec2::Y * speed,
                ..stop
            },
            (Orbit, Some(target)) => self.orbit(target, speed, signals.number(radius)),
            (Hold | Face | Orbit, _) => stop,
        };
        if let Some(mother) = surroundings.mother.filter(|&mother| Some(mother) != target) {
            course.change += self.swerve(mother, course.change);
        }
        let movement = match self.assist {
            Assist::Full => (surroundings.velocity + course.change) / self.cruise_m_s,
            Assist::Off | Assist::Turn => {
                let wanted = course.change * VELOCITY_GAIN + course.curve;
                (wanted / self.handling.toward(wanted)).clamp(Vec2::NEG_ONE, Vec2::ONE)
            }
        };
        let movement = movement.clamp_length_max(1.0);
        signals.set(step.out, [movement.x, movement.y, self.turn_for(&course, surroundings.spin)]);
    }

    /// The course that matches the target's motion across the line to it, which is a collision
    /// course.
    fn chase(&self, target: Sighting, speed: f32) -> Course {
        let inward = target.offset.normalize_or(Vec2::Y);
        // A body that must turn to push never brakes, since it would have to face away to do so.
        let closing_m_s =
            if self.handling.must_turn() { speed.max(-target.velocity.dot(inward)) } else { speed };
        let closing = inward * closing_m_s;
        Course { change: target.velocity + closing, curve: Vec2::ZERO, look: closing * 0.25 }
    }

    fn orbit(&self, target: Sighting, speed: f32, radius_m: f32) -> Course {
        let handling = self.handling;
        let thrust_m_s2 = THRUST_SHARE * handling.worst_m_s2().max(0.1 * handling.best_m_s2());
        let inward = target.offset.normalize_or(Vec2::Y);
        let range_m = target.offset.length();
        let radius_m = radius_m.max(target.radius_m + self.radius_m + CLEARANCE_M);
        let orbital_m_s = speed.min((thrust_m_s2 * radius_m).sqrt());
        let gap_m = range_m - radius_m;
        let closing_m_s = stoppable_rate(gap_m, thrust_m_s2, DISTANCE_GAIN);
        let sideways_m_s = inward.perp_dot(target.velocity);
        Course {
            change: target.velocity + inward * closing_m_s - inward.perp() * orbital_m_s,
            curve: inward * sideways_m_s * sideways_m_s / range_m.max(1.0),
            look: inward,
        }
    }

    /// The further change of velocity that avoids a collision with `mother`.
    fn swerve(&self, mother: Sighting, change: Vec2) -> Vec2 {
        let closing = change - mother.velocity;
        let nearest_s = mother.offset.dot(closing) / closing.length_squared().max(0.01);
        let miss = mother.offset - closing * nearest_s.min(LOOK_AHEAD_S);
        let overlap = 1.0 - miss.length() / (mother.radius_m + self.radius_m + CLEARANCE_M);
        if nearest_s <= 0.0 || overlap <= 0.0 {
            return Vec2::ZERO;
        }
        let aside = -miss.normalize_or(closing.perp().normalize_or(Vec2::X));
        (aside * closing.length() - closing * 0.5) * (2.0 * overlap).min(1.0)
    }

    fn turn_for(&self, course: &Course, spin: f32) -> f32 {
        let handling = self.handling;
        let must_turn_to_push = handling.must_turn() && course.change.length() > SETTLED_M_S;
        let push = course.change + course.curve / VELOCITY_GAIN;
        let heading = course.look + if must_turn_to_push { push } else { Vec2::ZERO };
        let wanted_rad_s = stoppable_rate(
            bearing_rad(heading),
            THRUST_SHARE * handling.turn_rad_s2(),
            HEADING_GAIN,
        );
        let turn = match self.assist {
            Assist::Off => (wanted_rad_s - spin) * SPIN_GAIN / handling.turn_rad_s2(),
            Assist::Turn | Assist::Full => wanted_rad_s / handling.turn_rate_rad_s(),
        };
        turn.clamp(-1.0, 1.0)
    }
}

/// The fastest rate at which `gap` can be closed, if that is to end in a stop.
fn stoppable_rate(gap: f32, braking: f32, gain: f32) -> f32 {
    (2.0 * braking * gap.abs()).sqrt().min(gap.abs() * gain).copysign(gap)
}
