//! A run that the bot plays.

use anyhow::Context;
use hullsong_arena::PassCallback;
use hullsong_bot::Bot;
use hullsong_game::{Event, Game, Outcome, PlayerCommand, RunEvent, View};
use serde::Serialize;

use crate::{Fight, FightLog, GameDriver, LiveGame};

/// The bot counts as stuck after this long in one system.
const MAX_STAY_S: f32 = 20.0 * 60.0;
/// The bot counts as stuck if a run has lasted this long without a win.
const MAX_RUN_MINUTES: f64 = 600.0;
/// Absorbs the rounding error in a sum of minutes. It is far less than a tick.
const TOLERANCE_MINUTES: f64 = 1e-6;

/// Drives a run with the bot's commands until it has an [`AutoplayOutcome`].
pub struct Autoplay {
    live_game: LiveGame,
    bot: Bot,
    /// The run's age at which to stop. It is infinite if there is no time limit.
    stop_at_minutes: f64,
    /// A run that was loaded already won plays on until its time limit, if it has one.
    plays_past_win: bool,
    arrivals: Vec<Arrival>,
    fight_log: FightLog,
}

/// Why an [`Autoplay`] has stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AutoplayOutcome {
    /// The run is won.
    Won,
    /// The ship is lost for good.
    Died,
    /// The bot is making no progress.
    Stuck,
    /// The time limit is reached.
    TimeUp,
}

/// The state of a run on arrival in a system. `autoplay --json` prints these fields by name.
#[derive(Clone, Debug, Serialize)]
pub struct Arrival {
    /// The run's age.
    pub minutes: f64,
    /// The tier of the system.
    pub tier: u32,
    /// Deaths so far.
    pub deaths: u32,
    /// Unspent Pixels.
    pub pixels: u64,
    /// The price of the ship's parts, in Pixels.
    pub ship_value: u64,
    /// The number of parts in the ship's design.
    pub ship_parts: usize,
    /// The longest side of the ship's design, in metres.
    pub ship_length_m: f32,
}

impl Autoplay {
    /// Lets `bot` play for at most `minutes` more of the player's time. Fails if the game is not a
    /// run.
    pub fn new(mut live_game: LiveGame, bot: Bot, minutes: Option<f64>) -> anyhow::Result<Self> {
        let stats = live_game.game().view().run().context("that save is not of a run")?.stats();
        let stop_at_minutes = stats.minutes() + minutes.unwrap_or(f64::INFINITY);
        let plays_past_win = stats.won_s_ago().is_some() && minutes.is_some();
        live_game.is_flown_by_bot = true;
        Ok(Self {
            live_game,
            bot,
            stop_at_minutes,
            plays_past_win,
            arrivals: Vec::new(),
            fight_log: FightLog::default(),
        })
    }

    /// Why the bot has stopped, or `None` while it is still playing.
    pub fn outcome(&self) -> Option<AutoplayOutcome> {
        let run = self.game().view().run()?;
        let stats = run.stats();
        let is_time_up = stats.minutes() + TOLERANCE_MINUTES >= self.stop_at_minutes;
        let is_stuck =
            run.system().since_arrival_s() > MAX_STAY_S || stats.minutes() > MAX_RUN_MINUTES;
        match stats.outcome() {
            Some(Outcome::Won) => (!self.plays_past_win || is_time_up || stats.has_ended())
                .then_some(AutoplayOutcome::Won),
            Some(Outcome::Died) => Some(AutoplayOutcome::Died),
            None if is_stuck => Some(AutoplayOutcome::Stuck),
            None => is_time_up.then_some(AutoplayOutcome::TimeUp),
        }
    }

    /// Each arrival in a system since the bot took over, oldest first.
    pub fn arrivals(&self) -> &[Arrival] {
        &self.arrivals
    }

    /// Each fight since the bot took over, oldest first.
    pub fn fights(&self) -> &[Fight] {
        self.fight_log.fights()
    }
}

impl GameDriver for Autoplay {
    fn game(&self) -> &Game {
        self.live_game.game()
    }

    fn step_profiled(
        &mut self,
        _: &[PlayerCommand],
        on_pass: PassCallback,
    ) -> anyhow::Result<Vec<Event>> {
        let commands = self.bot.decide(self.live_game.game().view());
        let events = self.live_game.step_profiled(&commands, on_pass)?;
        self.fight_log.observe(&events, self.live_game.game().view());
        if events.iter().any(|event| {
            matches!(event, Event::Run(RunEvent::Jumped | RunEvent::ReturnedToCheckpoint(..)))
        }) {
            self.arrivals.extend(Arrival::of(self.live_game.game().view()));
        }
        Ok(events)
    }

    fn is_over(&self) -> bool {
        self.outcome().is_some()
    }

    fn live_game(&mut self) -> Option<&mut LiveGame> {
        Some(&mut self.live_game)
    }
}

impl Arrival {
    fn of(view: View) -> Option<Self> {
        let run = view.run()?;
        let layout = view.player()?.ship().layout();
        Some(Self {
            minutes: run.stats().minutes(),
            tier: run.system().tier(),
            deaths: run.stats().deaths(),
            pixels: run.player().pixels().count(),
            ship_value: layout.value().count(),
            ship_parts: layout.parts().len(),
            ship_length_m: layout.length_m(),
        })
    }
}
