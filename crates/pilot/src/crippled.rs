//! How a Fly, a Hawk or a Vulture fights on once it has lost its weapons or its thrusters.

use crate::{Contact, Sensors, steering::Plan};

/// A ship with no weapons makes for this distance from its enemy. In a run it is then gone.
pub const ESCAPE_RANGE_PS: f32 = 16.0;
/// A fleeing ship is slow enough to be caught.
const FLEEING_PS_S: f32 = 1.3;
const RAMMING_PS_S: f32 = 4.0;
/// A ship with no thrusters fires for the first part of each cycle.
const TURRET_CYCLE_S: f64 = 2.0;
const TURRET_FIRES_S: f64 = 0.6;

/// What a ship has lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Crippling {
    /// It has no weapon, and can still fly.
    Disarmed,
    /// It has no thruster.
    Stranded,
}

impl Crippling {
    /// What the `ship` has lost, if it had it.
    pub fn of(ship: &hullsong_ship::Ship) -> Option<Self> {
        let is_rocket = |part: &hullsong_ship::Part| part.machines().rocket.is_some();
        if ship.loadout().has_rocket() {
            let had_gun = || ship.loadout().guns().iter().any(|mounted| !mounted.gun.last_resort);
            (!ship.has_weapons() && had_gun()).then_some(Self::Disarmed)
        } else {
            ship.layout().parts().iter().any(is_rocket).then_some(Self::Stranded)
        }
    }
}

pub(crate) fn flee<'a>(sensors: &Sensors<'a>, target: &Contact) -> Plan<'a> {
    let is_clear = sensors.range_ps(target) > ESCAPE_RANGE_PS + 1.0;
    let speed_ps_s = if is_clear { 0.0 } else { FLEEING_PS_S };
    Plan::moving(-sensors.bearing(target) * speed_ps_s * sensors.ps)
}

pub(crate) fn ram<'a>(sensors: &Sensors<'a>, target: &'a Contact) -> Plan<'a> {
    sensors.charge(target, RAMMING_PS_S)
}

pub(crate) fn act_as_turret<'a>(sensors: &Sensors<'a>, target: &'a Contact) -> Plan<'a> {
    let fires = sensors.ship.age_s() % TURRET_CYCLE_S < TURRET_FIRES_S;
    Plan { never_turns_to_push: true, ..Plan::default().facing(target, fires) }
}
