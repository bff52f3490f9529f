//! The rules of a scenario: how it starts and when it ends.

use hullsong_arena::{Arena, Arrival, Vessel};
use hullsong_content::{Content, Entrant, Scenario};
use hullsong_orbit::Tree;
use hullsong_pilot::{Pilot, ShipId};
use hullsong_ship::{Ship, ticks};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use crate::{Sky, galaxies};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Bout {
    pub(crate) player: Option<ShipId>,
    pub(crate) last_tick: u64,
    /// It began with two teams or more, and so ends when one is left.
    contested: bool,
    pub(crate) sky: Option<Box<(Sky, Tree<()>)>>,
}

impl Bout {
    pub(crate) fn start(content: &Content, scenario: &Scenario) -> (Self, Arena) {
        let (ships, seed) = (&scenario.ships, scenario.seed);
        let is_player = |ship: &Entrant| ship.name == "player" && !scenario.is_duel;
        let length_m = match ships.iter().find(|ship| is_player(ship)) {
            Some(player) => player.layout.length_m(),
            None => {
                ships.iter().map(|ship| ship.layout.length_m()).sum::<f32>() / ships.len() as f32
            }
        };
        let mut arena = Arena::new(content.rules(), length_m, seed.stream("combat"));
        let mut rng = ChaCha8Rng::seed_from_u64(seed.stream("pilots"));
        let sky = scenario.system.map(|at| {
            let galaxy = galaxies::shared(galaxies::stream_of(seed));
            Box::new(Sky::new(&galaxy, (at, galaxy.system(at)), |it| it * arena.ps(), 0, content))
        });
        let mut player = None;
        for entrant in ships {
            let ship = sky.iter().fold(Ship::new(entrant.layout.clone()), |ship, it| {
                it.0.acclimatise(ship, content)
            });
            let id = arena.enter(arrival_of(entrant, ship, &mut rng));
            player = player.or(is_player(entrant).then_some(id));
        }
        if let (true, [one, other]) = (scenario.is_duel, arena.vessels()) {
            let [one, other] = [one.id(), other.id()];
            arena.set_on(one, other);
            arena.set_on(other, one);
        }
        let bout = Self {
            player,
            last_tick: ticks(scenario.seconds).into(),
            contested: has_rivals(&arena),
            sky,
        };
        (bout, arena)
    }

    pub(crate) fn is_over(&self, ticks: u64, arena: &Arena) -> bool {
        ticks >= self.last_tick || (self.contested && !has_rivals(arena))
    }
}

/// A `ship` as the `entrant` has it start.
pub(crate) fn arrival_of(entrant: &Entrant, ship: Ship, rng: &mut ChaCha8Rng) -> Arrival {
    let pilot = Pilot::new(entrant.pilot, &entrant.script, rng).relieved_by(entrant.then);
    let mut arrival = Arrival::new(&entrant.name, ship, entrant.team, pilot, entrant.motion);
    (arrival.invulnerable, arrival.unlimited) = (entrant.invulnerable, entrant.unlimited);
    arrival
}

/// Whether two teams or more have a core.
fn has_rivals(arena: &Arena) -> bool {
    let mut teams = arena.vessels().iter().filter(|vessel| vessel.is_ship()).map(Vessel::team);
    teams.next().is_some_and(|first| teams.any(|team| team != first))
}
