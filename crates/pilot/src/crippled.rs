//! How a Fly, a Hawk or a Vulture fights on once it has lost its weapons or its thrusters.

use hullsong_ship::{Part, Ship};

use crate::{Contact, PilotKind, Sensors, steering::Plan};

/// A ship with no weapons makes for this distance from its enemy. In a run it is then gone.
pub const ESCAPE_RANGE_PS: f32 = 16.0;
/// An armed ship that has lost all its thrusters, or those of one side, is given up once it has drifted this far.
const ADRIFT_RANGE_PS: f32 = 45.0;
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
    pub fn of(ship: &Ship) -> Option<Self> {
        let is_rocket = |part: &Part| part.machines().rocket.is_some();
        if ship.loadout().has_rocket() {
            let had_gun = || ship.loadout().guns().iter().any(|mounted| !mounted.gun.last_resort);
            (!ship.has_weapons() && had_gun()).then_some(Self::Disarmed)
        } else {
            ship.layout().parts().iter().any(is_rocket).then_some(Self::Stranded)
        }
    }
}

/// Whether a `ship` that is this far from its enemy is crippled, and has left the fight for good.
pub fn has_escaped(
    ship: &Ship,
    pilot: Option<PilotKind>,
    range_ps: f32,
    is_receding: bool,
) -> bool {
    match Crippling::of(ship) {
        Some(Crippling::Disarmed) => {
            range_ps > ESCAPE_RANGE_PS && pilot != Some(PilotKind::Vulture)
        }
        Some(Crippling::Stranded) if !ship.has_weapons() => range_ps > ESCAPE_RANGE_PS,
        Some(Crippling::Stranded) => range_ps > ADRIFT_RANGE_PS,
        None => {
            let is_lost_rocket = |(index, part): (usize, &Part)| {
                part.machines().rocket.is_some() && !ship.has_part(index)
            };
            let is_lame = ship.handling().must_turn()
                && ship.layout().parts().iter().enumerate().any(is_lost_rocket);
            is_lame && is_receding && range_ps > ADRIFT_RANGE_PS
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
