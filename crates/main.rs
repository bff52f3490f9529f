//! Hullsong, a ship-building arena shooter.
//!
//! This file joins the command line to the window, neither of which imports the other.

use std::process::ExitCode;

fn main() -> ExitCode {
    env_logger::init_from_env(env_logger::Env::new().default_filter_or("hullsong=warn"));
    hullsong_cli::run(&mut hullsong_app::Desktop)
}
