//! What the commands need from a window and from devices.

use std::sync::Arc;

use hullsong_content::Content;
use hullsong_render::Quality;
use hullsong_ship::Layout;
use serde::Serialize;

use crate::Show;

/// What a window shows first.
#[non_exhaustive]
pub enum Opening<'a> {
    /// The title menu.
    Title,
    /// The workshop, with this design in it or else whatever was last there.
    Workshop(Option<Arc<Layout>>),
    /// A game that the player flies.
    Fly(&'a mut dyn Show),
    /// A game that plays by itself. The window closes when it is over, unless it is a reel that
    /// the player has taken in hand.
    Watch(&'a mut dyn Show),
}

/// The window and the devices.
pub trait Frontend {
    /// Opens the window, and returns once it has closed. With no `quality`, it picks one.
    fn open(
        &mut self,
        content: Arc<Content>,
        opening: Opening,
        quality: Option<Quality>,
    ) -> anyhow::Result<()>;

    /// Looks for a display, sound and pads.
    fn check_devices(&mut self) -> Vec<Check>;
}

/// One finding of `doctor`.
#[derive(Clone, Debug, Serialize)]
pub struct Check {
    pub(crate) name: &'static str,
    pub(crate) ok: bool,
    pub(crate) detail: String,
}

impl Check {
    /// What was found under this `name`, or else what is wrong and what to do about it.
    pub fn new(name: &'static str, finding: Result<String, String>) -> Self {
        let ok = finding.is_ok();
        let (Ok(detail) | Err(detail)) = finding;
        Self { name, ok, detail }
    }
}
