//! Bounties: the reward for a kill, on its way to the killer.

use glam::Vec2;
use hullsong_economy::Reward;
use hullsong_pilot::{Motion, ShipId};
use serde::{Deserialize, Serialize};

use crate::{Arena, Event, Vessel};

/// The time that the reward for a kill takes to reach the killer.
pub const BOUNTY_TICKS: u32 = 96;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Bounty {
    to: ShipId,
    reward: Reward,
    ticks_left: u32,
}

impl Arena {
    /// Records the death of the vessel at `index`, and sends its bounty from the core's position
    /// `at`.
    pub(crate) fn record_kill(&mut self, index: usize, at: Vec2) {
        let Vessel { ship, status } = &self.vessels[index];
        if let Some(stats) = self.state.stats.get_mut(&status.id) {
            stats.final_motion = Motion { velocity: Vec2::ZERO, spin: 0.0, ..status.motion };
        }
        let Some(to) = status.attacker.map(|source| source.ship) else { return };
        if let Some(stats) = self.state.stats.get_mut(&to) {
            stats.kills = stats.kills.saturating_add(1);
        }
        let reward = Reward::for_kill(ship.layout().value(), ship.stores().held());
        self.state.bounties.push(Bounty { to, reward, ticks_left: BOUNTY_TICKS });
        self.events.push(Event::BountySent { to, pixels: reward.pixels(), at });
    }

    pub(crate) fn run_bounties(&mut self) {
        for bounty in &mut self.state.bounties {
            bounty.ticks_left = bounty.ticks_left.saturating_sub(1);
        }
        self.pay_bounties(|bounty| bounty.ticks_left == 0);
    }

    /// Pays every bounty that is still on its way, as at the end of a fight.
    pub fn pay_all_bounties(&mut self) -> Vec<Event> {
        self.pay_bounties(|_| true);
        std::mem::take(&mut self.events)
    }

    fn pay_bounties(&mut self, is_due: impl FnMut(&mut Bounty) -> bool) {
        let due: Vec<_> = self.state.bounties.extract_if(.., is_due).collect();
        for Bounty { to, reward, .. } in due {
            if let Some(stats) = self.state.stats.get_mut(&to) {
                stats.pixels += reward.pixels();
            }
            if let Some(index) = self.index_of(to) {
                self.vessels[index].ship.add_supplies(reward.supplies());
            }
            self.events.push(Event::BountyPaid { to, pixels: reward.pixels() });
        }
    }
}
