//! The star system that a scenario or a match is set in.

use hullsong_arena::{Arena, Environment};
use hullsong_content::{Content, Seed};
use hullsong_galaxy::Square;
use hullsong_orbit::SatelliteTree;
use hullsong_starsystem::LiveSystem;
use serde::{Deserialize, Serialize};

use crate::shared_galaxy_of;

/// A system's stars and planets, with no portals, shop or residents.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct FightSystem {
    live: LiveSystem,
    tree: SatelliteTree<()>,
}

impl FightSystem {
    /// The system in a `square` of the galaxy of a `seed`, at the scale of an `arena`.
    pub(super) fn new(seed: Seed, square: Square, arena: &Arena, content: &Content) -> Self {
        let galaxy = shared_galaxy_of(seed);
        let to_metres = |point| point * arena.ps();
        let (live, tree) =
            LiveSystem::new(&galaxy, square, galaxy.system(square), to_metres, 0, content);
        Self { live, tree }
    }

    pub(super) fn live(&self) -> &LiveSystem {
        &self.live
    }

    /// Advances the orbits by one tick, and returns what the `arena` must know of them.
    pub(super) fn step(&mut self, arena: &Arena, content: &Content) -> Environment {
        self.live.step(&mut self.tree);
        self.live.environment(arena, content)
    }
}
