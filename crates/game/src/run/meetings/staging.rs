//! A run that is set up to show one encounter, with no enemy of the system's own.

use hullsong_arena::Arena;
use hullsong_content::{Content, Scenario, Seed};
use hullsong_encounter::Setting;
use hullsong_galaxy::{Nature, Square};
use hullsong_ship::{Ship, ticks};
use serde::{Deserialize, Serialize};

use crate::{
    Difficulty, ENEMY_TEAM, PLAYER_TEAM,
    run::{Run, Turn},
    scenario::arrival_of,
};

/// A choice is taken once it has been open this long.
const PONDERS_S: f32 = 2.0;
const SYSTEMS_LOOKED_AT: usize = 60;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(in crate::run) struct Staging {
    /// For a scenario, its last tick. It is flown by the scenario's pilot.
    pub(in crate::run) last_tick: Option<u64>,
    /// The indices of the choices to take, the next one last.
    choices: Vec<usize>,
}

impl Run {
    /// For a player to fly, in the starter.
    pub(crate) fn trying(content: &Content, seed: &str, id: &str) -> (Self, Arena) {
        let (mut run, mut arena) =
            Self::start(content, (seed, Seed::from_text(seed)), Difficulty::Easy);
        let mut turn = Turn { run: &mut run, arena: &mut arena, content, events: &mut Vec::new() };
        turn.stage(id, None, Ship::new(content.run().player.clone()), Staging::default());
        (run, arena)
    }

    /// For a scenario. Its ships stand as it says, counted from the one called `player`.
    pub(crate) fn staged(
        content: &Content,
        scenario: &Scenario,
        id: &str,
    ) -> Option<(Self, Arena)> {
        let player = scenario.ships.iter().find(|it| it.name == "player")?;
        let (mut run, mut arena) = Self::start(content, ("", scenario.seed), Difficulty::Normal);
        let choices = scenario.choices.iter().rev().map(|it| usize::from(it.get() - 1)).collect();
        let staging = Staging { last_tick: Some(ticks(scenario.seconds).into()), choices };
        let mut turn = Turn { run: &mut run, arena: &mut arena, content, events: &mut Vec::new() };
        turn.stage(id, scenario.system, Ship::new(player.layout.clone()), staging);
        let mut own = arena.leave(run.player);
        for entrant in &scenario.ships {
            let is_own = entrant.name == "player";
            let ship = own
                .take_if(|_| is_own)
                .map_or_else(|| Ship::new(entrant.layout.clone()), |it| it.ship);
            let mut arrival = arrival_of(entrant, ship, &mut run.combat);
            arrival.team = if entrant.team == player.team { PLAYER_TEAM } else { ENEMY_TEAM };
            arrival.motion.position -= player.motion.position;
            let id = arena.enter(arrival);
            run.player = if is_own { id } else { run.player };
        }
        Some((run, arena))
    }

    /// The last tick, if it is a scenario.
    pub(crate) fn last_tick(&self) -> Option<u64> {
        self.staging.as_ref()?.last_tick
    }
}

impl Turn<'_> {
    pub(super) fn stage(&mut self, id: &str, system: Option<Square>, ship: Ship, staging: Staging) {
        let Some(encounter) = self.content.compendium().encounter(id) else { return };
        let (galaxy, view) = (self.run.galaxy().clone(), self.view());
        let people = view.peoples().iter().position(|it| it.attitude.id() == id);
        let usual: Vec<_> = galaxy
            .by_distance(galaxy.home().middle())
            .filter(|&it| view.is_plain(it))
            .take(SYSTEMS_LOOKED_AT)
            .collect();
        self.run.staging = Some(staging);
        for at in system.map_or(usual, |it| vec![it]) {
            self.run.meetings.erased.extend((encounter.setting == Setting::Vanished).then_some(at));
            self.run.chart.visited.insert(at, Default::default());
            self.arrive(at, ship.clone(), Vec::new());
            let host = self.view().sky().system().members().get(self.view().sky().host());
            if host.is_none_or(|it| matches!(it.nature, Nature::Planet(_))) {
                break;
            }
        }
        if matches!(encounter.setting, Setting::Between | Setting::Uncharted) {
            self.drift_at(self.run.here.at, ship, "Between the stars", false);
        }
        let item = self.content.compendium().items().find(|it| it.wakes.as_deref() == Some(id));
        item.into_iter().for_each(|it| self.stow(it, self.view().bounties(it.worth), 0));
        match people {
            Some(index) => self.meet_a_people(index),
            None => self.begin(id, None),
        }
    }

    /// Takes a scenario's next choice, wherever the ship is.
    pub(in crate::run) fn take_a_staged_choice(&mut self) {
        let (view, Some(&index)) =
            (self.view(), self.run.staging.as_ref().and_then(|it| it.choices.last()))
        else {
            return;
        };
        let open = view
            .happenstances()
            .find(|&it| it.stage_s() >= PONDERS_S && view.choices(it).any(|it| it.0 == index));
        if let Some(id) = open.map(|it| it.story.id.clone()) {
            self.run.staging.iter_mut().for_each(|it| _ = it.choices.pop());
            self.choose(&id, index);
        }
    }
}
