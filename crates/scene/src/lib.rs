//! Turns the game's state and events into a [`Scene`](hullsong_render::Scene), sound cues and
//! rumble. Nothing here changes the game.

mod camera;
mod comfort;
mod director;
mod effects;
mod exhaust;
mod ground;
mod hearing;
mod heavens;
mod hulls;
mod landmarks;
mod likeness;
mod mockup;
mod motes;
mod passages;
mod plating;
mod pose;
mod reactions;
mod shots;
mod sites;
mod songs;
mod starfield;
mod starlight;
mod styles;
mod targeting;
mod wonders;
mod yard;

pub use comfort::Comfort;
pub use director::{Director, Feedback};
pub use ground::colour_of_feature;
pub use landmarks::colour_of_bridge;
pub use likeness::likeness;
pub use mockup::{Mockup, Showing};
pub use motes::Payout;
pub use pose::Pose;
pub use sites::colour_of_site;
pub use songs::colour_of_song;
pub use starfield::behind_the_ship;
pub use starlight::Starlight;
