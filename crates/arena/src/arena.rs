//! The arena, and the order of a tick.

use std::collections::BTreeMap;

use hullsong_pilot::{Contact, Contacts, Envelope, Errand, Sensors, ShipId};
use hullsong_ship::Controls;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use crate::{
    Environment, Event, FlyingShell, Lap, Pass, Rules, SpreadingRing, Tally, Vessel, blasts::Blast,
    bounties::Bounty, neighbourhood::Neighbourhood, physics::Physics,
};

/// A player ship counts as at least this long.
pub(crate) const LEAST_PS_M: f32 = 8.0;

/// A patch of space with physics.
pub struct Arena {
    pub(crate) rules: Rules,
    /// In order of id.
    pub(crate) vessels: Vec<Vessel>,
    pub(crate) state: State,
    pub(crate) physics: Physics,
    /// What has happened so far in this tick.
    pub(crate) events: Vec<Event>,
    /// Who has been hurt so far in this tick, as an index into the vessels, and by whom.
    pub(crate) alarms: Vec<(usize, ShipId)>,
}

/// All that a save keeps, besides the vessels.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct State {
    pub(crate) ps: f32,
    pub(crate) next_id: ShipId,
    pub(crate) rng: ChaCha8Rng,
    pub(crate) shells: Vec<FlyingShell>,
    pub(crate) blasts: Vec<Blast>,
    pub(crate) rings: Vec<SpreadingRing>,
    pub(crate) bounties: Vec<Bounty>,
    pub(crate) tallies: BTreeMap<ShipId, Tally>,
    pub(crate) environment: Environment,
}

impl Arena {
    /// An empty arena in which the player's ship is `player_length_m` long.
    pub fn new(rules: Rules, player_length_m: f32, seed: u64) -> Self {
        let state = State {
            ps: player_length_m.max(LEAST_PS_M),
            next_id: ShipId::default(),
            rng: ChaCha8Rng::seed_from_u64(seed),
            shells: Vec::new(),
            blasts: Vec::new(),
            rings: Vec::new(),
            bounties: Vec::new(),
            tallies: BTreeMap::new(),
            environment: Environment::default(),
        };
        Self {
            rules,
            vessels: Vec::new(),
            state,
            physics: Physics::new(),
            events: Vec::new(),
            alarms: Vec::new(),
        }
    }

    /// Advances by one tick, and says what happened.
    pub fn step(&mut self, environment: &Environment) -> Vec<Event> {
        self.step_with_laps(environment, &mut |_| {})
    }

    /// The same, for a caller with a stopwatch.
    pub fn step_with_laps(&mut self, environment: &Environment, lap: Lap) -> Vec<Event> {
        self.surround(environment);
        self.separate_newcomers();
        self.pilots();
        self.songs();
        lap(Pass::Pilots);
        let beams = self.machines();
        self.interceptions();
        lap(Pass::Machines);
        self.weather();
        self.physics();
        lap(Pass::Physics);
        let neighbourhood = Neighbourhood::of(&self.vessels);
        self.shots(&beams, &neighbourhood);
        self.blasts(&neighbourhood);
        self.raise_alarms();
        lap(Pass::Shots);
        self.heat();
        lap(Pass::Heat);
        self.breakage();
        lap(Pass::Breakage);
        self.bounties();
        lap(Pass::Rules);
        std::mem::take(&mut self.events)
    }

    fn contacts(&self) -> Contacts {
        let contact = |Vessel { ship, status }: &Vessel| {
            Some(Contact::of(status.id, status.team, ship, &status.motion)?.flown_by(&status.pilot))
        };
        Contacts::new(self.vessels.iter().filter_map(contact).collect())
    }

    /// What the ace would do now on an `errand`, at the helm of a ship.
    pub fn ask_the_ace(&self, id: ShipId, errand: Errand) -> Option<Controls> {
        let (Vessel { ship, status }, contacts) = (self.vessel(id)?, self.contacts());
        Sensors::new(
            id,
            ship,
            &status.motion,
            &contacts,
            self.ps(),
            &self.rules.pilots,
            &self.rules.ships,
        )?
        .in_space(&self.state.environment.space)
        .as_ace(errand)
    }

    /// The limits that the player's autopilot would fly a ship within.
    pub fn envelope(&self, id: ShipId) -> Option<Envelope> {
        Some(Envelope::of(&self.vessel(id)?.ship, &self.rules.ships))
    }

    fn pilots(&mut self) {
        let contacts = self.contacts();
        let (ps, doctrine) = (self.state.ps, &self.rules.pilots);
        for vessel in self.vessels.iter_mut().filter(|vessel| vessel.is_fighter()) {
            let Vessel { ship, status } = vessel;
            if let Some(sensors) = Sensors::new(
                status.id,
                ship,
                &status.motion,
                &contacts,
                ps,
                doctrine,
                &self.rules.ships,
            ) {
                let sensors = sensors.in_space(&self.state.environment.space);
                status.controls = status.pilot.decide(&sensors, &mut self.state.rng);
            }
            vessel.settle();
        }
    }

    fn heat(&mut self) {
        for vessel in &mut self.vessels {
            vessel.ship.spread_heat(&self.rules.ships);
        }
    }

    pub(crate) fn new_id(&mut self) -> ShipId {
        let next = self.state.next_id.next();
        std::mem::replace(&mut self.state.next_id, next)
    }

    pub(crate) fn index_of(&self, id: ShipId) -> Option<usize> {
        self.vessels.binary_search_by_key(&id, Vessel::id).ok()
    }

    /// The length of a player ship in metres: the unit of stand-offs and weapon reach.
    pub fn ps(&self) -> f32 {
        self.state.ps
    }

    /// Every ship and piece, in order of id.
    pub fn vessels(&self) -> &[Vessel] {
        &self.vessels
    }

    /// One ship or piece, while it lasts.
    pub fn vessel(&self, id: ShipId) -> Option<&Vessel> {
        self.index_of(id).map(|index| &self.vessels[index])
    }

    /// The shells in flight.
    pub fn shells(&self) -> &[FlyingShell] {
        &self.state.shells
    }

    /// The rings on their way out.
    pub fn spreading_rings(&self) -> &[SpreadingRing] {
        &self.state.rings
    }

    /// The score of every ship that has entered, dead or alive, in order of id.
    pub fn tallies(&self) -> impl Iterator<Item = (ShipId, &Tally)> {
        self.state.tallies.iter().map(|(&id, tally)| (id, tally))
    }

    /// One ship's score.
    pub fn tally(&self, id: ShipId) -> Option<&Tally> {
        self.state.tallies.get(&id)
    }
}
