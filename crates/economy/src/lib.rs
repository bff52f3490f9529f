//! Pixels, the three resources, what a kill pays and what shops ask.

mod pixels;
mod prices;
mod rarity;
mod resources;
mod reward;
mod shelf;
mod stores;

pub use pixels::Pixels;
pub use rarity::pick_by_rarity;
pub use resources::{Amount, Resource, Supplies};
pub use reward::Reward;
pub use shelf::{Shelf, Supplier, Ware};
pub use stores::Stores;
