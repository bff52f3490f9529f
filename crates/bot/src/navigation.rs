//! Which bridge the bot takes out of a system.

use std::{
    borrow::Cow,
    collections::{BTreeSet, VecDeque},
};

use hullsong_arena::Vessel;
use hullsong_content::ShipFamily;
use hullsong_economy::{Pixels, Resource};
use hullsong_galaxy::{Bridge, CENTRE, Square};
use hullsong_game::{MAX_FIGHTING, Prize, RunView};

use crate::{Bot, shopping, wishlist::Wishlist};

/// The bot stops farming a tier after this many of its systems, which leaves room for its Warden and
/// its lead before hunters come.
const MAX_FARMED_SYSTEMS: usize = 4;
/// Each perk makes the bot as bold as this many times its wealth would.
const WEALTH_FACTOR_PER_PERK: f32 = 1.14;
/// The bot stops looking for a shop in a tier after this many of its systems.
const MAX_SYSTEMS_FOR_SHOP: usize = 4;
/// A ship that is as strong as this many Hawks of its tier needs no detour to a shop.
const STRONG_HAWKS: f32 = 7.5;
/// The bot expects to win where its wealth is this many times the threat.
const SAFETY_FACTOR: f32 = 1.3;
/// With less wealth than this share of the threat ahead, the bot earns more first, hunters or not.
const HOPELESS_FACTOR: f32 = 0.7;
/// The same for a Warden, whose fury leaves a weak ship no time to wear it down.
const HOPELESS_WARDEN_FACTOR: f32 = 0.95;
/// A Warden, with its escorts, is as much of a threat as this many Hawks of its tier.
const HAWKS_TO_A_WARDEN: f32 = 1.7;

/// Picks the first of these that applies:
///
/// 1. Back to a safe shop, if the ship is out of energy or ammo.
/// 2. From the road to a new shop, if the ship is not yet strong and the bot can afford a blueprint or an upgrade that it needs.
/// 3. To weaker enemies, if those on the way to the centre are too strong.
/// 4. Back through cleared systems to any that it can win, if those ahead are far too strong.
/// 5. To a new system of the same tier, if the bot is touring.
/// 6. Toward the centre.
pub(crate) fn choose_bridge(bot: Bot, run: RunView, own: &Vessel) -> Option<Bridge> {
    // Ammo is not worth the trip back unless there are Pixels to half fill the magazines with.
    let ammo_price = Resource::Ammo.price(own.ship().stores().room(Resource::Ammo).share(1, 2));
    let needs_ammo = shopping::is_out_of_ammo(own) && run.player().pixels() >= ammo_price;
    if (shopping::is_out_of_energy(own) || needs_ammo)
        && let Some(bridge) = toward_safe_shop(run)
    {
        return Some(bridge);
    }
    let route = route_to_centre(run)?;
    let next_system = *route.get(1)?;
    let toward_centre = open_bridges(run).find(|bridge| bridge.to == next_system);
    if !bot.takes_detours {
        return toward_centre;
    }
    let wealth = own.ship().layout().value() + run.player().pixels();
    let is_on_the_road = run.galaxy().route_to_centre().contains(&run.system().square());
    let is_strong = strength(wealth, run) >= STRONG_HAWKS * hawk_value(run.system().tier(), run);
    if is_on_the_road
        && !is_strong
        && shopping::can_afford_vital_ware(Wishlist::new(bot, run, own), run)
        && let Some(bridge) = to_new_shop(run)
    {
        return Some(bridge);
    }
    if !can_win(next_system, wealth, run)
        && let Some(bridge) = to_weaker_enemies(run, wealth)
    {
        return Some(bridge);
    }
    if let Some(bridge) = retreat(run, own) {
        return Some(bridge);
    }
    let is_on_tour = |bridge: &Bridge| {
        run.galaxy().tier(bridge.to) == run.system().tier()
            && may_explore(bridge.to, bot.min_systems_per_tier, run)
    };
    open_bridges(run).find(is_on_tour).or(toward_centre)
}

/// The bridge toward the nearest fight that the bot can win, if the next one on its way is hopeless.
pub(crate) fn retreat(run: RunView, own: &Vessel) -> Option<Bridge> {
    let wealth = own.ship().layout().value() + run.player().pixels();
    let has_warden =
        |system| run.map().population(system).is_some_and(|population| population.wardens > 0);
    let here = run.system().square();
    let is_in_the_way =
        |&system: &Square| has_warden(system) || system != here && !is_cleared(system, run);
    let next_fight = route_to_centre(run)?.iter().copied().find(is_in_the_way)?;
    let factor = if has_warden(next_fight) { HOPELESS_WARDEN_FACTOR } else { HOPELESS_FACTOR };
    let is_winnable = |system| !is_cleared(system, run) && can_win(system, wealth, run);
    (strength(wealth, run) < factor * threat(next_fight, run))
        .then(|| toward_nearest(run, is_winnable))?
}

fn open_bridges(run: RunView) -> impl Iterator<Item = Bridge> {
    run.system().bridges().iter().copied().filter(move |&bridge| !run.system().is_shut(bridge))
}

