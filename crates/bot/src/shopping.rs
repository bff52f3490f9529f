//! What the bot buys, and what it saves for.

use hullsong_arena::Vessel;
use hullsong_economy::{Amount, Pixels, Resource, Ware};
use hullsong_game::{Order, RunView};
use hullsong_ship::Machines;

use crate::{
    Bot,
    wishlist::{Need, Wishlist},
};

/// The bot buys a ware that is only useful if its wealth is this many times the price.
const CHEAP_FACTOR: u64 = 14;
/// The bot buys a ware only to restock a shelf if it can spare this many times the price.
const RESTOCK_FACTOR: u64 = 3;
/// The bot refills a store whose level is below this.
const REFILL_BELOW: f32 = 0.8;
/// Magazines that are less full than this do not last a fight.
const SHORT_OF_AMMO: f32 = 0.2;
/// The bot is rich with more than this many Pixels, if the factor times them is more than its ship is worth.
const RICH_PIXELS: Pixels = Pixels::new(3000);
const RICH_FACTOR: u64 = 4;
const MIN_REFILL: Amount = Amount::from_thousandths(2000);

/// Whether the bot can pay for any ware that it needs and that shops of this tier stock.
pub(crate) fn can_afford_vital_ware(wishlist: Wishlist, run: RunView) -> bool {
    wishlist.vital_wares().any(|ware| ware.price <= run.player().pixels())
}

/// Whether the bot holds more Pixels than refits have found a use for, so that hulks and salvage are
/// not worth its time.
pub(crate) fn is_rich(run: RunView, own: &Vessel) -> bool {
    run.player().pixels() * RICH_FACTOR > own.ship().layout().value()
        && run.player().pixels() > RICH_PIXELS
}

/// Whether the batteries are flat, and the tanks too low for the generators to charge them.
pub(crate) fn is_out_of_energy(own: &Vessel) -> bool {
    let stores = own.ship().stores();
    stores.level(Resource::Electricity) < 0.1 && stores.level(Resource::Fuel) < 0.27
}

/// Whether the ship has guns that need ammo, and too little for a fight.
pub(crate) fn is_short_of_ammo(own: &Vessel) -> bool {
    own.ship().stores().level(Resource::Ammo) < SHORT_OF_AMMO
        && has(own, |machines| {
            machines.gun.is_some_and(|gun| gun.cost[Resource::Ammo] > Amount::ZERO)
        })
}

/// Whether the ship is short of ammo, and has no way to make more.
pub(crate) fn is_out_of_ammo(own: &Vessel) -> bool {
    let can_press = has(own, |machines| machines.press.is_some())
        && own.ship().stores().level(Resource::Fuel) >= 0.27;
    is_short_of_ammo(own) && !can_press
}

fn has(own: &Vessel, test: fn(&Machines) -> bool) -> bool {
    own.ship().live_parts().any(|(_, part)| test(part.machines()))
}

/// The price of fuel for one fight, if the ship is out of energy at a shop and cannot pay that.
pub(crate) fn unaffordable_fuel_price(run: RunView, own: &Vessel) -> Option<Pixels> {
    let price = Resource::Fuel.price(own.ship().stores().capacity()[Resource::Fuel].share(1, 4));
    (is_out_of_energy(own) && run.system().dock().is_some() && run.player().pixels() < price)
        .then_some(price)
}

/// The Pixels to keep back from a refit: enough for repairs, and for vital wares if a shop is near.
pub(crate) fn savings(wishlist: Wishlist, run: RunView) -> Pixels {
    let for_repairs = Pixels::new(40) * run.system().tier().into();
    let neighbours = run.system().bridges().iter().map(|bridge| bridge.to);
    let mut systems_ahead = run.map().course().iter().take(3).copied().chain(neighbours);
    let is_new_shop =
        |system| run.map().has_shop(system) == Some(true) && !run.map().has_visited(system);
    if systems_ahead.any(is_new_shop) {
        wishlist.vital_wares().take(2).map(|ware| ware.price).sum::<Pixels>() + for_repairs
    } else {
        for_repairs
    }
}

/// The next order for this system's shop: resources first, and then wares.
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
    let wishlist = Wishlist::new(bot, run, own);
    let affordable = || {
        let wares = shop.blueprints().iter().chain(shop.upgrades());
        wares.filter(|ware| ware.price <= budget && !run.player().blueprints().has(&ware.kind))
    };
    let wealth = own.ship().layout().value() + budget;
    let is_wanted = |ware: &&Ware| match wishlist.need_of(&ware.kind) {
        Need::Vital => true,
        Need::Useful => ware.price * CHEAP_FACTOR <= wealth,
        Need::None => false,
    };
    // A shelf restocks after each sale, so buying its cheapest ware may bring out a vital one.
    let to_restock = || {
        let is_blueprint = |ware: &Ware| shop.blueprints().contains(ware);
        let may_uncover = |ware: &&Ware| {
            wishlist.vital_wares().any(|vital| {
                wishlist.is_blueprint(vital) == is_blueprint(ware)
                    && vital.price + ware.price * RESTOCK_FACTOR <= budget
            })
        };
        affordable().filter(may_uncover).min_by_key(|ware| ware.price)
    };
    let wanted = affordable().filter(is_wanted).max_by_key(|ware| wishlist.need_of(&ware.kind));
    Some(Order::Buy(wanted.or_else(to_restock)?.kind.clone()))
}
