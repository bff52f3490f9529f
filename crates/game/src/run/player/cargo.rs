//! The ship's hold: the items in it, and what they weigh.

use std::collections::BTreeSet;

use hullsong_content::Content;
use hullsong_economy::{Pixels, checked};
use hullsong_encounter::{Item, ItemSort};
use hullsong_ship::{Ship, Tweak, ticks};
use rand::Rng;
use serde::{Deserialize, Serialize};

use super::PlayerView;
use crate::run::Refusal;

/// The room that a ship has without a cargo bay.
const BASE_CAPACITY_KG: f32 = 1500.0;
/// Cargo that there is no room for is lashed on outside, where its mass counts this many times.
const OVERLOAD_FACTOR: f32 = 3.0;

/// One item in the hold, or one pile of a material.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CargoItem {
    /// Tells the item from every other of the run. Later items have higher numbers.
    pub serial: u32,
    /// The id of the item's kind.
    pub id: String,
    /// How many there are. Only materials pile up.
    #[serde(deserialize_with = "checked::counter")]
    pub count: u32,
    /// The worth of the whole pile. It is fixed when an item is found, so that carrying it to a
    /// richer tier gains nothing.
    pub worth: Pixels,
    /// How many times the item has been used.
    pub uses: u8,
    /// Seeds the item's effects, so that reloading a save cannot change them.
    luck: u64,
    /// The new systems that the item has been carried to.
    jumps: u8,
    ready_at_tick: u64,
}

impl CargoItem {
    /// The whole seconds from `tick` until the item can be used again.
    pub(in crate::run) fn cooldown_s(&self, tick: u64) -> u32 {
        self.ready_at_tick.saturating_sub(tick).div_ceil(ticks(1.0).into()) as u32
    }
}

/// What came of using an item.
pub(in crate::run) struct ItemUse<'a> {
    pub(in crate::run) item: &'a Item,
    /// The seed for the effects of this use.
    pub(in crate::run) luck: u64,
    /// Whether the item was a mystery until now.
    pub(in crate::run) is_newly_identified: bool,
    /// Whether this was the item's last use.
    pub(in crate::run) is_used_up: bool,
}

/// An item that has turned into another kind, and has left the hold.
pub(in crate::run) struct Transformed<'a> {
    pub(in crate::run) from: &'a Item,
    pub(in crate::run) into: &'a Item,
    pub(in crate::run) luck: u64,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(in crate::run) struct Cargo {
    items: Vec<CargoItem>,
    #[serde(deserialize_with = "checked::counter")]
    last_serial: u32,
    /// The kinds of item that have ever come aboard.
    seen: BTreeSet<String>,
    /// The kinds of item that have been used, which identifies a mystery.
    tried: BTreeSet<String>,
    /// The serial number of the item to bring along on a return to a checkpoint.
    keepsake: Option<u32>,
}

impl Cargo {
    pub(in crate::run) fn view<'a>(&'a self, player: PlayerView<'a>) -> CargoView<'a> {
        CargoView { cargo: self, player }
    }

    pub(in crate::run) fn last_serial(&self) -> u32 {
        self.last_serial
    }

    /// Whether the player knows what a kind of `item` is.
    pub(in crate::run) fn is_identified(&self, item: &Item) -> bool {
        item.mystery.is_none() || self.tried.contains(&item.id)
    }

