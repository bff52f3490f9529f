//! The Hawk: the middle way. It circles slowly and fires to a beat.

use hullsong_ship::ticks;
use serde::{Deserialize, Serialize};

use crate::{Contact, Sensors, follow::Follower, steering::Plan};

const FOLLOWS_PS: f32 = 4.0;
const STAND_OFF_PS: f32 = 6.0;
const FIRES_WITHIN_PS: f32 = 10.0;
const VOLLEY_EVERY_S: f32 = 2.0;
const VOLLEY_S: f32 = 0.45;
const POISED_S: f32 = 0.6;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Hawk {
    /// 1 for anticlockwise and −1 for clockwise.
    handedness: f32,
    pub(crate) follower: Follower,
    /// Counts down from the start of one volley to the next.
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
        self.follower.search(sensors, leader, FOLLOWS_PS)
    }

    pub(crate) fn attack<'a>(&mut self, sensors: &Sensors<'a>, target: &'a Contact) -> Plan<'a> {
        self.follower = Follower::default();
        let doctrine = sensors.doctrine;
        let left_behind = sensors.gap_m(target, STAND_OFF_PS) > 0.5 * sensors.ps
            || sensors.retreat_m_s(target) > doctrine.resting_ps_s * sensors.ps;
        let mut plan = if left_behind {
            sensors.keep_off(target, STAND_OFF_PS)
        } else {
            sensors.circle(target, STAND_OFF_PS, doctrine.hawk_circling_ps_s * self.handedness)
        };
        self.reload_ticks = self.reload_ticks.saturating_sub(1);
        let volley = self.reload_ticks == 0 || self.reload_ticks > ticks(VOLLEY_EVERY_S - VOLLEY_S);
        plan.poised = self.reload_ticks < ticks(POISED_S);
        plan.facing(target, volley && sensors.range_ps(target) <= FIRES_WITHIN_PS)
    }

    /// The beat starts when the guns really bear, not when the Hawk first wants to fire.
    pub(crate) fn pulled_trigger(&mut self) {
        if self.reload_ticks == 0 {
            self.reload_ticks = ticks(VOLLEY_EVERY_S);
        }
    }
}
