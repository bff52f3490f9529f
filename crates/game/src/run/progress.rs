//! What the player has achieved: totals and score, Wardens beaten, perks, motifs unlocked, and research.

mod chronicle;
mod perks;
mod prizes;
mod research;
mod songbook;
mod stats;
mod wardens;

pub(super) use self::{
    chronicle::Chronicle,
    perks::{Dealer, Perks},
    prizes::{dearest_gun, prize_gun, prize_upgrade},
    research::{Bonuses, Researcher},
    songbook::{Kill, Songbook},
    wardens::Wardens,
};
pub use self::{
    chronicle::{Death, RunOrigin, Stop, StopKind},
    perks::{PerkSource, PerksView},
    prizes::Prize,
    research::ResearchView,
    songbook::Feat,
    stats::{Outcome, RunStats},
};
