//! The arena, and the order of a tick.

use std::collections::BTreeMap;

use hullsong_economy::checked;
use hullsong_pilot::{
    AiGoal, Contact, Contacts, FlightEnvelope, Obstacle, Pilot, Sensors, ShipId, Warden,
};
use hullsong_ship::{Controls, MAX_SIDE, MIN_PS_M};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Deserializer, Serialize};

use crate::{
    ArenaRules, DamageCause, Environment, Event, FlyingShell, HeldRule, Pass, PassCallback,
    ShipStats, SongRing, Vessel,
    blasts::Blast,
    bounties::Bounty,
    crowding, interception,
    perks::{self, Perks},
    physics::Physics,
    spatial_grid::SpatialGrid,
    vessel::DamageSource,
    wardens,
};

/// A patch of space in which ships fly and fight.
pub struct Arena {
    pub(crate) rules: ArenaRules,
    /// The ships and pieces, in order of id.
    pub(crate) vessels: Vec<Vessel>,
    pub(crate) state: State,
    pub(crate) physics: Physics,
    /// What has happened so far in this tick.
    pub(crate) events: Vec<Event>,
    /// Each vessel damaged so far in this tick, and its attacker.
    pub(crate) alarms: Vec<(ShipId, ShipId)>,
}

/// All that a save keeps, besides the vessels.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct State {
    #[serde(deserialize_with = "checked_ps")]
    pub(crate) ps: f32,
    pub(crate) next_id: ShipId,
    pub(crate) rng: ChaCha8Rng,
    pub(crate) shells: Vec<FlyingShell>,
    pub(crate) blasts: Vec<Blast>,
    pub(crate) rings: Vec<SongRing>,
    pub(crate) bounties: Vec<Bounty>,
    pub(crate) stats: BTreeMap<ShipId, ShipStats>,
    pub(crate) environment: Environment,
    #[serde(default, skip_serializing_if = "Perks::is_empty")]
    pub(crate) perks: Perks,
}

/// Reads the stored length of a PS, with some room for rounding.
pub fn checked_ps<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f32, D::Error> {
    let range = f64::from(MIN_PS_M) - 0.1..=f64::from(MAX_SIDE) + 0.1;
    checked::within(deserializer, "the length of a PS", range)
}

