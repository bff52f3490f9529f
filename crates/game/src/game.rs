//! One game in progress, and the order of its tick.

use std::sync::Arc;

use hullsong_arena::{Arena, Environment, Pass, PassCallback};
use hullsong_content::{Content, Scenario, Seed};
use hullsong_ship::Layout;
use serde::{Deserialize, Serialize};

use crate::{
    ArenaMatch, Difficulty, Event, MatchSetup, NoSuchTier, PlayerCommand, PlayerId, RunSetup, View,
    modes::{
        Mode,
        scenario::ScenarioMode,
        skirmish::{Opponent, Opponents, Skirmish},
    },
    run::{self, Context},
};

/// A fight in an arena, and the rules of the mode that it belongs to.
pub struct Game {
    pub(crate) content: Arc<Content>,
    pub(crate) arena: Arena,
    pub(crate) state: GameState,
}

/// All that a save keeps of a game, besides the arena.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct GameState {
    #[serde(deserialize_with = "hullsong_economy::checked::long_counter")]
    pub(crate) ticks: u64,
    /// Seeds the nebula and the stars behind the fight.
    pub(crate) scenery: u64,
    pub(crate) mode: Mode,
}

impl Game {
    /// Starts a run in the plain ship, at home in the galaxy of a `seed`, which is any text.
    pub fn run(content: Arc<Content>, seed: &str, difficulty: Difficulty) -> Self {
        Self::run_from(content, &RunSetup::new(seed, difficulty))
    }

    /// Starts the run that a `setup` describes.
    pub fn run_from(content: Arc<Content>, setup: &RunSetup) -> Self {
        let seed = Seed::from_text(&setup.seed);
        let (run, arena) = run::start_run(&content, setup, seed);
        Self::new(content, arena, seed, Mode::Run(Box::new(run)))
    }

    /// Starts a match. Each `round` of one `setup` differs in what is random.
    pub fn arena_match(content: Arc<Content>, setup: &MatchSetup, round: u32) -> Self {
        let (arena_match, arena) = ArenaMatch::start(setup, round, &content);
        Self::new(content, arena, Seed::from_text(&setup.seed), Mode::Match(Box::new(arena_match)))
    }

    /// Starts a `scenario`.
    pub fn scenario(content: Arc<Content>, scenario: &Scenario) -> Self {
        if let Some((run, arena)) = run::start_encounter_scenario(&content, scenario) {
            return Self::new(content, arena, scenario.seed, Mode::Run(Box::new(run)));
        }
        let (mode, arena) = ScenarioMode::start(&content, scenario);
        Self::new(content, arena, scenario.seed, Mode::Scenario(mode))
    }

    /// Starts a run on Easy at the encounter with this `id`, if there is one.
    pub fn encounter(content: Arc<Content>, seed: &str, id: &str) -> Option<Self> {
        let encounter = content.encounter_catalogue().encounter(id)?;
        let (run, arena) = run::start_encounter_trial(&content, seed, encounter);
        Some(Self::new(content, arena, Seed::from_text(seed), Mode::Run(Box::new(run))))
    }

    /// Starts a Skirmish in the starter, at the first wave of a `tier`.
    pub fn skirmish(content: Arc<Content>, tier: u32, seed: Seed) -> Result<Self, NoSuchTier> {
        Self::skirmish_in(&content.skirmish().player, content.clone(), tier, seed)
    }

    /// Starts a Skirmish in any `ship`, at the first wave of a `tier`.
    pub fn skirmish_in(
        ship: &Layout,
        content: Arc<Content>,
        tier: u32,
        seed: Seed,
    ) -> Result<Self, NoSuchTier> {
        let opponents = Opponents::from_tier(tier, &content)?;
        Ok(Self::skirmish_against(opponents, Vec::new(), ship, content, seed))
    }

    /// Starts a test flight of a `ship` against some `opponents`, among the hulks of a `tier`.
    pub fn test_flight(
        ship: &Layout,
        content: Arc<Content>,
        tier: u32,
        opponents: Vec<Opponent>,
        seed: Seed,
    ) -> Self {
        let hulks = Opponents::TestFlight(content.skirmish().hulk_flight_of(tier));
        Self::skirmish_against(hulks, opponents, ship, content, seed)
    }

    fn skirmish_against(
        opponents: Opponents,
        chosen: Vec<Opponent>,
        ship: &Layout,
        content: Arc<Content>,
        seed: Seed,
    ) -> Self {
        let (skirmish, arena) = Skirmish::start(&content, ship, opponents, chosen, seed);
        Self::new(content, arena, seed, Mode::Skirmish(Box::new(skirmish)))
    }

    fn new(content: Arc<Content>, arena: Arena, seed: Seed, mode: Mode) -> Self {
        Self {
            content,
            arena,
            state: GameState { ticks: 0, scenery: seed.derive("scenery"), mode },
        }
    }

