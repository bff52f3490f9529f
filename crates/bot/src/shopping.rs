//! What the bot buys, and what it saves for.

use hullsong_arena::Vessel;
use hullsong_economy::{Amount, Pixels, Resource, Ware};
use hullsong_game::{Order, RunView};

use crate::{
    Bot,
    ship_designer::{OPTIONAL_KINDS, REQUIRED_KINDS},
};

/// The kinds of part whose upgrades the bot buys at any price.
const VITAL_KINDS: [&str; 2] = ["laser", "armour"];
/// The bot buys any other useful upgrade if its wealth is this many times the price.
const CHEAP_FACTOR: u64 = 28;
/// The bot refills a store whose level is below this.
const REFILL_BELOW: f32 = 0.8;
const MIN_REFILL: Amount = Amount::from_thousandths(2000);

/// The blueprint to take from a Warden's spoils: one that the bot builds with, or else the first.
pub(crate) fn favourite_spoil(kinds: &[String]) -> Option<&String> {
    let rank = |kind: &&String| OPTIONAL_KINDS.iter().position(|wanted| wanted == kind);
    kinds.iter().min_by_key(|kind| rank(kind).unwrap_or(usize::MAX))
}

/// The kind of part that `upgrade` is a better grade of.
fn upgraded_kind<'a>(upgrade: &Ware, run: RunView<'a>) -> Option<&'a str> {
    Some(run.content().catalogue().get(&upgrade.kind).ok()?.base_kind())
}

fn is_useful(upgrade: &Ware, run: RunView) -> bool {
    !run.player().blueprints().has(&upgrade.kind)
        && upgraded_kind(upgrade, run).is_some_and(|kind| REQUIRED_KINDS.contains(&kind))
}

fn is_vital(upgrade: &Ware, run: RunView) -> bool {
    upgraded_kind(upgrade, run).is_some_and(|kind| VITAL_KINDS.contains(&kind))
}

/// The useful upgrades that shops of the current tier can stock.
fn missing_upgrades(run: RunView<'_>) -> impl Iterator<Item = &Ware> {
    let upgrades = run.content().run().upgrades.iter();
    upgrades.filter(move |upgrade| upgrade.tier <= run.system().tier() && is_useful(upgrade, run))
}

fn lacks_vital_upgrade(run: RunView) -> bool {
    missing_upgrades(run).any(|upgrade| is_vital(upgrade, run))
}

/// Whether the bot can pay for the best missing grade of any vital kind.
pub(crate) fn can_afford_vital_upgrade(run: RunView) -> bool {
    let best_grade_price = |kind| {
        let grades =
            missing_upgrades(run).filter(|upgrade| upgraded_kind(upgrade, run) == Some(kind));
        grades.map(|upgrade| upgrade.price).max()
    };
    VITAL_KINDS.into_iter().filter_map(best_grade_price).any(|price| price <= run.player().pixels())
}

/// Whether the batteries are flat, and the tanks too low for the generators to charge them.
pub(crate) fn is_out_of_energy(own: &Vessel) -> bool {
    let stores = own.ship().stores();
    stores.level(Resource::Electricity) < 0.1 && stores.level(Resource::Fuel) < 0.27
}

/// The price of fuel for one fight, if the ship is out of energy at a shop and cannot pay that.
pub(crate) fn unaffordable_fuel_price(run: RunView, own: &Vessel) -> Option<Pixels> {
    let price = Resource::Fuel.price(own.ship().stores().capacity()[Resource::Fuel].share(1, 4));
    (is_out_of_energy(own) && run.system().dock().is_some() && run.player().pixels() < price)
        .then_some(price)
}

/// The Pixels to keep back from a refit: enough for repairs, and for upgrades if a shop is near.
pub(crate) fn savings(run: RunView) -> Pixels {
    let for_repairs = Pixels::new(40) * run.system().tier().into();
    let neighbours = run.system().bridges().iter().map(|bridge| bridge.to);
    let mut systems_ahead = run.map().course().iter().take(3).copied().chain(neighbours);
    let is_new_shop =
        |system| run.map().has_shop(system) == Some(true) && !run.map().has_visited(system);
    if systems_ahead.any(is_new_shop) && lacks_vital_upgrade(run) {
        missing_upgrades(run).take(4).map(|upgrade| upgrade.price).sum::<Pixels>() + for_repairs
    } else {
        for_repairs
    }
}

/// The next order for this system's shop: resources first, and then upgrades.
pub(crate) fn next_purchase(bot: Bot, run: RunView, own: &Vessel) -> Option<Order> {
    let shop = run.system().shop()?;
    let stores = own.ship().stores();
    let budget = run.player().pixels();
    for resource in [Resource::Fuel, Resource::Ammo] {
        let amount = stores.room(resource).min(resource.most_for(budget));
        if stores.level(resource) < REFILL_BELOW && amount >= MIN_REFILL {
            return Some(Order::BuyResource(resource, amount));
        }
    }
    if !bot.may_refit {
        return None;
    }
    let affordable = || {
        let upgrades = shop.upgrades().iter();
        upgrades.filter(|upgrade| {
            upgrade.price <= budget && !run.player().blueprints().has(&upgrade.kind)
        })
    };
    let wealth = own.ship().layout().value() + budget;
    let is_bargain =
        |upgrade: &&Ware| upgrade.price * CHEAP_FACTOR <= wealth && is_useful(upgrade, run);
    // A shop restocks after each sale, so buying the cheapest upgrade may bring out a vital one.
    let to_restock = || {
        let cheapest = affordable().min_by_key(|upgrade| upgrade.price);
        cheapest.filter(|upgrade| upgrade.price * 3 <= budget && lacks_vital_upgrade(run))
    };
    let upgrade = affordable()
        .find(|upgrade| is_vital(upgrade, run))
        .or_else(|| affordable().find(is_bargain))
        .or_else(to_restock)?;
    Some(Order::Buy(upgrade.kind.clone()))
}
