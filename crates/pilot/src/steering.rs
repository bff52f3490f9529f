//! The flying that all pilots share: from a [`Plan`] to controls.

use std::f32::consts::PI;

use glam::Vec2;
use hullsong_ship::{Assist, Controls};

use crate::{Contact, Sensors, Team};

/// How fast an error in velocity is corrected, per second.
const VELOCITY_GAIN: f32 = 5.0;
/// How fast the last of an error in distance is corrected, per second.
const DISTANCE_GAIN: f32 = 1.6;
/// How fast the last of an error in heading is corrected, per second.
const HEADING_GAIN: f32 = 11.0;
/// The share of its thrust that a pilot counts on when it plans a stop or a curve.
const THRUST_SHARE: f32 = 0.55;
/// The share of its thrust that a pilot counts on for an emergency stop.
const EMERGENCY_THRUST_SHARE: f32 = 0.7;
/// A hard turn takes all the thrusters, so a pilot with no shot to line up turns no faster than
/// this.
pub(crate) const EASY_TURN_RAD_S: f32 = 1.3;
/// The fastest turn of a ship that must turn to push. Turning shoves such a ship about, and in a
/// faster turn it would chase its own tail.
const TURN_TO_PUSH_RAD_S: f32 = 2.5;
/// A pilot does not turn round to correct a smaller error in velocity than this.
pub(crate) const SETTLED_PS_S: f32 = 0.2;
/// How far ahead a pilot looks for collisions.
pub(crate) const LOOK_AHEAD_S: f32 = 1.5;
/// A pilot swerves to pass another ship by this much.
const SWERVE_GAP_M: f32 = 2.0;
/// The gap that a pilot leaves between its ship and the danger radius of a star or a planet.
const BODY_CLEARANCE_PS: f32 = 0.8;
const ASTEROID_LOOKOUT_PS: f32 = 7.0;
/// Aim wanders no farther on a huge ship than on one with this radius.
pub const MAX_AIM_RADIUS_PS: f32 = 1.0;

/// What a pilot wants, in the arena's frame.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Plan<'a> {
    pub(crate) velocity: Vec2,
    /// The rate of change of `velocity`, as on a curve.
    pub(crate) acceleration: Vec2,
    /// The ship to point the guns at. With none, the nose follows the velocity.
    pub(crate) facing: Option<&'a Contact>,
    /// Whether to shoot whenever the guns are on target and in range.
    pub(crate) fire: bool,
    /// Whether the pilot is about to fire, so that even a ship that must turn to push keeps its
    /// guns on the target.
    pub(crate) is_about_to_fire: bool,
    /// Whether the ship makes do with weak side thrust, however far it falls short of `velocity`.
    pub(crate) never_turns_to_push: bool,
    /// The guns point at where the target was this long ago.
    pub(crate) aim_lag_s: f32,
    pub(crate) turn_limit_rad_s: Option<f32>,
}

impl<'a> Plan<'a> {
    pub(crate) fn moving(velocity: Vec2) -> Self {
        Self { velocity, ..Self::default() }
    }

    pub(crate) fn facing(self, target: &'a Contact, fire: bool) -> Self {
        Self { facing: Some(target), fire, ..self }
    }
}

impl<'a> Sensors<'a> {
    pub(crate) fn must_turn(&self) -> bool {
        self.ship.handling().must_turn()
    }

    /// The direction, in the ship's frame, in which it has the most thrust.
    fn strongest_side(&self) -> Vec2 {
        let thrust = |side: &Vec2| self.ship.handling().toward(*side).dot(side.abs());
        let sides = [Vec2::X, Vec2::NEG_X, Vec2::NEG_Y, Vec2::Y].into_iter();
        sides.max_by(|a, b| thrust(a).total_cmp(&thrust(b))).unwrap_or(Vec2::Y)
    }

    /// An acceleration that the ship can be trusted to give in any direction.
    pub(crate) fn reliable_m_s2(&self) -> f32 {
        let handling = self.ship.handling();
        let after_turn_m_s2 = (0.15 * handling.best_m_s2()).min(self.ps);
        THRUST_SHARE * if self.must_turn() { after_turn_m_s2 } else { handling.worst_m_s2() }
    }

