//! The command line: arguments, files, folders and reports. Whatever needs a window or a device
//! is asked of a [`Frontend`].

mod args;
mod commands;
mod files;
mod frontend;
mod heats;
mod library;
mod pictures;
mod report;
mod saves;
mod show;
mod trace;

use std::{process::ExitCode, sync::Arc};

use clap::Parser;
use hullsong_content::Content;

use crate::args::{Args, Command, ShipCommand};
pub use crate::{
    frontend::{Check, Frontend, Opening},
    heats::play_matches,
    library::Folder,
    show::{Flight, Show, fresh_seed, fresh_seed_text},
};

/// Runs the command that the program was started with.
pub fn run(frontend: &mut dyn Frontend) -> ExitCode {
    match dispatch(Args::parse(), frontend) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            report::warn(&format!("{error:#}"));
            ExitCode::FAILURE
        }
    }
}

fn dispatch(args: Args, frontend: &mut dyn Frontend) -> anyhow::Result<()> {
    let content = Arc::new(Content::with_mods(files::mods())?);
    for error in content.skipped_mods() {
        report::warn(&format!("skipped a mod: {error}"));
    }
    let (json, quality) = (args.json, args.quality);
    let mut context = commands::Context { content, frontend, json, quality };
    match args.command {
        None => context.open(Opening::Title),
        Some(Command::Play(play)) => commands::play::run(&play, &mut context),
        Some(Command::Edit { ship }) => commands::ship::edit(ship.as_deref(), &mut context),
        Some(Command::Sim(sim)) => commands::sim::run(&sim, &mut context),
        Some(Command::Replay(replay)) => commands::replay::run(&replay, &mut context),
        Some(Command::Ship(ShipCommand::Check { ship })) => commands::ship::check(&ship, &context),
        Some(Command::Ship(ShipCommand::Export(export))) => {
            commands::export::run(&export, &context)
        }
        Some(Command::Autoplay(autoplay)) => commands::autoplay::run(&autoplay, &mut context),
        Some(Command::Atlas(atlas)) => commands::atlas::run(&atlas, &context),
        Some(Command::Parts) => commands::parts::run(&context),
        Some(Command::Encounters) => commands::encounters::run(&context),
        Some(Command::Research) => commands::research::run(&context),
        Some(Command::Song(song)) => commands::song::run(&song, &context),
        Some(Command::Tournament(it)) => commands::tournament::run(&it, &mut context),
        Some(Command::Doctor) => commands::doctor::run(&mut context),
    }
}
