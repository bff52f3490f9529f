//! The ship's own autopilot, which flies the player to a place and stops there.

use glam::Vec2;
use hullsong_ship::{Assist, Controls};
use serde::{Deserialize, Serialize};

use crate::{
    Envelope, Globe, Sensors,
    envelope::TURN_BRAKING_SHARE,
    steering::{EASY_TURN_RAD_S, SETTLED_PS_S, angle_between},
};

/// A gap in velocity is closed this many times over in the ship's lag, which just avoids overshoot.
const VELOCITY_GAIN: f32 = 3.5;
/// What it leaves between the ship and anything that it keeps out of.
const MARGIN_PS: f32 = 0.5;
/// It plans an emergency stop within this share of the way to the ground.
const EMERGENCY_SHARE: f32 = 0.6;
/// A ship that must turn to push does not turn for less acceleration than this.
const NEGLIGIBLE_M_S2: f32 = 0.003;
/// Any more would only burn fuel, and outrun the tick.
const BRISKEST_TURN_RAD_S2: f32 = 8.0;

/// Where the autopilot is bound.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Berth {
    /// The place.
    pub at: Vec2,
    /// How that moves.
    pub velocity: Vec2,
}

/// A circle that the autopilot stays out of.
#[derive(Clone, Copy, Debug)]
pub struct Obstacle {
    /// Its middle.
    pub centre: Vec2,
    /// How that moves.
    pub velocity: Vec2,
    /// Its radius.
    pub radius_m: f32,
}

impl Obstacle {
    /// The part of the space round a `globe` that is not safe for a ship with this `envelope`.
    pub fn round(globe: &Globe, envelope: &Envelope) -> Self {
        let radius_m = envelope.keep_out_m(globe);
        Self { centre: globe.position, velocity: globe.velocity, radius_m }
    }
}

