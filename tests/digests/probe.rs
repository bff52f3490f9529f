//! Drives a game, and observes every tick of it.

use glam::Vec2;
use hullsong_bot::Bot;
use hullsong_game::{Command, Game, Order, PlayerCommand, PlayerId, RunView, View};
use hullsong_pilot::Helm;
use hullsong_ship::ticks;

use super::{events, pins::Pins, state};
use crate::support::run_of;

/// Events are observed in every tick, and the state once in this many.
const TICKS_PER_SAMPLE: u64 = 60;
/// A script that waits longer than this for something is stuck.
const LONGEST_WAIT_S: f32 = 3600.0;

/// A game under observation.
pub(super) struct Probe<'a> {
    game: Game,
    pins: &'a mut Pins,
}

impl<'a> Probe<'a> {
    pub(super) fn new(game: Game, pins: &'a mut Pins) -> Self {
        let mut probe = Self { game, pins };
        probe.sample();
        probe
    }

    pub(super) fn view(&self) -> View<'_> {
        self.game.view()
    }

    pub(super) fn run(&self) -> RunView<'_> {
        run_of(&self.game)
    }

    /// Where the player's ship is, while it lives.
    pub(super) fn position(&self) -> Option<Vec2> {
        self.view().player().map(|player| player.motion().position)
    }

    fn tick(&self) -> u64 {
        self.view().ticks()
    }

    fn sample(&mut self) {
        for line in state::describe(self.view()) {
            self.pins.observe(self.tick(), &line);
        }
    }

    pub(super) fn checkpoint(&mut self, label: &str) {
        self.sample();
        self.pins.checkpoint(self.tick(), label);
    }

    pub(super) fn step(&mut self, commands: &[Command]) {
        let by_first_player = |command: &Command| command.clone().by(PlayerId::FIRST);
        self.step_and_observe(&Vec::from_iter(commands.iter().map(by_first_player)));
    }

    fn step_and_observe(&mut self, commands: &[PlayerCommand]) {
        let events = self.game.step(commands);
        for line in events::describe(&events) {
            self.pins.observe(self.tick(), &line);
        }
        if self.tick().is_multiple_of(TICKS_PER_SAMPLE) {
            self.sample();
        }
    }

    /// Holds the helm like this until it is set again.
    pub(super) fn steer(&mut self, helm: Helm) {
        self.step(&[Command::Helm(helm)]);
    }

    pub(super) fn step_by_bot(&mut self, bot: Bot) {
        self.step_and_observe(&bot.decide(self.view()));
    }

    pub(super) fn allows(&self, order: &Order) -> bool {
        self.run().check(order).is_ok()
    }

    /// Gives an order that may be refused, and observes the price that was quoted for it.
    pub(super) fn attempt(&mut self, order: Order) {
        let quote = match self.run().check(&order) {
            Ok(price) => format!("quote {}", price.count()),
            Err(_) => "no quote".into(),
        };
        self.pins.observe(self.tick(), &quote);
        self.step(&[Command::Order(order)]);
    }

    /// Gives an order that the script depends on.
    #[track_caller]
    pub(super) fn order(&mut self, order: Order) {
        if let Err(refusal) = self.run().check(&order) {
            panic!("{order:?} is refused at tick {}: {refusal:?}", self.tick());
        }
        self.attempt(order);
    }

    /// Repeats a step of one tick for so many seconds, or until a scenario ends.
    pub(super) fn repeat_for(&mut self, seconds: f32, mut step: impl FnMut(&mut Self)) {
        let end = self.tick() + u64::from(ticks(seconds));
        while self.tick() < end && !self.game.is_over() {
            step(self);
        }
    }

    #[track_caller]
    pub(super) fn repeat_until(
        &mut self,
        is_done: impl Fn(RunView) -> bool,
        mut step: impl FnMut(&mut Self),
    ) {
        let deadline = self.tick() + u64::from(ticks(LONGEST_WAIT_S));
        while !is_done(self.run()) {
            assert!(self.tick() < deadline, "the script is stuck");
            step(self);
        }
    }

    pub(super) fn wait(&mut self, seconds: f32) {
        self.repeat_for(seconds, |probe| probe.step(&[]));
    }

    #[track_caller]
    pub(super) fn wait_until(&mut self, is_done: impl Fn(RunView) -> bool) {
        self.repeat_until(is_done, |probe| probe.step(&[]));
    }
}
