//! The pay for a kill, on its way to the killer.

use glam::Vec2;
use hullsong_economy::Reward;
use hullsong_pilot::{Motion, ShipId};
use serde::{Deserialize, Serialize};

use crate::{Arena, Event, Vessel};

/// How long a kill's pay takes to arrive.
pub const BOUNTY_TICKS: u32 = 96;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Bounty {
    to: ShipId,
    reward: Reward,
    ticks_left: u32,
}

impl Arena {
    /// Scores the death of the vessel at `index`, whose core was `at` this point.
    pub(crate) fn settle_kill(&mut self, index: usize, at: Vec2) {
        let Vessel { ship, status } = &self.vessels[index];
        if let Some(tally) = self.state.tallies.get_mut(&status.id) {
            tally.resting_place = Motion { velocity: Vec2::ZERO, spin: 0.0, ..status.motion };
        }
        let Some(to) = status.attacker.map(|it| it.ship) else { return };
        if let Some(tally) = self.state.tallies.get_mut(&to) {
            tally.kills = tally.kills.saturating_add(1);
        }
        let reward = Reward::for_kill(ship.layout().value(), ship.stores().held());
        self.state.bounties.push(Bounty { to, reward, ticks_left: BOUNTY_TICKS });
        self.events.push(Event::BountySent { to, pixels: reward.pixels(), at });
    }

    pub(crate) fn bounties(&mut self) {
        for bounty in &mut self.state.bounties {
            bounty.ticks_left = bounty.ticks_left.saturating_sub(1);
        }
        self.pay_bounties(|bounty| bounty.ticks_left == 0);
    }

    /// Pays at once whatever is still on its way, as at the end of a fight.
    pub fn pay_all_bounties(&mut self) -> Vec<Event> {
        self.pay_bounties(|_| true);
        std::mem::take(&mut self.events)
    }

    fn pay_bounties(&mut self, is_due: impl FnMut(&mut Bounty) -> bool) {
        let due: Vec<_> = self.state.bounties.extract_if(.., is_due).collect();
        for Bounty { to, reward, .. } in due {
            if let Some(tally) = self.state.tallies.get_mut(&to) {
                tally.pixels += reward.pixels();
            }
            if let Some(index) = self.index_of(to) {
                self.vessels[index].ship.take_on(reward.supplies());
            }
            self.events.push(Event::BountyPaid { to, pixels: reward.pixels() });
        }
    }
}
