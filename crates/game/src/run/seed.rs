//! A run's seed, and what is generated from it.

use std::sync::{Arc, OnceLock};

use hullsong_content::Seed;
use hullsong_encounter::People;
use hullsong_galaxy::{Galaxy, Square};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use crate::galaxy_cache;

/// A run's seed. The galaxy and its peoples follow from it, so they are not saved.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct RunSeed {
    text: String,
    galaxy_seed: u64,
    event_seed: u64,
    #[serde(skip)]
    galaxy: OnceLock<Arc<Galaxy>>,
    #[serde(skip)]
    peoples: OnceLock<Arc<[People]>>,
}

impl RunSeed {
    pub(super) fn new(text: &str, seed: Seed) -> Self {
        Self {
            text: text.trim().into(),
            galaxy_seed: galaxy_cache::galaxy_seed(seed),
            event_seed: seed.derive("events"),
            galaxy: OnceLock::new(),
            peoples: OnceLock::new(),
        }
    }

    /// The seed as the player typed it.
    pub(super) fn text(&self) -> &str {
        &self.text
    }

    pub(super) fn galaxy(&self) -> &Arc<Galaxy> {
        self.galaxy.get_or_init(|| galaxy_cache::shared_galaxy(self.galaxy_seed))
    }

    pub(super) fn peoples(&self) -> &[People] {
        self.peoples.get_or_init(|| People::generate(self.galaxy()).into())
    }

    /// A generator for one `purpose` in one `square`. It gives the same numbers each time that it is
    /// made, so that reloading a save cannot change what the player meets.
    pub(super) fn event_rng(&self, purpose: u64, square: Square) -> ChaCha8Rng {
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        let mut rng =
            ChaCha8Rng::seed_from_u64(self.event_seed ^ purpose.wrapping_mul(GOLDEN_RATIO));
        rng.set_stream(u64::from(square.coords().x) << 32 | u64::from(square.coords().y));
        rng
    }

    #[cfg(test)]
    pub(super) fn replace_peoples(&mut self, peoples: Vec<People>) {
        self.peoples = Arc::<[People]>::from(peoples).into();
    }
}
