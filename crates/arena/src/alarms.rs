//! Alarms: a damaged ship and its nearby allies turn on the attacker. A hulk alerts its whole team.

use hullsong_pilot::{KdTree, SIGHT_RANGE_PS};

use crate::{Arena, vessel::DamageSource};

impl Arena {
    /// Records who damaged the vessel at `index`, provokes its pilot, and queues an alarm.
    pub(crate) fn record_attacker(&mut self, index: usize, damage_source: DamageSource) {
        let victim = &self.vessels[index];
        if victim.has_core()
            && self.stats(damage_source.ship).is_some_and(|stats| stats.team() != victim.team())
        {
            let status = &mut self.vessels[index].status;
            status.attacker = Some(damage_source);
            status.pilot.provoke(damage_source.ship, true);
            self.alarms.push((status.id, damage_source.ship));
        }
    }

    /// Provokes the allies of each ship that was damaged in this tick, unless they are provoked
    /// already.
    pub(crate) fn raise_alarms(&mut self) {
        let mut alarms = std::mem::take(&mut self.alarms);
        if alarms.is_empty() {
            return;
        }
        alarms.sort_unstable();
        alarms.dedup();
        let listeners: KdTree = (self.vessels.iter().enumerate())
            .filter(|(_, vessel)| vessel.pilot().responds_to_alarms())
            .map(|(index, vessel)| vessel.point(index))
            .collect();
        for (victim, attacker) in alarms {
            let Some(victim) = self.index_of(victim).map(|index| &self.vessels[index]) else {
                continue;
            };
            let team = victim.team();
            let range_m =
                if victim.is_piloted() { SIGHT_RANGE_PS * self.state.ps } else { f32::INFINITY };
            listeners.within(victim.motion().position, range_m, &mut |index| {
                if self.vessels[index].team() == team {
                    self.vessels[index].status.pilot.provoke(attacker, false);
                }
            });
        }
    }
}
