//! Which bridge the bot takes.

use std::collections::{BTreeSet, VecDeque};

use hullsong_arena::Vessel;
use hullsong_economy::Pixels;
use hullsong_galaxy::{Bridge, CENTRE, Square};
use hullsong_game::RunView;

use crate::{Bot, shopping};

/// It stops hunting in a tier after this many of its systems, which is when hunters come, and stops
/// looking for a shop after the second.
const SYSTEMS_IN_A_TIER: [usize; 2] = [6, 9];
/// It goes on once its wealth is this many times the threat ahead.
const CAUTION: f32 = 1.3;

impl Bot {
    /// Back to a shop if it is starved, or to one that it has a use for; or to easier prey, if it is not ready for what is ahead; or
    /// on with its tour; or else toward the centre.
    pub(crate) fn way_out(self, run: RunView, own: &Vessel) -> Option<Bridge> {
        let (galaxy, at) = (run.galaxy(), run.at());
        let open = || run.bridges().iter().copied().filter(|&it| !run.is_shut(it));
        let next = match run.course() {
            [_, next, ..]
                if run.course().last() == Some(&CENTRE) && run.next_bridge().is_some() =>
            {
                *next
            }
            _ => *galaxy.route(at, CENTRE)?.get(1)?,
        };
        let onward = open().find(|it| it.to == next);
        if shopping::is_starved(own)
            && let Some(bridge) = toward_a_safe_shop(run)
        {
            return Some(bridge);
        }
        if !self.refits {
            return onward;
        }
        let is_new = |it: Square, limit: usize| {
            let visited =
                || run.visited().filter(|&other| galaxy.tier(other) == galaxy.tier(it)).count();
            !run.has_visited(it) && galaxy.tier(it) <= run.tier() && visited() < limit
        };
        let is_new_shop = |it: &Bridge| {
            run.has_shop(it.to) == Some(true)
                && galaxy.tier(it.to) + 2 >= run.tier()
                && is_new(it.to, SYSTEMS_IN_A_TIER[1])
        };
        let shop = || open().filter(is_new_shop).max_by_key(|it| galaxy.tier(it.to));
        let is_ready = |it| is_match_for(it, own.ship().layout().value() + run.pixels(), run);
        let prey = || {
            let fresh = open().filter(|it| {
                is_new(it.to, SYSTEMS_IN_A_TIER[0]) && galaxy.tier(it.to) + 1 >= run.tier()
            });
            fresh.filter(|it| is_ready(it.to)).max_by_key(|it| threat(it.to, run).to_bits())
        };
        let sight =
            || open().find(|it| galaxy.tier(it.to) == run.tier() && is_new(it.to, self.tours));
        (shopping::wants_a_shop(run).then(shop).flatten())
            .or_else(|| (!is_ready(next)).then(prey).flatten())
            .or_else(sight)
            .or(onward)
    }
}

/// The first bridge of the shortest way to a shop on which it would meet no enemy.
fn toward_a_safe_shop(run: RunView) -> Option<Bridge> {
    if run.has_shop(run.at()) == Some(true) {
        return None;
    }
    let open = run.bridges().iter().filter(|&&bridge| !run.is_shut(bridge));
    let mut waiting: VecDeque<_> = open.map(|&bridge| (bridge, bridge.to)).collect();
    let mut seen = BTreeSet::from([run.at()]);
    while let Some((first, square)) = waiting.pop_front() {
        if !seen.insert(square) || run.outlook(square).is_none_or(|outlook| outlook.enemies > 0) {
            continue;
        }
        if run.has_shop(square) == Some(true) {
            return Some(first);
        }
        waiting.extend(run.galaxy().bridges(square).into_iter().map(|bridge| (first, bridge.to)));
    }
    None
}

pub(crate) fn is_match_for(square: Square, wealth: Pixels, run: RunView) -> bool {
    wealth.count() as f32 >= CAUTION * threat(square, run)
}

/// The value of the ships that the map shows in a system. In a crowd they count for less, since they
/// can be fought a few at a time.
fn threat(square: Square, run: RunView) -> f32 {
    let (tier, outlook) = (run.galaxy().tier(square), run.outlook(square).unwrap_or_default());
    let value = |role: &str| {
        run.content()
            .stock_ship(&format!("{role}-{tier}"))
            .map_or(0.0, |it| it.value().count() as f32)
    };
    value("hawk") * libm::powf((outlook.enemies - outlook.wardens) as f32, 0.75)
        + value("warden") * outlook.wardens as f32
}