impl Arena {
    /// An empty arena in which the player's ship is `ps_m` long.
    pub fn new(rules: ArenaRules, ps_m: f32, seed: u64) -> Self {
        let state = State {
            ps: ps_m.max(MIN_PS_M),
            next_id: ShipId::default(),
            rng: ChaCha8Rng::seed_from_u64(seed),
            shells: Vec::new(),
            blasts: Vec::new(),
            rings: Vec::new(),
            bounties: Vec::new(),
            stats: BTreeMap::new(),
            environment: Environment::default(),
            perks: Perks::default(),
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

    /// Advances the arena by one tick, and returns what happened.
    pub fn step(&mut self, environment: &Environment) -> Vec<Event> {
        self.step_profiled(environment, &mut |_| {})
    }

    /// Advances the arena by one tick, and calls `on_pass_end` after each pass so that it can be
    /// timed.
    pub fn step_profiled(
        &mut self,
        environment: &Environment,
        on_pass_end: PassCallback,
    ) -> Vec<Event> {
        self.set_environment(environment);
        crowding::separate_newcomers(&mut self.vessels, &self.physics, &environment.space.bodies);
        self.run_pilots();
        self.run_songs();
        on_pass_end(Pass::Pilots);
        let pulses = self.run_machines();
        interception::shoot_down_shells(
            &mut self.vessels,
            &mut self.state.shells,
            self.state.ps,
            &mut self.events,
        );
        on_pass_end(Pass::Machines);
        environment.apply_to(&mut self.vessels, &self.rules.ships);
        self.run_physics();
        on_pass_end(Pass::Physics);
        let grid = SpatialGrid::of(&self.vessels);
        self.run_shots(&pulses, &grid);
        self.run_blasts(&grid);
        self.raise_alarms();
        on_pass_end(Pass::Shots);
        self.spread_heat();
        on_pass_end(Pass::Heat);
        self.run_breakage();
        on_pass_end(Pass::Breakage);
        perks::run(self);
        self.run_bounties();
        on_pass_end(Pass::Rules);
        std::mem::take(&mut self.events)
    }

    fn contacts(&self) -> Contacts {
        let contact = |Vessel { ship, status }: &Vessel| {
            Some(
                Contact::of(status.id, status.team, ship, &status.motion)?
                    .with_pilot(&status.pilot),
            )
        };
        let is_debris =
            |vessel: &&Vessel| !vessel.is_active() && (!vessel.has_core() || vessel.is_moored());
        let debris = self.vessels.iter().filter(is_debris).map(|vessel| Obstacle {
            centre: vessel.motion().position,
            velocity: vessel.motion().velocity,
            radius_m: vessel.ship.mass().radius_m,
        });
        let wardens = self.vessels.iter().filter_map(|vessel| wardens::contact_of(vessel, self));
        Contacts::new(self.vessels.iter().filter_map(contact).collect())
            .with_wardens(wardens.collect())
            .with_debris(debris.collect())
    }

    /// The controls that the ace would use for `goal` in this tick, if it flew the ship `id`.
    pub fn ace_controls(&self, id: ShipId, goal: AiGoal) -> Option<Controls> {
        let Vessel { ship, status } = self.vessel(id)?;
        let contacts = self.contacts();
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
        .ace_controls(goal)
    }

    /// The limits that the player's autopilot would fly a ship within.
    pub fn envelope(&self, id: ShipId) -> Option<FlightEnvelope> {
        Some(FlightEnvelope::of(&self.vessel(id)?.ship, &self.rules.ships))
    }

    fn run_pilots(&mut self) {
        let contacts = self.contacts();
        let ps = self.state.ps;
        let pilot_rules = &self.rules.pilots;
        for vessel in self.vessels.iter_mut().filter(|vessel| vessel.is_piloted()) {
            let Vessel { ship, status } = vessel;
            let stage_of = |pilot: &Pilot| pilot.as_warden().map(Warden::stage);
            let stage_before = stage_of(&status.pilot);
            let was_charging = status.pilot.burst_charge().is_some();
            if let Some(sensors) = Sensors::new(
                status.id,
                ship,
                &status.motion,
                &contacts,
                ps,
                pilot_rules,
                &self.rules.ships,
            ) {
                let sensors = sensors.in_space(&self.state.environment.space);
                status.controls = status.pilot.decide(&sensors, &mut self.state.rng);
            }
            let stage = stage_of(&status.pilot);
            ship.set_exposure(status.pilot.as_warden().map(Warden::exposure).unwrap_or_default());
            let (id, at) = (status.id, status.motion.position);
            let begun = stage.filter(|_| stage != stage_before);
            self.events.extend(begun.map(|stage| Event::WardenStageBegan { ship: id, stage, at }));
            if !was_charging && status.pilot.burst_charge().is_some() {
                self.events.push(Event::ChargeBegan { ship: id, at });
            }
            vessel.rest_engines_if_landed();
        }
    }

    fn spread_heat(&mut self) {
        for index in 0..self.vessels.len() {
            self.vessels[index].ship.spread_heat(&self.rules.ships);
            // Melting goes to the credit of whoever hit the ship last.
            self.credit_damage(index, self.vessels[index].status.attacker, DamageCause::Heat);
        }
    }

    /// Adds the health that the vessel at `index` has just lost to its stats, and to its attacker's.
    /// Wreckage and drones have no stats, and count for neither.
    pub(crate) fn credit_damage(
        &mut self,
        index: usize,
        by: Option<DamageSource>,
        cause: DamageCause,
    ) {
        let victim = &mut self.vessels[index];
        let damage = f64::from(victim.ship.take_damage_tally());
        if damage > 0.0
            && let Some(stats) = self.state.stats.get_mut(&victim.id())
        {
            stats.damage_taken += damage;
            let attacker = by.filter(|by| by.ship != victim.id());
            if let Some(stats) = attacker.and_then(|by| self.state.stats.get_mut(&by.ship)) {
                stats.damage_dealt += damage;
            }
            self.events.push(Event::Damaged {
                ship: victim.id(),
                by: attacker.map(|by| by.ship),
                cause: if attacker.is_some_and(|by| by.by_drone) {
                    DamageCause::Drone
                } else {
                    cause
                },
                amount: damage as f32,
            });
        }
    }

    pub(crate) fn new_id(&mut self) -> ShipId {
        let next = self.state.next_id.next();
        std::mem::replace(&mut self.state.next_id, next)
    }

    pub(crate) fn index_of(&self, id: ShipId) -> Option<usize> {
        self.vessels.binary_search_by_key(&id, Vessel::id).ok()
    }

    /// The length of a PS in metres, which is the unit of stand-offs and weapon
    /// ranges.
    pub fn ps(&self) -> f32 {
        self.state.ps
    }

    /// Every ship and piece, in order of id.
    pub fn vessels(&self) -> &[Vessel] {
        &self.vessels
    }

    /// The ship or piece with this id, if it still exists.
    pub fn vessel(&self, id: ShipId) -> Option<&Vessel> {
        self.index_of(id).map(|index| &self.vessels[index])
    }

    /// The environment of the last step.
    pub fn environment(&self) -> &Environment {
        &self.state.environment
    }

    /// How many pairs of bodies touched in the last tick.
    pub fn touching_pairs(&self) -> usize {
        self.physics.touching_pairs()
    }

    /// The shells in flight.
    pub fn shells(&self) -> &[FlyingShell] {
        &self.state.shells
    }

    /// The rings of the songs that are still spreading.
    pub fn song_rings(&self) -> &[SongRing] {
        &self.state.rings
    }

    /// The rules that a ship's perks give it.
    pub fn perks_of(&self, id: ShipId) -> &[HeldRule] {
        self.state.perks.rules.get(&id).map_or(&[], Vec::as_slice)
    }

    /// The stats of every ship that has spawned here, dead or alive, in order of id.
    pub fn all_stats(&self) -> impl Iterator<Item = (ShipId, &ShipStats)> {
        self.state.stats.iter().map(|(&id, stats)| (id, stats))
    }

    /// The stats of one ship, dead or alive.
    pub fn stats(&self, id: ShipId) -> Option<&ShipStats> {
        self.state.stats.get(&id)
    }
}
