//! The window, the devices and the frame loop.

mod audio;
mod awake;
mod canvas;
mod confinement;
mod display;
mod easel;
mod frame_clock;
mod importer;
mod keyboard;
mod microphone;
mod outage;
mod pads;
mod screen;
mod session;
mod window;

use std::{process::ExitCode, sync::Arc};

use hullsong_cli::{Check, Folder, Frontend, Opening, fresh_seed};
use hullsong_content::Content;
use hullsong_render::Quality;

use crate::session::Session;

/// Runs the command that the program was started with.
pub fn main() -> ExitCode {
    env_logger::init_from_env(env_logger::Env::new().default_filter_or("hullsong=warn"));
    hullsong_cli::run(&mut Desktop)
}

struct Desktop;

impl Frontend for Desktop {
    fn open(
        &mut self,
        content: Arc<Content>,
        opening: Opening,
        quality: Option<Quality>,
    ) -> anyhow::Result<()> {
        // An icon starts the game with no arguments, and with no terminal that stays to be read.
        let is_from_an_icon = matches!(opening, Opening::Title);
        let folder = Folder::at_home(content.clone());
        let played = Session::new(content, opening, folder, fresh_seed)
            .and_then(|mut session| window::run(&mut session, quality).map(|()| session));
        if is_from_an_icon && let Err(error) = &played {
            show_message_box(error);
        }
        // The window has told of such a fault already.
        played?.fault().map_or(Ok(()), |fault| Err(anyhow::anyhow!(fault.to_owned())))
    }

    fn check_devices(&mut self) -> Vec<Check> {
        vec![
            Check::new("display", display::check()),
            Check::new("sound", audio::check()),
            Check::new("microphone", microphone::check()),
            Check::new("gamepad", pads::check()),
        ]
    }
}

fn show_message_box(error: &anyhow::Error) {
    rfd::MessageDialog::new()
        .set_level(rfd::MessageLevel::Error)
        .set_title("Hullsong")
        .set_description(format!("Hullsong had to stop: {error:#}"))
        .show();
}
