//! Where things are, from a galaxy down to a ship.
//!
//! Everything is a satellite in one [`Tree`], at whole-number coordinates from its parent, so a
//! place on the rim is as exact as one at the origin. An [`ActiveArea`] is the patch round one
//! satellite that has physics, in metres small enough for 32 bits. Outside one, a satellite
//! follows its [`Trajectory`].

mod area;
mod kepler;
mod precision;
mod trajectory;
mod tree;

pub use area::ActiveArea;
pub use kepler::{Kepler, Turning, anomaly};
pub use precision::Precision;
pub use trajectory::{Attractor, Trajectory};
pub use tree::{Drift, SatelliteId, Tree};
