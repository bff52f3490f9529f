//! Money and goods: [`Pixels`] and the [`Purse`] that holds them, the three resources and a ship's
//! [`Stores`] of them, what a kill pays, and the [`Shop`]. As the lowest crate, it also holds the
//! limits that every crate puts on stored numbers, in [`checked`].
//!
//! ```
//! use hullsong_economy::{Amount, Pixels, Purse, Resource, Shortfall};
//!
//! let mut purse = Purse::new(Pixels::new(30));
//! let price = Resource::Electricity.price(Amount::from_thousandths(2000));
//! assert_eq!(purse.spend(price), Ok(()));
//! assert_eq!(purse.spend(price), Err(Shortfall(Pixels::new(10))));
//! ```

pub mod checked;
mod pixels;
mod prices;
mod purse;
mod rarity;
mod resources;
mod reward;
mod shelf;
mod shop;
mod stores;

pub use pixels::Pixels;
pub use purse::{Purse, Shortfall};
pub use rarity::pick_by_rarity;
pub use resources::{Amount, Resource, Supplies};
pub use reward::Reward;
pub use shelf::{Shelf, Supplier, Ware};
pub use shop::{Shop, ShopReaction, Suppliers, Tolerance};
pub use stores::Stores;
