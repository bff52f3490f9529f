//! Seeds for games in which the player has not chosen one, and the date.

use std::time::SystemTime;

use hullsong_content::Seed;
use hullsong_game::RunSetup;

/// A seed taken from the clock, so that it differs on each call.
pub fn random_seed() -> Seed {
    Seed::from_text(&format!("{:?}", SystemTime::now()))
}

/// Up to six digits drawn from `seed`: a run's seed that is short enough for a player to share.
pub fn short_seed_text(seed: Seed) -> String {
    (seed.derive("text") % 1_000_000).to_string()
}

/// Today's date in UTC, as `2027-01-31`, so that it is the same for players everywhere.
pub fn today() -> String {
    let mut timestamp = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
    timestamp.truncate("2027-01-31".len());
    timestamp
}

/// Gives a `setup` today's date and an id of its own, which `unique` seeds.
pub fn stamp_new_run(setup: &mut RunSetup, unique: Seed) {
    setup.origin.id = Some(unique.derive("run id"));
    setup.origin.date = today();
}
