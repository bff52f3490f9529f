//! Improves ships by mutation and tournament.

use std::sync::Arc;

use hullsong_economy::Pixels;
use hullsong_ship::Layout;
use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use crate::{
    GenerateError, Generator, Recipe, Role,
    mutation::{mutate_design, mutate_recipe},
};

const POPULATION: usize = 10;
/// The ships that survive a generation, and are the parents of the next.
const SURVIVORS: usize = 3;
/// A survivor's score counts as if it had also lost this many duels, and so does a newcomer's, so
/// that one lucky generation does not displace a ship that has won for many.
const PRIOR_LOSSES: f32 = 2.0;
/// The opponents cost this share of the budget. A bred ship soon beats nearly every generated one of
/// its own value, and those could then no longer tell the good from the best.
const OPPONENT_BUDGET_PERCENT: u64 = 130;

#[derive(Clone, Debug)]
struct Candidate {
    layout: Arc<Layout>,
    /// A ship that was given as a design has none.
    recipe: Option<Recipe>,
    points: f32,
    duels: f32,
}

impl Candidate {
    fn new(layout: Layout, recipe: Option<Recipe>) -> Self {
        Self { layout: Arc::new(layout), recipe, points: 0.0, duels: 0.0 }
    }

    fn rating(&self) -> f32 {
        self.points / (self.duels + PRIOR_LOSSES)
    }
}

/// A population of ships of one budget. In each generation all of them fight the same new and dearer ships,
/// one of each role, and the best are kept and mutated.
#[derive(Clone, Debug)]
pub struct Breeder<'a> {
    generator: &'a Generator<'a>,
    budget: Pixels,
    role: Option<Role>,
    rng: ChaCha8Rng,
    /// The best first. It is never empty.
    population: Vec<Candidate>,
}

impl<'a> Breeder<'a> {
    /// Starts from the `ancestors`, which are mended to meet the `budget`, and from generated ships
    /// of any `role`. With neither, it starts from generated ships of every role.
    pub fn new(
        generator: &'a Generator<'a>,
        ancestors: &[Arc<Layout>],
        budget: Pixels,
        role: Option<Role>,
        seed: u64,
    ) -> Result<Self, GenerateError> {
        let rng = ChaCha8Rng::seed_from_u64(seed);
        let mut breeder = Self { generator, budget, role, rng, population: Vec::new() };
        let mended = ancestors.iter().map(|ancestor| generator.finish(ancestor, budget));
        let mut founders = Vec::from_iter(mended.map(|layout| Ok(Candidate::new(layout?, None))));
        if ancestors.is_empty() || role.is_some() {
            let roles = (founders.len()..POPULATION)
                .map(|index| role.unwrap_or(Role::from_number(index as u64)));
            founders.extend(roles.map(|role| breeder.generate(role, budget)));
        }
        let mut error = GenerateError::MissingParts;
        for founder in founders {
            match founder {
                Ok(candidate) => breeder.population.push(candidate),
                Err(cause) => error = cause,
            }
        }
        if breeder.population.is_empty() { Err(error) } else { Ok(breeder) }
    }

    fn generate(&mut self, role: Role, budget: Pixels) -> Result<Candidate, GenerateError> {
        let style = self.generator.book.style_from_number(self.rng.random());
        let recipe = self.generator.recipe(role, style, self.rng.random());
        Ok(Candidate::new(self.generator.build(&recipe, budget)?, Some(recipe)))
    }

    fn offspring(&mut self) -> Option<Candidate> {
        let Self { generator, budget, rng, .. } = self;
        let parent = self.population[..SURVIVORS.min(self.population.len())].choose(rng)?;
        let Some(mut recipe) = parent.recipe.clone() else {
            let design = mutate_design(&parent.layout, generator.kit(), rng)?;
            let draft = Layout::from_draft(design, generator.catalogue).ok()?;
            return Some(Candidate::new(generator.finish(&draft, *budget).ok()?, None));
        };
        let role = self.role.map(|role| generator.book.role(role));
        for _ in 0..rng.random_range(1..=4) {
            recipe = mutate_recipe(recipe, role, generator.kit(), rng);
        }
        Some(Candidate::new(generator.build(&recipe, *budget).ok()?, Some(recipe)))
    }

    /// Runs one generation. `duel` plays two ships against each other from a seed, and returns the
    /// first one's score from 0 to 1. The result does not depend on the number of threads.
    pub fn step(&mut self, duel: impl Fn([&Arc<Layout>; 2], u64) -> f32 + Sync) {
        for _ in 0..3 * POPULATION {
            let is_new = |child: &Candidate, population: &[Candidate]| {
                population.iter().all(|other| other.layout.design() != child.layout.design())
            };
            if self.population.len() < POPULATION
                && let Some(child) =
                    self.offspring().filter(|child| is_new(child, &self.population))
            {
                self.population.push(child);
            }
        }
        let budget = Pixels::new(self.budget.count().saturating_mul(OPPONENT_BUDGET_PERCENT) / 100);
        let opponents: Vec<_> = (Role::ALL.into_iter())
            .filter_map(|role| {
                Some((self.generate(role, budget).ok()?.layout, self.rng.random::<u64>()))
            })
            .collect();
        self.population.par_iter_mut().for_each(|candidate| {
            let play = |(opponent, seed): &(_, u64)| duel([&candidate.layout, opponent], *seed);
            let scores: Vec<_> = opponents.par_iter().map(play).collect();
            candidate.points += scores.iter().sum::<f32>();
            candidate.duels += scores.len() as f32;
        });
        self.population.sort_by(|a, b| b.rating().total_cmp(&a.rating()));
        self.population.truncate(SURVIVORS);
    }

    /// The best ship so far.
    pub fn champion(&self) -> &Arc<Layout> {
        &self.population[0].layout
    }

    /// The champion's mean score over all its duels, from 0 to 1.
    pub fn champion_score(&self) -> f32 {
        self.population[0].points / self.population[0].duels.max(1.0)
    }
}
