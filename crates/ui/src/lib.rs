//! Everything between the player's hands and the game that needs no device: the table of
//! bindings, the menus, the HUD, the workshop, the screens of a run and their theme.

mod bindings;
mod devices;
mod hud;
mod import;
mod input;
mod interface;
mod key_names;
mod keymap;
mod lists;
mod menu;
mod meters;
mod options;
mod palette;
mod pen;
mod prompts;
mod request;
mod singing;
mod sketch;
mod steering;
mod theme;
mod tourney;
mod tutor;
mod typing;
mod viewer;
mod voyage;
mod words;
mod workshop;

pub use devices::{Control, PadButton, PadFamily, Stick};
pub use import::{Import, ImportSource};
pub use input::Signal;
pub use interface::Interface;
pub use meters::Meters;
pub use options::{Look, Options};
pub use request::{Request, Stage};
pub use theme::{install_theme, pixels_per_point};
pub use viewer::Timeline;
