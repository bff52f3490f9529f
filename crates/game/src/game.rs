//! One game in progress.

use std::sync::Arc;

use hullsong_arena::{Arena, Lap, Pass};
use hullsong_content::{Content, Scenario, Seed};
use hullsong_pilot::ShipId;
use hullsong_research::{Research, RuleSet};
use hullsong_ship::Layout;
use serde::{Deserialize, Serialize};

use crate::{
    Command, Difficulty, Event, NoSuchTier, View,
    run::{Run, Turn},
    scenario::Bout,
    skirmish::{Programme, Skirmish},
};

/// A fight and the rules round it.
pub struct Game {
    pub(crate) content: Arc<Content>,
    pub(crate) arena: Arena,
    pub(crate) state: State,
}

/// All that a save keeps, besides the arena.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct State {
    pub(crate) ticks: u64,
    /// Picks the nebula and the stars.
    pub(crate) scenery: u64,
    pub(crate) mode: Mode,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Mode {
    Scenario(Bout),
    Skirmish(Box<Skirmish>),
    Run(Box<Run>),
}

impl Game {
    /// The start of a run, at home in the galaxy of a `seed`, which is any text.
    pub fn run(content: Arc<Content>, seed: &str, difficulty: Difficulty) -> Self {
        let (run, arena) = Run::start(&content, (seed, Seed::from_text(seed)), difficulty);
        Self::new(content, arena, Seed::from_text(seed), Mode::Run(Box::new(run)))
    }

    /// The same start of a run, with research counted by these `rules`.
    pub fn researching_by(mut self, rules: RuleSet) -> Self {
        if let (Mode::Run(run), 0) = (&mut self.state.mode, self.state.ticks) {
            run.research = Research::new(rules);
        }
        self
    }

    /// The start of a scenario.
    pub fn scenario(content: Arc<Content>, scenario: &Scenario) -> Self {
        if let Some((run, arena)) =
            scenario.encounter.as_ref().and_then(|id| Run::staged(&content, scenario, id))
        {
            return Self::new(content, arena, scenario.seed, Mode::Run(Box::new(run)));
        }
        let (bout, arena) = Bout::start(&content, scenario);
        Self::new(content, arena, scenario.seed, Mode::Scenario(bout))
    }

    /// A run on Easy that starts at the encounter with this `id`, if there is one.
    pub fn encounter(content: Arc<Content>, seed: &str, id: &str) -> Option<Self> {
        let (run, arena) =
            content.compendium().encounter(id).map(|_| Run::trying(&content, seed, id))?;
        Some(Self::new(content, arena, Seed::from_text(seed), Mode::Run(Box::new(run))))
    }

    /// The start of a skirmish at the first wave of `tier`, in the starter.
    pub fn skirmish(content: Arc<Content>, tier: u32, seed: Seed) -> Result<Self, NoSuchTier> {
        Self::skirmish_in(&content.skirmish().player, content.clone(), tier, seed)
    }

    /// The same in any `ship` that [`Layout::new`] accepts.
    pub fn skirmish_in(
        ship: &Layout,
        content: Arc<Content>,
        tier: u32,
        seed: Seed,
    ) -> Result<Self, NoSuchTier> {
        let programme = Programme::from_tier(tier, &content)?;
        Ok(Self::with_programme(ship, content, programme, seed))
    }

    /// A test flight of such a `ship`, against the `trial` at that index of the content's.
    pub fn trial(ship: &Layout, content: Arc<Content>, trial: usize, seed: Seed) -> Self {
        Self::with_programme(ship, content, Programme::Trial(trial), seed)
    }

    fn with_programme(
        ship: &Layout,
        content: Arc<Content>,
        programme: Programme,
        seed: Seed,
    ) -> Self {
        let (skirmish, arena) = Skirmish::start(&content, ship, programme, seed);
        Self::new(content, arena, seed, Mode::Skirmish(Box::new(skirmish)))
    }

    fn new(content: Arc<Content>, arena: Arena, seed: Seed, mode: Mode) -> Self {
        Self { content, arena, state: State { ticks: 0, scenery: seed.stream("scenery"), mode } }
    }

