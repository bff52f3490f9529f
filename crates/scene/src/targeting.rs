//! Which enemy has the brackets, and what the camera must hold.

use glam::Vec2;
use hullsong_arena::Vessel;
use hullsong_game::View;
use hullsong_pilot::{ShipId, Team};

use crate::{Pose, camera::Shot, heavens};

/// Enemies nearer than this are held in view, and the target from much farther.
const IN_THE_FIGHT_PS: f32 = 7.0;
const TARGET_IN_VIEW_PS: f32 = 13.5;
/// While there is nothing better, a hulk this near is held in view, and is the target.
const HULK_PS: f32 = 7.0;
/// With this much room round it, which keeps it from under a hint.
const HULK_ROOM_PS: f32 = 2.5;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Targeting {
    pub(crate) target: Option<ShipId>,
    /// The player chose it, so it stays until it dies.
    chosen: bool,
}

impl Targeting {
    /// Keeps the target while it is a good one, and otherwise takes the nearest.
    pub(crate) fn review(&mut self, view: View) {
        let candidates = candidates(view);
        let held = candidates.iter().find(|foe| Some(foe.id()) == self.target);
        let is_outranked = |held: &Vessel| !held.is_fighter() && candidates[0].is_fighter();
        if held.is_none_or(|held| !self.chosen && is_outranked(held)) {
            *self = Self { target: candidates.first().map(|foe| foe.id()), chosen: false };
        }
    }

    /// What the player hits becomes the target, unless one was chosen.
    pub(crate) fn note_hit(&mut self, view: View, victim: ShipId) {
        if !self.chosen
            && view
                .arena()
                .vessel(victim)
                .is_some_and(|it| it.is_fighter() && it.team() != Team::NEUTRAL)
        {
            self.target = Some(victim);
        }
    }

    pub(crate) fn choose_next(&mut self, view: View) {
        let mut ids: Vec<_> = candidates(view).into_iter().map(Vessel::id).collect();
        ids.sort();
        let next = ids.iter().find(|&&id| Some(id) > self.target).or(ids.first());
        *self = Self { target: next.copied(), chosen: true };
    }

    pub(crate) fn shot(&self, view: View, lag_s: f32) -> Shot {
        let ps = view.arena().ps();
        let ships = view.in_sight().filter(|vessel| vessel.is_ship());
        let circle =
            |vessel: &Vessel| (Pose::of(vessel, lag_s).position(), vessel.ship().mass().radius_m);
        let Some(player) = view.player() else {
            let wreck = view.player_tally().map(|tally| tally.resting_place().position);
            let mut others: Vec<_> = ships.filter(|_| wreck.is_none()).map(circle).collect();
            let mean =
                others.iter().map(|other| other.0).sum::<Vec2>() / others.len().max(1) as f32;
            // A straggler must not make a whole fleet small.
            others.sort_by_key(|it| it.0.distance(mean).to_bits());
            others.truncate(others.len() - others.len() / 5);
            return Shot {
                subject: wreck.unwrap_or(mean),
                aim: Vec2::ZERO,
                others,
                ps,
                is_free: true,
                is_travelling: false,
            };
        };
        let held = ships.filter(|other| other.is_fighter()).filter(|other| {
            let limit_ps =
                if Some(other.id()) == self.target { TARGET_IN_VIEW_PS } else { IN_THE_FIGHT_PS };
            range_m(player, other) < limit_ps * ps
        });
        let held = Vec::from_iter(held.map(circle));
        // The player is always among them.
        let is_alone = held.len() <= 1;
        let pose = Pose::of(player, lag_s);
        let is_at_peace =
            view.arena().vessels().iter().all(|it| it.pilot().target() != Some(player.id()));
        let sights = view
            .sky()
            .filter(|_| is_at_peace)
            .into_iter()
            .flat_map(|sky| heavens::sights(sky, pose.position(), ps));
        let is_steering =
            view.run().and_then(|it| it.passage()).is_some_and(|it| it.progress().is_none());
        let wide_ps = if is_steering {
            Some(IN_THE_FIGHT_PS)
        } else {
            (view.run().is_some_and(|it| it.passage().is_none()) && view.pace() > 1)
                .then_some(TARGET_IN_VIEW_PS)
        };
        let things = view
            .run()
            .into_iter()
            .flat_map(|run| run.happenstances())
            .flat_map(|it| &it.story.things);
        let near = things
            .filter(|it| it.at.distance(pose.position()) - it.radius_m < TARGET_IN_VIEW_PS * ps);
        let sights = sights.chain(near.filter(|_| is_at_peace).map(|it| (it.at, it.radius_m)));
        let hulks = view.run().filter(|_| is_alone).into_iter().flat_map(|run| run.hulks_near());
        let hulks = hulks.filter(|it| range_m(player, it) < HULK_PS * ps).map(circle);
        let sights = sights.chain(hulks.map(|(at, radius_m)| (at, radius_m + HULK_ROOM_PS * ps)));
        let rush = wide_ps.map(|it| (pose.position(), it * ps));
        Shot {
            subject: pose.position(),
            aim: pose.nose(),
            others: held.into_iter().chain(sights).chain(rush).collect(),
            ps,
            is_free: false,
            is_travelling: view.run().is_some_and(|run| !run.is_alerted()),
        }
    }
}

/// Ships before hulks, and the nearest first.
fn candidates(view: View<'_>) -> Vec<&Vessel> {
    let Some(player) = view.player() else { return Vec::new() };
    let mut foes: Vec<_> = view
        .in_sight()
        .filter(|other| other.is_ship() && other.team().opposes(player.team()))
        .filter(|foe| foe.is_fighter() || range_m(player, foe) < HULK_PS * view.arena().ps())
        .collect();
    foes.sort_by_key(|foe| (!foe.is_fighter(), range_m(player, foe).to_bits()));
    foes
}

fn range_m(from: &Vessel, to: &Vessel) -> f32 {
    from.motion().position.distance(to.motion().position)
}