/// The systems from this one to the centre. The run's own course saves a search if it leads there.
fn route_to_centre(run: RunView<'_>) -> Option<Cow<'_, [Square]>> {
    let course = run.map().course();
    if course.last() == Some(&CENTRE) && run.map().next_bridge().is_some() {
        return Some(course.into());
    }
    Some(run.galaxy().route(run.system().square(), CENTRE)?.into())
}

/// Whether `system` is unvisited and no higher than the current tier, and fewer than `max_visited`
/// systems of its tier have been visited.
fn may_explore(system: Square, max_visited: usize, run: RunView) -> bool {
    let tier = run.galaxy().tier(system);
    !run.map().has_visited(system)
        && tier <= run.system().tier()
        && run.map().visited().filter(|&other| run.galaxy().tier(other) == tier).count()
            < max_visited
}

/// The bridge to the neighbouring new shop of the highest tier.
fn to_new_shop(run: RunView) -> Option<Bridge> {
    let tier = |bridge: &Bridge| run.galaxy().tier(bridge.to);
    open_bridges(run)
        .filter(|bridge| {
            run.map().has_shop(bridge.to) == Some(true) && tier(bridge) + 2 >= run.system().tier()
        })
        .filter(|bridge| may_explore(bridge.to, MAX_SYSTEMS_FOR_SHOP, run))
        .max_by_key(tier)
}

/// The bridge to the neighbour that the bot can beat and that has the best prize.
fn to_weaker_enemies(run: RunView, wealth: Pixels) -> Option<Bridge> {
    open_bridges(run)
        .filter(|bridge| may_explore(bridge.to, MAX_FARMED_SYSTEMS, run))
        .filter(|bridge| run.galaxy().tier(bridge.to) + 1 >= run.system().tier())
        .filter(|bridge| can_win(bridge.to, wealth, run))
        .max_by_key(|bridge| (prize_worth(bridge.to, run), threat(bridge.to, run).to_bits()))
}

/// How much the bot wants the prize of the mission in `system`. It leaves the road when it is short of
/// Pixels, so only a perk beats them.
fn prize_worth(system: Square, run: RunView) -> u8 {
    let mission = run.missions().waiting_in(system);
    match mission.map(|mission| run.missions().prize(mission, system)) {
        Some(Prize::Perk(_)) => 4,
        Some(Prize::Pixels(_)) => 3,
        Some(Prize::Upgrade | Prize::Blueprint) => 2,
        Some(Prize::Lives(_) | Prize::Technology | Prize::Gun) => 1,
        None => 0,
    }
}

/// The first bridge of the shortest route to a shop that passes no enemies.
fn toward_safe_shop(run: RunView) -> Option<Bridge> {
    let has_shop = |system| run.map().has_shop(system) == Some(true);
    let is_safe_shop = |system| has_shop(system) && is_cleared(system, run);
    (!has_shop(run.system().square())).then(|| toward_nearest(run, is_safe_shop))?
}

fn is_cleared(system: Square, run: RunView) -> bool {
    run.map().population(system).is_some_and(|population| population.enemies == 0)
}

/// The first bridge of the shortest route through cleared systems to a known one that `is_goal`, by
/// breadth-first search.
fn toward_nearest(run: RunView, is_goal: impl Fn(Square) -> bool) -> Option<Bridge> {
    let mut queue: VecDeque<_> = open_bridges(run).map(|bridge| (bridge, bridge.to)).collect();
    let mut seen = BTreeSet::from([run.system().square()]);
    while let Some((first, system)) = queue.pop_front() {
        if !seen.insert(system) || run.map().population(system).is_none() {
            continue;
        }
        if is_goal(system) {
            return Some(first);
        }
        if is_cleared(system, run) {
            queue.extend(run.galaxy().bridges(system).into_iter().map(|bridge| (first, bridge.to)));
        }
    }
    None
}

/// Whether a ship that is worth `wealth` is likely to beat the enemies in `system`.
pub(crate) fn can_win(system: Square, wealth: Pixels, run: RunView) -> bool {
    strength(wealth, run) >= SAFETY_FACTOR * threat(system, run)
}

/// What a ship that is worth `wealth` counts as with the player's perks.
fn strength(wealth: Pixels, run: RunView) -> f32 {
    wealth.count() as f32 * libm::powf(WEALTH_FACTOR_PER_PERK, run.perks().held().count() as f32)
}

/// The value of the enemies that the map shows in a system. In a crowd each counts for less, since
/// they can be fought a few at a time.
fn threat(system: Square, run: RunView) -> f32 {
    let tier = run.galaxy().tier(system);
    let population = run.map().population(system).unwrap_or_default();
    let hawks = if population.wardens > 0 {
        HAWKS_TO_A_WARDEN
    } else {
        libm::powf(population.enemies.min(MAX_FIGHTING) as f32, 0.6)
    };
    hawk_value(tier, run) * hawks
}

fn hawk_value(tier: u32, run: RunView) -> f32 {
    let hawk = run.content().family_ship(ShipFamily::Hawk, tier);
    hawk.map_or(0.0, |hawk| hawk.value().count() as f32)
}
