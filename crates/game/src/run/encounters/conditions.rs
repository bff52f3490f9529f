//! Evaluates the conditions of an encounter's script.

use hullsong_encounter::{Choice, Condition, EncounterState};
use hullsong_ship::{Motif, ticks};

use super::{ActiveEncounter, EncounterView};

/// A ship that is slower than this counts as still.
const STILL_PS_S: f32 = 0.6;

impl<'a> EncounterView<'a> {
    /// The choices of an `active` encounter that lack only a part, a perk or a motif, each with what it lacks.
    pub fn locked_choices(
        self,
        active: ActiveEncounter<'a>,
    ) -> impl Iterator<Item = (&'a Choice, &'a Condition)> + use<'a> {
        active.stage.choices.iter().filter_map(move |choice| {
            let mut unmet =
                choice.when.iter().filter(|condition| !self.holds(condition, active.state));
            let lack = unmet.next().filter(|_| unmet.next().is_none())?;
            matches!(lack, Condition::Fitted(_) | Condition::Perk(_) | Condition::Sings(_))
                .then_some((choice, lack))
        })
    }

    pub(in crate::run) fn all_hold(self, conditions: &[Condition], state: &EncounterState) -> bool {
        conditions.iter().all(|condition| self.holds(condition, state))
    }

    /// Whether the ship is within `range_ps` of the edge of an actor with this `id`.
    pub(super) fn is_near(self, state: &EncounterState, id: &str, range_ps: f32) -> bool {
        let system = self.system();
        let range_m = range_ps * system.arena().ps();
        (state.actors_with_id(id))
            .any(|actor| system.player.is_within(actor.position, actor.radius_m + range_m))
    }

    /// Whether a `condition` holds. None does once the ship is lost.
    fn holds(self, condition: &Condition, state: &EncounterState) -> bool {
        let system = self.system();
        let Some(own) = system.player.vessel() else { return false };
        let people = state.people.and_then(|index| self.peoples.all().get(index));
        let relation = state.people.and_then(|index| self.peoples.relation(index));
        match condition {
            Condition::After(seconds) => state.stage_ticks >= ticks(*seconds),
            Condition::Since(seconds) => state.ticks >= ticks(*seconds),
            Condition::Every(seconds) => state.stage_ticks.is_multiple_of(ticks(*seconds).max(1)),
            Condition::Jumps(count) => state.jumps >= *count,
            Condition::Near(id, range_ps) => self.is_near(state, id, *range_ps),
            Condition::Gone(id) => state.actors_with_id(id).next().is_none(),
            Condition::Shot(id) => state.actors_with_id(id).any(|actor| actor.was_shot),
            Condition::Sheltered => system.is_sheltered(),
            Condition::Still => {
                let rest = system.arena().environment().space.rest_velocity(own.motion().position);
                own.motion().velocity.distance(rest) < STILL_PS_S * system.arena().ps()
            }
            Condition::Firing => own.controls().triggers.contains(&true),
            Condition::Calm => !system.player.is_alerted(),
            Condition::AtAShop => system.is_at_shop(),
            Condition::AtTheGoal => state.goal.is_some() && state.goal == system.star_square(),
            Condition::Has(id) => self.cargo.contains(id),
            Condition::Fitted(name) => {
                own.ship().live_parts().any(|(_, part)| part.prototype().matches_name(name))
            }
            Condition::Knows(id) => self.research.has_learnt(id),
            Condition::Perk(id) => {
                system.arena().perks_of(own.id()).iter().any(|rule| rule.perk() == id)
            }
            Condition::Sings(name) => Motif::all()
                .any(|motif| motif.name() == name && own.voice().repertoire().rank(motif) > 0),
            Condition::Holds(resource, fraction) => {
                own.ship().stores().level(*resource) > *fraction
            }
            Condition::Luck(percent) => state.luck % 100 < u64::from(*percent),
            Condition::Standing(least) => {
                relation.is_some_and(|relation| relation.standing >= *least)
            }
            Condition::Remembers(what) => relation.is_some_and(|relation| relation.remembers(what)),
            Condition::Settled => {
                people.is_some_and(|people| people.has_station(system.square(), system.map.galaxy))
            }
            Condition::Stronger => people
                .and_then(|people| system.content().family_ship(people.family, people.level))
                .is_some_and(|theirs| theirs.value() * 2 < own.ship().layout().value()),
            Condition::Not(inner) => !self.holds(inner, state),
        }
    }
}
