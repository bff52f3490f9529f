//! Everything between the player's hands and the game that needs no device: the table of
//! bindings, the menus, the HUD, the workshop, the screens of a run and their theme.

mod bindings;
mod hud;
mod input;
mod interface;
mod key_names;
mod menu;
mod meters;
mod options;
mod pen;
mod prompts;
mod request;
mod singing;
mod sketch;
mod steering;
mod theme;
mod tourney;
mod typing;
mod viewer;
mod voyage;
mod words;
mod workshop;

pub use bindings::{Control, PadButton, Stick};
pub use input::Signal;
pub use interface::Interface;
pub use meters::Meters;
pub use options::Options;
pub use request::{Request, Stage};
pub use theme::{install_theme, pixels_per_point};
pub use viewer::Timeline;