    /// The fastest that the ship can go nose first at `other` and still stop on its retro rockets
    /// after closing `gap_m`, or short of a ram if `other` should brake too.
    pub(crate) fn charging_m_s(&self, other: &Contact, gap_m: f32) -> f32 {
        let pace_m_s = self.velocity_to_match(other).dot(self.bearing(other));
        if self.must_turn() {
            let turning_rad_s2 = self.ship.handling().turn_rad_s2();
            let half_turn_s = PI / TURN_TO_PUSH_RAD_S + TURN_TO_PUSH_RAD_S / turning_rad_s2;
            return (pace_m_s + self.closing_m_s(gap_m).min(gap_m / (2.5 * half_turn_s))).max(0.0);
        }
        let braking_m_s2 = self.ship.handling().toward(Vec2::NEG_Y).y;
        let stoppable = (2.0 * THRUST_SHARE * braking_m_s2 * gap_m.max(0.0)).sqrt();
        let closing_m_s = stoppable.min(gap_m * DISTANCE_GAIN).max(self.closing_m_s(gap_m));
        let safe_m_s = (pace_m_s * pace_m_s
            + 2.0 * EMERGENCY_THRUST_SHARE * braking_m_s2 * gap_m.max(0.0))
        .sqrt();
        (pace_m_s + closing_m_s).clamp(0.0, safe_m_s)
    }

    /// The fastest that the ship can close `gap_m` and still stop at its end.
    pub(crate) fn closing_m_s(&self, gap_m: f32) -> f32 {
        let stoppable = (2.0 * self.reliable_m_s2() * gap_m.abs()).sqrt();
        stoppable.min(gap_m.abs() * DISTANCE_GAIN).copysign(gap_m)
    }

    /// The velocity relative to `other` that brings the ship to a stand-off from it.
    fn toward_stand_off(&self, other: &Contact, stand_off_ps: f32) -> Vec2 {
        let limit = self.pilot_rules.approach_ps_s * self.ps;
        self.bearing(other) * self.closing_m_s(self.gap_m(other, stand_off_ps)).clamp(-limit, limit)
    }

