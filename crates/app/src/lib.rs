//! The window, the devices and the frame loop.
//!
//! This crate owns everything that talks to the desktop: winit's event loop, the GPU surface, pads,
//! the sound card, the microphone, file dialogs and the screen saver. Its `session` module joins the
//! user interface to a game frame by frame and touches no device, so tests play it without a window.
//!
//! [`Desktop`] is the way in, and [`OffscreenWindow`] stands in for it in benchmarks. Files and the stepping of a game belong to `hullsong-runtime`.

mod audio;
mod canvas;
mod console;
mod display;
mod frame_clock;
mod gpu_context;
mod gpu_outage;
mod keyboard;
mod microphone;
mod offscreen;
mod pads;
mod pointer_confinement;
mod portraits;
mod screen_saver;
mod session;
mod ship_importer;
mod window;
mod window_surface;

use std::sync::Arc;

use anyhow::anyhow;
use hullsong_content::Content;
use hullsong_render::Quality;
use hullsong_runtime::{DataDir, Diagnostic, Frontend, StartScreen, random_seed};

pub use crate::offscreen::{FrameStep, OffscreenWindow};
use crate::session::Session;

/// The [`Frontend`] of a real desktop, with its window and devices.
pub struct Desktop {
    /// Whether the player may have no terminal in which to read an error.
    needs_error_dialog: bool,
}

impl Desktop {
    /// Connects the program to the terminal that started it. Call it before anything is printed.
    pub fn attach() -> Self {
        // An icon starts the game with no arguments, and what it prints may go to a system log.
        Self { needs_error_dialog: !console::attach() || std::env::args_os().len() <= 1 }
    }
}

impl Frontend for Desktop {
    fn open_window(
        &mut self,
        content: Arc<Content>,
        start: StartScreen,
        quality: Option<Quality>,
    ) -> anyhow::Result<()> {
        // A launcher may add a flag such as `--quality`.
        self.needs_error_dialog |= matches!(start, StartScreen::Title);
        let data_dir = DataDir::for_user(content.clone());
        let mut session = Session::new(content, start, data_dir, random_seed)?;
        window::run(&mut session, quality)?;
        // A panic that the session survived still fails the command, but the window has shown it.
        let Some(message) = session.panic_message() else { return Ok(()) };
        self.needs_error_dialog = false;
        Err(anyhow!(message.to_owned()))
    }

    fn show_fatal_error(&mut self, message: &str) {
        if self.needs_error_dialog {
            rfd::MessageDialog::new()
                .set_level(rfd::MessageLevel::Error)
                .set_title("Hullsong")
                .set_description(format!("Hullsong had to stop: {message}"))
                .show();
        }
    }

    fn check_devices(&mut self) -> Vec<Diagnostic> {
        vec![
            Diagnostic { name: "display", result: display::diagnose() },
            Diagnostic { name: "sound", result: audio::diagnose() },
            Diagnostic { name: "microphone", result: microphone::diagnose() },
            Diagnostic { name: "gamepad", result: pads::diagnose() },
        ]
    }
}
