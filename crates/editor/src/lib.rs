//! The ship editor without its screen: drafts, edits, undo, statistics, advice and refit prices.
//!
//! An [`Editor`] holds a [`Draft`] and its history. Each [`Edit`] is first made into an [`EditPlan`], or
//! refused with an [`EditError`], so a preview and its action share one check. A [`DraftAnalysis`] of
//! a draft gives its [`DesignStats`] and [`Advice`]. In a run, [`RefitPricing`] says what it costs.
//!
//! ```
//! use hullsong_editor::{Draft, DraftAnalysis, Edit, Editor};
//! use hullsong_ship::{Catalogue, Design, Facing, Layout, Placement};
//!
//! let mut catalogue = Catalogue::default();
//! catalogue.add(toml::from_str(include_str!("../../../assets/parts/core.toml"))?)?;
//! let design = Design::new("Probe", vec![Placement::new("core", [0, 0], Facing::Up)], Vec::new());
//! let mut editor = Editor::new(Draft::of(&Layout::new(design, &catalogue)?));
//!
//! // A lone core can fly, though there is advice on how to improve it.
//! let analysis = DraftAnalysis::of(editor.draft(), &catalogue).unwrap();
//! assert!(analysis.fault().is_none() && !analysis.advice().is_empty());
//!
//! // A plan shows the result of an edit before it is made.
//! let plan = editor.plan(&Edit::Erase(vec![editor.draft().core().unwrap()]))?;
//! assert!(plan.after().core().is_none());
//! assert!(editor.draft().core().is_some());
//!
//! editor.apply(plan)?;
//! assert!(editor.draft().core().is_none());
//! editor.undo();
//! assert!(editor.draft().core().is_some());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod advice;
mod analysis;
mod blueprints;
mod coverage;
mod draft;
mod edit;
mod editor;
mod heat_trial;
mod library;
mod mirror;
mod pattern;
mod placed_part;
mod refit;
mod salvage;
mod smoothing;
mod stats;
mod stroke;
mod test_rig;
mod wiring;

pub use advice::{Advice, advice};
pub use analysis::DraftAnalysis;
pub use blueprints::Blueprints;
pub use coverage::{Bearing, Coverage};
pub use draft::{Draft, PartId, PortRef};
pub use edit::{Edit, EditError, EditPlan, Replaces};
pub use editor::Editor;
pub use heat_trial::HeatTrial;
pub use library::{DesignLibrary, Overwrite, SaveError};
pub use mirror::Mirror;
pub use pattern::Pattern;
pub use placed_part::PlacedPart;
pub use refit::{MAX_RUN_SIDE, RefitBill, RefitError, RefitPricing};
pub use salvage::SalvageStock;
pub use smoothing::smoothing_wedges;
pub use stats::DesignStats;
pub use stroke::{Shape, Stroke};
pub use test_rig::TestRig;
pub use wiring::obvious_wires;
