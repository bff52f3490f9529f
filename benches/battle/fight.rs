//! Times a scenario, tick by tick and pass by pass.
#![expect(clippy::disallowed_types, reason = "a benchmark needs a clock")]

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use hullsong_arena::Pass;
use hullsong_content::{Content, Scenario};
use hullsong_game::Game;

use crate::times::Times;

/// The work is the same each time, so the least of a few rounds leaves out what else the machine did.
const ROUNDS: usize = 3;

/// The least that each step of each series took.
pub(crate) fn best_of(mut round: impl FnMut() -> Vec<Times>) -> Vec<Times> {
    let least =
        |(a, b): (Times, Times)| Times(a.0.into_iter().zip(b.0).map(|(a, b)| a.min(b)).collect());
    (1..ROUNDS).fold(round(), |best, _| best.into_iter().zip(round()).map(least).collect())
}

pub(crate) struct Timed {
    pub(crate) ticks: Times,
    /// In the order of [`Pass::ALL`].
    pub(crate) passes: Vec<Times>,
}

impl Timed {
    /// Of at most so many `ticks`. Several scenarios are stepped in turn.
    pub(crate) fn of(content: &Arc<Content>, scenarios: &[&Scenario], ticks: usize) -> Self {
        let mut passes = best_of(|| {
            Self::once(
                scenarios.iter().map(|it| Game::scenario(content.clone(), it)).collect(),
                ticks,
            )
        });
        Self { ticks: passes.remove(0), passes }
    }

    /// The whole tick's times, and then each pass's.
    fn once(mut games: Vec<Game>, most: usize) -> Vec<Times> {
        let (mut ticks, mut passes) = (Times::default(), vec![Times::default(); Pass::ALL.len()]);
        while ticks.0.len() < most && !games.iter().any(Game::is_over) {
            passes.iter_mut().for_each(|it| it.0.push(Duration::ZERO));
            let (tick, mut last) = (ticks.0.len(), Instant::now());
            let mut lap = |pass: Pass| {
                passes[pass as usize].0[tick] +=
                    std::mem::replace(&mut last, Instant::now()).elapsed();
            };
            ticks.time(|| games.iter_mut().for_each(|it| drop(it.step_with_laps(&[], &mut lap))));
        }
        [vec![ticks], passes].concat()
    }
}
