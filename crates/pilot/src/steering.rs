//! The flying that all pilots share: from a [`Plan`] to controls.

use std::f32::consts::PI;

use glam::Vec2;
use hullsong_ship::{Assist, Controls, Shot};

use crate::{Contact, Sensors};

/// How hard a gap in velocity is closed, per second.
const VELOCITY_GAIN: f32 = 5.0;
/// How hard the last of a gap in distance is closed, per second.
const DISTANCE_GAIN: f32 = 1.6;
/// How hard the last of a gap in heading is closed, per second.
const HEADING_GAIN: f32 = 11.0;
/// The share of its thrust that a pilot counts on when it plans a stop or a curve.
const RELIED_ON: f32 = 0.55;
/// The same for a stop that it does not expect.
const BRAKES_RELIED_ON: f32 = 0.75;
/// A hard turn takes all the thrusters, so a pilot with no shot to line up turns no faster than this.
pub(crate) const EASY_TURN_RAD_S: f32 = 1.3;
/// Turning shoves a clumsy ship about, and any faster it would chase its own tail.
const CLUMSY_TURN_RAD_S: f32 = 2.5;
/// It does not turn round to mend a smaller gap in velocity than this.
pub(crate) const SETTLED_PS_S: f32 = 0.2;
/// How far ahead a pilot looks for collisions.
pub(crate) const LOOK_AHEAD_S: f32 = 1.5;
/// It swerves to pass another ship by this much.
const SWERVE_GAP_M: f32 = 2.0;

