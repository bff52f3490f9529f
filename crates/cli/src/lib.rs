//! The command line: arguments, files, folders and reports. Whatever needs a window or a device
//! is asked of a [`Frontend`].

mod args;
mod commands;
mod files;
mod frontend;
mod report;
mod show;
mod trace;

use std::{io::Write, process::ExitCode, sync::Arc};

use clap::Parser;
use hullsong_content::Content;

use crate::args::{Args, Command, ShipCommand};
pub use crate::{
    frontend::{Check, Frontend, Opening},
    show::{Flight, Show, fresh_seed},
};

/// Runs the command that the program was started with.
pub fn run(frontend: &mut dyn Frontend) -> ExitCode {
    match dispatch(Args::parse(), frontend) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            // With standard error closed too, the exit status is all that can be said.
            writeln!(std::io::stderr(), "hullsong: {}", report::printable(&format!("{error:#}")))
                .ok();
            ExitCode::FAILURE
        }
    }
}

fn dispatch(args: Args, frontend: &mut dyn Frontend) -> anyhow::Result<()> {
    let content = Arc::new(Content::stock()?);
    let (json, quality) = (args.json, args.quality);
    let mut context = commands::Context { content, frontend, json, quality };
    match args.command {
        None => context.open(Opening::Title),
        Some(Command::Play(play)) => commands::play::run(&play, &mut context),
        Some(Command::Sim(sim)) => commands::sim::run(&sim, &mut context),
        Some(Command::Replay(replay)) => commands::replay::run(&replay, &mut context),
        Some(Command::Ship(ShipCommand::Check { ship })) => commands::ship::check(&ship, &context),
        Some(Command::Parts) => commands::parts::run(&context),
        Some(Command::Doctor) => commands::doctor::run(&mut context),
    }
}
