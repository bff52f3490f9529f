//! One active area in play: bodies on rapier, shots, blasts and breakage, in local metres.
//!
//! The same ships, seed and helm give the same fight, bit for bit.

mod arena;
mod blasts;
mod bounties;
mod breakage;
mod event;
mod machines;
mod neighbourhood;
mod physics;
mod record;
mod rings;
mod rules;
mod shells;
mod shots;
mod sightings;
mod stewarding;
mod vessel;

pub use arena::{Arena, Environment};
pub use bounties::{BOUNTY_TICKS, Tally};
pub use event::{Event, Weapon};
pub use record::ArenaRecord;
pub use rings::SpreadingRing;
pub use rules::Rules;
pub use shells::FlyingShell;
pub use vessel::{Arrival, Vessel};