/// What a pilot wants, in the arena's frame.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Plan<'a> {
    pub(crate) velocity: Vec2,
    /// How that velocity is changing, as on a curve.
    pub(crate) acceleration: Vec2,
    /// The ship to point the guns at. With none, the nose follows the velocity.
    pub(crate) facing: Option<&'a Contact>,
    /// Shoots whenever the guns bear and reach.
    pub(crate) fire: bool,
    /// It is about to fire, so even a ship that must turn to manoeuvre keeps its guns on.
    pub(crate) poised: bool,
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
    pub(crate) fn is_clumsy(&self) -> bool {
        self.ship.handling().is_clumsy()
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
        let clumsy_m_s2 = (0.15 * handling.best_m_s2()).min(self.ps);
        RELIED_ON * if self.is_clumsy() { clumsy_m_s2 } else { handling.worst_m_s2() }
    }

    /// The fastest that the ship can go nose first at `other` and still stop on its retro rockets
    /// after closing `gap_m`, or short of a ram if `other` should brake too.
    pub(crate) fn charging_m_s(&self, other: &Contact, gap_m: f32) -> f32 {
        let pace_m_s = self.pace_of(other).dot(self.bearing(other));
        if self.is_clumsy() {
            let turning_rad_s2 = self.ship.handling().turn_rad_s2();
            let half_turn_s = PI / CLUMSY_TURN_RAD_S + CLUMSY_TURN_RAD_S / turning_rad_s2;
            return (pace_m_s + self.closing_m_s(gap_m).min(gap_m / (2.5 * half_turn_s))).max(0.0);
        }
        let braking_m_s2 = self.ship.handling().toward(Vec2::NEG_Y).y;
        let stoppable = (2.0 * RELIED_ON * braking_m_s2 * gap_m.max(0.0)).sqrt();
        let closing_m_s = stoppable.min(gap_m * DISTANCE_GAIN).max(self.closing_m_s(gap_m));
        let safe_m_s =
            (pace_m_s * pace_m_s + 2.0 * BRAKES_RELIED_ON * braking_m_s2 * gap_m.max(0.0)).sqrt();
        (pace_m_s + closing_m_s).clamp(0.0, safe_m_s)
    }

    /// The fastest that the ship can close `gap_m` and still stop at its end.
    pub(crate) fn closing_m_s(&self, gap_m: f32) -> f32 {
        let stoppable = (2.0 * self.reliable_m_s2() * gap_m.abs()).sqrt();
        stoppable.min(gap_m.abs() * DISTANCE_GAIN).copysign(gap_m)
    }

    /// The velocity, against `other`, that brings the ship to a stand-off from it.
    fn toward_stand_off(&self, other: &Contact, stand_off_ps: f32) -> Vec2 {
        let limit = self.doctrine.approach_ps_s * self.ps;
        self.bearing(other) * self.closing_m_s(self.gap_m(other, stand_off_ps)).clamp(-limit, limit)
    }

    /// Straight to the nearest point of a circle round `other`.
    pub(crate) fn keep_off(&self, other: &Contact, stand_off_ps: f32) -> Plan<'a> {
        let keeping_pace = self.pace_of(other).project_onto_normalized(self.bearing(other));
        Plan::moving(keeping_pace + self.toward_stand_off(other, stand_off_ps))
    }

    /// Round `other` at `speed_ps_s`: anticlockwise if that is positive.
    pub(crate) fn circle(&self, other: &Contact, stand_off_ps: f32, speed_ps_s: f32) -> Plan<'a> {
        self.circle_on(self.reliable_m_s2(), other, stand_off_ps, speed_ps_s)
    }

    /// The same with the nose on `other`, so that the main engines hold the curve.
    pub(crate) fn strafe(
        &self,
        other: &'a Contact,
        stand_off_ps: f32,
        speed_ps_s: f32,
    ) -> Plan<'a> {
        let forward_m_s2 = RELIED_ON * self.ship.handling().toward(Vec2::Y).y;
        let inward_m_s2 = if self.is_clumsy() { self.reliable_m_s2() } else { forward_m_s2 };
        self.circle_on(inward_m_s2, other, stand_off_ps, speed_ps_s).facing(other, true)
    }

    fn circle_on(
        &self,
        inward_m_s2: f32,
        other: &Contact,
        stand_off_ps: f32,
        speed_ps_s: f32,
    ) -> Plan<'a> {
        let (inward, range_m) = (self.bearing(other), self.offset(other).length().max(1.0));
        let limit = (inward_m_s2 * range_m).sqrt();
        let along = -inward.perp() * (speed_ps_s * self.ps).clamp(-limit, limit);
        let sideways_m_s = inward.perp_dot(self.motion.velocity - other.velocity);
        Plan {
            velocity: self.pace_of(other) + along + self.toward_stand_off(other, stand_off_ps),
            acceleration: inward * sideways_m_s * sideways_m_s / range_m,
            ..Plan::default()
        }
    }

    /// The change of velocity that clears the ships ahead, other than the one being `dealt_with`.
    pub(crate) fn swerve(&self, velocity: Vec2, dealt_with: Option<&Contact>) -> Vec2 {
        let mut swerve = Vec2::ZERO;
        let reach_m = (velocity.length() + self.contacts.top_speed_m_s) * LOOK_AHEAD_S
            + self.own.radius_m
            + self.contacts.largest_radius_m
            + SWERVE_GAP_M;
        let near = self.others_within(reach_m);
        for other in near.filter(|other| dealt_with.is_none_or(|one| one.id != other.id)) {
            let (offset, closing) = (self.offset(other), velocity - other.velocity);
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

    /// The controls that carry out `plan`. `wander` moves the aim off the target's core, in
    /// fractions of its radius.
    pub(crate) fn steer(&self, plan: &Plan, wander: Vec2) -> Controls {
        let mut controls = Controls::default();
        controls.assist = Assist::Turn;
        let plan = Plan { velocity: self.skirt(plan.velocity), ..*plan };
        let shortfall = plan.velocity - self.motion.velocity;
        // A great want of speed along the course must not drown out a small drift across it.
        let along = shortfall.project_onto_normalized(plan.velocity.normalize_or_zero());
        let acceleration = (along * VELOCITY_GAIN)
            .clamp_length_max(self.ship.handling().best_m_s2() * 1.2)
            + (shortfall - along) * VELOCITY_GAIN
            + plan.acceleration
            - self.gravity();
        controls.movement = self.movement_for(acceleration);

        let (mut heading, mut sweep_rad_s, mut limit) = (self.motion.nose(), 0.0, EASY_TURN_RAD_S);
        if let Some(target) = plan.facing {
            let (line, on_target) = self.aim_at(target, wander, &mut controls);
            controls.triggers = [plan.fire && on_target && self.is_in_the_open(target); 2];
            (heading, sweep_rad_s) = (line, self.sweep_rad_s(target));
            limit = plan.turn_limit_rad_s.unwrap_or(f32::INFINITY);
        } else if plan.velocity.length() > 0.2 * self.ps {
            heading = plan.velocity;
        }
        let tolerance_ps_s = if plan.fire || plan.poised { 1.5 } else { SETTLED_PS_S };
        if self.is_clumsy() && shortfall.length() > tolerance_ps_s * self.ps {
            // It turns its strongest side to the task, which after damage may not be the nose.
            let strongest = self.strongest_side();
            heading = Vec2::new(strongest.y, strongest.x).rotate(acceleration);
            (sweep_rad_s, limit) = (0.0, CLUMSY_TURN_RAD_S);
            let aligned = self.motion.nose().dot(heading.normalize_or_zero()).max(0.0);
            controls.movement *= libm::powf(aligned, 8.0);
        } else if self.is_clumsy() && shortfall.length() < SETTLED_PS_S * self.ps {
            // The core's own push mends the last of a drift.
            let wanted = self.motion.to_body(acceleration);
            let most = self.ship.handling().toward(wanted).max(Vec2::splat(0.01));
            controls.movement = (wanted / most).clamp_length_max(1.0);
        }
        controls.turn = self.turn_toward(heading, sweep_rad_s, limit);
        controls
    }

    fn movement_for(&self, acceleration: Vec2) -> Vec2 {
        let (wanted, handling) = (self.motion.to_body(acceleration), self.ship.handling());
        // A side with hardly any thrust must not starve the others when the stick is scaled back.
        let floor = Vec2::splat((0.25 * handling.best_m_s2()).max(0.01));
        (wanted / handling.toward(wanted).max(floor)).clamp_length_max(1.0)
    }

    /// Points the guns at `target`. Returns the best line for the nose, and whether a gun bears
    /// and reaches.
    pub(crate) fn aim_at(
        &self,
        target: &Contact,
        wander: Vec2,
        controls: &mut Controls,
    ) -> (Vec2, bool) {
        let offset = target.core - self.motion.position;
        let velocity = target.velocity - self.motion.velocity;
        // Only the guns wander: a nose that did would keep the thrusters busy turning.
        controls.aim = self.motion.to_body(offset + wander * target.radius_m);
        controls.lead = self.motion.to_body(velocity);

        // Shells need leading, so they have the say over the nose.
        let gun = self.ship.usable_guns().max_by_key(|gun| matches!(gun.shot, Shot::Shell(_)));
        let Some(gun) = gun else { return (offset, false) };
        let line = gun.shot.lead(offset, velocity);
        let slack_rad = gun.swivel_deg.to_radians() + target.radius_m / offset.length().max(1.0);
        let bears = angle_between(self.motion.nose(), line).abs() <= slack_rad;
        (line, bears && line.length() - target.radius_m <= gun.reach_ps * self.ps)
    }

    /// How fast the bearing of `target` turns.
    pub(crate) fn sweep_rad_s(&self, target: &Contact) -> f32 {
        let offset = self.offset(target);
        offset.perp_dot(target.velocity - self.motion.velocity) / offset.length_squared().max(1.0)
    }

    /// The `turn` that brings the nose onto a `heading` that sweeps round, with no overshoot.
    pub(crate) fn turn_toward(&self, heading: Vec2, sweep_rad_s: f32, limit_rad_s: f32) -> f32 {
        let (gap, handling) = (angle_between(self.motion.nose(), heading), self.ship.handling());
        let stoppable = (1.4 * handling.turn_rad_s2() * gap.abs()).sqrt();
        let gain = HEADING_GAIN.min(3.0 * handling.turn_rad_s2().sqrt());
        let rate = stoppable.min(gap.abs() * gain).copysign(gap) + sweep_rad_s;
        (rate.clamp(-limit_rad_s, limit_rad_s) / handling.turn_rate_rad_s()).clamp(-1.0, 1.0)
    }
}

/// Anticlockwise from one vector to another; zero if either is.
pub(crate) fn angle_between(from: Vec2, to: Vec2) -> f32 {
    if to == Vec2::ZERO { 0.0 } else { libm::atan2f(from.perp_dot(to), from.dot(to)) }
}
