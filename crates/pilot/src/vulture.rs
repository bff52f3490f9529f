//! The Vulture: a pilot with heavy guns that parks close by and never gives ground.

use hullsong_economy::checked;
use hullsong_ship::ticks;
use serde::{Deserialize, Serialize};

use crate::{
    Contact, Sensors,
    follow::Follower,
    steering::{EASY_TURN_RAD_S, Plan, SETTLED_PS_S},
};

const FOLLOW_RANGE_PS: f32 = 6.0;
const STAND_OFF_PS: f32 = 3.0;
const FIRES_WITHIN_PS: f32 = 10.0;
/// Within this distance of its stand-off the Vulture braces to fire, and turns so slowly that it
/// can be flanked.
const BRACED_PS: f32 = 3.0;
/// After this long in range of a target that it cannot catch, the Vulture opens fire anyway, or a
/// faster ship could kite it for ever.
const PATIENCE_S: f32 = 10.0;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Vulture {
    pub(crate) follower: Follower,
    /// During a dash at full speed, the ticks for which the target has been in range.
    #[serde(default, deserialize_with = "checked::counter")]
    dash_ticks: Option<u32>,
    /// Whether the Vulture has pointed its nose at the target since it last searched.
    has_faced_target: bool,
}

impl Vulture {
    pub(crate) fn search<'a>(&mut self, sensors: &Sensors<'a>) -> Plan<'a> {
        self.dash_ticks = None;
        self.has_faced_target = false;
        // Distances are never negative, so their bits sort as they do.
        let leader =
            sensors.nearest_allies().min_by_key(|ally| (sensors.range_ps(ally).to_bits(), ally.id));
        self.follower.search(sensors, leader, FOLLOW_RANGE_PS)
    }

    pub(crate) fn attack<'a>(&mut self, sensors: &Sensors<'a>, target: &'a Contact) -> Plan<'a> {
        self.follower = Follower::default();
        let pilot_rules = sensors.pilot_rules;
        let gap_m = sensors.gap_m(target, STAND_OFF_PS);
        self.dash_ticks = match self.dash_ticks {
            _ if gap_m < 0.3 * sensors.ps => None,
            dash if sensors.range_ps(target) > FIRES_WITHIN_PS => dash.or(Some(0)),
            dash => dash.filter(|&so_far| so_far < ticks(PATIENCE_S)).map(|so_far| so_far + 1),
        };

        let bearing = sensors.bearing(target);
        let speed_m_s = sensors.charging_m_s(target, gap_m);
        let flat_out = self.dash_ticks.is_some();
        let top_m_s =
            if flat_out { f32::INFINITY } else { pilot_rules.vulture_following_ps_s * sensors.ps };
        let velocity = bearing * speed_m_s.min(top_m_s);
        // With no retro rockets, the Vulture has to turn its guns away in order to stop.
        let must_brake = sensors.must_turn()
            && target.velocity.length() < pilot_rules.resting_ps_s * sensors.ps
            && sensors.motion.velocity.distance(velocity) > SETTLED_PS_S * sensors.ps;
        self.has_faced_target =
            !must_brake && (self.has_faced_target || sensors.motion.nose().dot(bearing) > 0.98);
        let braced = self.has_faced_target && !flat_out && gap_m < BRACED_PS * sensors.ps;
        let turn_rad_s =
            if braced { pilot_rules.vulture_turn_deg_s.to_radians() } else { EASY_TURN_RAD_S };
        Plan {
            turn_limit_rad_s: Some(turn_rad_s),
            ..Plan::moving(velocity).facing(target, !flat_out && !must_brake)
        }
    }
}
