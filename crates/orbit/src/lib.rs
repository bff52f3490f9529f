//! Positions and orbits, from the scale of a galaxy down to that of a ship.
//!
//! Everything is a satellite in one [`SatelliteTree`], at integer coordinates from its parent, so a
//! position on the galaxy's rim is as exact as one at its centre. An [`ActiveArea`] is the region
//! round one satellite that has physics, in metres that are small enough for `f32`. Outside an active
//! area, a satellite follows its [`Trajectory`].
//!
//! ```
//! use glam::{DVec2, I64Vec2};
//! use hullsong_orbit::{Precision, SatelliteTree};
//!
//! let mut tree = SatelliteTree::new(Precision::GALAXY);
//! let rim = I64Vec2::new(1 << 60, 0);
//! let star = tree.add(SatelliteTree::<&str>::ROOT, rim, Precision::SYSTEM, Some("star")).unwrap();
//! let ship = tree.add(star, I64Vec2::ZERO, Precision::SYSTEM, Some("ship")).unwrap();
//!
//! // A quarter of a metre is exact, 30,000 light-years from the root.
//! tree.shift(ship, DVec2::new(0.25, 0.0));
//! assert_eq!(tree.offset_m(star, ship), Some(DVec2::new(0.25, 0.0)));
//! ```

mod area;
mod kepler;
mod precision;
mod rotation;
mod trajectory;
mod tree;

pub use area::ActiveArea;
pub use kepler::{KeplerOrbit, solve_kepler};
pub use precision::Precision;
pub use rotation::UniformRotation;
pub use trajectory::{Attractor, RelativeState, Trajectory};
pub use tree::{SatelliteId, SatelliteTree};
