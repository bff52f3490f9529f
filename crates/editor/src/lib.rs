//! Building a ship, with no screen and no run.
//!
//! An [`Editor`] holds a [`Draft`] and its history. Each [`Edit`] is first made into a [`Plan`], or
//! refused with the reason, so a preview and its action share one check. A [`Survey`] of a draft or
//! of a plan gives its [`Figures`] and [`Advice`]. In a run, [`Terms`] put a price on it.

mod advice;
mod blueprints;
mod draft;
mod edit;
mod editor;
mod figures;
mod library;
mod pattern;
mod placed;
mod rig;
mod survey;
mod terms;

pub use advice::{Advice, advice};
pub use blueprints::Blueprints;
pub use draft::{Draft, PartId, Socket};
pub use edit::{Edit, Plan, Refusal};
pub use editor::Editor;
pub use figures::Figures;
pub use library::{Library, Replacing, SaveError};
pub use pattern::{Mirror, Pattern};
pub use placed::Placed;
pub use rig::Rig;
pub use survey::Survey;
pub use terms::{Bill, MAX_RUN_SIDE, Objection, Terms};
