//! The Fly: agility. It circles far out, and is only slow while it fires.

use std::f32::consts::{PI, TAU};

use glam::Vec2;
use hullsong_ship::{TICK_S, ticks};
use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

use crate::{Contact, Sensors, steering::Plan};

const STAND_OFF_PS: f32 = 8.0;
const BURST_EVERY_S: f32 = 15.0;
const BURST_S: f32 = 3.0;
const SLOWS_BEFORE_BURST_S: f32 = 0.7;
const DART_EVERY_S: f32 = 5.0;
const DART_S: f32 = 1.0;
/// Darts start this long after a burst does, which keeps all three clear of the next.
const FIRST_DART_S: f32 = 3.2;
/// From reaching its circle to its first burst.
const FIRST_BURST_S: f32 = 3.0;
/// It swings its guns round gently enough to leave thrust for a dart.
const SWING_RAD_S: f32 = 1.8;
const SPIRAL_S: f32 = 8.0;
const SPIRAL_TURNS: f32 = 1.25;
const SPIRAL_RADIUS_PS: f32 = 3.0;
/// A Fly that cannot stop starts its next spiral after this long anyway.
const LONGEST_STOP_S: f32 = 2.0;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Fly {
    /// 1 for anticlockwise and −1 for clockwise.
    handedness: f32,
    pub(crate) spiral: Option<Spiral>,
    /// Ticks since a burst began. It starts to run when the Fly first nears its circle.
    clock: Option<u32>,
    dart: Option<Vec2>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Spiral {
    pub(crate) centre: Vec2,
    first_heading: Vec2,
    age_ticks: u32,
}

impl Fly {
    pub(crate) fn new(handedness: f32) -> Self {
        Self { handedness, spiral: None, clock: None, dart: None }
    }

    pub(crate) fn search<'a>(&mut self, sensors: &Sensors<'a>) -> Plan<'a> {
        self.clock = None;
        let motion = sensors.motion;
        let fresh = Spiral { centre: motion.position, first_heading: motion.nose(), age_ticks: 0 };
        let spiral = self.spiral.get_or_insert(fresh);
        spiral.age_ticks += 1;
        let age_s = spiral.age_ticks as f32 * TICK_S;
        if age_s <= SPIRAL_S {
            return spiral.plan(sensors, age_s, self.handedness);
        }
        if motion.velocity.length() < 0.01 * sensors.ps || age_s > SPIRAL_S + LONGEST_STOP_S {
            (self.spiral, self.handedness) = (None, -self.handedness);
        }
        Plan::default()
    }

    pub(crate) fn attack<'a>(
        &mut self,
        sensors: &Sensors<'a>,
        target: &'a Contact,
        rng: &mut impl Rng,
    ) -> Plan<'a> {
        let (doctrine, period) = (sensors.doctrine, ticks(BURST_EVERY_S));
        let circling_ps_s = doctrine.fly_circling_ps_s * self.handedness;
        self.spiral = None;
        if self.clock.is_none() && sensors.gap_m(target, STAND_OFF_PS) > 2.0 * sensors.ps {
            return sensors.circle(target, STAND_OFF_PS, circling_ps_s);
        }
        let clock = self.clock.map_or(period - ticks(FIRST_BURST_S), |clock| (clock + 1) % period);
        self.clock = Some(clock);

        let firing = clock < ticks(BURST_S);
        let burst_in_s = (period - clock) as f32 * TICK_S;
        let pace = if firing || burst_in_s <= SLOWS_BEFORE_BURST_S { 0.2 } else { 1.0 };
        let mut plan = sensors.circle(target, STAND_OFF_PS, circling_ps_s * pace);

        match (clock + period - ticks(FIRST_DART_S)) % ticks(DART_EVERY_S) {
            0 if target.velocity.length() > doctrine.resting_ps_s * sensors.ps => {
                let away = Vec2::from_angle(rng.random_range(0.0..TAU));
                let own = sensors.motion.velocity - sensors.pace_of(target);
                self.dart = Some(own + away * doctrine.fly_dart_ps_s * sensors.ps);
            }
            since if since >= ticks(DART_S) => self.dart = None,
            _ => {}
        }
        if let Some(dart) = self.dart {
            plan = Plan::moving(sensors.pace_of(target) + dart);
        }

        // It flies nose first and swings round just in time, which is the player's warning.
        let turn_rad_s2 = sensors.ship.handling().turn_rad_s2();
        let swing_s = 0.3 + PI / SWING_RAD_S + 2.0 * SWING_RAD_S / turn_rad_s2;
        plan.turn_limit_rad_s = (!firing).then_some(SWING_RAD_S);
        plan.poised = burst_in_s <= SLOWS_BEFORE_BURST_S;
        if firing || burst_in_s <= swing_s { plan.facing(target, firing) } else { plan }
    }
}

impl Spiral {
    fn plan<'a>(&self, sensors: &Sensors<'a>, age_s: f32, handedness: f32) -> Plan<'a> {
        let rate_rad_s = SPIRAL_TURNS * TAU / SPIRAL_S;
        let widest_m = 1.4 * sensors.reliable_m_s2() / (rate_rad_s * rate_rad_s);
        let growth_m_s = (SPIRAL_RADIUS_PS * sensors.ps).min(widest_m) / SPIRAL_S;
        let (radius_m, rate_rad_s) = (growth_m_s * age_s, rate_rad_s * handedness);
        let out = Vec2::from_angle(rate_rad_s * age_s).rotate(self.first_heading);
        let astray = self.centre + out * radius_m - sensors.motion.position;
        let back_on_course = astray.normalize_or_zero() * sensors.closing_m_s(astray.length());
        Plan {
            velocity: out * growth_m_s + out.perp() * radius_m * rate_rad_s + back_on_course,
            acceleration: (out.perp() * 2.0 * growth_m_s - out * radius_m * rate_rad_s)
                * rate_rad_s,
            ..Plan::default()
        }
    }
}
