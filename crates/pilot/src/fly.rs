//! The Fly: an agile pilot that circles far out, and slows only while it fires.

use std::f32::consts::{PI, TAU};

use glam::Vec2;
use hullsong_economy::checked;
use hullsong_ship::{TICK_S, ticks};
use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

use crate::{Contact, Sensors, steering::Plan};

const STAND_OFF_PS: f32 = 8.0;
/// Without a limit, a Fly that keeps its distance from a pursuer would lead it out of the system.
const TOP_SPEED_PS_S: f32 = 7.0;
const BURST_EVERY_S: f32 = 15.0;
const BURST_S: f32 = 1.5;
/// The Fly slows and visibly charges its guns for this long before a burst.
const CHARGE_S: f32 = 1.5;
/// The burst goes to where the target was this long ago, so it misses a ship that is moving across it.
const AIM_LAG_S: f32 = 0.25;
const DART_EVERY_S: f32 = 5.0;
const DART_S: f32 = 1.0;
/// The first dart starts this long after a burst starts, which keeps all three clear of the next
/// burst.
const FIRST_DART_S: f32 = 3.2;
/// The time from the Fly reaching its circle to its first burst.
const FIRST_BURST_S: f32 = 3.0;
/// The Fly swings its guns round at this rate, which leaves thrust for a dart.
const SWING_RAD_S: f32 = 1.8;
const SPIRAL_S: f32 = 8.0;
const SPIRAL_TURNS: f32 = 1.25;
const SPIRAL_RADIUS_PS: f32 = 3.0;
/// A Fly that cannot stop starts its next spiral after this long anyway.
const LONGEST_STOP_S: f32 = 2.0;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Fly {
    /// The direction of circling: 1 for anticlockwise and −1 for clockwise.
    #[serde(deserialize_with = "checked::quantity")]
    handedness: f32,
    pub(crate) spiral: Option<Spiral>,
    /// Ticks since the last burst began. The count starts when the Fly first nears its circle.
    #[serde(default, deserialize_with = "checked::counter")]
    cycle_ticks: Option<u32>,
    /// During a dart, the wanted velocity relative to the target.
    #[serde(default, deserialize_with = "checked::quantity")]
    dart: Option<Vec2>,
}

/// The widening spiral that a Fly flies while it has no target.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Spiral {
    #[serde(deserialize_with = "checked::position")]
    pub(crate) centre: Vec2,
    #[serde(deserialize_with = "checked::rotation")]
    first_heading: Vec2,
    #[serde(deserialize_with = "checked::counter")]
    age_ticks: u32,
}

impl Fly {
    pub(crate) fn new(handedness: f32) -> Self {
        Self { handedness, spiral: None, cycle_ticks: None, dart: None }
    }

    /// How far the charge before a burst has come, from 0 to 1, while there is one.
    pub(crate) fn charge(&self) -> Option<f32> {
        let burst_in_s = BURST_EVERY_S - self.cycle_ticks? as f32 * TICK_S;
        (burst_in_s <= CHARGE_S).then(|| (1.0 - burst_in_s / CHARGE_S).min(1.0))
    }

    pub(crate) fn is_bursting(&self) -> bool {
        self.cycle_ticks.is_some_and(|cycle_ticks| cycle_ticks < ticks(BURST_S))
    }

    /// Stops the round of charges and bursts.
    pub(crate) fn end_cycle(&mut self) {
        self.cycle_ticks = None;
    }

