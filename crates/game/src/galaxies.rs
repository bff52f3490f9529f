//! The galaxy of a seed.

use std::sync::{Arc, Mutex, PoisonError, Weak};

use hullsong_content::Seed;
use hullsong_galaxy::Galaxy;

/// The galaxy that a seed names.
pub fn galaxy_of(seed: Seed) -> Galaxy {
    Galaxy::new(stream_of(seed))
}

/// What that is made from, and what a save keeps of it.
pub(crate) fn stream_of(seed: Seed) -> u64 {
    seed.stream("galaxy")
}

/// Making one takes far longer than loading a save, so games share one for as long as any has it.
pub(crate) fn shared(stream: u64) -> Arc<Galaxy> {
    static IN_USE: Mutex<Vec<(u64, Weak<Galaxy>)>> = Mutex::new(Vec::new());
    let in_use = || IN_USE.lock().unwrap_or_else(PoisonError::into_inner);
    let found = in_use().iter().filter(|it| it.0 == stream).find_map(|it| it.1.upgrade());
    found.unwrap_or_else(|| {
        let (galaxy, mut in_use) = (Arc::new(Galaxy::new(stream)), in_use());
        in_use.retain(|it| it.1.strong_count() > 0);
        in_use.push((stream, Arc::downgrade(&galaxy)));
        galaxy
    })
}
