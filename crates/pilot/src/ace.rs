//! The ace: a pilot that flies to win, as a good player would.

use glam::Vec2;
use hullsong_ship::{Controls, ticks};
use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

use crate::{
    Contact, Sensors, ShipId,
    steering::{LOOK_AHEAD_S, Plan, angle_between},
};

/// The range that the ace keeps if no gun of its ship asks for another.
const STAND_OFF_PS: f32 = 4.0;
/// A ship with a ram backs off for the first part of each cycle, and charges for the rest.
const RAM_CYCLE_S: f64 = 5.5;
const RAM_RUN_UP_S: f64 = 1.5;
const RAM_PS_S: f32 = 9.0;
/// The distance from which the ace shoots a hulk apart.
const HULK_STAND_OFF_PS: f32 = 6.0;
/// A target with less than this share of the thrust of the ship's weakest side cannot choose the range.
const SLOW_THRUST_SHARE: f32 = 0.5;
const CIRCLING_PS_S: f32 = 3.2;
/// Farther than this off its target's nose, the ace is clear of guns that lead it.
const CLEAR_RAD: f32 = 0.5;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Ace {
    clockwise: bool,
    /// The ace picks a new direction at random times, so that shells which lead it miss.
    reverses_in_ticks: u32,
}

impl Ace {
    /// The plan with nothing in sight: make for the nearest enemy at any range.
    pub(crate) fn search<'a>(&self, sensors: &Sensors<'a>) -> Plan<'a> {
        sensors
            .nearest_foe_at_any_range()
            .map_or_else(Plan::default, |foe| sensors.hold_at_range(foe, stand_off_ps(sensors)))
    }

    pub(crate) fn attack<'a>(
        &mut self,
        sensors: &Sensors<'a>,
        target: &'a Contact,
        rng: &mut impl Rng,
    ) -> Plan<'a> {
        if self.reverses_in_ticks == 0 {
            self.clockwise = rng.random();
            self.reverses_in_ticks = ticks(rng.random_range(4.0..7.0));
        }
        self.reverses_in_ticks -= 1;
        if let Some(range_ps) =
            out_of_reach_ps(sensors, target).filter(|_| sensors.dodge().is_none())
        {
            return sensors.hold_at_range(target, range_ps).facing(target, true);
        }
        outflank(sensors, target, &mut self.clockwise)
    }
}

/// The mean of the ranges that the ship's guns are best at.
fn stand_off_ps(sensors: &Sensors) -> f32 {
    let ranges = sensors.ship.usable_guns().map(|gun| gun.stand_off_ps);
    let (sum, count) = ranges.fold((0.0, 0.0), |(sum, count), range| (sum + range, count + 1.0));
    if count > 0.0 { sum / count } else { STAND_OFF_PS }
}

/// A range at which all of the ship's guns reach an armed `target` and none of the target's reach
/// back, if there is one and the target is too slow to close it.
fn out_of_reach_ps(sensors: &Sensors, target: &Contact) -> Option<f32> {
    let own_ps = sensors.ship.usable_guns().map(|gun| gun.reach_ps).reduce(f32::min)?;
    let is_slow = target.thrust_m_s2 < SLOW_THRUST_SHARE * sensors.ship.handling().worst_m_s2();
    let clearance_ps = (sensors.own.radius_m + target.radius_m / 2.0) / sensors.ps;
    (is_slow && target.reach_ps > 0.0 && own_ps > target.reach_ps)
        .then(|| (target.reach_ps + clearance_ps).min(own_ps + sensors.own.radius_m / sensors.ps))
}

fn outflank<'a>(sensors: &Sensors<'a>, target: &'a Contact, clockwise: &mut bool) -> Plan<'a> {
    if let Some(velocity) = sensors.dodge() {
        return Plan::moving(velocity).facing(target, true);
    }
    if sensors.ship.loadout().has_ram() && sensors.ship.age_s() % RAM_CYCLE_S > RAM_RUN_UP_S {
        return sensors.charge(target, RAM_PS_S);
    }
    if let Some(weak_point) = sensors.open_weak_point(target) {
        // A signature part can be hit from the side that it is on.
        let past_rad = angle_between(weak_point - target.core, -sensors.offset(target));
        if past_rad.abs() > CLEAR_RAD {
            *clockwise = past_rad > 0.0;
        }
    } else {
        // Once clear of the target's nose, keep circling toward its stern.
        let off_nose_rad = angle_between(target.nose, -sensors.offset(target));
        if off_nose_rad.abs() > CLEAR_RAD {
            *clockwise = off_nose_rad < 0.0;
        }
    }
    let speed_ps_s = if *clockwise { -CIRCLING_PS_S } else { CIRCLING_PS_S };
    // A gun's best range counts from the hull of a ship that is far larger than the player's.
    let bulk_ps = (target.radius_m / sensors.ps - 1.0).max(0.0);
    sensors.strafe(target, stand_off_ps(sensors) + bulk_ps, speed_ps_s)
}

/// A goal for which the ace can be asked to give controls, as the bot does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AiGoal {
    /// Fight a ship, or break a hulk.
    Attack {
        /// The ship or hulk to attack.
        target: ShipId,
        /// The direction in which to circle the target, while neither leads to its stern sooner.
        clockwise: bool,
    },
    /// Fly to a point and stop there.
    Reach(Vec2),
}

impl Sensors<'_> {
    /// The controls that the ace would use for `goal`, aiming exactly at a target's core. Returns
    /// `None` if the target cannot be seen.
    pub fn ace_controls(&self, goal: AiGoal) -> Option<Controls> {
        let (mut plan, target) = match goal {
            AiGoal::Attack { target, mut clockwise } => match self.contact(target)? {
                hulk if hulk.is_hulk => {
                    (self.hold_at_range(hulk, HULK_STAND_OFF_PS).facing(hulk, true), Some(hulk))
                }
                // Whoever asks keeps the nose on the target, and so cannot turn it to push.
                ship => (
                    Plan { never_turns_to_push: true, ..outflank(self, ship, &mut clockwise) },
                    Some(ship),
                ),
            },
            AiGoal::Reach(point) => {
                let (direction, range_m) = (point - self.motion.position).normalize_and_length();
                let speed_m_s =
                    self.closing_m_s(range_m).min(self.pilot_rules.approach_ps_s * self.ps);
                // At a higher speed, the ship would swerve from whatever lies just beyond the
                // point.
                let speed_m_s = speed_m_s.min(range_m / LOOK_AHEAD_S);
                (Plan::moving(self.dodge().unwrap_or(direction * speed_m_s)), None)
            }
        };
        plan.velocity += self.swerve(plan.velocity, target);
        let buttons = target.map(|target| self.buttons_against(target)).unwrap_or_default();
        Some(Controls { buttons, ..self.steer(&plan, Vec2::ZERO) })
    }
}
