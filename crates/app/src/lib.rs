//! The window, the devices and the frame loop.

mod audio;
mod easel;
mod keyboard;
mod microphone;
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
        window::run(
            Session::new(content.clone(), opening, Folder::at_home(content), fresh_seed)?,
            quality,
        )
    }

    fn check_devices(&mut self) -> Vec<Check> {
        vec![
            Check::new("display", window::check()),
            Check::new("sound", audio::check()),
            Check::new("microphone", microphone::check()),
            Check::new("gamepad", pads::check()),
        ]
    }
}