impl Sensors<'_> {
    /// The player keeps the guns, and the nose too while the autopilot has no use for it.
    pub(crate) fn voyage(&self, berth: Berth, mut by_hand: Controls) -> Controls {
        let envelope = Envelope::of(self.ship, self.rules);
        let wanted = self.safe_velocity(berth, &envelope);
        let correction = (wanted - self.motion.velocity) * VELOCITY_GAIN / envelope.lag_s();
        by_hand.assist = Assist::Turn;
        if envelope.must_turn() {
            return self.turn_and_push(correction, &envelope, by_hand);
        }
        // More than it can count on would come out askew, or run the tanks dry.
        let push = correction.clamp_length_max(1.5 * envelope.thrust_m_s2) - self.gravity();
        by_hand.movement = self.movement_giving(self.motion.to_body(push));
        let course = wanted - berth.velocity;
        if course.length() > SETTLED_PS_S * self.ps {
            let gap_rad = angle_between(self.motion.nose(), course);
            by_hand.turn = self.turn_through(gap_rad, envelope.turn_rad_s2(0.0), EASY_TURN_RAD_S);
        }
        by_hand
    }

    /// Toward the berth, no faster than the ship can stop there or short of anything else.
    fn safe_velocity(&self, berth: Berth, envelope: &Envelope) -> Vec2 {
        let (way, range_m) = (berth.at - self.motion.position).normalize_and_length();
        let speed_m_s = envelope.stoppable_m_s(range_m).min(envelope.top_m_s());
        let mut wanted = berth.velocity + way * speed_m_s;
        if envelope.must_turn() {
            let sight_m = 2.0 * wanted.length().max(self.ps) * envelope.lag_s();
            for other in self.others_within(sight_m) {
                let (centre, velocity, radius_m) = (other.position, other.velocity, other.radius_m);
                wanted = self.clear_of(Obstacle { centre, velocity, radius_m }, wanted, envelope);
            }
        } else {
            let swerved = way * speed_m_s + self.swerve(wanted, None);
            wanted = berth.velocity + swerved.clamp_length_max(speed_m_s.max(self.ps));
        }
        self.space.globes.iter().fold(wanted, |wanted, globe| {
            self.clear_of(Obstacle::round(globe, envelope), wanted, envelope)
        })
    }

    /// Whether a `velocity` against something at `centre` leads nearer to it than `miss_m`.
    fn is_bound_within(&self, miss_m: f32, centre: Vec2, velocity: Vec2) -> bool {
        let offset = centre - self.motion.position;
        offset.length() < miss_m
            || (offset.dot(velocity) > 0.0
                && offset.perp_dot(velocity).abs() < miss_m * velocity.length())
    }

    /// The `wanted` velocity, with what would take the ship into an `obstacle` turned aside. From
    /// inside one, it leads out.
    fn clear_of(&self, obstacle: Obstacle, wanted: Vec2, envelope: &Envelope) -> Vec2 {
        let (inward, range_m) = (obstacle.centre - self.motion.position).normalize_and_length();
        let keep_off_m = obstacle.radius_m + self.own.radius_m + MARGIN_PS * self.ps;
        let gap_m = range_m - keep_off_m;
        let relative = wanted - obstacle.velocity;
        let allowed_m_s = envelope.stoppable_m_s(gap_m.abs()).copysign(gap_m);
        let excess_m_s = relative.dot(inward) - allowed_m_s;
        if excess_m_s <= 0.0 || !self.is_bound_within(keep_off_m, obstacle.centre, relative) {
            return wanted;
        }
        let side = if inward.perp_dot(relative) < 0.0 { -inward.perp() } else { inward.perp() };
        let sideways_m_s = relative.dot(side) + excess_m_s.min(relative.dot(inward).max(0.0));
        obstacle.velocity + inward * allowed_m_s + side * sideways_m_s.min(relative.length())
    }

    /// The acceleration that holds the ship up, and stops it short of any globe that it is falling
    /// toward faster than it planned to.
    fn support(&self, envelope: &Envelope) -> Vec2 {
        let emergency_stop = |globe: &Globe| {
            let (inward, range_m) = (globe.position - self.motion.position).normalize_and_length();
            let relative = self.motion.velocity - globe.velocity;
            let keep_out_m = envelope.keep_out_m(globe) + self.own.radius_m;
            let falling_m_s = relative.dot(inward);
            let is_urgent = falling_m_s > envelope.stoppable_m_s((range_m - keep_out_m).max(0.0))
                && self.is_bound_within(keep_out_m, globe.position, relative);
            let room_m = (range_m - globe.danger_m() - self.own.radius_m).max(1.0);
            let braking_m_s2 = falling_m_s * falling_m_s / (2.0 * EMERGENCY_SHARE * room_m);
            is_urgent.then(|| -inward * braking_m_s2)
        };
        self.space.globes.iter().filter_map(emergency_stop).sum::<Vec2>() - self.gravity()
    }

    /// Points the main engines along the acceleration that is needed, and opens them as they bear.
    fn turn_and_push(&self, correction: Vec2, envelope: &Envelope, by_hand: Controls) -> Controls {
        let support = self.support(envelope);
        let push = support + correction.clamp_length_max(0.6 * envelope.thrust_m_s2);
        let (axis, main_m_s2) = envelope.propulsion.main.normalize_and_length();
        let (way, push_m_s2) = self.motion.to_body(push).normalize_and_length();
        let gap_rad = if push_m_s2 > NEGLIGIBLE_M_S2 { angle_between(axis, way) } else { 0.0 };
        let bearing = axis.dot(way).max(0.0);
        let throttled_m_s2 = push_m_s2.min(main_m_s2) * bearing * bearing * bearing;

        let mut controls = by_hand;
        controls.movement = self.movement_giving(axis * throttled_m_s2);
        let turn_rad_s2 = envelope.turn_rad_s2(support.length());
        controls.turn = self.turn_through(gap_rad, turn_rad_s2, f32::INFINITY);
        controls
    }

    /// The `movement` that asks for an `acceleration` along the ship's own axes.
    fn movement_giving(&self, acceleration: Vec2) -> Vec2 {
        let most = self.ship.handling().toward(acceleration).max(Vec2::splat(1e-3));
        (acceleration / most).clamp_length_max(1.0)
    }

    /// The `turn` that closes a gap in heading with about this much angular acceleration.
    fn turn_through(&self, gap_rad: f32, turn_rad_s2: f32, limit_rad_s: f32) -> f32 {
        let turn_rad_s2 = turn_rad_s2.min(BRISKEST_TURN_RAD_S2);
        let (spin, gain) = (self.motion.spin, 2.0 * turn_rad_s2.sqrt());
        let stoppable_rad_s = (2.0 * TURN_BRAKING_SHARE * turn_rad_s2 * gap_rad.abs()).sqrt();
        let rate = stoppable_rad_s.min(gain * gap_rad.abs()).min(limit_rad_s).copysign(gap_rad);
        // A spin that it did not start is stopped within a few turns, whatever the shove.
        let most_rad_s2 = turn_rad_s2.max(0.1 * spin * spin);
        let wanted_rad_s2 = ((rate - spin) * 4.0 * gain).clamp(-most_rad_s2, most_rad_s2);
        self.ship.handling().turn_giving(wanted_rad_s2, spin)
    }
}
