//! What a builder wants to know about a design: its figures, and advice.

mod advice;
mod figures;

pub use advice::advice;
pub use figures::Figures;