    /// The plan that flies straight to the nearest point of a circle round `other`.
    pub(crate) fn hold_at_range(&self, other: &Contact, stand_off_ps: f32) -> Plan<'a> {
        let keeping_pace =
            self.velocity_to_match(other).project_onto_normalized(self.bearing(other));
        Plan::moving(keeping_pace + self.toward_stand_off(other, stand_off_ps))
    }

    /// The plan that flies nose first into `other`, closing at `speed_ps_s`.
    pub(crate) fn charge(&self, other: &'a Contact, speed_ps_s: f32) -> Plan<'a> {
        let closing = self.bearing(other) * speed_ps_s * self.ps;
        let sideways = other.velocity.reject_from_normalized(self.bearing(other));
        Plan::moving(closing + sideways).facing(other, true)
    }

    /// The plan that circles `other` at `speed_ps_s`, anticlockwise if that is positive.
    pub(crate) fn circle(&self, other: &Contact, stand_off_ps: f32, speed_ps_s: f32) -> Plan<'a> {
        self.circle_on(self.reliable_m_s2(), other, stand_off_ps, speed_ps_s)
    }

    /// The plan that circles `other` while facing it and firing, so that the main engines hold the
    /// curve.
    pub(crate) fn strafe(
        &self,
        other: &'a Contact,
        stand_off_ps: f32,
        speed_ps_s: f32,
    ) -> Plan<'a> {
        let forward_m_s2 = THRUST_SHARE * self.ship.handling().toward(Vec2::Y).y;
        let inward_m_s2 = if self.must_turn() { self.reliable_m_s2() } else { forward_m_s2 };
        self.circle_on(inward_m_s2, other, stand_off_ps, speed_ps_s).facing(other, true)
    }

    fn circle_on(
        &self,
        inward_m_s2: f32,
        other: &Contact,
        stand_off_ps: f32,
        speed_ps_s: f32,
    ) -> Plan<'a> {
        let inward = self.bearing(other);
        let range_m = self.offset(other).length().max(1.0);
        let limit = (inward_m_s2 * range_m).sqrt();
        let along = -inward.perp() * (speed_ps_s * self.ps).clamp(-limit, limit);
        let sideways_m_s = inward.perp_dot(self.motion.velocity - other.velocity);
        Plan {
            velocity: self.velocity_to_match(other)
                + along
                + self.toward_stand_off(other, stand_off_ps),
            acceleration: inward * sideways_m_s * sideways_m_s / range_m,
            ..Plan::default()
        }
    }

    /// The change of velocity that clears the ships ahead, other than the `ignored` one.
    pub(crate) fn swerve(&self, velocity: Vec2, ignored: Option<&Contact>) -> Vec2 {
        let mut swerve = Vec2::ZERO;
        let reach_m = (velocity.length() + self.contacts.top_speed_m_s) * LOOK_AHEAD_S
            + self.own.radius_m
            + self.contacts.largest_radius_m
            + SWERVE_GAP_M;
        let near = self.others_within(reach_m);
        for other in near.filter(|other| ignored.is_none_or(|one| one.id != other.id)) {
            let offset = self.offset(other);
            let closing = velocity - other.velocity;
            let clearance_m = self.own.radius_m + other.radius_m + SWERVE_GAP_M;
            let nearest_s = offset.dot(closing) / closing.length_squared().max(0.01);
            let miss = offset - closing * nearest_s.clamp(0.0, LOOK_AHEAD_S);
            if miss.length_squared() < clearance_m * clearance_m {
                let away = -miss.normalize_or(closing.perp().normalize_or(Vec2::X));
                swerve += away * (clearance_m - miss.length()) * 2.0 * DISTANCE_GAIN;
            }
        }
        swerve
    }

    /// The `wanted` velocity, with any part that would not let the ship stop short of a star, a
    /// planet or an asteroid turned aside, so that the ship slides round it.
    fn avoid_bodies(&self, wanted: Vec2) -> Vec2 {
        let near = self.others_within(ASTEROID_LOOKOUT_PS * self.ps);
        let asteroids = (near.filter(|other| other.is_hulk && other.team == Team::NEUTRAL))
            .map(|rock| (rock.position, rock.velocity, rock.radius_m + SWERVE_GAP_M));
        let bodies = (self.space.bodies.iter()).map(|body| {
            (body.position, body.velocity, body.danger_radius_m() + BODY_CLEARANCE_PS * self.ps)
        });
        asteroids.chain(bodies).fold(wanted, |wanted, (position, velocity, radius_m)| {
            let (inward, range_m) = (position - self.motion.position).normalize_and_length();
            let keep_off_m = radius_m + self.own.radius_m;
            let relative = wanted - velocity;
            let is_clear = range_m > keep_off_m
                && inward.perp_dot(relative).abs() * range_m > keep_off_m * relative.length();
            let excess_m_s = relative.dot(inward) - 0.75 * self.closing_m_s(range_m - keep_off_m);
            if is_clear || excess_m_s <= 0.0 {
                return wanted;
            }
            let aside = inward.perp() * inward.perp_dot(relative).signum();
            // A ship that is too near already leaves first, or it would drag along the surface.
            let slides = relative.dot(inward) > 0.0
                && range_m > keep_off_m - BODY_CLEARANCE_PS / 2.0 * self.ps;
            let turned = relative + (aside * f32::from(slides) - inward) * excess_m_s;
            velocity + turned.clamp_length_max(relative.length().max(excess_m_s))
        })
    }

    /// The controls that carry out `plan`. `wander` moves the aim off the target's core, in
    /// fractions of its radius.
    pub(crate) fn steer(&self, plan: &Plan, wander: Vec2) -> Controls {
        let mut controls = Controls { assist: Assist::Turn, ..Controls::default() };
        let plan = Plan { velocity: self.avoid_bodies(plan.velocity), ..*plan };
        let shortfall = plan.velocity - self.motion.velocity;
        // The part along the course is capped, so that it cannot drown out a small drift across it.
        let along = shortfall.project_onto_normalized(plan.velocity.normalize_or_zero());
        let acceleration = (along * VELOCITY_GAIN)
            .clamp_length_max(self.ship.handling().best_m_s2() * 1.2)
            + (shortfall - along) * VELOCITY_GAIN
            + plan.acceleration
            - self.gravity();
        controls.movement = self.movement_for(acceleration);

        let mut heading = self.motion.nose();
        let mut sweep_rad_s = 0.0;
        let mut limit = EASY_TURN_RAD_S;
        if let Some(target) = plan.facing {
            let point = self.weak_point(target) - target.velocity * plan.aim_lag_s;
            let (line, on_target) = self.aim_at(target, point, wander, &mut controls);
            controls.triggers = [plan.fire && on_target && self.has_line_of_sight(target); 2];
            heading = line;
            sweep_rad_s = self.sweep_rad_s(target);
            limit = plan.turn_limit_rad_s.unwrap_or(f32::INFINITY);
        } else if plan.velocity.length() > 0.2 * self.ps {
            heading = plan.velocity;
        }
        let tolerance_ps_s = if plan.fire || plan.is_about_to_fire { 1.5 } else { SETTLED_PS_S };
        if self.must_turn()
            && !plan.never_turns_to_push
            && shortfall.length() > tolerance_ps_s * self.ps
        {
            // The ship pushes with its strongest side, which after damage may not be the nose.
            let strongest = self.strongest_side();
            heading = Vec2::new(strongest.y, strongest.x).rotate(acceleration);
            sweep_rad_s = 0.0;
            limit = TURN_TO_PUSH_RAD_S;
            let aligned = self.motion.nose().dot(heading.normalize_or_zero()).max(0.0);
            controls.movement *= libm::powf(aligned, 8.0);
        } else if self.must_turn() && shortfall.length() < SETTLED_PS_S * self.ps {
            // The core's own thrust corrects the last of a drift.
            let wanted = self.motion.to_body(acceleration);
            let available = self.ship.handling().toward(wanted).max(Vec2::splat(0.01));
            controls.movement = (wanted / available).clamp_length_max(1.0);
        }
        controls.turn = self.turn_toward(heading, sweep_rad_s, limit);
        controls
    }

    fn movement_for(&self, acceleration: Vec2) -> Vec2 {
        let wanted = self.motion.to_body(acceleration);
        let handling = self.ship.handling();
        // A side with hardly any thrust must not starve the others when the stick is scaled back.
        let floor = Vec2::splat((0.25 * handling.best_m_s2()).max(0.01));
        (wanted / handling.toward(wanted).max(floor)).clamp_length_max(1.0)
    }

    /// Points the guns at a `point` of the `target`. Returns the best direction for the nose, and whether a gun is
    /// on target and in range.
    pub(crate) fn aim_at(
        &self,
        target: &Contact,
        point: Vec2,
        wander: Vec2,
        controls: &mut Controls,
    ) -> (Vec2, bool) {
        let offset = point - self.motion.position;
        let velocity = target.velocity - self.motion.velocity;
        // Only the guns wander: a nose that did would keep the thrusters busy turning.
        let spread_m = target.aim_radius_m.min(MAX_AIM_RADIUS_PS * self.ps);
        controls.aim = self.motion.to_body(offset + wander * spread_m);
        controls.lead = self.motion.to_body(velocity);

        // Unguided shells need leading, so a gun that fires them decides where the nose points.
        let gun = self.ship.usable_guns().max_by_key(|gun| gun.needs_leading());
        let Some(gun) = gun else { return (offset, false) };
        let line = gun.shot.lead(offset, velocity);
        let slack_rad = gun.swivel_deg.to_radians() + target.radius_m / offset.length().max(1.0);
        let is_on_target = angle_between(self.motion.nose(), line).abs() <= slack_rad;
        (line, is_on_target && line.length() - target.radius_m <= gun.reach_ps * self.ps)
    }

    /// How fast the bearing of `target` turns.
    pub(crate) fn sweep_rad_s(&self, target: &Contact) -> f32 {
        let offset = self.offset(target);
        offset.perp_dot(target.velocity - self.motion.velocity) / offset.length_squared().max(1.0)
    }

    /// The `turn` that brings the nose onto a `heading` that sweeps round, with no overshoot.
    pub(crate) fn turn_toward(&self, heading: Vec2, sweep_rad_s: f32, limit_rad_s: f32) -> f32 {
        let gap = angle_between(self.motion.nose(), heading);
        let handling = self.ship.handling();
        let stoppable = (1.4 * handling.turn_rad_s2() * gap.abs()).sqrt();
        let gain = HEADING_GAIN.min(3.0 * handling.turn_rad_s2().sqrt());
        let rate = stoppable.min(gap.abs() * gain).copysign(gap) + sweep_rad_s;
        (rate.clamp(-limit_rad_s, limit_rad_s) / handling.turn_rate_rad_s()).clamp(-1.0, 1.0)
    }
}

/// The angle anticlockwise from one vector to another, or zero if `to` is zero.
pub(crate) fn angle_between(from: Vec2, to: Vec2) -> f32 {
    if to == Vec2::ZERO { 0.0 } else { libm::atan2f(from.perp_dot(to), from.dot(to)) }
}