    /// Obeys `commands` and advances by one tick. A game that is over stays as it is.
    pub fn step(&mut self, commands: &[Command]) -> Vec<Event> {
        self.step_with_laps(commands, &mut |_| {})
    }

    /// The same, for a caller with a stopwatch.
    pub fn step_with_laps(&mut self, commands: &[Command], lap: Lap) -> Vec<Event> {
        let mut events = Vec::new();
        if self.is_over() {
            return events;
        }
        commands.iter().for_each(|command| self.obey(command, &mut events));
        let (arena, content) = (&mut self.arena, &*self.content);
        let environment = match &mut self.state.mode {
            Mode::Run(run) => Some(run.step_the_sky(arena, content)),
            Mode::Scenario(bout) => bout
                .sky
                .as_deref_mut()
                .map(|(sky, tree)| sky.step(tree).environment(arena, content)),
            Mode::Skirmish(_) => None,
        };
        lap(Pass::Rules);
        let fight = arena.step_with_laps(&environment.unwrap_or_default(), lap);
        self.state.ticks += 1;
        // The fight is told first, since what follows from it may void its ids.
        let mut aftermath = Vec::new();
        match &mut self.state.mode {
            Mode::Skirmish(skirmish) => skirmish.advance(arena, content, &mut aftermath),
            Mode::Run(run) => Turn { run, arena, content, events: &mut aftermath }.advance(&fight),
            Mode::Scenario(_) => {}
        }
        events.extend(fight.into_iter().map(Event::Arena).chain(aftermath));
        if self.is_over() {
            events.extend(self.arena.pay_all_bounties().into_iter().map(Event::Arena));
        }
        lap(Pass::Rules);
        events
    }

    fn obey(&mut self, command: &Command, events: &mut Vec<Event>) {
        let (player, arena, content) = (self.player(), &mut self.arena, &*self.content);
        match (command, player, &mut self.state.mode) {
            (.., Mode::Scenario(_)) => {}
            (&Command::Note(note), Some(player), _) => arena.play_note(player, note),
            (&Command::Sing(song), Some(player), _) => arena.begin_song(player, song),
            (.., Mode::Skirmish(skirmish)) => skirmish.obey(command, arena, content, events),
            (.., Mode::Run(run)) => Turn { run, arena, content, events }.obey(command),
        }
    }

    /// Whether a scenario has ended. Nothing else does: even a lost run can be looked at.
    pub fn is_over(&self) -> bool {
        match &self.state.mode {
            Mode::Scenario(bout) => bout.is_over(self.state.ticks, &self.arena),
            Mode::Run(run) => run.last_tick().is_some_and(|it| self.state.ticks >= it),
            Mode::Skirmish(_) => false,
        }
    }

    /// What there is to see.
    pub fn view(&self) -> View<'_> {
        View::of(self)
    }

    pub(crate) fn player(&self) -> Option<ShipId> {
        match &self.state.mode {
            Mode::Scenario(bout) => bout.player,
            Mode::Skirmish(skirmish) => Some(skirmish.player),
            Mode::Run(run) => Some(run.player),
        }
    }
}

#[cfg(test)]
mod tests {
    use hullsong_pilot::Pilot;

    use super::*;

    #[test]
    fn an_enemy_that_drifts_far_off_does_not_hold_up_its_wave() {
        let content = Arc::new(Content::stock().unwrap());
        let mut game = Game::skirmish(content, 1, Seed::default()).unwrap();
        let arrived = |event| if let Event::Arrived(id) = event { Some(id) } else { None };
        let enemy = (0..600).find_map(|_| game.step(&[]).into_iter().find_map(arrived)).unwrap();
        let mut cripple = game.arena.leave(enemy).unwrap();
        cripple.pilot = Pilot::default();
        cripple.motion.velocity = cripple.motion.position.normalize() * 60.0;
        game.arena.enter(cripple);

        let cleared = |event: &Event| matches!(event, Event::WaveCleared);
        let ticks = (0..600).position(|_| game.step(&[]).iter().any(cleared));
        assert!(ticks.is_some_and(|ticks| ticks > 60), "{ticks:?}");
    }
}
