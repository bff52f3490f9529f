//! A galaxy of some 190 million systems, none of which is stored.
//!
//! Everything here is a function of the seed and of constants in this crate. Saves name systems by
//! their [`Square`], so no change may move a star, a bridge or home: `tests/galaxy.rs` pins them.

mod binomial;
mod bridges;
mod census;
mod curve;
mod density;
mod exponential;
mod galaxy;
mod glimpse;
mod groups;
mod home;
mod names;
mod nearness;
mod planets;
mod route;
mod shape;
mod square;
mod star;
mod stargates;
mod streams;
mod system;
mod web;
mod wormholes;

pub use bridges::{Bridge, BridgeKind};
pub use curve::hilbert_index;
pub use galaxy::{Galaxy, TIERS};
pub use glimpse::Glimpse;
pub use planets::{Planet, PlanetKind};
pub use shape::GalaxyType;
pub use square::{Area, CENTRE, SIDE_LY, Square};
pub use star::{Star, StarClass};
pub use stargates::{Address, AddressError, Answer, Gate, GateKey};
pub use system::{Condition, Member, Nature, Orbit, StarSystem};
