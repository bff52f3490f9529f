//! The leads that the player has followed. The rules of the trip are in the `travel` crate.

use std::collections::{BTreeMap, BTreeSet};

use hullsong_economy::Amount;
use hullsong_galaxy::Square;
use hullsong_travel::{LEAD_TIME_LIMIT_S, Lead};
use serde::{Deserialize, Serialize};

use super::{Difficulty, PerkSource, Prize, Refusal, TravelView, refusal::require};

/// A tier's lead goes cold after this many misses.
const TRIES: u8 = 3;
const LEAD_BOUNTIES: f32 = 10.0;
const LEAD_MATTER: Amount = Amount::from_thousandths(1000);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Leads {
    /// The lead that starts in the current system, which is kept because finding it is slow.
    offered: Option<Lead>,
    under_way: Option<Lead>,
    /// Each lead whose star has been reached, by that star.
    reached: BTreeMap<Square, Lead>,
    /// The tiers whose prize has been won.
    claimed: BTreeSet<u32>,
    misses_by_tier: BTreeMap<u32, u8>,
}

impl Leads {
    pub(super) fn view<'a>(&'a self, travel: TravelView<'a>) -> LeadView<'a> {
        LeadView { leads: self, travel }
    }

    pub(super) fn on_new_arena(&mut self) {
        (self.offered, self.under_way) = (None, None);
    }

    pub(super) fn offer(&mut self, lead: Option<Lead>) {
        self.offered = lead;
    }

    pub(super) fn set_out(&mut self, lead: Lead) {
        self.under_way = Some(lead);
    }

    pub(super) fn reach(&mut self, lead: Lead) {
        self.reached.insert(lead.to, lead);
    }

    pub(super) fn miss(&mut self, lead: Lead) {
        let misses = self.misses_by_tier.entry(lead.tier).or_default();
        *misses = misses.saturating_add(1);
    }

    pub(super) fn claim(&mut self, lead: Lead) {
        self.claimed.insert(lead.tier);
    }
}

/// A read-only view of the leads.
#[derive(Clone, Copy)]
pub struct LeadView<'a> {
    leads: &'a Leads,
    travel: TravelView<'a>,
}

impl LeadView<'_> {
    /// What a `lead` pays for clearing its system.
    pub fn prize(self, lead: Lead) -> Prize {
        let system = self.travel.system;
        let has_few_lives = system.player.difficulty() != Difficulty::Easy;
        match lead.tier {
            1 | 3 | 5 | 7 => Prize::Perk(PerkSource::Lead),
            2 | 9 | 10 if has_few_lives => Prize::Lives(LEAD_MATTER),
            _ => Prize::Pixels(system.bounties_in(lead.tier, LEAD_BOUNTIES)),
        }
    }

    /// The lead that the player can follow from the current system.
    pub fn offered(self) -> Option<Lead> {
        self.leads.offered.filter(|&lead| self.is_unclaimed(lead) && self.tries_left(lead) > 0)
    }

    /// How many more times the player can miss a `lead` before it goes cold.
    pub fn tries_left(self, lead: Lead) -> u8 {
        TRIES.saturating_sub(self.leads.misses_by_tier.get(&lead.tier).copied().unwrap_or(0))
    }

    /// The lead that the ship is travelling on.
    pub fn under_way(self) -> Option<Lead> {
        self.leads.under_way
    }

    /// On a lead that is steered, the seconds that are left to reach its star.
    pub fn left_s(self) -> Option<f32> {
        self.under_way().filter(|lead| lead.is_steered())?;
        Some(LEAD_TIME_LIMIT_S - self.travel.transit()?.elapsed_s())
    }

    /// The lead that brought the ship to the current system, and so gives it a way back.
    pub fn reached_here(self) -> Option<Lead> {
        self.leads.reached.get(&self.travel.system.star_square()?).copied()
    }

    /// The lead whose prize waits in the current system.
    pub fn unclaimed_here(self) -> Option<Lead> {
        self.reached_here().filter(|&lead| self.is_unclaimed(lead))
    }

    /// Whether a lead has brought the ship to a `system`.
    pub(super) fn has_reached(self, system: Square) -> bool {
        self.leads.reached.contains_key(&system)
    }

    fn is_unclaimed(self, lead: Lead) -> bool {
        !self.leads.claimed.contains(&lead.tier)
    }

    /// Looks for a lead from the current system. Home has none, so that the first jump is plain, and
    /// one lead does not start where another ends.
    pub(super) fn find(self) -> Option<Lead> {
        let map = self.travel.system.map;
        let here = self.travel.system.star_square().filter(|&here| here != map.galaxy.home())?;
        let is_open = !self.leads.claimed.contains(&map.galaxy.tier(here));
        let is_new = |star| !map.has_visited(star) && !map.is_erased(star);
        (is_open && self.reached_here().is_none()).then(|| Lead::find(here, map.galaxy, is_new))?
    }

    pub(super) fn check_follow(self) -> Result<Lead, Refusal> {
        let player = self.travel.system.player;
        player.ship()?;
        require(!player.is_alerted(), Refusal::Alerted)?;
        self.offered().ok_or(Refusal::NoLead)
    }

    /// The way back opens anywhere in peace, and in a fight only inside a portal.
    pub(super) fn check_way_back(self) -> Result<Lead, Refusal> {
        let system = self.travel.system;
        system.player.ship()?;
        require(
            !system.player.is_alerted() || system.portal_in_reach().is_some(),
            Refusal::Alerted,
        )?;
        self.reached_here().ok_or(Refusal::NoLead)
    }
}
