//! Heat spreads, fades and melts. Temperatures are counted from the surroundings.

use serde::Deserialize;

use super::{Ship, ShipRules};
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
        self.state.temperature_k[part] / self.layout.parts()[part].prototype().melts_at_k
    }

    /// Puts heat into a part.
    pub fn add_heat(&mut self, part: usize, heat_mj: f32, rules: &ShipRules) {
        self.state.temperature_k[part] += heat_mj / self.capacity_mj_per_k(part, rules);
    }

    fn capacity_mj_per_k(&self, part: usize, rules: &ShipRules) -> f32 {
        let prototype = self.layout.parts()[part].prototype();
        prototype.mass_kg * prototype.thermal.capacity * rules.heat.capacity_mj_per_kg_k
    }

    /// One tick of conduction, cooling and melting.
    pub fn spread_heat(&mut self, rules: &ShipRules) {
        for part in 0..self.state.temperature_k.len() {
            let temperature_k = &mut self.state.temperature_k[part];
            if *temperature_k < COLD_K {
                *temperature_k = 0.0;
                continue;
            }
            let prototype = self.layout.parts()[part].prototype();
            *temperature_k *=
                (1.0 - rules.heat.cooling_per_s * prototype.thermal.cooling * TICK_S).max(0.0);
            if *temperature_k < SPREADS_ABOVE_K {
                continue;
            }
            let excess_k = *temperature_k - prototype.melts_at_k;
            self.conduct(part, rules);
            if excess_k > 0.0 {
                self.hurt(part, excess_k * rules.heat.melt_damage_per_k_s * TICK_S);
            }
        }
    }

    fn conduct(&mut self, part: usize, rules: &ShipRules) {
        let own_capacity = self.capacity_mj_per_k(part, rules);
        for &other in self.layout.parts()[part].joints() {
            let gap_k = self.state.temperature_k[part] - self.state.temperature_k[other];
            if gap_k > 0.0 && self.has(other) {
                let other_capacity = self.capacity_mj_per_k(other, rules);
                // No more than would level the two, however light they are.
                let most = own_capacity.min(other_capacity) / 2.0;
                let [one, two] =
                    [part, other].map(|it| self.layout.parts()[it].prototype().thermal.conduction);
                let flow_mj = gap_k * (rules.heat.joint_mw_per_k * one.max(two) * TICK_S).min(most);
                self.state.temperature_k[part] -= flow_mj / own_capacity;
                self.state.temperature_k[other] += flow_mj / other_capacity;
            }
        }
    }
}
