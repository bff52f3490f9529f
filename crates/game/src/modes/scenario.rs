//! A scenario: ships that fly by their own pilots, until one team is left or time runs out.

use hullsong_arena::{Arena, Environment, HeldRule, ShipSpawn, Vessel};
use hullsong_content::{Content, Scenario, ScenarioShip};
use hullsong_pilot::{Pilot, PilotKind, ShipId};
use hullsong_ship::{Ship, Tweak, ticks};
use hullsong_starsystem::LiveSystem;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use super::fight_system::FightSystem;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct ScenarioMode {
    player: Option<ShipId>,
    last_tick: u64,
    /// Whether the scenario began with two teams or more, and so ends when one is left.
    is_contested: bool,
    system: Option<Box<FightSystem>>,
}

impl ScenarioMode {
    pub(crate) fn start(content: &Content, scenario: &Scenario) -> (Self, Arena) {
        let Scenario { ships, seed, .. } = scenario;
        let is_player = |ship: &ScenarioShip| ship.is_player() && !scenario.is_duel;
        let length_m = match ships.iter().find(|ship| is_player(ship)) {
            Some(player) => player.layout.ps_m(),
            None => ships.iter().map(|ship| ship.layout.ps_m()).sum::<f32>() / ships.len() as f32,
        };
        let mut arena = Arena::new(content.rules(), length_m, seed.derive("combat"));
        let system = scenario
            .system
            .map(|square| Box::new(FightSystem::new(*seed, square, &arena, content)));
        let mut rng = ChaCha8Rng::seed_from_u64(seed.derive("pilots"));
        let mut player = None;
        for listed in ships {
            let effects =
                system.as_ref().map_or(Vec::new(), |system| system.live().tweaks(content));
            let ship = ship_of(listed, effects, content);
            let id = arena.spawn(spawn_of(listed, ship, content, &mut rng));
            arena.set_perks(id, perk_rules(listed));
            player = player.or(is_player(listed).then_some(id));
        }
        if scenario.is_duel
            && let [one, other] = arena.vessels()
        {
            let [one, other] = [one.id(), other.id()];
            arena.provoke(one, other);
            arena.provoke(other, one);
        }
        let last_tick = ticks(scenario.seconds).into();
        (Self { player, last_tick, is_contested: has_rivals(&arena), system }, arena)
    }

    /// The ship that the scenario calls `player`, if any.
    pub(crate) fn player_ship(&self) -> Option<ShipId> {
        self.player
    }

    pub(crate) fn last_tick(&self) -> u64 {
        self.last_tick
    }

    pub(crate) fn system(&self) -> Option<&LiveSystem> {
        self.system.as_ref().map(|system| system.live())
    }

    /// Advances the orbits of the scenario's system by one tick, and returns what the `arena` must
    /// know of them.
    pub(crate) fn step_orbits(&mut self, arena: &Arena, content: &Content) -> Environment {
        self.system.as_mut().map(|system| system.step(arena, content)).unwrap_or_default()
    }

    pub(crate) fn is_over(&self, ticks: u64, arena: &Arena) -> bool {
        ticks >= self.last_tick || (self.is_contested && !has_rivals(arena))
    }
}

/// The ship that a scenario has `listed`, with what its perks and its system's `effects` do to its parts.
pub(crate) fn ship_of(listed: &ScenarioShip, mut effects: Vec<Tweak>, content: &Content) -> Ship {
    effects.extend(listed.perks.iter().flat_map(|perk| perk.parts.iter().cloned()));
    let ship = Ship::new(listed.layout.clone());
    if effects.is_empty() {
        ship
    } else {
        ship.with_tweaks(effects, content.catalogue()).unwrap_or(ship)
    }
}

pub(crate) fn perk_rules(listed: &ScenarioShip) -> Vec<HeldRule> {
    listed.perks.iter().flat_map(|perk| perk.held_rules(1)).collect()
}

/// Describes a `ship` for the arena, with the pilot, team and motion that a scenario has `listed`.
pub(crate) fn spawn_of(
    listed: &ScenarioShip,
    ship: Ship,
    content: &Content,
    rng: &mut ChaCha8Rng,
) -> ShipSpawn {
    let pilot = if listed.pilot == PilotKind::Warden {
        content.warden_pilot(&listed.layout)
    } else {
        Pilot::new(listed.pilot, &listed.script, rng).with_successor(listed.then)
    };
    ShipSpawn {
        invulnerable: listed.invulnerable,
        unlimited: listed.unlimited,
        ..ShipSpawn::new(&listed.name, ship, listed.team, pilot, listed.motion)
    }
}

/// Whether two teams or more still have a core.
fn has_rivals(arena: &Arena) -> bool {
    let mut teams = arena.vessels().iter().filter(|vessel| vessel.has_core()).map(Vessel::team);
    teams.next().is_some_and(|first| teams.any(|team| team != first))
}
