//! Salvage: the guns and machines that can be taken from wreckage, and those that have been.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use glam::Vec2;
use hullsong_arena::{Arena, Event, Vessel};
use hullsong_economy::{Pixels, checked};
use hullsong_pilot::ShipId;
use hullsong_ship::Prototype;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use super::PlayerView;
use crate::run::{Refusal, refusal::require};

/// A part is taken aboard once it is this near the ship's edge.
const PICKUP_RANGE_PS: f32 = 2.5;
/// A part with less of its health than this is scrap.
const WHOLE_HEALTH: f32 = 0.5;
/// The chance that a part survives if it is still joined to the core when that dies.
const SURVIVAL_CHANCE: f64 = 0.06;
/// Wreckage with salvage on it never has less than this left before it crumbles.
const PRESERVED_S: f32 = 3.0;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(in crate::run) struct Salvage {
    /// The wreckage of this arena that came from a system's enemies and hulks.
    wrecks: BTreeMap<ShipId, Wreck>,
    /// The seed of the resident and the cell of each part that has been taken. A resident is whole again
    /// at the next visit, and must not give the same part twice.
    taken: BTreeSet<(u64, [i32; 2])>,
    #[serde(deserialize_with = "checked::counter")]
    total_taken: u32,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Wreck {
    /// The seed of the resident that the wreckage was part of.
    resident: u64,
    /// Whether it was still joined to the core when that died.
    is_burnt: bool,
}

/// A loose part that can be taken aboard.
#[derive(Clone, Copy, Debug)]
pub struct LoosePart<'a> {
    /// The wreckage that the part is on.
    pub wreck: &'a Vessel,
    /// The part's index in that wreckage.
    pub index: usize,
    /// The kind of part.
    pub prototype: &'a Arc<Prototype>,
    /// Where the part is.
    pub position: Vec2,
    identity: (u64, [i32; 2]),
}

impl Salvage {
    pub(in crate::run) fn total_taken(&self) -> u32 {
        self.total_taken
    }

    pub(in crate::run) fn view<'a>(&'a self, player: PlayerView<'a>) -> SalvageView<'a> {
        SalvageView { salvage: self, player }
    }

    pub(in crate::run) fn on_new_arena(&mut self) {
        self.wrecks.clear();
    }

    /// Notes the wreckage that a tick's `events` made. `resident_seed` knows the ships that give salvage.
    pub(in crate::run) fn track_wrecks(
        &mut self,
        events: &[Event],
        resident_seed: impl Fn(ShipId) -> Option<u64>,
    ) {
        let has_died = |id| {
            events.iter().any(|event| matches!(*event, Event::Killed { ship, .. } if ship == id))
        };
        for event in events {
            if let Event::BrokeOff { ship, piece, .. } = *event {
                let from_ship = resident_seed(ship)
                    .map(|resident| Wreck { resident, is_burnt: has_died(ship) });
                self.wrecks.extend(
                    from_ship.or(self.wrecks.get(&ship).copied()).map(|wreck| (piece, wreck)),
                );
            }
        }
    }

    /// Keeps the wreckage that has salvage on it, and takes one part off it if any is in reach of the ship
    /// `collector`. Returns that part's kind and where it was.
    pub(in crate::run) fn step(
        &mut self,
        arena: &mut Arena,
        collector: ShipId,
    ) -> Option<(String, Vec2)> {
        self.wrecks.retain(|&id, _| arena.vessel(id).is_some());
        let is_in_reach = |part: &LoosePart| {
            arena.vessel(collector).is_some_and(|own| {
                let range_m = own.ship().mass().radius_m + PICKUP_RANGE_PS * arena.ps();
                own.motion().position.distance(part.position) <= range_m
            })
        };
        let marked = Vec::from_iter(self.loose_parts(arena).map(|part| part.wreck.id()));
        let found = (self.loose_parts(arena).find(is_in_reach)).map(|part| {
            (part.wreck.id(), part.index, part.identity, part.prototype.kind.clone(), part.position)
        });
        for wreck in marked {
            arena.preserve_wreck(wreck, PRESERVED_S);
        }
        let (id, index, identity, kind, position) = found?;
        let wreck = *self.wrecks.get(&id)?;
        self.wrecks.extend(arena.extract_part(id, index).into_iter().map(|piece| (piece, wreck)));
        self.taken.insert(identity);
        self.total_taken = self.total_taken.saturating_add(1);
        Some((kind, position))
    }

    fn loose_parts<'a>(&'a self, arena: &'a Arena) -> impl Iterator<Item = LoosePart<'a>> {
        let wrecks = self.wrecks.iter().filter_map(|(&id, wreck)| Some((arena.vessel(id)?, wreck)));
        wrecks.filter(|(vessel, _)| !vessel.is_active()).flat_map(move |(vessel, wreck)| {
            let ship = vessel.ship();
            let candidates = ship.live_parts().filter(|(index, part)| {
                part.prototype().is_salvageable() && ship.health_fraction(*index) >= WHOLE_HEALTH
            });
            let parts = candidates.map(move |(index, part)| LoosePart {
                wreck: vessel,
                index,
                prototype: part.prototype(),
                position: vessel.to_arena(part.centre()),
                identity: (wreck.resident, ship.layout().design().parts()[index].at),
            });
            parts.filter(|part| {
                !self.taken.contains(&part.identity) && (!wreck.is_burnt || survives(part.identity))
            })
        })
    }
}

/// Whether the part on this cell of this resident survives the death of its core.
fn survives((resident, [x, y]): (u64, [i32; 2])) -> bool {
    let cell = (u64::from(x.cast_unsigned()) << 32) | u64::from(y.cast_unsigned());
    ChaCha8Rng::seed_from_u64(resident ^ cell).random_bool(SURVIVAL_CHANCE)
}

/// A read-only view of the salvage in the hold and in the arena.
#[derive(Clone, Copy)]
pub struct SalvageView<'a> {
    salvage: &'a Salvage,
    player: PlayerView<'a>,
}

impl<'a> SalvageView<'a> {
    /// The parts in the arena that flying near would take aboard.
    pub fn loose_parts(self) -> impl Iterator<Item = LoosePart<'a>> {
        self.salvage.loose_parts(self.player.arena)
    }

    /// Each kind of part in the hold, and how many there are.
    pub fn spares(self) -> impl Iterator<Item = (&'a Arc<Prototype>, u32)> {
        let stock = self.player.player.salvage();
        let kinds = stock.kinds().filter(|kind| stock.spare(kind) > 0);
        kinds.filter_map(move |kind| {
            Some((self.player.content.catalogue().get(kind).ok()?, stock.spare(kind)))
        })
    }

    /// The number of parts that have been taken aboard in this run.
    pub fn total_taken(self) -> u32 {
        self.salvage.total_taken
    }

    /// What selling one part of this `kind` from the hold would pay.
    pub fn sale_pay(self, kind: &str) -> Result<Pixels, Refusal> {
        self.player.ship()?;
        require(self.player.player.salvage().spare(kind) > 0, Refusal::NotOnOffer)?;
        Ok(self.player.content.catalogue().get(kind)?.price.salvage_pay())
    }
}
