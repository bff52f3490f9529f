//! Who takes part in a match, where, and to what end.

use std::{f32::consts::TAU, sync::Arc};

use glam::Vec2;
use hullsong_content::{Content, Scenario, ScenarioShip, Seed, pilot_of};
use hullsong_galaxy::Square;
use hullsong_pilot::{Motion, PilotKind, Team};
use hullsong_ship::{DesignPilot, Layout};
use hullsong_starsystem::TOWARD_HOST;
use serde::{Deserialize, Serialize};

use crate::{MATCH_S, PlayerId};

/// How many teams a match can have.
pub const MAX_TEAMS: u8 = 4;
/// Teams start this far from the middle of the ring.
const START_RADIUS_PS: f32 = 6.0;
/// The gap between the ships of one team at the start.
const GAP_PS: f32 = 0.8;
/// A wave appears this far from the middle of the ring.
const WAVE_RADIUS_PS: f32 = 12.0;
/// In a star system, the middle of the ring lies this much farther from the host than a run's arrival
/// point, which keeps the host outside the ring.
const HOST_CLEARANCE_PS: f32 = 11.0;
const OPEN_SIDE_RAD: f32 = 0.6 * TAU;
const MAX_WAVE_SHIPS: usize = 8;
/// The team of every wave.
pub(super) const WAVE_TEAM: Team = Team(MAX_TEAMS as i32);

/// Who flies a ship in a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Crew {
    /// A person, whose commands carry this id.
    Person(PlayerId),
    /// One of the game's pilots.
    Pilot(DesignPilot),
}

/// What a match is played for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MatchGoal {
    /// The last team with a core wins.
    #[default]
    Versus,
    /// Everyone is on one team, against Skirmish's waves from this tier on.
    Waves(u32),
}

/// One ship of a match.
#[derive(Clone, Debug)]
pub struct Entrant {
    /// Its design, which must be able to fly.
    pub layout: Arc<Layout>,
    /// Its team, from 0. Against waves, it is ignored.
    pub team: u8,
    /// Who flies it.
    pub crew: Crew,
}

/// Everything that decides how a match starts.
#[derive(Clone, Debug, Default)]
pub struct MatchSetup {
    /// What the match is played for.
    pub goal: MatchGoal,
    /// The ships.
    pub entrants: Vec<Entrant>,
    /// Any text. It picks the galaxy, and with the number of the round, all that is random.
    pub seed: String,
    /// The system of the seed's galaxy to fight in. With none, the fight is in empty space.
    pub system: Option<Square>,
}

impl MatchSetup {
    /// Whether the match has someone to fight.
    pub fn has_opponents(&self) -> bool {
        match self.goal {
            MatchGoal::Versus => self.entrants.iter().any(|one| one.team != self.entrants[0].team),
            MatchGoal::Waves(_) => !self.entrants.is_empty(),
        }
    }

    /// The mean PS of the ships, which is the PS of their arena.
    pub(super) fn ps_m(&self) -> f32 {
        let total: f32 = self.entrants.iter().map(|entrant| entrant.layout.ps_m()).sum();
        total / self.entrants.len().max(1) as f32
    }

    /// The middle of the ring.
    pub(super) fn centre(&self) -> Vec2 {
        self.system.map_or(Vec2::ZERO, |_| -TOWARD_HOST * HOST_CLEARANCE_PS * self.ps_m())
    }

