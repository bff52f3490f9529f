//! One active area in play: bodies on rapier, shots, blasts and breakage, in local metres.
//!
//! The same ships, seed and helm give the same fight, bit for bit.

mod alarms;
mod arena;
mod blasts;
mod bounties;
mod breakage;
mod crowding;
mod environment;
mod event;
mod interception;
mod launched;
mod machines;
mod neighbourhood;
mod pass;
mod physics;
mod record;
mod repertoire;
mod rules;
mod shells;
mod shots;
mod sightings;
mod songs;
mod stewarding;
mod tally;
mod targets;
mod vessel;
mod voice;

pub use arena::Arena;
pub use bounties::BOUNTY_TICKS;
pub use environment::{Environment, Rays};
pub use event::{Ending, Event, Weapon};
pub use pass::{Lap, Pass};
pub use record::ArenaRecord;
pub use repertoire::{Repertoire, Songcraft, TOP_RANK};
pub use rules::Rules;
pub use shells::FlyingShell;
pub use songs::SpreadingRing;
pub use tally::Tally;
pub use vessel::{Arrival, Vessel};
pub use voice::{Falter, SongFigures, Voice};
