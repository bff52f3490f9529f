//! A Warden's tactics as data: how it flies in each phase, and its big attacks.

use hullsong_economy::checked;
use hullsong_ship::{Ship, number};
use serde::{Deserialize, Deserializer, Serialize};

/// How one Warden fights. The default has one phase and no big attack.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct WardenTactics {
    /// One phase for each number of signature parts lost, from none up. The last one goes on.
    pub phases: Vec<Phase>,
    /// The big attacks, which are made in turn.
    pub attacks: Vec<Attack>,
}

impl WardenTactics {
    pub(super) fn phase(&self, parts_lost: usize) -> Phase {
        self.phases.get(parts_lost).or(self.phases.last()).copied().unwrap_or_default()
    }

    /// The index of the first attack from `start` on, and round again, that the `ship` can make.
    pub(super) fn next_attack(
        &self,
        start: usize,
        parts_lost: usize,
        ship: &Ship,
    ) -> Option<usize> {
        let count = self.attacks.len();
        (0..count).map(|step| (start % count + step) % count).find(|&index| {
            let attack = &self.attacks[index];
            attack.has_parts(ship)
                && (attack.phases.is_empty() || attack.phases.contains(&parts_lost))
        })
    }
}

/// How a Warden flies between its attacks.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Phase {
    #[serde(deserialize_with = "number::positive")]
    pub(super) stand_off_ps: f32,
    #[serde(deserialize_with = "number::not_negative")]
    pub(super) circling_ps_s: f32,
    /// The Warden's highest rate of turn.
    #[serde(deserialize_with = "number::positive")]
    pub(super) turn_deg_s: f32,
    /// Whether the Warden turns at its highest rate, whatever its target does.
    pub(super) spins: bool,
    /// The time that the Warden flies about before its next wind-up.
    #[serde(deserialize_with = "number::up_to::<600, _>")]
    pub(super) rest_s: f32,
    /// How long the phase may last before the Warden is furious. With none, it never is.
    #[serde(deserialize_with = "patience")]
    pub(super) patience_s: Option<f32>,
    /// When the Warden can be hurt.
    pub(super) opens: Opening,
    /// The number of attacks in a row before the Warden vents or rests.
    pub(super) attacks_in_a_row: u8,
    /// How long the Warden vents.
    #[serde(deserialize_with = "number::up_to::<600, _>")]
    pub(super) vent_s: f32,
}

fn patience<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<f32>, D::Error> {
    match Option::deserialize(deserializer)? {
        seconds @ (None | Some(1.0..=600.0)) => Ok(seconds),
        Some(_) => Err(serde::de::Error::custom("`patience_s` must be from 1 to 600")),
    }
}

impl Default for Phase {
    fn default() -> Self {
        Self {
            stand_off_ps: 5.0,
            circling_ps_s: 0.4,
            turn_deg_s: 28.0,
            spins: false,
            rest_s: 3.0,
            patience_s: None,
            opens: Opening::Venting,
            attacks_in_a_row: 1,
            vent_s: 4.0,
        }
    }
}

/// When a Warden's signature parts take full damage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Opening {
    /// While it lies still and vents, after its attacks.
    Venting,
    /// While it winds up an attack and makes it, so that the player must dodge and shoot at once.
    Attacking,
    /// At all times.
    Always,
}

/// One big attack.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Attack {
    /// The spare button that is held during the attack, from 1 to 4. The parts that are wired to it
    /// make the attack, and it ends with them.
    #[serde(default, deserialize_with = "button")]
    pub button: Option<u8>,
    /// How the attack is aimed.
    pub aim: AttackAim,
    /// How long the attack is announced.
    #[serde(deserialize_with = "number::up_to::<600, _>")]
    pub wind_up_s: f32,
    /// How long the attack goes on.
    #[serde(deserialize_with = "number::up_to::<600, _>")]
    pub lasts_s: f32,
    /// The numbers of signature parts lost at which the attack is made. With none, it always is.
    #[serde(default)]
    phases: Vec<usize>,
}

fn button<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<u8>, D::Error> {
    match Option::deserialize(deserializer)? {
        button @ (None | Some(1..=4)) => Ok(button),
        Some(_) => Err(serde::de::Error::custom("a spare button must be from 1 to 4")),
    }
}

impl Attack {
    /// The indices of the remaining parts that make the attack.
    pub fn parts<'a>(&self, ship: &'a Ship) -> impl Iterator<Item = usize> + use<'a> {
        self.button.into_iter().flat_map(|button| ship.parts_on_button(button))
    }

    pub(super) fn has_parts(&self, ship: &Ship) -> bool {
        self.button.is_none() || self.parts(ship).next().is_some()
    }
}

/// Where an attack goes. Its aim is fixed before the wind-up ends, so that it can be dodged.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum AttackAim {
    /// The guns fire the way that they were built.
    Unaimed,
    /// The guns fire at one point.
    Point {
        /// The point is where the target would be this long after the aim is fixed.
        #[serde(deserialize_with = "number::up_to::<10, _>")]
        lead_s: f32,
    },
    /// The guns sweep across the target's place.
    Sweep {
        /// The angle of the sweep, anticlockwise if it is positive.
        #[serde(deserialize_with = "checked::quantity")]
        deg: f32,
    },
    /// The Warden itself flies at the target's place.
    Charge {
        /// The speed of the charge.
        #[serde(deserialize_with = "number::up_to::<20, _>")]
        ps_s: f32,
    },
}
