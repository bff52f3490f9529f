//! What the bot makes of an encounter.

use glam::Vec2;
use hullsong_encounter::{Choice, Effect};
use hullsong_game::{Order, RunView};

/// The cautious way out of whatever has found it.
pub(crate) fn caution(run: RunView) -> Option<Order> {
    let ways_out = run.happenstances().flat_map(|it| {
        run.choices(it)
            .filter(|it| it.1.cautious)
            .map(|(index, _)| Order::Choose(it.story.id.clone(), index))
    });
    ways_out.chain([Order::LiftOff]).find(|it| run.check(it).is_ok())
}

/// The best of what is on offer for the flying there: where it is, and the order that takes it.
pub(crate) fn windfall(run: RunView) -> Option<(Vec2, Order)> {
    let offers = run.happenstances().flat_map(|it| {
        run.choices(it).filter_map(move |(index, choice)| {
            let order = Order::Choose(it.story.id.clone(), index);
            Some((appeal(choice)?, it.venue()?.at, order))
        })
    });
    offers.max_by_key(|it| it.0).map(|it| (it.1, it.2))
}

/// It wants lives, then technologies, then Pixels, and it pays for none of them.
fn appeal(choice: &Choice) -> Option<u8> {
    let appeals = choice.effects.iter().filter_map(|it| match it {
        Effect::Matter(_) => Some(3),
        Effect::Technology => Some(2),
        Effect::Pay(_) => Some(1),
        _ => None,
    });
    appeals.max().filter(|_| choice.price() == 0.0 && choice.go.is_some())
}