    /// Applies the `commands` and advances by one tick. A game that is over stays as it is.
    pub fn step(&mut self, commands: &[PlayerCommand]) -> Vec<Event> {
        self.step_profiled(commands, &mut |_| {})
    }

    /// Like [`Self::step`], but calls `on_pass` at the end of each pass, so that a caller can time it.
    pub fn step_profiled(
        &mut self,
        commands: &[PlayerCommand],
        on_pass: PassCallback,
    ) -> Vec<Event> {
        let mut events = Vec::new();
        if self.is_over() {
            return events;
        }
        for command in commands {
            self.apply_command(command, &mut events);
        }
        let Self { arena, content, state } = self;
        let environment = match &mut state.mode {
            Mode::Run(run) => run::step_orbits(run, arena, content),
            Mode::Scenario(scenario) => scenario.step_orbits(arena, content),
            Mode::Match(arena_match) => arena_match.step_orbits(arena, content),
            Mode::Skirmish(_) => Environment::default(),
        };
        on_pass(Pass::Rules);
        let arena_events = arena.step_profiled(&environment, on_pass);
        state.ticks += 1;
        let mut mode_events = Vec::new();
        match &mut state.mode {
            Mode::Run(run) => {
                run::step_run(
                    run,
                    &mut Context { arena, content, events: &mut mode_events },
                    &arena_events,
                );
            }
            Mode::Skirmish(skirmish) => skirmish.step(arena, content, &mut mode_events),
            Mode::Match(arena_match) => arena_match.step(arena, content, &mut mode_events),
            Mode::Scenario(_) => {}
        }
        // The arena's events come first, because the mode may have replaced the arena since.
        events.extend(arena_events.into_iter().map(Event::Arena).chain(mode_events));
        if self.is_over() {
            events.extend(self.arena.pay_all_bounties().into_iter().map(Event::Arena));
        }
        on_pass(Pass::Rules);
        events
    }

    fn apply_command(
        &mut self,
        PlayerCommand { player, command }: &PlayerCommand,
        events: &mut Vec<Event>,
    ) {
        let Self { arena, content, state } = self;
        match (&mut state.mode, *player) {
            (Mode::Run(run), PlayerId::FIRST) => {
                run::apply_command(run, &mut Context { arena, content, events }, command);
            }
            (Mode::Skirmish(skirmish), PlayerId::FIRST) => {
                skirmish.apply_command(command, arena, content, events);
            }
            (Mode::Match(arena_match), player) => arena_match.apply_command(player, command, arena),
            (Mode::Run(_) | Mode::Skirmish(_) | Mode::Scenario(_), _) => {}
        }
    }

    /// Whether a scenario or a match has ended. No other game ends: even a lost run can still be looked at.
    pub fn is_over(&self) -> bool {
        match &self.state.mode {
            Mode::Scenario(scenario) => scenario.is_over(self.state.ticks, &self.arena),
            Mode::Run(run) => {
                run.last_tick().is_some_and(|last_tick| self.state.ticks >= last_tick)
            }
            Mode::Match(arena_match) => arena_match.is_over(),
            Mode::Skirmish(_) => false,
        }
    }

    /// A read-only view of the game's state.
    pub fn view(&self) -> View<'_> {
        View::of(self)
    }
}

#[cfg(test)]
mod tests {
    use hullsong_pilot::Pilot;

    use super::*;
    use crate::{Command, Order};

    #[test]
    fn an_enemy_that_drifts_far_off_does_not_hold_up_its_wave() {
        let content = Arc::new(Content::stock().unwrap());
        let mut game = Game::skirmish(content, 1, Seed::default()).unwrap();
        let arrived = |event| if let Event::Arrived(id) = event { Some(id) } else { None };
        let enemy = (0..600).find_map(|_| game.step(&[]).into_iter().find_map(arrived)).unwrap();
        let mut cripple = game.arena.despawn(enemy).unwrap();
        cripple.pilot = Pilot::default();
        cripple.motion.velocity = cripple.motion.position.normalize() * 60.0;
        game.arena.spawn(cripple);

        let cleared = |event: &Event| matches!(event, Event::WaveCleared);
        let ticks = (0..600).position(|_| game.step(&[]).iter().any(cleared));
        assert!(ticks.is_some_and(|ticks| ticks > 60), "{ticks:?}");
    }

    #[test]
    fn a_command_from_a_player_who_is_not_in_the_game_does_nothing() {
        let mut game = Game::run(Arc::new(Content::stock().unwrap()), "1", Difficulty::Normal);
        let difficulties = [PlayerId(1), PlayerId::FIRST].map(|player| {
            game.step(&[Command::Order(Order::SetDifficulty(Difficulty::Hard)).by(player)]);
            game.view().run().unwrap().player().difficulty()
        });
        assert_eq!(difficulties, [Difficulty::Normal, Difficulty::Hard]);
    }
}
