//! Breeds ships in the background.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc,
    },
    thread,
};

use hullsong_content::Content;
use hullsong_game::{BreedingSetup, Champion, duel_score};
use hullsong_shipgen::{Breeder, GenerateError};

use crate::CaughtPanic;

type Generation = Result<Champion, GenerateError>;

/// Breeds ships on every core, and yields the champion of each generation. Dropping it stops the work.
pub struct BreedingRunner {
    generations: mpsc::Receiver<Result<Generation, CaughtPanic>>,
    is_stopped: Arc<AtomicBool>,
}

impl BreedingRunner {
    /// Starts to breed, and returns at once.
    pub fn start(setup: BreedingSetup, seed: u64, content: Arc<Content>) -> Self {
        let (sender, generations) = mpsc::channel();
        let is_stopped = Arc::new(AtomicBool::new(false));
        let stop = is_stopped.clone();
        thread::spawn(move || {
            let report = |champion| _ = sender.send(Ok(Ok(champion)));
            match CaughtPanic::catch(|| breed(&setup, seed, &content, &stop, report)) {
                Ok(Ok(())) => {}
                Ok(Err(error)) => _ = sender.send(Ok(Err(error))),
                Err(panic) => _ = sender.send(Err(panic)),
            }
        });
        Self { generations, is_stopped }
    }

    /// The generations that have ended since the last call, or why none can. It does not wait. A panic in
    /// the work continues here.
    pub fn finished(&self) -> impl Iterator<Item = Generation> {
        self.generations.try_iter().map(|result| result.unwrap_or_else(|panic| panic.resume()))
    }
}

impl Drop for BreedingRunner {
    fn drop(&mut self) {
        self.is_stopped.store(true, Ordering::Relaxed);
    }
}

fn breed(
    setup: &BreedingSetup,
    seed: u64,
    content: &Arc<Content>,
    stop: &AtomicBool,
    report: impl Fn(Champion),
) -> Result<(), GenerateError> {
    let generator = content.generator_for_tier(setup.tier);
    let ancestors = setup.ancestor.as_slice();
    let mut breeder = Breeder::new(&generator, ancestors, setup.budget, setup.role, seed)?;
    let is_stopped = || stop.load(Ordering::Relaxed);
    for _ in (0..setup.generations).take_while(|_| !is_stopped()) {
        breeder
            .step(|ships, seed| if is_stopped() { 0.0 } else { duel_score(content, ships, seed) });
        report(Champion { layout: breeder.champion().clone(), score: breeder.champion_score() });
    }
    Ok(())
}
