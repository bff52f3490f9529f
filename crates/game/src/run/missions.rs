//! The mission of the current system: its goal, how far it has got, and its prize. The layouts are in
//! the `starsystem` crate.

use glam::Vec2;
use hullsong_arena::Vessel;
use hullsong_economy::{Amount, checked};
use hullsong_galaxy::Square;
use hullsong_ship::{TICKS_PER_SECOND, ticks};
use hullsong_starsystem::{Mission, ShipTag};
use serde::{Deserialize, Serialize};

use super::{Difficulty, PerkSource, PerksView, Prize, SystemView};

/// The ship must spend this long in all beside a blockade's jammer.
pub const JAMMER_HOLD_S: f32 = 6.0;
const JAMMER_RADIUS_PS: f32 = 4.5;
const MARKER_RADIUS_PS: f32 = 2.0;
/// An ally is lost once it has lost this share of its health.
const FATAL_HEALTH_SHARE: f32 = 0.35;
/// A prize of Pixels is this many times as large off the shortest road, so that a detour can pay best.
const OFF_ROAD_FACTOR: f32 = 2.0;
const FLARE_RACE_MATTER: Amount = Amount::from_thousandths(250);

/// How a mission ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MissionResult {
    /// The goal was reached, for this prize.
    Won(Prize),
    /// The time ran out, or the ally was destroyed.
    Lost,
}

/// The mission that is under way. It ends with the visit.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Missions {
    active: Option<Mission>,
    /// The ticks that the ship has spent beside the jammer.
    #[serde(deserialize_with = "checked::counter")]
    held_ticks: u32,
}

impl Missions {
    pub(super) fn starting(mission: Option<Mission>) -> Self {
        Self { active: mission, held_ticks: 0 }
    }

    pub(super) fn view<'a>(self, system: SystemView<'a>, perks: PerksView<'a>) -> MissionView<'a> {
        MissionView { missions: self, system, perks }
    }

    pub(super) fn count_tick_at_jammer(&mut self) {
        self.held_ticks = self.held_ticks.saturating_add(1);
    }
}

/// A read-only view of the current system's mission, and of those of other systems.
#[derive(Clone, Copy)]
pub struct MissionView<'a> {
    missions: Missions,
    system: SystemView<'a>,
    perks: PerksView<'a>,
}

impl<'a> MissionView<'a> {
    /// The mission that is under way.
    pub fn active(self) -> Option<Mission> {
        self.missions.active
    }

    /// The mission that waits in a system, if it has been scouted and never visited.
    pub fn waiting_in(self, square: Square) -> Option<Mission> {
        let map = self.system.map;
        let residents = map.residents(square).filter(|_| !map.has_visited(square))?;
        Mission::of(map.galaxy, square, &residents)
    }

    /// What a `mission` pays in the system in `square`.
    pub fn prize(self, mission: Mission, square: Square) -> Prize {
        let galaxy = self.system.map.galaxy;
        let tier = galaxy.tier(square);
        let factor = if galaxy.route_to_centre().contains(&square) { 1.0 } else { OFF_ROAD_FACTOR };
        let bounties = |count| Prize::Pixels(self.system.bounties_in(tier, factor * count));
        match mission {
            Mission::Ambush => bounties(3.0),
            Mission::Blockade => Prize::Technology,
            Mission::Escort => bounties(5.0),
            Mission::Siege => Prize::Upgrade,
            Mission::Derelicts => Prize::Gun,
            Mission::Maze => Prize::Blueprint,
            Mission::Duel if self.perks.does_elite_pay(tier) => Prize::Perk(PerkSource::Elite),
            Mission::Duel => bounties(5.0),
            Mission::FlareRace if self.system.player.difficulty() == Difficulty::Easy => {
                bounties(4.0)
            }
            Mission::FlareRace => Prize::Lives(FLARE_RACE_MATTER),
        }
    }

    /// The points that the player, or the freighter of an escort, has still to reach.
    pub fn markers(self) -> impl Iterator<Item = Vec2> + use<'a> {
        self.system.current.markers()
    }

    /// How near a ship must come to a marker.
    pub fn marker_radius_m(self) -> f32 {
        let radius_ps = if self.are_portals_jammed() { JAMMER_RADIUS_PS } else { MARKER_RADIUS_PS };
        radius_ps * self.system.arena().ps()
    }

    /// The marker that the player's ship is at.
    pub fn marker_in_reach(self) -> Option<Vec2> {
        self.markers().find(|&at| self.system.player.is_within(at, self.marker_radius_m()))
    }

    /// Whether a blockade keeps every portal shut.
    pub fn are_portals_jammed(self) -> bool {
        self.active() == Some(Mission::Blockade)
    }

    /// The seconds that the ship must still spend beside the jammer.
    pub fn jammer_left_s(self) -> f32 {
        ticks(JAMMER_HOLD_S).saturating_sub(self.missions.held_ticks) as f32
            / TICKS_PER_SECOND as f32
    }

    /// The seconds until the mission is lost, if it has a limit.
    pub fn left_s(self) -> Option<f32> {
        Some((self.active()?.time_limit_s()? - self.system.since_arrival_s()).max(0.0))
    }

    /// The ship that the mission asks the player to protect, while it is in the arena.
    pub fn ally(self) -> Option<&'a Vessel> {
        self.system.arena().vessel(self.system.current.active_id(ShipTag::Ally)?)
    }

    /// How much more the ally can take, from 1 down to 0.
    pub fn ally_health(self) -> Option<f32> {
        let lost = self.ally()?.ship().lost_health_share(|_| true);
        Some((1.0 - lost / FATAL_HEALTH_SHARE).max(0.0))
    }

    /// Whether the enemies that have not arrived must wait for the mission to end.
    pub(super) fn holds_back_waves(self) -> bool {
        matches!(self.active(), Some(Mission::Duel | Mission::Derelicts))
    }

    /// How the mission has ended, if it has.
    pub(super) fn result(self) -> Option<MissionResult> {
        let Self { system, .. } = self;
        let mission = self.active()?;
        let has_ally =
            system.current.ship_positions(system.arena(), |tag| tag == ShipTag::Ally).count() > 0;
        let needs_ally = matches!(mission, Mission::Escort | Mission::Siege);
        if needs_ally && (!has_ally || self.ally_health() == Some(0.0)) {
            return Some(MissionResult::Lost);
        }
        let is_won = match mission {
            Mission::Ambush | Mission::Siege => system.is_cleared(),
            Mission::Escort => system.is_cleared() || self.has_freighter_arrived(),
            Mission::Blockade => self.jammer_left_s() == 0.0,
            Mission::Derelicts => system.map.residents_here().iter().all(|ship| ship.is_enemy()),
            Mission::Maze | Mission::FlareRace => self.markers().next().is_none(),
            Mission::Duel => system.fighting_residents().is_empty(),
        };
        if is_won {
            return Some(MissionResult::Won(self.prize(mission, system.square())));
        }
        (self.left_s() == Some(0.0)).then_some(MissionResult::Lost)
    }

    fn has_freighter_arrived(self) -> bool {
        let both = self.ally().zip(self.markers().next());
        both.is_some_and(|(ally, end)| {
            ally.motion().position.distance(end) < self.marker_radius_m()
        })
    }
}
