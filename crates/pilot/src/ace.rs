//! The ace: flies to win, as a good player would.

use hullsong_ship::ticks;
use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

use crate::{Contact, Sensors, steering::Plan};

const STAND_OFF_PS: f32 = 5.0;
const CIRCLING_PS_S: f32 = 2.4;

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
            self.reverses_in_ticks = ticks(rng.random_range(1.0..3.0));
        }
        self.reverses_in_ticks -= 1;
        let speed_ps_s = if self.clockwise { -CIRCLING_PS_S } else { CIRCLING_PS_S };
        // Two aces that each matched the other's velocity would run away together.
        let target_slowed = Contact { velocity: target.velocity * 0.7, ..*target };
        sensors.circle(&target_slowed, STAND_OFF_PS, speed_ps_s).facing(target, true)
    }
}
