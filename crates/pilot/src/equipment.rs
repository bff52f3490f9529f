//! How a pilot uses what its ship has besides guns and thrusters.

use hullsong_ship::VeilKind;

use crate::{Contact, Sensors};

/// A pilot launches drones and missiles, and sings, once its target is within this.
const ENGAGE_PS: f32 = 11.0;
/// A veil is worth raising if the guns will have nothing to fire for this long.
const IDLE_GUNS_S: f32 = 0.5;
/// A cloak is raised on the way in, while the target is farther than this.
const SNEAK_FROM_PS: f32 = 9.0;

impl Sensors<'_> {
    /// The spare buttons to hold while attacking `target`. By default they work decouplers, cloaks,
    /// phase switches and choirs, in that order.
    pub(crate) fn buttons_against(&self, target: &Contact) -> [bool; 4] {
        if target.is_hulk {
            return [false; 4];
        }
        let is_engaged = self.range_ps(target) <= ENGAGE_PS;
        let is_ready = |kind| self.ship.veil_ready_in_ticks(kind) == Some(0);
        // A shot ends a cloak, and no gun fires out of phase, so both wait for the guns to be idle.
        let are_guns_idle = || self.ship.reload_s() >= IDLE_GUNS_S;
        let is_sneaking = self.range_ps(target) > SNEAK_FROM_PS;
        [
            is_engaged && self.ship.is_ready_to_launch(),
            is_ready(VeilKind::Cloak) && (is_sneaking || are_guns_idle()),
            is_ready(VeilKind::Phase) && is_engaged && are_guns_idle(),
            is_engaged && self.ship.loadout().has_choir(),
        ]
    }
}
