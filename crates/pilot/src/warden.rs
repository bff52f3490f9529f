//! The Warden: a pilot that waits at its post, and fights by tactics that suit its ship.

use hullsong_economy::checked;
use hullsong_ship::{Controls, number, ticks};
use serde::{Deserialize, Serialize};

use crate::{Contact, Sensors, steering::Plan};

/// A ramming Warden lines up for this long before each charge.
const LINE_UP_S: f32 = 5.0;
const CHARGE_S: f32 = 3.0;
/// The guns fire for this long, twice in each cycle of lining up and charging.
const SALVO_S: f32 = 1.8;
const SALVO_PAUSE_S: f32 = 2.2;
const CHARGE_PS_S: f32 = 4.0;
/// A charging Warden turns no faster than this, so that it can be sidestepped.
const CHARGE_TURN_RAD_S: f32 = 0.25;

/// How one Warden flies.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct WardenTactics {
    #[serde(deserialize_with = "number::positive")]
    stand_off_ps: f32,
    #[serde(deserialize_with = "number::not_negative")]
    circling_ps_s: f32,
    /// The Warden's highest rate of turn.
    #[serde(deserialize_with = "number::positive")]
    turn_deg_s: f32,
    /// Whether the Warden turns at its highest rate all the time.
    spins: bool,
    /// Whether the Warden charges its target.
    rams: bool,
}

impl Default for WardenTactics {
    fn default() -> Self {
        Self { stand_off_ps: 5.0, circling_ps_s: 0.4, turn_deg_s: 28.0, spins: false, rams: false }
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Warden {
    tactics: WardenTactics,
    #[serde(deserialize_with = "checked::counter")]
    fighting_ticks: u32,
}

impl Warden {
    pub(crate) fn new(tactics: WardenTactics) -> Self {
        Self { tactics, fighting_ticks: 0 }
    }

    pub(crate) fn attack<'a>(&mut self, sensors: &Sensors<'a>, target: &'a Contact) -> Plan<'a> {
        let WardenTactics { stand_off_ps, circling_ps_s, turn_deg_s, rams, .. } = self.tactics;
        self.fighting_ticks = (self.fighting_ticks + 1) % ticks(LINE_UP_S + CHARGE_S);
        let (plan, turn_rad_s) = if rams && self.fighting_ticks > ticks(LINE_UP_S) {
            (Plan::moving(sensors.motion.nose() * CHARGE_PS_S * sensors.ps), CHARGE_TURN_RAD_S)
        } else {
            (sensors.circle(target, stand_off_ps, circling_ps_s), turn_deg_s.to_radians())
        };
        let fires = self.fighting_ticks % ticks(SALVO_S + SALVO_PAUSE_S) < ticks(SALVO_S);
        Plan {
            turn_limit_rad_s: Some(turn_rad_s),
            is_about_to_fire: true,
            ..plan.facing(target, fires)
        }
    }

    /// Makes the Warden spin, if its tactics say so.
    pub(crate) fn spin(&self, controls: &mut Controls, sensors: &Sensors) {
        if self.tactics.spins {
            let max_rad_s = sensors.ship.handling().turn_rate_rad_s();
            controls.turn = (self.tactics.turn_deg_s.to_radians() / max_rad_s).min(1.0);
        }
    }
}
