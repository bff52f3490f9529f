//! What the player has achieved: totals and score, Wardens beaten, perks, motifs unlocked, and research.

mod perks;
mod research;
mod songbook;
mod stats;
mod wardens;

pub(super) use self::{
    perks::{Dealer, Perks},
    research::{Bonuses, Researcher},
    songbook::{Kill, Songbook},
    wardens::Wardens,
};
pub use self::{
    perks::{PerkSource, PerksView},
    research::ResearchView,
    songbook::Feat,
    stats::{Outcome, RunStats},
};
