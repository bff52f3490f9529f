//! Everything between the player and the game that needs no device: bindings, the stack of screens,
//! the widgets that they are built from, the HUD and the game's wording.
//!
//! [`Interface`] takes [`InputEvent`]s, reads the game through a [`World`], draws with egui, and
//! answers with [`Request`]s. It never changes the game itself.
//!
//! ```
//! use std::{rc::Rc, sync::Arc};
//!
//! use hullsong_content::Content;
//! use hullsong_game::{Difficulty, Game};
//! use hullsong_runtime::{DataDir, FileLibrary};
//! use hullsong_scene::SceneBuilder;
//! use hullsong_ui::{InputEvent, Interface, Options, PadButton, World};
//!
//! let content = Arc::new(Content::stock()?);
//! let home = tempfile::tempdir()?;
//! let library = FileLibrary::new(DataDir::at(home.path().into(), content.clone()));
//! let game = Game::run(content.clone(), "any seed", Difficulty::Normal);
//! let world = World { view: game.view(), scene_builder: &SceneBuilder::default() };
//!
//! let mut interface = Interface::new(content, Rc::new(library), Options::default());
//! interface.show_flight(None, world);
//! interface.feed(InputEvent::Pressed(PadButton::Start.into()), world);
//! assert!(interface.is_paused());
//! assert_eq!(interface.screen_name(), "Pause menu");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod arena_setup;
mod fight_summary;
mod hud;
mod input;
mod interaction;
mod interface;
mod options;
mod page;
mod performance;
mod prelude;
mod request;
mod screens;
mod singing;
mod stack;
mod text;
mod theme;
mod tutor;
mod widgets;

pub use input::{Control, InputEvent, PadButton, PadEvent, PadFamily, PadId, Stick};
pub use interface::{Interface, World};
pub use options::{DisplayOptions, Options};
pub use performance::PerformanceOverlay;
pub use request::{Import, ImportSource, ModChange, Request, Stage};
pub use screens::viewer::Timeline;
pub use theme::{install_theme, pixels_per_point};
pub use widgets::PaintedPortrait;
