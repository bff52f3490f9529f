//! Heat: cooling, conduction and melting. Temperatures are relative to the surroundings.

use serde::Deserialize;

use super::{Ship, ShipRules, State};
use crate::{Machines, TICK_S, What, number};

/// A part conducts heat only above this temperature, which limits the work to the few hot parts.
const SPREADS_ABOVE_K: f32 = 60.0;
/// A temperature below this is rounded to zero.
const COLD_K: f32 = 0.05;

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct HeatRules {
    #[serde(deserialize_with = "number::positive")]
    capacity_mj_per_kg_k: f32,
    #[serde(deserialize_with = "number::not_negative")]
    joint_mw_per_k: f32,
    #[serde(deserialize_with = "number::not_negative")]
    cooling_per_s: f32,
    #[serde(deserialize_with = "number::not_negative")]
    melt_damage_per_k_s: f32,
}

impl Ship {
    /// How hot a part is: 0 is cold, and at 1 it melts.
    pub fn heat(&self, part: usize) -> f32 {
        self.state.temperature_k[part] / self.layout.conductors().melts_at_k[part]
    }

    /// Puts heat into a part.
    pub fn add_heat(&mut self, part: usize, heat_mj: f32, rules: &ShipRules) {
        let thermal_mass_kg = self.layout.conductors().thermal_mass_kg[part];
        self.state.temperature_k[part] +=
            heat_mj / (thermal_mass_kg * rules.heat.capacity_mj_per_kg_k);
    }

    /// Heats the `chosen` parts for one tick, toward `max_heat` times their melting point.
    pub fn heat_parts_toward(
        &mut self,
        max_heat: f32,
        chosen: impl Fn(&Machines) -> bool,
        rules: &ShipRules,
    ) {
        for index in 0..self.layout.parts().len() {
            if self.has_part(index) && chosen(self.layout.parts()[index].machines()) {
                self.heat_part_toward(index, max_heat, rules);
            }
        }
    }

    pub(super) fn heat_part_toward(&mut self, index: usize, max_heat: f32, rules: &ShipRules) {
        let parts = self.layout.parts();
        let part = &parts[index];
        let melts_at_k = |part: usize| parts[part].prototype().melts_at_k;
        let temperature_k = &mut self.state.temperature_k[index];
        let hotter_k = *temperature_k + rules.song_effects.burn_per_s * melts_at_k(index) * TICK_S;
        // Hull parts are limited by their weakest neighbour, because good armour at its own melting
        // point would burn away all the plain hull beside it.
        let neighbours =
            part.joints().iter().filter(|_| part.machines().song_category() == What::Hull);
        let weakest_k =
            neighbours.map(|&other| melts_at_k(other)).fold(melts_at_k(index), f32::min);
        *temperature_k = temperature_k.max(hotter_k.min(max_heat * weakest_k));
    }

    /// Runs one tick of cooling, conduction and melting.
    pub fn spread_heat(&mut self, rules: &ShipRules) {
        if !self.cool(rules.heat.cooling_per_s * TICK_S) {
            return;
        }
        let joint_kg = rules.heat.joint_mw_per_k * TICK_S / rules.heat.capacity_mj_per_kg_k;
        let next_hot = |temperatures_k: &[f32], first: usize| {
            Some(first + temperatures_k[first..].iter().position(|&k| k >= SPREADS_ABOVE_K)?)
        };
        let mut first = 0;
        while let Some(part) = next_hot(&self.state.temperature_k, first) {
            let excess_k =
                self.state.temperature_k[part] - self.layout.conductors().melts_at_k[part];
            self.conduct(part, joint_kg);
            if excess_k > 0.0 {
                self.damage_part(part, excess_k * rules.heat.melt_damage_per_k_s * TICK_S);
            }
            first = part + 1;
        }
    }

    /// Cools every part, and returns whether any is still hot enough to conduct. The loop has no
    /// branch, so that it vectorises.
    fn cool(&mut self, share: f32) -> bool {
        let parts = self.state.temperature_k.iter_mut().zip(&self.loadout.cooling);
        parts.fold(false, |is_hot, (temperature_k, cooling)| {
            let cooled_k = *temperature_k * (1.0 - share * cooling).max(0.0);
            *temperature_k = if cooled_k < COLD_K { 0.0 } else { cooled_k };
            is_hot | (cooled_k >= SPREADS_ABOVE_K)
        })
    }

    /// Moves heat from `part` to its cooler neighbours. A plain joint equalises `joint_kg` of
    /// thermal mass in a tick.
    fn conduct(&mut self, part: usize, joint_kg: f32) {
        let conductors = self.layout.conductors();
        let State { temperature_k, health, .. } = &mut self.state;
        let mut own_k = temperature_k[part];
        let own_per_kg = conductors.thermal_mass_kg[part].recip();
        for joint in conductors.joints_of(part) {
            let other = joint.other as usize;
            let gap_k = (own_k - temperature_k[other]).max(0.0) * f32::from(health[other] > 0.0);
            let flow_kg_k = gap_k * (joint_kg * joint.conduction).min(joint.max_kg);
            own_k -= flow_kg_k * own_per_kg;
            temperature_k[other] += flow_kg_k * joint.per_kg;
        }
        temperature_k[part] = own_k;
    }
}
