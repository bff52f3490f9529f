//! The window, the devices and the frame loop.
//!
//! This crate owns everything that talks to the desktop: winit's event loop, the GPU surface, pads,
//! the sound card, the microphone, file dialogs and the screen saver. Its `session` module joins the
//! user interface to a game frame by frame and touches no device, so tests play it without a window.
//!
//! [`Desktop`] is the only way in. Files and the stepping of a game belong to `hullsong-runtime`.

mod audio;
mod canvas;
mod display;
mod frame_clock;
mod gpu_context;
mod gpu_outage;
mod keyboard;
mod microphone;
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

use crate::session::Session;

/// The [`Frontend`] of a real desktop, with its window and devices.
pub struct Desktop;

impl Frontend for Desktop {
    fn open_window(
        &mut self,
        content: Arc<Content>,
        start: StartScreen,
        quality: Option<Quality>,
    ) -> anyhow::Result<()> {
        // An icon starts the game with no arguments, and with no terminal in which to read an error.
        let may_lack_terminal = matches!(start, StartScreen::Title);
        let data_dir = DataDir::for_user(content.clone());
        let session = Session::new(content, start, data_dir, random_seed)
            .and_then(|mut session| window::run(&mut session, quality).map(|()| session));
        if may_lack_terminal && let Err(error) = &session {
            show_error_dialog(error);
        }
        // A panic that the session survived still fails the command. It needs no dialog, since the
        // window has already shown it.
        session?.panic_message().map_or(Ok(()), |message| Err(anyhow!(message.to_owned())))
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

fn show_error_dialog(error: &anyhow::Error) {
    rfd::MessageDialog::new()
        .set_level(rfd::MessageLevel::Error)
        .set_title("Hullsong")
        .set_description(format!("Hullsong had to stop: {error:#}"))
        .show();
}
