//! Technologies, and one player's progress through them.
//!
//! A [`Graph`] is checked once and never changes. A [`Research`] is what a save keeps, and a
//! [`Report`] is the one answer to every question about it. What a technology does is of a type that
//! this crate does not look into.

mod graph;
mod report;
mod research;
mod rules;
mod technology;
#[cfg(test)]
mod tests;

pub use graph::{Graph, GraphError};
pub use report::{InProgress, Report, Researchable};
pub use research::{Research, Spread, SpreadError};
pub use rules::RuleSet;
pub use technology::{Field, Technology};
