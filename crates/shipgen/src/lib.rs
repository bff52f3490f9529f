//! The ship generator. It builds, finishes and breeds ships from the parts that it is allowed.
//!
//! A [`Role`] and a [`Style`] give a [`Recipe`]: the choices that a designer would make. The
//! [`Generator`] turns a recipe into the largest ship that a budget pays for, [`Generator::finish`]
//! mends a draft, and a [`Breeder`] improves recipes and designs by tournament. All of it is
//! deterministic.
//!
//! ```
//! use hullsong_content::Content;
//! use hullsong_economy::Pixels;
//! use hullsong_ship::Ship;
//! use hullsong_shipgen::Role;
//!
//! let content = Content::stock()?;
//! let generator = content.generator_for_tier(3);
//! let recipe = generator.recipe(Role::Sniper, content.design_book().style_of_tier(3), 7);
//! let layout = generator.build(&recipe, Pixels::new(2500))?;
//! assert!(layout.value() <= Pixels::new(2500));
//! assert!(Ship::new(layout.into()).blocked_parts().is_empty());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod assembly;
mod board;
mod book;
mod bow;
mod breeding;
mod deck;
mod docks;
mod finishing;
mod generator;
mod kit;
mod manifest;
mod mutation;
mod outline;
mod plan;
mod plating;
mod polygon;
mod recipe;
mod ruler;
mod scale;

pub use book::{DesignBook, NewStyle, Role, RoleSpec, Style, UnknownRole};
pub use breeding::Breeder;
pub use generator::{GenerateError, Generator};
pub use recipe::Recipe;
