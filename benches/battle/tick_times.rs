//! Times a scenario, tick by tick and pass by pass.
#![expect(clippy::disallowed_types, reason = "a benchmark needs a clock")]

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use hullsong_arena::Pass;
use hullsong_content::{Content, Scenario};
use hullsong_game::Game;

use crate::timings::Timings;

/// The work is the same in each round, so the least time of a few rounds leaves out whatever else
/// the machine was doing.
const ROUNDS: usize = 3;

/// Runs `round` several times, and folds each later result into the first with `merge`.
pub(crate) fn best_of<T>(mut round: impl FnMut() -> T, merge: impl Fn(&mut T, &T)) -> T {
    let mut best = round();
    for _ in 1..ROUNDS {
        merge(&mut best, &round());
    }
    best
}

/// Lowers each time in `best` to the matching time in `other`, where that is less.
pub(crate) fn keep_least(best: &mut Timings, other: &Timings) {
    for (best, &other) in best.0.iter_mut().zip(&other.0) {
        *best = other.min(*best);
    }
}

pub(crate) struct TickTimes {
    pub(crate) whole: Timings,
    /// The times of each pass, in the order of [`Pass::ALL`].
    pub(crate) passes: Vec<Timings>,
}

impl TickTimes {
    /// Plays at most `max_ticks`. With several scenarios, one tick steps each of them in turn.
    pub(crate) fn measure(
        content: &Arc<Content>,
        scenarios: &[&Scenario],
        max_ticks: usize,
    ) -> Self {
        let start = |scenario: &&Scenario| Game::scenario(content.clone(), scenario);
        let round = || Self::play(scenarios.iter().map(start).collect(), max_ticks);
        best_of(round, |best, other| {
            keep_least(&mut best.whole, &other.whole);
            for (best, other) in best.passes.iter_mut().zip(&other.passes) {
                keep_least(best, other);
            }
        })
    }

    fn play(mut games: Vec<Game>, max_ticks: usize) -> Self {
        let mut whole = Timings::default();
        let mut passes = vec![Timings::default(); Pass::ALL.len()];
        while whole.0.len() < max_ticks && !games.iter().any(Game::is_over) {
            let mut pass_times = [Duration::ZERO; Pass::ALL.len()];
            let mut pass_start = Instant::now();
            let mut on_pass_end = |ended: Pass| {
                let index =
                    Pass::ALL.iter().position(|&pass| pass == ended).expect("all are listed");
                pass_times[index] += std::mem::replace(&mut pass_start, Instant::now()).elapsed();
            };
            whole.time(|| {
                for game in &mut games {
                    game.step_profiled(&[], &mut on_pass_end);
                }
            });
            for (timings, time) in passes.iter_mut().zip(pass_times) {
                timings.0.push(time);
            }
        }
        Self { whole, passes }
    }

    /// The mean time of a whole tick.
    pub(crate) fn mean_ms(&self) -> f64 {
        1e3 * self.whole.0.iter().sum::<Duration>().as_secs_f64() / self.whole.0.len() as f64
    }
}
