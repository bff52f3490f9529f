//! Pixels, the three resources, and what a kill pays.

mod pixels;
mod resources;
mod reward;
mod stores;

pub use pixels::Pixels;
pub use resources::{Amount, Resource, Supplies};
pub use reward::Reward;
pub use stores::Stores;
