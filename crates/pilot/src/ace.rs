//! The ace: flies to win, as a good player would.

use glam::Vec2;
use hullsong_ship::{Controls, ticks};
use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

use crate::{
    Contact, Sensors, ShipId,
    steering::{LOOK_AHEAD_S, Plan, angle_between},
};

const STAND_OFF_PS: f32 = 4.0;
const MINES_FROM_PS: f32 = 6.0;
const CIRCLING_PS_S: f32 = 3.2;
/// Farther than this off its target's nose, the ace is clear of guns that lead it.
const CLEAR_RAD: f32 = 0.5;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Ace {
    clockwise: bool,
    /// It reverses at odd times, so that shells which lead it miss.
    reverses_in_ticks: u32,
}

impl Ace {
    /// With nothing in sight, it makes for the nearest radar echo.
    pub(crate) fn search<'a>(&self, sensors: &Sensors<'a>) -> Plan<'a> {
        sensors.nearest_echo().map_or_else(Plan::default, |foe| sensors.keep_off(foe, STAND_OFF_PS))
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
        outflank(sensors, target, &mut self.clockwise)
    }
}

fn outflank<'a>(sensors: &Sensors<'a>, target: &'a Contact, clockwise: &mut bool) -> Plan<'a> {
    // Once it has outflown the target's nose, it makes for the stern.
    let off_nose_rad = angle_between(target.nose, -sensors.offset(target));
    if off_nose_rad.abs() > CLEAR_RAD {
        *clockwise = off_nose_rad < 0.0;
    }
    let speed_ps_s = if *clockwise { -CIRCLING_PS_S } else { CIRCLING_PS_S };
    sensors.strafe(target, STAND_OFF_PS, speed_ps_s)
}

/// Something that the ace can be asked how to do.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Errand {
    /// Fight a ship, or break a hulk.
    Attack {
        /// Which.
        target: ShipId,
        /// The way round it, while that makes no difference.
        clockwise: bool,
    },
    /// Fly to a point and stop there.
    Reach(Vec2),
}

impl Sensors<'_> {
    /// The controls that the ace would use on an errand, with its aim on the very core.
    pub fn as_ace(&self, errand: Errand) -> Option<Controls> {
        let (mut plan, target) = match errand {
            Errand::Attack { target, mut clockwise } => match self.contact(target)? {
                hulk if hulk.is_hulk => {
                    (self.keep_off(hulk, MINES_FROM_PS).facing(hulk, true), Some(hulk))
                }
                ship => (outflank(self, ship, &mut clockwise), Some(ship)),
            },
            Errand::Reach(point) => {
                let (way, range_m) = (point - self.motion.position).normalize_and_length();
                let speed_m_s =
                    self.closing_m_s(range_m).min(self.doctrine.approach_ps_s * self.ps);
                // Any faster, and it would swerve from whatever lies just beyond the point.
                let speed_m_s = speed_m_s.min(range_m / LOOK_AHEAD_S);
                (Plan::moving(way * speed_m_s), None)
            }
        };
        plan.velocity += self.swerve(plan.velocity, target);
        Some(self.steer(&plan, Vec2::ZERO))
    }
}
