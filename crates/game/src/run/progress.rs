//! What the player has achieved: totals and score, Wardens beaten, motifs unlocked, and research.

mod research;
mod songbook;
mod stats;
mod wardens;

pub use self::{
    research::ResearchView,
    songbook::Feat,
    stats::{Outcome, RunStats},
};
pub(super) use self::{
    research::{Perks, Researcher},
    songbook::{Kill, Songbook},
    wardens::Wardens,
};
