//! The ace: flies to win, as a good player would.

use hullsong_ship::ticks;
use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

use crate::{
    Contact, Sensors,
    steering::{Plan, angle_between},
};

const STAND_OFF_PS: f32 = 4.0;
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
        let foes = sensors.others().filter(|other| other.team != sensors.own.team);
        (sensors.nearest(foes, |foe| foe.is_hulk))
            .map_or_else(Plan::default, |foe| sensors.keep_off(foe, STAND_OFF_PS))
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
        // Once it has outflown the target's nose, it makes for the stern.
        let off_nose_rad = angle_between(target.nose, -sensors.offset(target));
        if off_nose_rad.abs() > CLEAR_RAD {
            self.clockwise = off_nose_rad < 0.0;
        }
        let speed_ps_s = if self.clockwise { -CIRCLING_PS_S } else { CIRCLING_PS_S };
        sensors.strafe(target, STAND_OFF_PS, speed_ps_s)
    }
}
