//! The Hawk: a balanced pilot that circles slowly and fires volleys at a steady interval.

use hullsong_economy::checked;
use hullsong_ship::ticks;
use serde::{Deserialize, Serialize};

use crate::{Contact, Sensors, follow::Follower, steering::Plan};

const FOLLOW_RANGE_PS: f32 = 4.0;
const STAND_OFF_PS: f32 = 6.0;
const FIRES_WITHIN_PS: f32 = 10.0;
const VOLLEY_EVERY_S: f32 = 2.0;
const VOLLEY_S: f32 = 0.45;
const ABOUT_TO_FIRE_S: f32 = 0.6;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Hawk {
    /// The direction of circling: 1 for anticlockwise and −1 for clockwise.
    #[serde(deserialize_with = "checked::quantity")]
    handedness: f32,
    pub(crate) follower: Follower,
    /// The ticks until the next volley may start.
    reload_ticks: u32,
}

impl Hawk {
    pub(crate) fn new(handedness: f32) -> Self {
        Self { handedness, follower: Follower::default(), reload_ticks: 0 }
    }

    pub(crate) fn search<'a>(&mut self, sensors: &Sensors<'a>) -> Plan<'a> {
        self.reload_ticks = 0;
        let leader = (self.follower.leader.and_then(|leader| sensors.contact(leader)))
            .filter(|leader| leader.leader.is_none())
            .or_else(|| sensors.nearest_allies().next());
        self.follower.search(sensors, leader, FOLLOW_RANGE_PS)
    }

    pub(crate) fn attack<'a>(&mut self, sensors: &Sensors<'a>, target: &'a Contact) -> Plan<'a> {
        self.follower = Follower::default();
        let pilot_rules = sensors.pilot_rules;
        let left_behind = sensors.gap_m(target, STAND_OFF_PS) > 0.5 * sensors.ps
            || sensors.retreat_m_s(target) > pilot_rules.resting_ps_s * sensors.ps;
        let mut plan = if left_behind {
            sensors.hold_at_range(target, STAND_OFF_PS)
        } else {
            sensors.circle(target, STAND_OFF_PS, pilot_rules.hawk_circling_ps_s * self.handedness)
        };
        self.reload_ticks = self.reload_ticks.saturating_sub(1);
        let volley = self.reload_ticks == 0 || self.reload_ticks > ticks(VOLLEY_EVERY_S - VOLLEY_S);
        plan.is_about_to_fire = self.reload_ticks < ticks(ABOUT_TO_FIRE_S);
        plan.facing(target, volley && sensors.range_ps(target) <= FIRES_WITHIN_PS)
    }

    /// Starts the volley timer. It runs from when the guns are really on target, and not from when
    /// the Hawk first wants to fire.
    pub(crate) fn start_volley(&mut self) {
        if self.reload_ticks == 0 {
            self.reload_ticks = ticks(VOLLEY_EVERY_S);
        }
    }
}
