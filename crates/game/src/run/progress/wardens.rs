//! Which Wardens still stand, and the blueprints that the others left.

use std::collections::BTreeSet;

use hullsong_content::Content;
use hullsong_economy::{Ware, pick_by_rarity};
use hullsong_editor::Blueprints;
use hullsong_galaxy::{CENTRE, Square};
use rand::Rng;
use serde::{Deserialize, Serialize};

const SPOILS_PER_WARDEN: usize = 3;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(in crate::run) struct Wardens {
    /// The tiers whose Wardens are destroyed.
    beaten: BTreeSet<u32>,
    /// Whether the player has reached the centre, which calls every skipped Warden there.
    are_summoned: bool,
    /// The kinds of part on offer in each choice of blueprint that has not been made yet.
    spoils: Vec<Vec<String>>,
}

impl Wardens {
    pub(in crate::run) fn is_beaten(&self, tier: u32) -> bool {
        self.beaten.contains(&tier)
    }

    /// Whether the Warden of a `tier` is still in a `system` whose roster lists it.
    pub(in crate::run) fn is_present(&self, tier: u32, system: Square) -> bool {
        !self.is_beaten(tier) && (system == CENTRE || !self.are_summoned)
    }

    /// The oldest choice of blueprints that is still open.
    pub(in crate::run) fn spoils(&self) -> &[String] {
        self.spoils.first().map_or(&[], Vec::as_slice)
    }

    /// Closes the choice that [`Self::spoils`] offers.
    pub(in crate::run) fn close_spoils(&mut self) {
        self.spoils.drain(..self.spoils.len().min(1));
    }

    pub(in crate::run) fn on_arrival(&mut self, system: Square) {
        self.are_summoned |= system == CENTRE;
    }

    pub(in crate::run) fn defeat(&mut self, tier: u32) {
        self.beaten.insert(tier);
    }

    /// Offers blueprints that are not `owned`, and returns whether there are any. The next Warden needs a
    /// stronger ship, so all but the last are a core or guns. Those of the tier after `tier` are the likeliest.
    pub(in crate::run) fn offer_blueprints(
        &mut self,
        tier: u32,
        owned: &Blueprints,
        content: &Content,
        rng: &mut impl Rng,
    ) -> bool {
        let part = |ware: &Ware| content.catalogue().get(&ware.kind).ok();
        let new_wares = || content.run().blueprints.iter().filter(|ware| !owned.has(&ware.kind));
        let core_cells =
            |ware: &Ware| part(ware).filter(|part| part.machines.core).map(|core| core.cells());
        let within_reach = content.run().blueprints.iter().filter(|ware| ware.tier <= tier + 1);
        let cores = within_reach.filter(|ware| core_cells(ware).is_some());
        let largest_core =
            cores.max_by_key(|ware| core_cells(ware)).filter(|ware| !owned.has(&ware.kind));
        let mut spoils = Vec::from_iter(largest_core.map(|ware| ware.kind.clone()));
        for place in spoils.len()..SPOILS_PER_WARDEN {
            let is_gun = |ware: &Ware| part(ware).is_some_and(|part| part.machines.gun.is_some());
            let left = || new_wares().filter(|ware| !spoils.contains(&ware.kind));
            let may_be_any = place + 1 == SPOILS_PER_WARDEN || !left().any(is_gun);
            let wares = left().filter(|ware| may_be_any || is_gun(ware));
            let ware = pick_by_rarity(wares, |ware| ware.tier.abs_diff(tier + 1), rng);
            spoils.extend(ware.map(|ware| ware.kind.clone()));
        }
        let has_spoils = !spoils.is_empty();
        self.spoils.extend(has_spoils.then_some(spoils));
        has_spoils
    }
}
