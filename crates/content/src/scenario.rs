//! Scenarios: fights or encounters that are set up by a file.

mod file;
mod text;

use std::{num::NonZeroU8, sync::Arc};

use glam::Vec2;
use hullsong_galaxy::Square;
use hullsong_pilot::{Motion, PilotKind, ScriptStep, Team};
use hullsong_ship::{DesignPilot, Layout};

pub(crate) use self::file::{MAX_SHIPS, read};
pub use self::text::scenario_file_text;
use crate::Seed;

/// The name that marks a ship as the player's.
const PLAYER_NAME: &str = "player";
const MAX_SECONDS: f32 = 86_400.0;

/// The ships of a duel start this many PS of the larger one apart.
const DUEL_DISTANCE_PS: f32 = 14.0;
/// A ship that is flown by its wires must start within range of its sensors, so such a duel starts this
/// many of the ships' mean PS apart.
const WIRED_DUEL_DISTANCE_PS: f32 = 13.0;

/// A fight, ready to start.
#[derive(Clone, Debug)]
pub struct Scenario {
    /// The seed of all that is random in the fight.
    pub seed: Seed,
    /// The time limit.
    pub seconds: f32,
    /// The ships, in the order of the file.
    pub ships: Vec<ScenarioShip>,
    /// The system of the seed's galaxy to fight in. Positions are then measured from where ships arrive.
    pub system: Option<Square>,
    /// Whether the two ships hunt each other at any range. Neither is then the player's, whatever its
    /// name.
    pub is_duel: bool,
    /// The id of the encounter that the scenario stages.
    pub encounter: Option<String>,
    /// The choices to take in that encounter as they come up, each counted from 1.
    pub choices: Vec<NonZeroU8>,
}

/// One ship of a scenario.
#[derive(Clone, Debug)]
pub struct ScenarioShip {
    /// The ship's name in reports.
    pub name: String,
    /// The ship's design.
    pub layout: Arc<Layout>,
    /// The ship's team.
    pub team: Team,
    /// The ship's pilot.
    pub pilot: PilotKind,
    /// The steps that a script pilot follows.
    pub script: Vec<ScriptStep>,
    /// The pilot that takes over when the script ends.
    pub then: Option<PilotKind>,
    /// The ship's position and velocity at the start.
    pub motion: Motion,
    /// Whether shots neither damage nor push the ship.
    pub invulnerable: bool,
    /// Whether the ship's stores never run out.
    pub unlimited: bool,
    /// The ship's perks.
    pub perks: Vec<Arc<crate::Perk>>,
}

impl ScenarioShip {
    /// A ship with no script, no perks and no special rules, named after its design.
    pub fn new(layout: Arc<Layout>, team: Team, pilot: PilotKind, motion: Motion) -> Self {
        Self {
            name: layout.design().name().into(),
            layout,
            team,
            pilot,
            script: Vec::new(),
            then: None,
            motion,
            invulnerable: false,
            unlimited: false,
            perks: Vec::new(),
        }
    }

    /// Whether the ship is called `player`. That ship sets the length of a PS.
    pub fn is_player(&self) -> bool {
        self.name == PLAYER_NAME
    }
}

impl Scenario {
    /// A duel between two ships, of teams 0 and 1. They start out of each other's range, and `seed`
    /// decides which way each faces.
    pub fn duel(ships: [(Arc<Layout>, DesignPilot); 2], seed: Seed, seconds: f32) -> Self {
        let [first_m, second_m] = ships.each_ref().map(|(layout, _)| layout.ps_m());
        let distance_m = if ships.iter().any(|&(_, pilot)| pilot == DesignPilot::Wires) {
            WIRED_DUEL_DISTANCE_PS * first_m.midpoint(second_m)
        } else {
            DUEL_DISTANCE_PS * first_m.max(second_m)
        };
        let ships = (0..).zip(ships).map(|(side, (layout, pilot))| {
            let angle_deg = (seed.derive(&format!("heading {side}")) % 360) as f32;
            let motion =
                Motion::at_rest(Vec2::X * distance_m * side as f32, angle_deg.to_radians());
            ScenarioShip::new(layout, Team(side), pilot.into(), motion)
        });
        Self {
            seed,
            seconds,
            ships: ships.collect(),
            system: None,
            is_duel: true,
            encounter: None,
            choices: Vec::new(),
        }
    }

    /// The ship that is called `player`, if there is one.
    pub fn player(&self) -> Option<&ScenarioShip> {
        self.ships.iter().find(|ship| ship.is_player())
    }

    /// Checks a scenario's time limit, whether it comes from a file or from the command line.
    pub fn check_seconds(seconds: f32) -> Result<f32, &'static str> {
        let is_allowed = (0.0..=MAX_SECONDS).contains(&seconds);
        is_allowed.then_some(seconds).ok_or("seconds must be from 0 to the limit of 86,400")
    }
}
