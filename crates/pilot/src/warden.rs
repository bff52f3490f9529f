//! The Warden: it waits at its gate, and fights as its ship's trick needs.

use hullsong_ship::{Controls, number, ticks};
use serde::{Deserialize, Serialize};

use crate::{Contact, Sensors, steering::Plan};

/// A ram lines up for the first of these, and charges for the second.
const CHARGE_S: [f32; 2] = [5.0, 3.0];
/// Its guns fire for the first of these, and rest for the second, twice in that time.
const SALVO_S: [f32; 2] = [1.8, 2.2];
const CHARGE_PS_S: f32 = 4.0;
/// Once it is charging, it can hardly turn, and can be sidestepped.
const CHARGE_TURN_RAD_S: f32 = 0.25;

/// How one Warden flies.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Tactics {
    #[serde(deserialize_with = "number::positive")]
    stand_off_ps: f32,
    #[serde(deserialize_with = "number::not_negative")]
    circling_ps_s: f32,
    /// The fastest that it turns.
    #[serde(deserialize_with = "number::positive")]
    turn_deg_s: f32,
    /// It turns at that rate all the time.
    spins: bool,
    rams: bool,
}

impl Default for Tactics {
    fn default() -> Self {
        Self { stand_off_ps: 5.0, circling_ps_s: 0.4, turn_deg_s: 28.0, spins: false, rams: false }
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Warden {
    tactics: Tactics,
    fighting_ticks: u32,
}

impl Warden {
    pub(crate) fn new(tactics: Tactics) -> Self {
        Self { tactics, fighting_ticks: 0 }
    }

    pub(crate) fn attack<'a>(&mut self, sensors: &Sensors<'a>, target: &'a Contact) -> Plan<'a> {
        let Tactics { stand_off_ps, circling_ps_s, turn_deg_s, rams, .. } = self.tactics;
        self.fighting_ticks = (self.fighting_ticks + 1) % ticks(CHARGE_S[0] + CHARGE_S[1]);
        let (plan, turn_rad_s) = if rams && self.fighting_ticks > ticks(CHARGE_S[0]) {
            (Plan::moving(sensors.motion.nose() * CHARGE_PS_S * sensors.ps), CHARGE_TURN_RAD_S)
        } else {
            (sensors.circle(target, stand_off_ps, circling_ps_s), turn_deg_s.to_radians())
        };
        let fires = self.fighting_ticks % ticks(SALVO_S[0] + SALVO_S[1]) < ticks(SALVO_S[0]);
        Plan { turn_limit_rad_s: Some(turn_rad_s), poised: true, ..plan.facing(target, fires) }
    }

    /// What it does besides following its plan. The first spare button launches whatever it carries.
    pub(crate) fn adjust(&self, controls: &mut Controls, sensors: &Sensors, is_fighting: bool) {
        controls.buttons[0] = is_fighting;
        if self.tactics.spins {
            let most_rad_s = sensors.ship.handling().turn_rate_rad_s();
            controls.turn = (self.tactics.turn_deg_s.to_radians() / most_rad_s).min(1.0);
        }
    }
}
