//! What the bot buys.

use hullsong_arena::Vessel;
use hullsong_economy::{Amount, Pixels, Resource, Ware};
use hullsong_game::{Order, RunView};

use crate::{Bot, shipwright};

/// The blueprints that it builds with, the best first.
const FAVOURITES: [&str; 2] = ["repair-bay", "lab"];
/// The parts whose upgrades it buys at any price.
const VITAL: [&str; 2] = ["laser", "armour"];
/// It buys another if its wealth would pay for this many.
const CHEAP_SHARES: u64 = 28;
/// It fills a store that is emptier than this.
const FILLS_BELOW: f32 = 0.8;

/// The one that it would take, of some kinds.
pub(crate) fn favourite(kinds: &[String]) -> Option<&String> {
    kinds
        .iter()
        .min_by_key(|kind| FAVOURITES.iter().position(|it| it == kind).unwrap_or(usize::MAX))
}

/// The upgrades that the tier's shops can have, and that it would use.
fn missing_upgrades<'a>(run: RunView<'a>) -> impl Iterator<Item = &'a Ware> {
    run.content()
        .run()
        .upgrades
        .iter()
        .filter(move |it| it.tier <= run.tier() && is_useful(it, run))
}

fn is_useful(ware: &Ware, run: RunView) -> bool {
    let part = run.content().catalogue().get(&ware.kind);
    !run.blueprints().has(&ware.kind)
        && part.is_ok_and(|it| shipwright::KINDS.contains(&it.plain_kind()))
}

fn is_vital(ware: &Ware) -> bool {
    VITAL.iter().any(|kind| ware.kind.rsplit_once('-').is_some_and(|(plain, _)| plain == *kind))
}

fn lacks_the_vital(run: RunView) -> bool {
    missing_upgrades(run).any(is_vital)
}

/// Whether a shop could sell it something vital that it has the Pixels for.
pub(crate) fn wants_a_shop(run: RunView) -> bool {
    let price = |kind: &str| {
        missing_upgrades(run).filter(|it| it.kind.starts_with(kind)).map(|it| it.price).max()
    };
    VITAL.into_iter().filter_map(price).min().is_some_and(|it| it <= run.pixels())
}

/// Whether its batteries are flat, and its tanks too low for the generators to charge them.
pub(crate) fn is_starved(own: &Vessel) -> bool {
    let stores = own.ship().stores();
    stores.level(Resource::Electricity) < 0.1 && stores.level(Resource::Fuel) < 0.27
}

/// What fuel for a fight would cost, if it is starved at a shop and must sell parts to pay that.
pub(crate) fn fuel_money_lacking(run: RunView, own: &Vessel) -> Option<Pixels> {
    let price = Resource::Fuel.price(own.ship().stores().capacity()[Resource::Fuel].share(1, 4));
    (is_starved(own) && run.dock().is_some() && run.pixels() < price).then_some(price)
}

/// What it keeps back from a refit: enough for repairs, and for a shop that the map shows ahead.
pub(crate) fn savings(run: RunView) -> Pixels {
    let is_shop = |it| run.has_shop(it) == Some(true) && !run.has_visited(it);
    let is_ahead = run
        .course()
        .iter()
        .take(3)
        .copied()
        .chain(run.bridges().iter().map(|it| it.to))
        .any(is_shop);
    let upgrades = missing_upgrades(run)
        .map(|it| it.price)
        .take(if is_ahead && lacks_the_vital(run) { 4 } else { 0 });
    upgrades.sum::<Pixels>() + Pixels::new(40) * run.tier().into()
}

impl Bot {
    /// The next thing that it would buy at this system's shop.
    pub(crate) fn purchase(self, run: RunView, own: &Vessel) -> Option<Order> {
        let (shop, stores, budget) = (run.shop()?, own.ship().stores(), run.pixels());
        let resource = [Resource::Fuel, Resource::Ammo].into_iter().find_map(|it| {
            let amount = stores.room(it).min(it.most_for(budget));
            let is_wanted =
                stores.level(it) < FILLS_BELOW && amount >= Amount::from_thousandths(2000);
            is_wanted.then_some(Order::Load(it, amount))
        });
        let affordable = || {
            shop.upgrades()
                .iter()
                .filter(|it| it.price <= budget && !run.blueprints().has(&it.kind))
        };
        let wealth = own.ship().layout().value() + budget;
        let is_cheap = |it: &&Ware| it.price * CHEAP_SHARES <= wealth && is_useful(it, run);
        // With nothing vital on show, it buys the cheapest to see what takes its place.
        let fishing = || {
            affordable()
                .min_by_key(|it| it.price)
                .filter(|it| it.price * 3 <= budget && lacks_the_vital(run))
        };
        let upgrade = affordable()
            .find(|it| is_vital(it))
            .or_else(|| affordable().find(is_cheap))
            .or_else(fishing);
        resource.or(upgrade.filter(|_| self.refits).map(|it| Order::Buy(it.kind.clone())))
    }
}
