//! What a player asks of breeding, and what comes of each generation.

use std::sync::Arc;

use hullsong_economy::Pixels;
use hullsong_ship::Layout;
use hullsong_shipgen::Role;

/// The ships to breed.
#[derive(Clone, Debug)]
pub struct BreedingSetup {
    /// The most that a ship may cost.
    pub budget: Pixels,
    /// Only the parts that shops sell by this tier are used.
    pub tier: u32,
    /// The role of the generated ships to start from. With none and no ancestor, every role has some.
    pub role: Option<Role>,
    /// A design to start from.
    pub ancestor: Option<Arc<Layout>>,
    /// How many generations to run.
    pub generations: u32,
}

/// The best ship of one generation.
#[derive(Clone, Debug)]
pub struct Champion {
    /// Its design.
    pub layout: Arc<Layout>,
    /// Its mean score against dearer generated ships, from 0 to 1.
    pub score: f32,
}
