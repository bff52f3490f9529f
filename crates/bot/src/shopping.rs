//! What the bot buys.

use hullsong_arena::Vessel;
use hullsong_economy::{Amount, Pixels, Resource, Ware};
use hullsong_game::{Order, RunView};

use crate::{Bot, shipwright};

/// The blueprints that it builds with, the best first.
const FAVOURITES: [&str; 2] = ["repair-bay", "shield"];
/// It fills a store that is emptier than this.
const FILLS_BELOW: f32 = 0.8;

/// The one that it would take, of some kinds.
pub(crate) fn favourite(kinds: &[String]) -> Option<&String> {
    kinds.iter().min_by_key(|kind| FAVOURITES.iter().position(|it| it == kind).unwrap_or(usize::MAX))
}

/// The upgrades that the tier's shops can have, and that it would use.
fn missing_upgrades<'a>(run: RunView<'a>) -> impl Iterator<Item = &'a Ware> {
    run.content().run().upgrades.iter().filter(move |it| it.tier <= run.tier() && is_useful(it, run))
}

fn is_useful(ware: &Ware, run: RunView) -> bool {
    let part = run.content().catalogue().get(&ware.kind);
    !run.blueprints().has(&ware.kind) && part.is_ok_and(|it| shipwright::KINDS.contains(&it.plain_kind()))
}

pub(crate) fn wants_a_shop(run: RunView) -> bool {
    missing_upgrades(run).count() >= 3
}

/// What it keeps back from a refit: enough for repairs, and for a shop that the map shows ahead.
pub(crate) fn savings(run: RunView) -> Pixels {
    let is_shop = |it| run.has_shop(it) == Some(true) && !run.has_visited(it);
    let is_ahead = run.course().iter().take(3).copied().chain(run.bridges().iter().map(|it| it.to)).any(is_shop);
    let upgrades = missing_upgrades(run).map(|it| it.price).take(if is_ahead { 4 } else { 0 });
    upgrades.sum::<Pixels>() + Pixels::new(40) * run.tier().into()
}

impl Bot {
    /// The next thing that it would buy at this system's shop.
    pub(crate) fn purchase(self, run: RunView, own: &Vessel) -> Option<Order> {
        let (shop, stores, budget) = (run.shop()?, own.ship().stores(), run.pixels());
        let resource = [Resource::Fuel, Resource::Ammo].into_iter().find_map(|it| {
            let amount = stores.room(it).min(it.most_for(budget));
            let is_wanted = stores.level(it) < FILLS_BELOW && amount >= Amount::from_thousandths(2000);
            is_wanted.then_some(Order::Load(it, amount))
        });
        let affordable = || shop.upgrades().iter().filter(|it| it.price <= budget && !run.blueprints().has(&it.kind));
        // With nothing of use on show, it buys the cheapest to see what takes its place.
        let fishing = || affordable().min_by_key(|it| it.price).filter(|it| it.price * 3 <= budget && wants_a_shop(run));
        let upgrade = affordable().find(|it| is_useful(it, run)).or_else(fishing);
        resource.or(upgrade.filter(|_| self.refits).map(|it| Order::Buy(it.kind.clone())))
    }
}
