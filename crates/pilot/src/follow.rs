//! How Hawks and Vultures search for a target: behind a leader, or on patrol.

use glam::Vec2;
use hullsong_economy::checked;
use serde::{Deserialize, Serialize};

use crate::{Contact, Sensors, ShipId, steering::Plan};

const PATROL_RADIUS_PS: f32 = 6.0;
/// The longest cycle of followers that is looked for. The limit ends the walk along a chain that
/// leads into a cycle of other ships.
const MAX_CYCLE_LENGTH: usize = 64;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Follower {
    pub(crate) leader: Option<ShipId>,
    #[serde(default, deserialize_with = "checked::quantity")]
    pub(crate) patrol_centre: Option<Vec2>,
}

impl Follower {
    pub(crate) fn search<'a>(
        &mut self,
        sensors: &Sensors<'a>,
        leader: Option<&'a Contact>,
        stand_off_ps: f32,
    ) -> Plan<'a> {
        self.leader = leader.map(|leader| leader.id);
        match leader.filter(|leader| !must_lead(sensors, leader)) {
            Some(leader) => {
                self.patrol_centre = None;
                sensors.hold_at_range(leader, stand_off_ps)
            }
            None => self.patrol(sensors),
        }
    }

    /// The plan for a patrol: a wide, slow circle that starts where the ship is.
    fn patrol<'a>(&mut self, sensors: &Sensors<'a>) -> Plan<'a> {
        let to_port = sensors.motion.nose().perp() * PATROL_RADIUS_PS * sensors.ps;
        let position = *self.patrol_centre.get_or_insert(sensors.motion.position + to_port);
        let centre = Contact { position, velocity: Vec2::ZERO, radius_m: 0.0, ..*sensors.own };
        sensors.circle(&centre, PATROL_RADIUS_PS, sensors.pilot_rules.patrol_ps_s)
    }
}

/// Whether this ship must lead. Where followers would only follow each other, the lowest id leads.
fn must_lead(sensors: &Sensors, leader: &Contact) -> bool {
    std::iter::successors(Some(leader), |ship| sensors.contact(ship.leader?))
        .take(MAX_CYCLE_LENGTH)
        .find(|ship| ship.id <= sensors.own.id)
        .is_some_and(|ship| ship.id == sensors.own.id)
}
