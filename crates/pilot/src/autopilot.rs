//! The player's autopilot, which flies the ship to a place and stops there.

use glam::Vec2;
use hullsong_economy::checked;
use hullsong_ship::{Assist, Controls};
use serde::{Deserialize, Serialize};

use crate::{
    CelestialBody, FlightEnvelope, Sensors,
    envelope::TURN_BRAKING_SHARE,
    steering::{EASY_TURN_RAD_S, SETTLED_PS_S, angle_between},
};

/// The gain on an error in velocity, per lag of the ship. This value just avoids overshoot.
const VELOCITY_GAIN: f32 = 3.5;
/// The gap that the autopilot leaves between the ship and any obstacle.
const MARGIN_PS: f32 = 0.5;
/// An emergency stop is planned to end within this share of the way to the ground.
const EMERGENCY_SHARE: f32 = 0.6;
/// A ship that must turn to push does not turn for less acceleration than this.
const NEGLIGIBLE_M_S2: f32 = 0.003;
/// The limit on angular acceleration. More would only burn fuel, and overshoot within one tick.
const MAX_TURN_RAD_S2: f32 = 8.0;

/// The place that the player's autopilot flies to.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct AutopilotTarget {
    /// The position of the place.
    #[serde(deserialize_with = "checked::position")]
    pub at: Vec2,
    /// The velocity of the place, which the ship matches on arrival.
    #[serde(deserialize_with = "checked::quantity")]
    pub velocity: Vec2,
}

/// A circle that the autopilot stays out of.
#[derive(Clone, Copy, Debug)]
pub struct Obstacle {
    /// The circle's centre.
    pub centre: Vec2,
    /// The circle's velocity.
    pub velocity: Vec2,
    /// The circle's radius.
    pub radius_m: f32,
}

impl Obstacle {
    /// The circle round `body` that is not safe for a ship with this `envelope`.
    pub fn around(body: &CelestialBody, envelope: &FlightEnvelope) -> Self {
        let radius_m = envelope.keep_out_m(body);
        Self { centre: body.position, velocity: body.velocity, radius_m }
    }
}

/// The player's autopilot, for one tick.
pub(crate) struct Autopilot<'a> {
    sensors: &'a Sensors<'a>,
    envelope: FlightEnvelope,
}

impl<'a> Autopilot<'a> {
    pub(crate) fn new(sensors: &'a Sensors<'a>) -> Self {
        Self { sensors, envelope: FlightEnvelope::of(sensors.ship, sensors.rules) }
    }

    /// Overrides the player's `controls` to fly to `target`. The player keeps the guns, and the
    /// nose too while the autopilot has no use for it.
    pub(crate) fn fly_to(&self, target: AutopilotTarget, mut controls: Controls) -> Controls {
        let wanted = self.safe_velocity(target);
        let correction =
            (wanted - self.sensors.motion.velocity) * VELOCITY_GAIN / self.envelope.lag_s();
        controls.assist = Assist::Turn;
        if self.envelope.must_turn() {
            return self.turn_and_push(correction, controls);
        }
        // More thrust than the envelope allows would come out askew, or run the tanks dry.
        let push =
            correction.clamp_length_max(1.5 * self.envelope.thrust_m_s2) - self.sensors.gravity();
        controls.movement = self.movement_giving(self.sensors.motion.to_body(push));
        let course = wanted - target.velocity;
        if course.length() > SETTLED_PS_S * self.sensors.ps {
            let gap_rad = angle_between(self.sensors.motion.nose(), course);
            controls.turn =
                self.turn_through(gap_rad, self.envelope.turn_rad_s2(0.0), EASY_TURN_RAD_S);
        }
        controls
    }

    /// The velocity toward `target`, no faster than lets the ship stop there or short of any
    /// obstacle.
    fn safe_velocity(&self, target: AutopilotTarget) -> Vec2 {
        let (direction, range_m) =
            (target.at - self.sensors.motion.position).normalize_and_length();
        let speed_m_s = self.envelope.stoppable_m_s(range_m).min(self.envelope.top_m_s());
        let mut wanted = target.velocity + direction * speed_m_s;
        if self.envelope.must_turn() {
            let sight_m = 2.0 * wanted.length().max(self.sensors.ps) * self.envelope.lag_s();
            for other in self.sensors.others_within(sight_m) {
                let centre = other.position;
                let velocity = other.velocity;
                let radius_m = other.radius_m;
                wanted = self.clear_of(Obstacle { centre, velocity, radius_m }, wanted);
            }
        } else {
            let swerved = direction * speed_m_s + self.sensors.swerve(wanted, None);
            wanted = target.velocity + swerved.clamp_length_max(speed_m_s.max(self.sensors.ps));
        }
        // Debris that lies on the target itself must be nudged aside, or the ship could never arrive.
        let clearance_m = self.sensors.own.radius_m + MARGIN_PS * self.sensors.ps;
        let debris = self.sensors.contacts.debris().iter();
        let wanted = (debris
            .filter(|debris| debris.centre.distance(target.at) > debris.radius_m + clearance_m))
        .fold(wanted, |wanted, &debris| self.clear_of(debris, wanted));
        self.sensors.space.bodies.iter().fold(wanted, |wanted, body| {
            self.clear_of(Obstacle::around(body, &self.envelope), wanted)
        })
    }

