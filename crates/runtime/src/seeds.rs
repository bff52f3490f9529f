//! Seeds for games in which the player has not chosen one.

use std::time::SystemTime;

use hullsong_content::Seed;

/// A seed taken from the clock, so that it differs on each call.
pub fn random_seed() -> Seed {
    Seed::from_text(&format!("{:?}", SystemTime::now()))
}

/// Up to six digits drawn from `seed`: a run's seed that is short enough for a player to share.
pub fn short_seed_text(seed: Seed) -> String {
    (seed.derive("text") % 1_000_000).to_string()
}
