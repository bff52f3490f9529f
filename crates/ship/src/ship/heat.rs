//! Heat spreads, fades and melts. Temperatures are counted from the surroundings.

use serde::Deserialize;

use super::{Ship, ShipRules, State};
use crate::{TICK_S, number};

/// Below this a part keeps its heat to itself, which keeps the work to the few that are hot.
const SPREADS_ABOVE_K: f32 = 60.0;
/// Below this a part is simply cold.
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
        let bulk_kg = self.layout.conductors().bulk_kg[part];
        self.state.temperature_k[part] += heat_mj / (bulk_kg * rules.heat.capacity_mj_per_kg_k);
    }

    /// One tick of cooling, conduction and melting.
    pub fn spread_heat(&mut self, rules: &ShipRules) {
        if !self.cool(rules.heat.cooling_per_s * TICK_S) {
            return;
        }
        let joint_kg = rules.heat.joint_mw_per_k * TICK_S / rules.heat.capacity_mj_per_kg_k;
        for part in 0..self.state.temperature_k.len() {
            let temperature_k = self.state.temperature_k[part];
            if temperature_k >= SPREADS_ABOVE_K {
                self.conduct(part, joint_kg);
                let excess_k = temperature_k - self.layout.conductors().melts_at_k[part];
                if excess_k > 0.0 {
                    self.hurt(part, excess_k * rules.heat.melt_damage_per_k_s * TICK_S);
                }
            }
        }
    }

    /// Says whether any part is still hot enough to spread its heat. It has no branch, so that it
    /// vectorises.
    fn cool(&mut self, share: f32) -> bool {
        let parts = self.state.temperature_k.iter_mut().zip(&self.layout.conductors().cooling);
        parts.fold(false, |is_hot, (temperature_k, cooling)| {
            let cooled_k = *temperature_k * (1.0 - share * cooling);
            *temperature_k = if cooled_k < COLD_K { 0.0 } else { cooled_k };
            is_hot | (cooled_k >= SPREADS_ABOVE_K)
        })
    }

    /// A plain joint levels `joint_kg` of bulk in a tick.
    fn conduct(&mut self, part: usize, joint_kg: f32) {
        let (conductors, State { temperature_k, health, .. }) =
            (self.layout.conductors(), &mut self.state);
        let (mut own_k, own_per_kg) = (temperature_k[part], conductors.bulk_kg[part].recip());
        for joint in conductors.joints_of(part) {
            let other = joint.other as usize;
            let gap_k = (own_k - temperature_k[other]).max(0.0) * f32::from(health[other] > 0.0);
            let flow_kg_k = gap_k * (joint_kg * joint.conduction).min(joint.most_kg);
            own_k -= flow_kg_k * own_per_kg;
            temperature_k[other] += flow_kg_k * joint.per_kg;
        }
        temperature_k[part] = own_k;
    }
}
