//! The galaxy of a seed.

use std::sync::{Arc, Mutex, PoisonError, Weak};

use hullsong_content::Seed;
use hullsong_galaxy::Galaxy;

/// The galaxy that a `seed` names.
pub fn galaxy_of(seed: Seed) -> Galaxy {
    Galaxy::new(galaxy_seed(seed))
}

/// Like [`galaxy_of`], but shares the galaxy with every game that is played in it.
pub fn shared_galaxy_of(seed: Seed) -> Arc<Galaxy> {
    shared_galaxy(galaxy_seed(seed))
}

/// The number that the galaxy of a `seed` is generated from, which is all that a save keeps of it.
pub(crate) fn galaxy_seed(seed: Seed) -> u64 {
    seed.derive("galaxy")
}

/// The galaxy of a `galaxy_seed`. Generating one takes far longer than loading a save, so games share
/// it for as long as any of them holds it.
pub(crate) fn shared_galaxy(galaxy_seed: u64) -> Arc<Galaxy> {
    static IN_USE: Mutex<Vec<(u64, Weak<Galaxy>)>> = Mutex::new(Vec::new());
    let lock = || IN_USE.lock().unwrap_or_else(PoisonError::into_inner);
    let if_wanted =
        |(seed, galaxy): &(u64, Weak<Galaxy>)| galaxy.upgrade().filter(|_| *seed == galaxy_seed);
    let cached = lock().iter().find_map(if_wanted);
    cached.unwrap_or_else(|| {
        let galaxy = Arc::new(Galaxy::new(galaxy_seed));
        let mut in_use = lock();
        in_use.retain(|(_, galaxy)| galaxy.strong_count() > 0);
        in_use.push((galaxy_seed, Arc::downgrade(&galaxy)));
        galaxy
    })
}