    /// Each item with its kind. One whose mod has been removed is left out.
    fn with_kinds<'a>(
        &'a self,
        content: &'a Content,
    ) -> impl Iterator<Item = (&'a CargoItem, &'a Item)> {
        self.items
            .iter()
            .filter_map(|held| Some((held, content.encounter_catalogue().item(&held.id)?)))
    }

    /// What the items do to the ship's parts. Two of one kind do no more than one.
    pub(in crate::run) fn tweaks(&self, content: &Content) -> Vec<Tweak> {
        let ids: BTreeSet<_> = self.items.iter().map(|held| &held.id).collect();
        let kinds = ids.into_iter().filter_map(|id| content.encounter_catalogue().item(id));
        kinds.flat_map(|item| item.aboard.clone()).collect()
    }

    fn mass_kg(&self, content: &Content) -> f32 {
        self.with_kinds(content).fold(0.0, |kg, (held, item)| kg + item.mass_kg * held.count as f32)
    }

    /// What the cargo adds to the mass of a `ship`.
    pub(in crate::run) fn effective_mass_kg(&self, ship: &Ship, content: &Content) -> f32 {
        let mass_kg = self.mass_kg(content);
        mass_kg + (OVERLOAD_FACTOR - 1.0) * (mass_kg - capacity_kg(ship)).max(0.0)
    }

    /// Picks a random item of a `sort`, or else some equipment. No artifact is found twice.
    pub(in crate::run) fn pick_loot<'a>(
        &self,
        sort: ItemSort,
        content: &'a Content,
        rng: &mut impl Rng,
    ) -> Option<&'a Item> {
        let catalogue = content.encounter_catalogue();
        let is_available =
            |item: &Item| sort != ItemSort::Artifact || !self.seen.contains(&item.id);
        let of_sort = catalogue.pick_item(sort, is_available, rng);
        of_sort.or_else(|| catalogue.pick_item(ItemSort::Equipment, |_| true, rng))
    }

    /// Adds an `item`. A material joins a pile of its kind, unless a checkpoint holds that pile, as
    /// one does if its serial number is `checkpointed` or lower.
    pub(in crate::run) fn add(&mut self, item: &Item, worth: Pixels, luck: u64, checkpointed: u32) {
        self.seen.insert(item.id.clone());
        let is_pile = |held: &&mut CargoItem| {
            item.sort == ItemSort::Material && held.id == item.id && held.serial > checkpointed
        };
        if let Some(pile) = self.items.iter_mut().find(is_pile) {
            pile.count += 1;
            pile.worth += worth;
            return;
        }
        self.last_serial += 1;
        self.items.push(CargoItem {
            serial: self.last_serial,
            id: item.id.clone(),
            count: 1,
            worth,
            uses: 0,
            luck,
            jumps: 0,
            ready_at_tick: 0,
        });
    }

    /// Removes the first item that passes the `filter`, and returns whether there was one.
    pub(in crate::run) fn remove(&mut self, filter: impl Fn(&CargoItem) -> bool) -> bool {
        self.items.iter().position(filter).map(|index| self.items.remove(index)).is_some()
    }

    pub(in crate::run) fn set_keepsake(&mut self, serial: u32) {
        self.keepsake = Some(serial);
    }

    /// Counts one use, at `tick`, of the item with this `serial` number.
    pub(in crate::run) fn use_item<'a>(
        &mut self,
        serial: u32,
        tick: u64,
        content: &'a Content,
    ) -> Option<ItemUse<'a>> {
        let held = self.items.iter_mut().find(|held| held.serial == serial)?;
        let item = content.encounter_catalogue().item(&held.id)?;
        held.uses = held.uses.saturating_add(1);
        held.ready_at_tick = tick + u64::from(ticks(item.rests_s));
        Some(ItemUse {
            item,
            luck: held.luck.wrapping_add(held.uses.into()),
            is_newly_identified: self.tried.insert(item.id.clone()) && item.mystery.is_some(),
            is_used_up: item.uses.is_some_and(|limit| held.uses >= limit.get()),
        })
    }

    /// Counts a jump to a new system for each item, and takes out those that it transforms.
    pub(in crate::run) fn count_jump<'a>(&mut self, content: &'a Content) -> Vec<Transformed<'a>> {
        let catalogue = content.encounter_catalogue();
        let transform = |held: &CargoItem| {
            let from = catalogue.item(&held.id)?;
            let change = from.becomes.as_ref().filter(|change| held.jumps >= change.after_jumps)?;
            Some(Transformed { from, into: catalogue.item(&change.item)?, luck: held.luck })
        };
        let mut transformed = Vec::new();
        self.items.retain_mut(|held| {
            held.jumps = held.jumps.saturating_add(1);
            transform(held).map(|change| transformed.push(change)).is_none()
        });
        transformed
    }

    /// Drops the items that came aboard after `last_serial`, except one: the keepsake, or else the
    /// most valuable. What has been sold or used since stays gone, so that nothing is had twice.
    pub(in crate::run) fn return_to(&mut self, last_serial: u32) {
        let later = self.items.iter().filter(|held| held.serial > last_serial);
        let best = later.max_by_key(|held| (Some(held.serial) == self.keepsake, held.worth));
        let brought = best.map(|held| held.serial);
        self.items.retain(|held| held.serial <= last_serial || Some(held.serial) == brought);
    }
}

fn capacity_kg(ship: &Ship) -> f32 {
    ship.live_parts().fold(BASE_CAPACITY_KG, |kg, (_, part)| kg + part.machines().hold_kg)
}

/// A read-only view of the ship's hold.
#[derive(Clone, Copy)]
pub struct CargoView<'a> {
    cargo: &'a Cargo,
    player: PlayerView<'a>,
}

impl<'a> CargoView<'a> {
    /// Each item in the hold, with its kind.
    pub fn items(self) -> impl Iterator<Item = (&'a CargoItem, &'a Item)> + use<'a> {
        self.cargo.with_kinds(self.player.content)
    }

    /// The cargo's mass and the room that the ship has for it, in kilograms.
    pub fn load_kg(self) -> (f32, f32) {
        let load = |ship| (self.cargo.mass_kg(self.player.content), capacity_kg(ship));
        self.player.ship().map_or((0.0, BASE_CAPACITY_KG), load)
    }

    /// Whether the player knows what a kind of `item` is. A mystery is known once it is tried.
    pub fn is_identified(self, item: &Item) -> bool {
        self.cargo.is_identified(item)
    }

    /// The serial number of the item to bring along on a return to a checkpoint.
    pub fn keepsake(self) -> Option<u32> {
        self.cargo.keepsake
    }

    pub(in crate::run) fn contains(self, id: &str) -> bool {
        self.cargo.items.iter().any(|held| held.id == id)
    }

    /// The item with a `serial` number, while the ship lives.
    pub(in crate::run) fn item(self, serial: u32) -> Result<(&'a CargoItem, &'a Item), Refusal> {
        self.player.ship()?;
        self.items().find(|(held, _)| held.serial == serial).ok_or(Refusal::ItemNotAboard)
    }
}
