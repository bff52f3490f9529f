//! Which systems have a shop, what it can sell, and who crews its station.

use std::collections::BTreeSet;

use hullsong_content::Content;
use hullsong_economy::{Shop, Supplier, Suppliers, Tolerance, Ware};
use hullsong_editor::Blueprints;
use hullsong_galaxy::{Galaxy, Square};
use hullsong_pilot::{Pilot, Team, WardenTactics};
use hullsong_ship::{How, Layout, Ship, What, ticks};

use crate::ENEMY_TEAM;

/// The two upgrades on the shelf, and one to restock it with.
const MIN_UPGRADES_FOR_SHIP: usize = 3;
/// Hits on a station that are closer together than this are one offence.
const SAME_OFFENCE_S: f32 = 2.5;
/// Guns under a Surge song cannot hold fire, so all the hits of one song are one offence.
const SAME_OFFENCE_SURGING_S: f32 = 12.0;
/// A shop forgets its warnings after this long without a hit.
const FORGIVEN_S: f32 = 20.0;

/// A system's shop, if it has one, as a player who has these blueprints and this `ship` first finds it.
pub fn new_shop(
    square: Square,
    galaxy: &Galaxy,
    owned: &Blueprints,
    ship: &Layout,
    content: &Content,
) -> Option<Shop> {
    galaxy.has_shop(square).then(|| {
        Shop::new(
            &shop_suppliers(galaxy.tier(square), owned, ship, content),
            galaxy.rng("stock", square),
        )
    })
}

/// What a shop in `tier` can stock. It offers an upgrade only for a part that is `owned`. After the
/// first tier it keeps to the parts of the `ship`, while those have enough upgrades to fill the shelf.
///
/// Cores are how a ship grows, so that is not left to chance: a shop always has the blueprint of its
/// largest core, and its best upgrade for the largest that is owned.
pub fn shop_suppliers<'a>(
    tier: u32,
    owned: &'a Blueprints,
    ship: &Layout,
    content: &'a Content,
) -> Suppliers<'a, impl Fn(&str) -> bool + Copy> {
    let config = content.run();
    let catalogue = content.catalogue();
    // A ware of a mod that has been removed counts as owned, so that restocking replaces it.
    let owns = |kind: &str| owned.has(kind) || catalogue.get(kind).is_err();
    let is_usable =
        |ware: &&Ware| catalogue.get(&ware.kind).is_ok_and(|part| owned.has(part.base_kind()));
    let core_capacity = |ware: &Ware| {
        let part = catalogue.get(&ware.kind).ok().filter(|_| ware.tier <= tier)?;
        part.machines.core.then_some(part.load_capacity.to_bits())
    };
    let supplier = |wares: Vec<&'a Ware>| {
        let cores = wares.iter().filter_map(|&ware| Some((core_capacity(ware)?, ware)));
        let staple = cores.max_by_key(|&(capacity, _)| capacity).map(|(_, ware)| ware);
        Supplier { wares, staple, tier, owns }
    };
    let usable = Vec::from_iter(config.upgrades.iter().filter(is_usable));
    let fitted = BTreeSet::from_iter(ship.parts().iter().map(|part| part.prototype().base_kind()));
    let is_for_ship = |ware: &&Ware| {
        catalogue
            .get(&ware.kind)
            .is_ok_and(|part| part.machines.core || fitted.contains(part.base_kind()))
    };
    let for_ship = Vec::from_iter(usable.iter().copied().filter(is_for_ship));
    let new_count = for_ship.iter().filter(|ware| ware.tier <= tier && !owns(&ware.kind)).count();
    Suppliers {
        upgrades: supplier(if tier > 1 && new_count >= MIN_UPGRADES_FOR_SHIP {
            for_ship
        } else {
            usable
        }),
        blueprints: supplier(config.blueprints.iter().collect()),
    }
}

/// How a shop counts hits from the `attacker`, which may be dead by the time that a shot lands.
pub fn shop_tolerance(attacker: Option<&Ship>) -> Tolerance {
    let is_surging = attacker.is_some_and(|ship| ship.has_song_effect(What::Weapons, How::Surge));
    let same_offence_s = if is_surging { SAME_OFFENCE_SURGING_S } else { SAME_OFFENCE_S };
    Tolerance {
        same_offence_ticks: ticks(same_offence_s).into(),
        forgiven_ticks: ticks(FORGIVEN_S).into(),
    }
}

/// The team of a shop's station, and the pilot who works its turrets.
pub fn station_crew(shop: &Shop) -> (Team, Pilot) {
    if shop.is_open() {
        (Team::NEUTRAL, Pilot::default())
    } else {
        (ENEMY_TEAM, Pilot::warden(WardenTactics::default()))
    }
}
