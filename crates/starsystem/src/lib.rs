//! A star system in play.
//!
//! - [`LiveSystem`] moves a system's stars, planets and moons at a playable scale.
//! - [`roster`] says which ships live in a system of each tier, and [`SpawnLayout`] where they start.
//! - [`CurrentSystem`] is the system that the player is in. It lends the ships that are near the
//!   player to an arena, and keeps the others dormant.
//! - A [`Mission`] gives a system its goal and its layout.
//! - [`Reserves`] are the enemies that arrive in later waves.
//! - [`SystemMemory`] is what a visit leaves behind: the ships that survive, and the shop.
//!
//! ```
//! use hullsong_galaxy::Galaxy;
//! use hullsong_starsystem::{Population, roster};
//!
//! let galaxy = Galaxy::new(1);
//! let home = Population::of(&roster(&galaxy, galaxy.home()));
//! assert_eq!((home.enemies, home.hulks), (1, 3));
//! ```

mod asteroids;
mod current_system;
mod live_system;
mod mission;
mod reserves;
mod roster;
mod shops;
mod site;
mod spawn_layout;
mod variation;

pub use current_system::{CurrentSystem, ShipTag};
use hullsong_economy::checked;
use hullsong_pilot::Team;
pub use live_system::{Forecast, LiveSystem, TOWARD_HOST};
pub use mission::Mission;
pub use reserves::{MAX_FIGHTING, Reserves, WAVE_WARNING_S};
pub use roster::{FIRST_ELITE_TIER, MAX_ENEMIES, Population, Resident, SystemMemory, roster};
pub use shops::{new_shop, shop_suppliers, shop_tolerance, station_crew};
pub use site::{Entrance, SITE_NEAR_PS, SITE_RADIUS_PS, Site};
pub use spawn_layout::{PORTAL_RADIUS_PS, SpawnLayout};

/// The team of the player's ship and its allies.
pub const PLAYER_TEAM: Team = Team(0);
/// The team of every ship that is hostile to the player.
pub const ENEMY_TEAM: Team = Team(1);

/// Converts the satellite tree's speeds, which are per tick, to the arena's, which are per second.
const TICKS_PER_SECOND: f64 = hullsong_ship::TICKS_PER_SECOND as f64;

/// Reads a stored tier, for `#[serde(deserialize_with)]`. Tier 0 stands for none reached yet.
pub fn checked_tier<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    checked::within(deserializer, "a tier", 0.0..=hullsong_galaxy::TIERS.into())
}
