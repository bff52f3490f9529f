//! A ship that is hurt goes after whoever did it, with its neighbours. A hulk alerts its whole team.

use hullsong_pilot::SPOTS_PS;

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

    /// Only pilots with no grudge yet can be moved, and in a large fight they are few.
    pub(crate) fn raise_alarms(&mut self) {
        let mut alarms = std::mem::take(&mut self.alarms);
        alarms.sort_unstable();
        alarms.dedup();
        let listeners = self.vessels.iter().enumerate().filter(|it| it.1.pilot().heeds_alarms());
        let listeners: Vec<_> =
            listeners.map(|(index, it)| (index, it.team(), it.motion().position)).collect();
        for (victim, attacker) in alarms {
            let victim = &self.vessels[victim];
            let (team, at) = (victim.team(), victim.motion().position);
            let earshot_m =
                if victim.is_fighter() { SPOTS_PS * self.state.ps } else { f32::INFINITY };
            for &(index, its_team, position) in &listeners {
                if its_team == team && position.distance_squared(at) <= earshot_m * earshot_m {
                    self.vessels[index].status.pilot.provoke(attacker, false);
                }
            }
        }
    }
}
