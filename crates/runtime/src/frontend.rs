//! The boundary between the command line and the window. `hullsong-app` implements it and
//! `hullsong-cli` calls it, so that neither imports the other.

use std::sync::Arc;

use hullsong_content::Content;
use hullsong_render::Quality;
use hullsong_ship::Layout;

use crate::GameDriver;

/// The window and the devices, as a command sees them.
pub trait Frontend {
    /// Opens the window, and returns once it has closed. A `quality` overrides the settings.
    fn open_window(
        &mut self,
        content: Arc<Content>,
        start: StartScreen,
        quality: Option<Quality>,
    ) -> anyhow::Result<()>;

    /// Shows the error that ends the program, if the player may have no terminal to read it in.
    fn show_fatal_error(&mut self, message: &str);

    /// Looks for a display, a sound card, a microphone and pads.
    fn check_devices(&mut self) -> Vec<Diagnostic>;
}

/// What a window shows first.
pub enum StartScreen<'a> {
    /// The title menu.
    Title,
    /// The workshop, with this design or else with the player's unsaved draft.
    Workshop(Option<Arc<Layout>>),
    /// A game that the player flies.
    Fly(&'a mut dyn GameDriver),
    /// A game that plays by itself. The window closes when it is over, unless it is a seekable
    /// replay whose controls the player has used.
    Watch(&'a mut dyn GameDriver),
}

/// The result of one check of `hullsong doctor`.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    /// What was checked, such as `gpu`.
    pub name: &'static str,
    /// What was found, or else what is wrong and what to do about it.
    pub result: Result<String, String>,
}
