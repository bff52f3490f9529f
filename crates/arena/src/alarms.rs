//! A ship that is hurt goes after whoever did it, with its neighbours. A hulk alerts its whole team.

use hullsong_pilot::{KdTree, SPOTS_PS};

use crate::{Arena, vessel::Culprit};

impl Arena {
    /// Notes who hurt the vessel at `index`.
    pub(crate) fn blame(&mut self, index: usize, culprit: Culprit) {
        let victim = &self.vessels[index];
        if victim.is_ship() && self.tally(culprit.ship).is_some_and(|it| it.team() != victim.team())
        {
            let status = &mut self.vessels[index].status;
            status.attacker = Some(culprit);
            status.pilot.provoke(culprit.ship, true);
            self.alarms.push((index, culprit.ship));
        }
    }

    /// Only pilots with no grudge yet can be moved.
    pub(crate) fn raise_alarms(&mut self) {
        let mut alarms = std::mem::take(&mut self.alarms);
        if alarms.is_empty() {
            return;
        }
        alarms.sort_unstable();
        alarms.dedup();
        let listeners: KdTree = (self.vessels.iter().enumerate())
            .filter(|(_, vessel)| vessel.pilot().heeds_alarms())
            .map(|(index, vessel)| vessel.point(index))
            .collect();
        for (victim, attacker) in alarms {
            let victim = &self.vessels[victim];
            let team = victim.team();
            let earshot_m =
                if victim.is_fighter() { SPOTS_PS * self.state.ps } else { f32::INFINITY };
            listeners.within(victim.motion().position, earshot_m, &mut |index| {
                if self.vessels[index].team() == team {
                    self.vessels[index].status.pilot.provoke(attacker, false);
                }
            });
        }
    }
}
