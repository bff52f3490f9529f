//! Hullsong, a ship-building arena shooter.
//!
//! This file joins the command line to the window, neither of which imports the other.

// Windows would otherwise open a console behind the game.
#![windows_subsystem = "windows"]

use std::process::ExitCode;

fn main() -> ExitCode {
    let mut desktop = hullsong_app::Desktop::attach();
    env_logger::init_from_env(env_logger::Env::new().default_filter_or("hullsong=warn"));
    hullsong_cli::run(&mut desktop)
}
