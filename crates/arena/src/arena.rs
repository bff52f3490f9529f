//! The arena, and the order of a tick.

use std::collections::BTreeMap;

use glam::Vec2;
use hullsong_pilot::{Contact, Helm, SPOTS_PS, Sensors, ShipId};
use hullsong_ship::Ship;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use crate::{
    Arrival, Event, FlyingShell, Rules, Tally, Vessel, blasts::Blast, bounties::Bounty,
    neighbourhood::Neighbourhood, physics::Physics, vessel::Status,
};

/// A player ship counts as at least this long.
const LEAST_PS_M: f32 = 8.0;

/// What surrounds an arena during a step. The default is empty space.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Environment {
    /// Pulls ships and shells alike, in m/s².
    pub gravity: Vec2,
}

/// A patch of space with physics.
pub struct Arena {
    pub(crate) rules: Rules,
    /// In order of id.
    pub(crate) vessels: Vec<Vessel>,
    pub(crate) state: State,
    pub(crate) physics: Physics,
    /// What has happened so far in this tick.
    pub(crate) events: Vec<Event>,
}

/// All that a save keeps, besides the vessels.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct State {
    pub(crate) ps: f32,
    pub(crate) next_id: ShipId,
    pub(crate) rng: ChaCha8Rng,
    pub(crate) shells: Vec<FlyingShell>,
    pub(crate) blasts: Vec<Blast>,
    pub(crate) bounties: Vec<Bounty>,
    pub(crate) tallies: BTreeMap<ShipId, Tally>,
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
            bounties: Vec::new(),
            tallies: BTreeMap::new(),
        };
        Self { rules, vessels: Vec::new(), state, physics: Physics::new(), events: Vec::new() }
    }

    /// Advances by one tick, and says what happened.
    pub fn step(&mut self, environment: &Environment) -> Vec<Event> {
        self.pilots();
        let beams = self.machines();
        self.physics(environment);
        let neighbourhood = Neighbourhood::of(&self.vessels);
        self.shots(&beams, &neighbourhood, environment);
        self.blasts(&neighbourhood);
        self.heat();
        self.breakage();
        self.bounties();
        std::mem::take(&mut self.events)
    }

    fn pilots(&mut self) {
        let contacts: Vec<_> = (self.vessels.iter())
            .filter_map(|Vessel { ship, status }| {
                Some(
                    Contact::of(status.id, status.team, ship, &status.motion)?
                        .flown_by(&status.pilot),
                )
            })
            .collect();
        let (ps, doctrine) = (self.state.ps, &self.rules.pilots);
        for Vessel { ship, status } in self.vessels.iter_mut().filter(|vessel| vessel.is_fighter())
        {
            if let Some(sensors) =
                Sensors::new(status.id, ship, &status.motion, &contacts, ps, doctrine)
            {
                status.controls = status.pilot.decide(&sensors, &mut self.state.rng);
            }
        }
    }

    fn heat(&mut self) {
        for vessel in &mut self.vessels {
            vessel.ship.spread_heat(&self.rules.ships);
        }
    }

    /// Notes who hurt the vessel at `index`. It goes after them, with its neighbours; a hulk
    /// alerts its whole team.
    pub(crate) fn blame(&mut self, index: usize, attacker: ShipId) {
        let victim = &self.vessels[index];
        let (team, position, is_hulk) =
            (victim.team(), victim.motion().position, !victim.is_fighter());
        if !victim.is_ship() || self.tally(attacker).is_none_or(|tally| tally.team() == team) {
            return;
        }
        self.vessels[index].status.attacker = Some(attacker);
        let earshot_m = if is_hulk { f32::INFINITY } else { SPOTS_PS * self.state.ps };
        for (other, Vessel { status, .. }) in self.vessels.iter_mut().enumerate() {
            if status.team == team && status.motion.position.distance(position) <= earshot_m {
                status.pilot.provoke(attacker, other == index);
            }
        }
    }

    /// Brings a ship in.
    pub fn enter(&mut self, arrival: Arrival) -> ShipId {
        let Arrival { name, ship, team, pilot, motion, invulnerable, unlimited } = arrival;
        let id = self.new_id();
        let moored = ship.layout().is_hulk() && motion.velocity == Vec2::ZERO;
        let status =
            Status { pilot, invulnerable, unlimited, moored, ..Status::new(id, team, motion) };
        let vessel = Vessel { ship, status };
        self.state.tallies.insert(id, Tally::new(name, &vessel));
        self.vessels.push(vessel);
        id
    }

    /// Takes a ship out, as it is, to enter another arena.
    pub fn leave(&mut self, id: ShipId) -> Option<Arrival> {
        let index = self.index_of(id)?;
        let name = self.state.tallies.remove(&id)?.name().into();
        let Vessel { ship, status } = self.vessels.remove(index);
        let Status { team, pilot, motion, invulnerable, unlimited, .. } = status;
        Some(Arrival { name, ship, team, pilot, motion, invulnerable, unlimited })
    }

    /// Swaps a ship for a rebuilt one, which keeps its id, its pilot and its motion. The drones
    /// that the old one launched shut down.
    pub fn refit(&mut self, id: ShipId, ship: Ship) {
        for drone in self.vessels.iter_mut().filter(|it| it.status.mother == Some(id)) {
            drone.ship.shut_down();
        }
        if let Some(index) = self.index_of(id) {
            let vessel = &mut self.vessels[index];
            vessel.ship = ship;
            vessel.status.revision += 1;
        }
    }

    /// Puts the player at the helm of a ship.
    pub fn take_helm(&mut self, id: ShipId, helm: Helm) {
        if let Some(index) = self.index_of(id) {
            self.vessels[index].status.pilot.take_helm(helm);
        }
    }

    /// Sets the pilot of `hunter` on `prey`, at any range.
    pub fn set_on(&mut self, hunter: ShipId, prey: ShipId) {
        if let Some(index) = self.index_of(hunter) {
            self.vessels[index].status.pilot.provoke(prey, true);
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

    /// The score of every ship that has entered, dead or alive, in order of id.
    pub fn tallies(&self) -> impl Iterator<Item = (ShipId, &Tally)> {
        self.state.tallies.iter().map(|(&id, tally)| (id, tally))
    }

    /// One ship's score.
    pub fn tally(&self, id: ShipId) -> Option<&Tally> {
        self.state.tallies.get(&id)
    }
}