    /// Whether a `velocity` relative to something at `centre` leads nearer to it than `miss_m`.
    fn passes_within(&self, miss_m: f32, centre: Vec2, velocity: Vec2) -> bool {
        let offset = centre - self.sensors.motion.position;
        offset.length() < miss_m
            || (offset.dot(velocity) > 0.0
                && offset.perp_dot(velocity).abs() < miss_m * velocity.length())
    }

    /// The `wanted` velocity, with any part that would take the ship into `obstacle` turned aside.
    /// From inside the obstacle, it leads out.
    fn clear_of(&self, obstacle: Obstacle, wanted: Vec2) -> Vec2 {
        let (inward, range_m) =
            (obstacle.centre - self.sensors.motion.position).normalize_and_length();
        let keep_off_m =
            obstacle.radius_m + self.sensors.own.radius_m + MARGIN_PS * self.sensors.ps;
        let gap_m = range_m - keep_off_m;
        let relative = wanted - obstacle.velocity;
        let allowed_m_s = self.envelope.stoppable_m_s(gap_m.abs()).copysign(gap_m);
        let excess_m_s = relative.dot(inward) - allowed_m_s;
        if excess_m_s <= 0.0 || !self.passes_within(keep_off_m, obstacle.centre, relative) {
            return wanted;
        }
        let side = if inward.perp_dot(relative) < 0.0 { -inward.perp() } else { inward.perp() };
        let sideways_m_s = relative.dot(side) + excess_m_s.min(relative.dot(inward).max(0.0));
        obstacle.velocity + inward * allowed_m_s + side * sideways_m_s.min(relative.length())
    }

    /// The acceleration that holds the ship up, and stops it short of any body that it is falling
    /// toward faster than it planned to.
    fn support(&self) -> Vec2 {
        let emergency_stop = |body: &CelestialBody| {
            let (inward, range_m) =
                (body.position - self.sensors.motion.position).normalize_and_length();
            let relative = self.sensors.motion.velocity - body.velocity;
            let keep_out_m = self.envelope.keep_out_m(body) + self.sensors.own.radius_m;
            let falling_m_s = relative.dot(inward);
            let is_urgent = falling_m_s
                > self.envelope.stoppable_m_s((range_m - keep_out_m).max(0.0))
                && self.passes_within(keep_out_m, body.position, relative);
            let room_m = (range_m - body.danger_radius_m() - self.sensors.own.radius_m).max(1.0);
            let braking_m_s2 = falling_m_s * falling_m_s / (2.0 * EMERGENCY_SHARE * room_m);
            is_urgent.then(|| -inward * braking_m_s2)
        };
        self.sensors.space.bodies.iter().filter_map(emergency_stop).sum::<Vec2>()
            - self.sensors.gravity()
    }

    /// Points the main engines along the needed acceleration, and opens them as they line up.
    fn turn_and_push(&self, correction: Vec2, mut controls: Controls) -> Controls {
        let support = self.support();
        let push = support + correction.clamp_length_max(0.6 * self.envelope.thrust_m_s2);
        let (axis, main_m_s2) = self.envelope.propulsion.main.normalize_and_length();
        let (direction, push_m_s2) = self.sensors.motion.to_body(push).normalize_and_length();
        let gap_rad =
            if push_m_s2 > NEGLIGIBLE_M_S2 { angle_between(axis, direction) } else { 0.0 };
        let alignment = axis.dot(direction).max(0.0);
        let throttled_m_s2 = push_m_s2.min(main_m_s2) * alignment * alignment * alignment;

        controls.movement = self.movement_giving(axis * throttled_m_s2);
        let turn_rad_s2 = self.envelope.turn_rad_s2(support.length());
        controls.turn = self.turn_through(gap_rad, turn_rad_s2, f32::INFINITY);
        controls
    }

    /// The `movement` that asks for an `acceleration` along the ship's own axes.
    fn movement_giving(&self, acceleration: Vec2) -> Vec2 {
        let available = self.sensors.ship.handling().toward(acceleration).max(Vec2::splat(1e-3));
        (acceleration / available).clamp_length_max(1.0)
    }

    /// The `turn` that closes a gap in heading with about this much angular acceleration.
    fn turn_through(&self, gap_rad: f32, turn_rad_s2: f32, limit_rad_s: f32) -> f32 {
        let turn_rad_s2 = turn_rad_s2.min(MAX_TURN_RAD_S2);
        let spin = self.sensors.motion.spin;
        let gain = 2.0 * turn_rad_s2.sqrt();
        let stoppable_rad_s = (2.0 * TURN_BRAKING_SHARE * turn_rad_s2 * gap_rad.abs()).sqrt();
        let rate = stoppable_rad_s.min(gain * gap_rad.abs()).min(limit_rad_s).copysign(gap_rad);
        // A spin from a collision is stopped within a few turns, however much that shoves the ship.
        let max_rad_s2 = turn_rad_s2.max(0.1 * spin * spin);
        let wanted_rad_s2 = ((rate - spin) * 4.0 * gain).clamp(-max_rad_s2, max_rad_s2);
        self.sensors.ship.handling().turn_giving(wanted_rad_s2, spin)
    }
}
