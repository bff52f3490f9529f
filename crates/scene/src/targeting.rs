//! Picks the enemy that the HUD brackets and the camera holds in view.

use hullsong_arena::Vessel;
use hullsong_game::View;
use hullsong_pilot::{ShipId, Team};

use crate::part_focus::PartFocus;

/// A hulk within this range can be the target, when no piloted enemy is in sight.
pub(crate) const HULK_RANGE_PS: f32 = 7.0;
/// The player aims at an enemy that is less than the first angle off the nose, and has turned away from one
/// that is more than the second.
const AIMED_AT_RAD: f32 = 0.25;
const TURNED_AWAY_RAD: f32 = 0.6;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Targeting {
    pub(crate) target: Option<ShipId>,
    /// Whether the player chose the target, in which case it stays until it is lost.
    is_locked: bool,
    pub(crate) focus: Option<PartFocus>,
}

impl Targeting {
    /// Keeps the target while it is a good one, and otherwise takes the nearest enemy.
    pub(crate) fn update(&mut self, view: View) {
        let candidates = candidates(view);
        let current = candidates.iter().find(|enemy| Some(enemy.id()) == self.target);
        let is_outranked = |current: &Vessel| !current.is_piloted() && candidates[0].is_piloted();
        if current.is_none_or(|current| !self.is_locked && is_outranked(current)) {
            *self = Self { target: candidates.first().map(|enemy| enemy.id()), ..Self::default() };
        }
        let ships = self.target_and_player(view);
        self.focus = ships.and_then(|(target, player)| self.focus?.updated(target, player));
    }

    /// Aims at a part of the next class that the target has, and keeps that target until it is lost.
    pub(crate) fn focus_next_part(&mut self, view: View) {
        let Some((target, player)) = self.target_and_player(view) else { return };
        self.focus = PartFocus::next(self.focus, target, player);
        self.is_locked = true;
    }

    fn target_and_player<'a>(&self, view: View<'a>) -> Option<(&'a Vessel, &'a Vessel)> {
        view.arena().vessel(self.target?).zip(view.player())
    }

    /// Makes an enemy that the player hits the target, unless the player has locked another.
    pub(crate) fn on_player_hit(&mut self, view: View, victim: ShipId) {
        let is_combatant = |vessel: &Vessel| vessel.is_piloted() && vessel.team() != Team::NEUTRAL;
        if !self.is_locked && view.arena().vessel(victim).is_some_and(is_combatant) {
            self.target = Some(victim);
        }
    }

    /// Makes the enemy that the player fires toward the target, unless the player has locked another or
    /// is still facing the present one.
    pub(crate) fn on_player_fired(&mut self, view: View) {
        let Some(player) = view.player().filter(|_| !self.is_locked) else { return };
        let off_nose_rad = |enemy: &Vessel| {
            let offset = enemy.motion().position - player.motion().position;
            player.motion().nose().angle_to(offset).abs()
        };
        let current = self.target.and_then(|id| view.arena().vessel(id));
        if current.is_some_and(|current| off_nose_rad(current) < TURNED_AWAY_RAD) {
            return;
        }
        let is_aimed_at =
            |enemy: &&Vessel| enemy.is_piloted() && off_nose_rad(enemy) < AIMED_AT_RAD;
        self.target =
            candidates(view).into_iter().find(is_aimed_at).map(Vessel::id).or(self.target);
    }

    /// Locks on to the next enemy, in the order of their ids.
    pub(crate) fn lock_next(&mut self, view: View) {
        let mut ids: Vec<_> = candidates(view).into_iter().map(Vessel::id).collect();
        ids.sort();
        let next = ids.iter().find(|&&id| Some(id) > self.target).or(ids.first());
        *self = Self { target: next.copied(), is_locked: true, focus: None };
    }
}

/// The enemies that can be the target: piloted ships before hulks, and the nearest first.
fn candidates(view: View<'_>) -> Vec<&Vessel> {
    let Some(player) = view.player() else { return Vec::new() };
    let hulk_range_m = HULK_RANGE_PS * view.arena().ps();
    let mut enemies: Vec<_> = view
        .in_sight()
        .filter(|other| other.has_core() && other.team().opposes(player.team()))
        .filter(|enemy| enemy.is_piloted() || distance_m(player, enemy) < hulk_range_m)
        .collect();
    enemies.sort_by_key(|enemy| (!enemy.is_piloted(), distance_m(player, enemy).to_bits()));
    enemies
}

pub(crate) fn distance_m(from: &Vessel, to: &Vessel) -> f32 {
    from.motion().position.distance(to.motion().position)
}
