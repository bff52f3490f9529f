//! Whether each condition holds.

use hullsong_encounter::{Condition, Story};
use hullsong_ship::ticks;

use crate::run::RunView;

/// Slower than this, a ship is still.
const STILL_PS_S: f32 = 0.6;

impl RunView<'_> {
    pub(super) fn all_hold(self, conditions: &[Condition], story: &Story) -> bool {
        conditions.iter().all(|it| self.holds(it, story))
    }

    pub(super) fn is_near(self, story: &Story, id: &str, range_ps: f32) -> bool {
        story.things(id).any(|it| self.is_within(it.at, it.radius_m + range_ps * self.arena.ps()))
    }

    fn holds(self, condition: &Condition, story: &Story) -> bool {
        use Condition::*;
        let Some(own) = self.arena.vessel(self.run.player) else { return false };
        let (people, relation) = (
            story.people.and_then(|it| self.peoples().get(it)),
            story.people.and_then(|it| self.relation(it)),
        );
        match condition {
            After(seconds) => story.stage_ticks >= ticks(*seconds),
            Since(seconds) => story.ticks >= ticks(*seconds),
            Every(seconds) => story.stage_ticks.is_multiple_of(ticks(*seconds).max(1)),
            Jumps(count) => story.jumps >= *count,
            Near(id, range_ps) => self.is_near(story, id, *range_ps),
            Gone(id) => story.things(id).next().is_none(),
            Shot(id) => story.things(id).any(|it| it.was_shot),
            Sheltered => self.is_sheltered(),
            Still => {
                let rest = self.arena.environment().space.rest(own.motion().position);
                own.motion().velocity.distance(rest) < STILL_PS_S * self.arena.ps()
            }
            Firing => own.controls().triggers.contains(&true),
            Calm => !self.is_alerted(),
            AtAShop => self.is_at_the_shop(),
            AtTheGoal => story.goal == Some(self.at()) && !self.is_between_stars(),
            Has(id) => self.run.meetings.cargo.has(id),
            Fitted(name) => own.ship().living().any(|(_, it)| it.prototype().answers_to(name)),
            Knows(id) => self.run.research.has_learnt(id),
            Holds(resource, share) => own.ship().stores().level(*resource) > *share,
            Luck(percent) => story.luck % 100 < u64::from(*percent),
            Standing(least) => relation.is_some_and(|it| it.standing >= *least),
            Remembers(what) => relation.is_some_and(|it| it.memories.contains(what)),
            Settled => people.is_some_and(|it| it.has_station(self.at(), self.galaxy())),
            Stronger => {
                let theirs = people
                    .and_then(|it| self.content.stock_ship(&format!("{}-{}", it.family, it.level)));
                theirs.is_some_and(|it| it.value() * 2 < own.ship().layout().value())
            }
            Not(inner) => !self.holds(inner, story),
            _ => false,
        }
    }
}
