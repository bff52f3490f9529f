//! The bot's choices in encounters.

use glam::Vec2;
use hullsong_encounter::{Choice, Effect};
use hullsong_game::{EncounterView, Order, RunView};

/// A choice that gives something for nothing.
pub(crate) struct FreeReward {
    /// Where the ship must be to make the choice.
    pub(crate) position: Vec2,
    pub(crate) order: Order,
}

/// The rewards that the bot wants, from the least wanted to the most.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum RewardKind {
    Pixels,
    Technology,
    Lives,
}

/// The first cautious choice that an active encounter allows, or else the order to leave a planet.
pub(crate) fn cautious_choice(run: RunView) -> Option<Order> {
    let cautious_orders = run.encounters().active().flat_map(|encounter| {
        run.encounters()
            .choices(encounter)
            .filter(|(_, choice)| choice.cautious)
            .map(|(index, _)| Order::Choose(encounter.state.id.clone(), index))
    });
    cautious_orders.chain([Order::LiftOff]).find(|order| run.check(order).is_ok())
}

/// The best reward that any active encounter gives merely for flying to it.
pub(crate) fn best_free_reward(encounters: EncounterView) -> Option<FreeReward> {
    let rewards = encounters.active().flat_map(|encounter| {
        encounters.choices(encounter).filter_map(move |(index, choice)| {
            let kind = free_reward_kind(choice)?;
            let order = Order::Choose(encounter.state.id.clone(), index);
            Some((kind, FreeReward { position: encounter.venue()?.position, order }))
        })
    });
    rewards.max_by(|(first, _), (second, _)| first.cmp(second)).map(|(_, reward)| reward)
}

/// The best thing that `choice` gives, if it is free and moves the encounter on.
fn free_reward_kind(choice: &Choice) -> Option<RewardKind> {
    let kinds = choice.effects.iter().filter_map(|effect| match effect {
        Effect::Matter(_) => Some(RewardKind::Lives),
        Effect::Technology => Some(RewardKind::Technology),
        Effect::Pay(_) => Some(RewardKind::Pixels),
        _ => None,
    });
    kinds.max().filter(|_| choice.price() == 0.0 && choice.go.is_some())
}
