//! Ships: part prototypes, designs, machines, circuits, heat, damage and the flight computer.
//!
//! A [`Design`] checked against a [`Catalogue`] becomes a [`Layout`], which never changes. A
//! [`Ship`] is a layout with damage, heat and stores. This crate knows nothing of other ships or
//! of physics. Everything is in the ship's own frame: metres from the corner of its grid, +y toward
//! the nose and +x to starboard.
//!
//! ```
//! use std::sync::Arc;
//!
//! use hullsong_ship::{Catalogue, Design, Facing, Layout, Placement, Ship};
//!
//! let mut catalogue = Catalogue::default();
//! for part in [
//!     "kind = 'core'\nprice = 50\nmass_kg = 900\nhealth = 200\nmachines.core = true",
//!     "kind = 'hull'\nprice = 5\nmass_kg = 300\nhealth = 40",
//! ] {
//!     catalogue.add(toml::from_str(part)?)?;
//! }
//! let place = |kind, y| Placement::new(kind, [0, y], Facing::Up);
//! let parts = vec![place("core", 0), place("hull", 1), place("hull", 2)];
//! let layout = Layout::new(Design::new("Rod", parts, Vec::new()), &catalogue)?;
//! let mut ship = Ship::new(Arc::new(layout));
//!
//! // Destroying the middle part cuts the tip off.
//! ship.damage_part(1, 40.0);
//! let breakage = ship.break_up().expect("a part was destroyed");
//! assert_eq!(breakage.pieces.len(), 1);
//! assert_eq!(ship.mass().kg, 900.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod appearance;
mod autopilot;
mod catalogue;
mod choices;
mod circuit;
mod conductors;
mod controls;
mod design;
mod design_pilot;
mod error;
mod flight;
mod grid;
mod lanes;
mod layout;
mod livery;
mod loadout;
mod logic;
mod machines;
mod mass;
mod model;
mod modifier;
pub mod number;
mod placeholder;
mod port;
mod prototype;
mod sensors;
mod ship;
mod song;
mod song_effect;
mod spelling;
mod surroundings;

pub(crate) use appearance::Glyph;
pub use appearance::{Drawing, Outline, Plate};
pub use catalogue::Catalogue;
pub use circuit::{Link, MAX_WIRES, Terminal};
pub use controls::{Assist, Controls};
pub use design::{Design, Facing, Placement, Setting, Wire};
pub use design_pilot::DesignPilot;
pub use error::{DataError, PathStep};
pub use flight::{Handling, Propulsion, Thrust};
pub use grid::{Grid, GridHit};
pub use lanes::Lanes;
pub use layout::{Layout, MAX_SIDE, MIN_PS_M, Part, cells_between};
pub use livery::{Colour, Decal, Livery, StripePattern};
pub use loadout::{Boost, BoostTarget, LayoutRules, Loadout, MountedGun};
pub use logic::Logic;
pub use machines::{
    Beam, Burst, Control, Decoupler, Drive, Drone, Explosive, Fan, Generator, Gun, Harvest,
    Machines, Mirror, PointDefence, Press, Radar, Ram, Repair, Rocket, Shell, Shield, Shot,
    ShotStyle, Veil, VeilKind, Wheel,
};
pub use mass::Mass;
pub use model::{Layer, Material, Model, Solid, SolidShape};
pub use modifier::{Grade, Modifier, Tweak};
pub use placeholder::{Defect, Placeholder};
pub use port::{InputDefault, MAX_SIGNAL, Port, SignalType, SignalValue};
pub use prototype::{Availability, DamageFactors, Exposure, PartGroup, Prototype, Seal, Thermal};
pub use sensors::Sensor;
pub use ship::{Breakage, FiredShot, Piece, Ship, ShipRecord, ShipRules};
pub use song::{How, Motif, Note, Song, What, Who};
pub use song_effect::SongEffect;
pub use spelling::normalised;
pub use surroundings::{Sighting, Surroundings};

/// Simulation steps in a second.
pub const TICKS_PER_SECOND: u32 = 60;

/// The length of a simulation step, in seconds.
pub const TICK_S: f32 = 1.0 / TICKS_PER_SECOND as f32;

/// The whole number of ticks nearest to `seconds`.
pub fn ticks(seconds: f32) -> u32 {
    (f64::from(seconds) * f64::from(TICKS_PER_SECOND)).round() as u32
}
