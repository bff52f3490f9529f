//! The Vulture: stopping power. It parks close by and never gives ground.

use hullsong_ship::ticks;
use serde::{Deserialize, Serialize};

use crate::{
    Contact, Sensors,
    follow::Follower,
    steering::{EASY_TURN_RAD_S, Plan, SETTLED_PS_S},
};

const FOLLOWS_PS: f32 = 6.0;
const STAND_OFF_PS: f32 = 3.0;
const FIRES_WITHIN_PS: f32 = 10.0;
/// Within this of its circle it is braced to fire, and so slow to turn that it can be flanked.
const BRACED_PS: f32 = 3.0;
/// After this long in range of a target that it cannot catch, it opens fire anyway, or a faster
/// ship could kite it for ever.
const PATIENCE_S: f32 = 10.0;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Vulture {
    pub(crate) follower: Follower,
    /// While it goes flat out, the ticks for which it has been in range.
    dash_ticks: Option<u32>,
    /// It has brought its nose to bear since it last searched.
    squared_up: bool,
}

impl Vulture {
    pub(crate) fn search<'a>(&mut self, sensors: &Sensors<'a>) -> Plan<'a> {
        (self.dash_ticks, self.squared_up) = (None, false);
        // Distances are never negative, so their bits sort as they do.
        let leader =
            sensors.nearest_allies().min_by_key(|ally| (sensors.range_ps(ally).to_bits(), ally.id));
        self.follower.search(sensors, leader, FOLLOWS_PS)
    }

    pub(crate) fn attack<'a>(&mut self, sensors: &Sensors<'a>, target: &'a Contact) -> Plan<'a> {
        self.follower = Follower::default();
        let (doctrine, gap_m) = (sensors.doctrine, sensors.gap_m(target, STAND_OFF_PS));
        self.dash_ticks = match self.dash_ticks {
            _ if gap_m < 0.3 * sensors.ps => None,
            dash if sensors.range_ps(target) > FIRES_WITHIN_PS => dash.or(Some(0)),
            dash => dash.filter(|&so_far| so_far < ticks(PATIENCE_S)).map(|so_far| so_far + 1),
        };

        let bearing = sensors.bearing(target);
        let speed_m_s = sensors.charging_m_s(target, gap_m);
        let flat_out = self.dash_ticks.is_some();
        let top_m_s =
            if flat_out { f32::INFINITY } else { doctrine.vulture_following_ps_s * sensors.ps };
        let velocity = bearing * speed_m_s.min(top_m_s);
        // With no retro rockets, it has to turn its guns away in order to stop.
        let must_brake = sensors.is_clumsy()
            && target.velocity.length() < doctrine.resting_ps_s * sensors.ps
            && sensors.motion.velocity.distance(velocity) > SETTLED_PS_S * sensors.ps;
        self.squared_up =
            !must_brake && (self.squared_up || sensors.motion.nose().dot(bearing) > 0.98);
        let braced = self.squared_up && !flat_out && gap_m < BRACED_PS * sensors.ps;
        let turn_rad_s =
            if braced { doctrine.vulture_turn_deg_s.to_radians() } else { EASY_TURN_RAD_S };
        Plan {
            turn_limit_rad_s: Some(turn_rad_s),
            ..Plan::moving(velocity).facing(target, !flat_out && !must_brake)
        }
    }
}