    pub(crate) fn search<'a>(&mut self, sensors: &Sensors<'a>) -> Plan<'a> {
        self.end_cycle();
        let motion = sensors.motion;
        let fresh = Spiral { centre: motion.position, first_heading: motion.nose(), age_ticks: 0 };
        let spiral = self.spiral.get_or_insert(fresh);
        spiral.age_ticks += 1;
        let age_s = spiral.age_ticks as f32 * TICK_S;
        if age_s <= SPIRAL_S {
            return spiral.plan(sensors, age_s, self.handedness);
        }
        if motion.velocity.length() < 0.01 * sensors.ps || age_s > SPIRAL_S + LONGEST_STOP_S {
            self.spiral = None;
            self.handedness = -self.handedness;
        }
        Plan::default()
    }

    pub(crate) fn attack<'a>(
        &mut self,
        sensors: &Sensors<'a>,
        target: &'a Contact,
        rng: &mut impl Rng,
    ) -> Plan<'a> {
        let pilot_rules = sensors.pilot_rules;
        let period = ticks(BURST_EVERY_S);
        let circling_ps_s = pilot_rules.fly_circling_ps_s * self.handedness;
        self.spiral = None;
        if self.cycle_ticks.is_none() && sensors.gap_m(target, STAND_OFF_PS) > 2.0 * sensors.ps {
            return sensors.circle(target, STAND_OFF_PS, circling_ps_s);
        }
        let cycle_ticks = self
            .cycle_ticks
            .map_or(period - ticks(FIRST_BURST_S), |cycle_ticks| (cycle_ticks + 1) % period);
        self.cycle_ticks = Some(cycle_ticks);

        let firing = self.is_bursting();
        let burst_in_s = (period - cycle_ticks) as f32 * TICK_S;
        let pace = if firing || burst_in_s <= CHARGE_S { 0.2 } else { 1.0 };
        let mut plan = sensors.circle(target, STAND_OFF_PS, circling_ps_s * pace);

        match (cycle_ticks + period - ticks(FIRST_DART_S)) % ticks(DART_EVERY_S) {
            0 if target.velocity.length() > pilot_rules.resting_ps_s * sensors.ps => {
                let away = Vec2::from_angle(rng.random_range(0.0..TAU));
                let own = sensors.motion.velocity - sensors.velocity_to_match(target);
                self.dart = Some(own + away * pilot_rules.fly_dart_ps_s * sensors.ps);
            }
            since if since >= ticks(DART_S) => self.dart = None,
            _ => {}
        }
        if let Some(dart) = self.dart {
            plan = Plan::moving(sensors.velocity_to_match(target) + dart);
        }

        let rest = sensors.space.rest_velocity(sensors.motion.position);
        plan.velocity = rest + (plan.velocity - rest).clamp_length_max(TOP_SPEED_PS_S * sensors.ps);

        // The Fly travels nose first and swings round just in time to fire, which warns the player.
        let turn_rad_s2 = sensors.ship.handling().turn_rad_s2();
        let swing_s = 0.3 + PI / SWING_RAD_S + 2.0 * SWING_RAD_S / turn_rad_s2;
        plan.turn_limit_rad_s = (!firing).then_some(SWING_RAD_S);
        plan.is_about_to_fire = burst_in_s <= CHARGE_S;
        plan.aim_lag_s = AIM_LAG_S;
        if firing || burst_in_s <= swing_s { plan.facing(target, firing) } else { plan }
    }
}

impl Spiral {
    fn plan<'a>(&self, sensors: &Sensors<'a>, age_s: f32, handedness: f32) -> Plan<'a> {
        let rate_rad_s = SPIRAL_TURNS * TAU / SPIRAL_S;
        let widest_m = 1.4 * sensors.reliable_m_s2() / (rate_rad_s * rate_rad_s);
        let growth_m_s = (SPIRAL_RADIUS_PS * sensors.ps).min(widest_m) / SPIRAL_S;
        let radius_m = growth_m_s * age_s;
        let rate_rad_s = rate_rad_s * handedness;
        let out = Vec2::from_angle(rate_rad_s * age_s).rotate(self.first_heading);
        let off_course = self.centre + out * radius_m - sensors.motion.position;
        let back_on_course =
            off_course.normalize_or_zero() * sensors.closing_m_s(off_course.length());
        Plan {
            velocity: out * growth_m_s + out.perp() * radius_m * rate_rad_s + back_on_course,
            acceleration: (out.perp() * 2.0 * growth_m_s - out * radius_m * rate_rad_s)
                * rate_rad_s,
            ..Plan::default()
        }
    }
}
