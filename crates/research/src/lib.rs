//! The technology graph, and one player's progress through it.
//!
//! A [`TechGraph`] is checked once and never changes. A [`Research`] is what a save keeps, and its
//! [`ResearchReport`] is what screens and the bot read. The effects of a technology are type
//! parameters, so this crate knows nothing of ships.
//!
//! ```
//! use hullsong_research::{Research, ResearchField, RuleSet, TechGraph, Technology};
//!
//! let fire = Technology::<(), ()> {
//!     id: "fire".into(),
//!     name: "Fire".into(),
//!     description: String::new(),
//!     field: ResearchField::Energy,
//!     points: 10.try_into()?,
//!     uncertain: false,
//!     prerequisites: Vec::new(),
//!     conflicts: Vec::new(),
//!     provides: Vec::new(),
//!     benefits: Vec::new(),
//! };
//! let graph = TechGraph::new(vec![fire])?;
//! let mut research = Research::new(RuleSet::Labs);
//!
//! let income = 5;
//! let report = research.set_allocation(&graph, income, [("fire".into(), 5)].into())?;
//! assert_eq!(report.in_progress[0].turns_left, Some(2));
//! assert!(research.take_turn(&graph, income).is_empty());
//! assert_eq!(research.take_turn(&graph, income), ["fire"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod graph;
mod report;
mod research;
mod rules;
mod technology;
#[cfg(test)]
mod tests;

pub use graph::{GraphError, TechGraph};
pub use report::{InProgress, ResearchReport, Researchable};
pub use research::{Allocation, AllocationError, Research};
pub use rules::RuleSet;
pub use technology::{ResearchField, Technology};
