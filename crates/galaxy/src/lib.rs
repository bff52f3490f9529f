//! A galaxy of some 190 million systems, none of which is stored: stars, planets, bridges, tiers,
//! stargates and wormholes.
//!
//! Everything is a function of the seed and of constants in this crate. Saves refer to systems by
//! their [`Square`], so no change may move a star, a bridge or home: `tests/galaxy.rs` pins them.
//!
//! ```
//! use hullsong_galaxy::{CENTRE, Galaxy, TIERS};
//!
//! let galaxy = Galaxy::new(1);
//! let route = galaxy.route_to_centre();
//! assert_eq!(route.first(), Some(&galaxy.home()));
//! assert_eq!(route.last(), Some(&CENTRE));
//! assert_eq!(galaxy.tier(CENTRE), TIERS);
//!
//! // Each step of the route crosses a bridge.
//! assert!(galaxy.bridges(route[0]).iter().any(|bridge| bridge.to == route[1]));
//! assert!(galaxy.system(galaxy.home()).planets().count() > 0);
//! ```

mod binomial;
mod bridges;
mod density;
mod exponential;
mod galaxy;
mod groups;
mod hilbert;
mod home;
mod links;
mod names;
mod nearest;
mod planet;
mod quadtree;
mod rng;
mod route;
mod sampling;
mod shape;
mod square;
mod star;
mod stargates;
mod system;
mod wormholes;

pub use bridges::{Bridge, BridgeKind};
pub use galaxy::{Galaxy, TIERS};
pub use hilbert::hilbert_index;
pub use planet::{Planet, PlanetKind};
pub use sampling::StarSample;
pub use shape::GalaxyType;
pub use square::{Area, CENTRE, SIDE_LY, Square};
pub use star::{Star, StarClass};
pub use stargates::{Address, AddressError, DialResponse, GateKey, Stargate};
pub use system::{BodyKind, Orbit, StarSystem, SystemBody, SystemCondition};
