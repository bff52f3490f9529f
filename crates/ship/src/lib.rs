//! Ships: kinds of part, designs made of them, and designs come to life.
//!
//! A [`Design`] checked against a [`Catalogue`] becomes a [`Layout`], which never changes. A
//! [`Ship`] is a layout with damage, heat and stores. Everything here is in the ship's own frame:
//! metres from the corner of its grid, +y toward the nose and +x to starboard.

mod catalogue;
mod circuit;
mod conductors;
mod controls;
mod design;
mod fault;
mod flier;
mod flight;
mod grid;
mod layout;
mod logic;
mod looks;
mod machines;
mod mass;
mod modifier;
pub mod number;
mod ports;
mod prototype;
mod ship;
mod song;
mod stand_in;
mod surroundings;

pub use catalogue::Catalogue;
pub use circuit::{Link, MAX_WIRES, Terminal};
pub use controls::{Assist, Controls};
pub use design::{Colour, Design, Facing, Placement, Setting, Wire};
pub use fault::{Fault, PathStep};
pub use flier::Flier;
pub use flight::{Handling, Propulsion, Thrust};
pub use grid::{Grid, GridHit};
pub use layout::{Layout, MAX_SIDE, Part};
pub use logic::Logic;
pub use looks::{Drawing, Glyph, Outline};
pub use machines::{
    Beam, Control, Decoupler, Drive, Drone, Explosive, Generator, Gun, Harvest, Machines, Mirror,
    PointDefence, Press, Radar, Ram, Repair, Rocket, Shell, Shield, Shot, Style, Veil, Veiling,
    Wheel,
};
pub use mass::Mass;
pub use modifier::{Grade, Modifier, Tweak};
pub use ports::{LARGEST_SIGNAL, Port, Reading, SignalType, Unwired};
pub use prototype::{Group, Prototype, Thermal};
pub use ship::{Breakage, Discharge, Piece, Sensor, Ship, ShipRecord, ShipRules, Spell};
pub use song::{How, Motif, Note, Song, What, Who};
pub use stand_in::{Defect, StandIn};
pub use surroundings::{Sighting, Surroundings};

/// Simulation steps in a second.
pub const TICKS_PER_SECOND: u32 = 60;

/// The length of a simulation step, in seconds.
pub const TICK_S: f32 = 1.0 / TICKS_PER_SECOND as f32;

/// The whole number of ticks nearest to `seconds`.
pub fn ticks(seconds: f32) -> u32 {
    (f64::from(seconds) * f64::from(TICKS_PER_SECOND)).round() as u32
}
