//! The Vulture: stopping power. It parks close by and never gives ground.

use serde::{Deserialize, Serialize};

use crate::{Contact, Sensors, follow::Follower, steering::Plan};

const FOLLOWS_PS: f32 = 6.0;
const STAND_OFF_PS: f32 = 3.0;
const FIRES_WITHIN_PS: f32 = 10.0;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Vulture {
    pub(crate) follower: Follower,
    flat_out: bool,
}

impl Vulture {
    pub(crate) fn search<'a>(&mut self, sensors: &Sensors<'a>) -> Plan<'a> {
        self.flat_out = false;
        self.follower.search(sensors, sensors.nearest(sensors.allies(), |_| false), FOLLOWS_PS)
    }

    pub(crate) fn attack<'a>(&mut self, sensors: &Sensors<'a>, target: &'a Contact) -> Plan<'a> {
        self.follower = Follower::default();
        let (doctrine, gap_m) = (sensors.doctrine, sensors.gap_m(target, STAND_OFF_PS));
        let on_circle = gap_m < 0.3 * sensors.ps;
        self.flat_out = !on_circle && (self.flat_out || sensors.range_ps(target) > FIRES_WITHIN_PS);

        let speed_m_s = (sensors.retreat_m_s(target) + sensors.closing_m_s(gap_m)).max(0.0);
        if self.flat_out {
            return Plan::moving(sensors.bearing(target) * speed_m_s).facing(target, false);
        }
        let slowly_m_s = speed_m_s.min(doctrine.vulture_following_ps_s * sensors.ps);
        Plan {
            turn_limit_rad_s: Some(doctrine.vulture_turn_deg_s.to_radians()),
            ..Plan::moving(sensors.bearing(target) * slowly_m_s).facing(target, true)
        }
    }
}