    /// The entrants at their starting places: each team abreast, facing the middle. A ship that a person
    /// would fly has its design's pilot.
    pub(super) fn starting_ships(&self) -> Vec<ScenarioShip> {
        let team_of = |entrant: &Entrant| match self.goal {
            MatchGoal::Versus => entrant.team.min(MAX_TEAMS - 1),
            MatchGoal::Waves(_) => 0,
        };
        let mut teams = Vec::from_iter(self.entrants.iter().map(team_of));
        teams.sort_unstable();
        teams.dedup();
        let lengths = self.entrants.iter().map(|entrant| entrant.layout.length_m());
        let spacing_m = lengths.fold(0.0, f32::max) + GAP_PS * self.ps_m();
        let largest_team = teams
            .iter()
            .map(|&team| self.entrants.iter().filter(|entrant| team_of(entrant) == team).count());
        // With more than two teams, a long line would run into its neighbours.
        let least_radius_m = match teams.len() {
            ..=2 => spacing_m / 2.0,
            _ => spacing_m * (largest_team.max().unwrap_or(1) as f32 / 2.0 + 0.5),
        };
        let radius_m =
            if teams.len() == 1 { 0.0 } else { least_radius_m.max(START_RADIUS_PS * self.ps_m()) };
        let ships = self.entrants.iter().enumerate().map(|(index, entrant)| {
            let team = team_of(entrant);
            let is_ally = |other: &&Entrant| team_of(other) == team;
            let place = self.entrants[..index].iter().filter(is_ally).count() as f32;
            let allies = self.entrants.iter().filter(is_ally).count() as f32;
            let side = teams.partition_point(|&other| other < team) as f32;
            // Four teams take the corners, since a screen is short at its top and its foot.
            let first_bearing = if teams.len() == 4 { 0.375 * TAU } else { 0.5 * TAU };
            let bearing = first_bearing + TAU * side / teams.len() as f32;
            let outward = Vec2::from_angle(bearing);
            let at =
                outward * radius_m + outward.perp() * spacing_m * (place - (allies - 1.0) / 2.0);
            let pilot = match entrant.crew {
                Crew::Pilot(pilot) => pilot,
                Crew::Person(_) => entrant.layout.design().pilot(),
            };
            let motion = Motion::at_rest(self.centre() + at, bearing + TAU / 4.0);
            ScenarioShip::new(entrant.layout.clone(), Team(team.into()), pilot.into(), motion)
        });
        ships.collect()
    }

    /// The match as a scenario, in which pilots fly every ship. Against waves, it has only the first.
    pub fn scenario(&self, content: &Content) -> Scenario {
        let mut ships = self.starting_ships();
        if let MatchGoal::Waves(tier) = self.goal {
            let first = content.skirmish().first_wave_of(tier).unwrap_or(0);
            ships.extend(wave_ships(
                first,
                self.entrants.len(),
                (self.centre(), 0.0),
                self.ps_m(),
                content,
            ));
        }
        // A number keeps the names apart, and keeps a design called `player` from being the player.
        for (ship, number) in ships.iter_mut().zip(1..) {
            ship.name = format!("{} {number}", ship.name);
        }
        Scenario {
            seed: Seed::from_text(&self.seed),
            seconds: MATCH_S,
            ships,
            system: self.system,
            is_duel: false,
            encounter: None,
            choices: Vec::new(),
        }
    }
}

/// The ships of Skirmish's wave at an `index`, round the ring's `centre` from a `bearing` on. There are half
/// as many again for each of the `defenders` after the first, but never a second Warden.
pub(super) fn wave_ships(
    index: usize,
    defenders: usize,
    (centre, bearing): (Vec2, f32),
    ps: f32,
    content: &Content,
) -> Vec<ScenarioShip> {
    let wave = content.skirmish().wave(index);
    let count = (wave.enemies.len() * (defenders + 1)).div_ceil(2).min(MAX_WAVE_SHIPS);
    let extras = wave.enemies.iter().filter(|&&family| pilot_of(family) != PilotKind::Warden);
    let families = Vec::from_iter(wave.enemies.iter().chain(extras.cycle()).take(count));
    let ships = families.iter().enumerate().filter_map(|(place, &&family)| {
        let layout = content.family_ship(family, wave.tier)?;
        let turn = (bearing / TAU + place as f32 / families.len() as f32).fract();
        // A ring that is off the origin has a host behind it, so its waves come from the open side.
        let bearing = match centre.try_normalize() {
            Some(open_side) => open_side.to_angle() + OPEN_SIDE_RAD * (turn - 0.5),
            None => TAU * turn,
        };
        let at = centre + Vec2::from_angle(bearing) * (WAVE_RADIUS_PS * ps + layout.length_m());
        let motion = Motion::at_rest(at, bearing + TAU / 4.0);
        Some(ScenarioShip::new(layout.clone(), WAVE_TEAM, pilot_of(family), motion))
    });
    ships.collect()
}
