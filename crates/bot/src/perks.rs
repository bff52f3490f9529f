//! Which perks the bot takes, and which it pays to raise.

use hullsong_content::{Perk, PerkFamily, Seed};
use hullsong_game::{Order, RunView};
use hullsong_ship::Layout;
use hullsong_shipgen::Role;

use crate::Bot;

/// The bot raises a perk only for less than this share of its ship's value, so that the ship comes first.
const MAX_RANK_PRICE_SHARE: f32 = 0.5;

/// The order that takes the best of the perks on offer, if there are any.
pub(crate) fn choice(bot: Bot, run: RunView, ship: &Layout) -> Option<Order> {
    let seed = Seed::from_text(run.seed());
    let worth = |perk: &Perk| {
        if bot.picks_perks_at_random { 0 } else { worth(perk, bot.role(run), run, ship) }
    };
    let best = run.perks().offer().max_by_key(|perk| (worth(perk), seed.derive(&perk.id)))?;
    Some(Order::TakePerk(best.id.clone()))
}

/// The order that spends Pixels which no refit wants on the cheapest rank of a perk.
pub(crate) fn raise(bot: Bot, run: RunView, ship: &Layout) -> Option<Order> {
    let ranks = run.perks().held().filter(|(perk, _)| perk.suits(ship)).filter_map(|(perk, _)| {
        let order = Order::RaisePerk(perk.id.clone());
        let price = run.check(&order).ok()?.count();
        let is_spare = run.player().pixels().count() >= 2 * price
            && price as f32 <= MAX_RANK_PRICE_SHARE * ship.value().count() as f32;
        is_spare.then(|| (price, -worth(perk, bot.role(run), run, ship), order))
    });
    ranks.min_by_key(|&(price, worth, _)| (price, worth)).map(|(_, _, order)| order)
}

fn worth(perk: &Perk, role: Role, run: RunView, ship: &Layout) -> i32 {
    let family = match role {
        Role::Beam => PerkFamily::Beams,
        Role::Brawler | Role::Sniper | Role::Missile | Role::Skirmisher => PerkFamily::Shells,
        Role::Carrier | Role::Ram => PerkFamily::Hull,
        Role::Singer => PerkFamily::Songs,
    };
    let points = [
        (perk.suits(ship), 8),
        (perk.family == family, 3),
        (run.perks().partner_of(perk).is_some(), 2),
        (perk.family != PerkFamily::Risk, 1),
    ];
    points.into_iter().filter_map(|(holds, points)| holds.then_some(points)).sum()
}
