//! The Wardens: their gates, their spoils, and the end of the last.

use std::collections::BTreeSet;

use hullsong_economy::{Ware, pick_by_rarity};
use hullsong_galaxy::{CENTRE, Square, TIERS};
use hullsong_ship::Ship;
use serde::{Deserialize, Serialize};

use super::{
    News, Turn,
    here::{Body, Tag},
    roster::{Resident, Role},
};
use crate::Event;

const SPOILS: usize = 3;
/// Once the last Warden is dead, its fleet's cores burst one by one, this far apart.
const FINALE_TICKS: u32 = 24;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Wardens {
    beaten: BTreeSet<u32>,
    /// The player has reached the centre, and those that were skipped have left their gates for it.
    are_summoned: bool,
    /// For each Warden whose blueprint has not been chosen yet, the choice.
    pub(super) spoils: Vec<Vec<String>>,
}

impl Wardens {
    pub(super) fn is_beaten(&self, tier: u32) -> bool {
        self.beaten.contains(&tier)
    }

    /// Whether the Warden of a `tier` still stands in a system that lists it.
    pub(super) fn is_posted(&self, tier: u32, at: Square) -> bool {
        !self.is_beaten(tier) && (at == CENTRE || !self.are_summoned)
    }

    pub(super) fn note_arrival(&mut self, at: Square) {
        self.are_summoned |= at == CENTRE;
    }
}

impl Turn<'_> {
    pub(super) fn mourn_if_a_warden(&mut self, resident: Resident) {
        if resident.role != Role::Warden {
            return;
        }
        let spoils = self.draw_spoils(resident.tier);
        let run = &mut *self.run;
        run.wardens.beaten.insert(resident.tier);
        run.wardens.spoils.extend((!spoils.is_empty()).then_some(spoils));
        run.matter.gain(self.content.run().matter_from_a_warden);
        if resident.tier == TIERS {
            run.record.won_at_ticks = Some(run.record.ticks);
        }
        if resident.tier.is_multiple_of(2) {
            self.find_an_artifact();
        }
        self.tell(if resident.tier == TIERS { News::Won } else { News::WardenFell });
    }

    /// Blueprints that the player lacks. Those of the next tier are the likeliest.
    fn draw_spoils(&self, tier: u32) -> Vec<String> {
        let (mut rng, mut spoils) =
            (self.run.galaxy().stream("spoils", self.run.here.at), Vec::new());
        for _ in 0..SPOILS {
            let is_new =
                |ware: &&Ware| !self.run.blueprints.has(&ware.kind) && !spoils.contains(&ware.kind);
            let wares = self.content.run().blueprints.iter().filter(is_new);
            let ware = pick_by_rarity(wares, |ware| ware.tier.abs_diff(tier + 1), &mut rng);
            spoils.extend(ware.map(|ware| ware.kind.clone()));
        }
        spoils
    }

    pub(super) fn repair_the_wardens(&mut self) {
        let sky = &self.run.here.sky;
        let whole = |tag: Tag| match tag {
            Tag::Resident(it) if it.role == Role::Warden => {
                it.layout(self.content).map(|it| sky.acclimatise(Ship::new(it), self.content))
            }
            _ => None,
        };
        for body in self.run.here.tree.bodies_mut() {
            if let Body::Ship(dormant) = body
                && let Some(ship) = whole(dormant.tag)
            {
                dormant.ship = ship.record();
            }
        }
        for (&id, &tag) in &self.run.here.present {
            let is_hurt =
                self.arena.vessel(id).is_some_and(|it| !it.ship().hurt_parts().is_empty());
            if let Some(ship) = whole(tag).filter(|_| is_hurt) {
                self.arena.refit(id, ship);
                self.events.extend([Event::Rebuilt(id), Event::Run(News::WardenRepaired)]);
            }
        }
    }

    pub(super) fn play_the_finale(&mut self) {
        let is_due = self.run.here.at == CENTRE && self.run.here.ticks.is_multiple_of(FINALE_TICKS);
        let next = self.view().enemies_near().next().map(|enemy| enemy.id());
        if let Some(enemy) = next.filter(|_| is_due && self.run.wardens.is_beaten(TIERS)) {
            self.arena.scuttle(enemy, self.run.player);
        }
    }
}
