//! The command line: arguments, files, folders and reports. Whatever needs a window or a device
//! is asked of a [`Frontend`].

mod args;
mod cache;
mod commands;
mod draft;
mod faults;
mod files;
mod flight;
mod folder;
mod frontend;
mod heats;
mod interrupt;
mod library;
mod lock;
mod outputs;
mod pictures;
mod report;
mod save_list;
mod saves;
mod settings;
mod show;
mod trace;
mod writer;

use std::{process::ExitCode, sync::Arc};

use clap::Parser;
use hullsong_content::Content;

use crate::args::{Args, Command, ShipCommand};
pub use crate::{
    faults::Fault,
    flight::Flight,
    folder::Folder,
    frontend::{Check, Frontend, Opening},
    heats::{Verdicts, play_matches},
    interrupt::on_interrupt,
    library::DesignLibrary,
    save_list::SaveList,
    settings::SettingsFile,
    show::{Show, fresh_seed, seed_text},
};

/// Runs the command that the program was started with.
pub fn run(frontend: &mut dyn Frontend) -> ExitCode {
    faults::take_note_of_panics();
    match start(Args::parse(), frontend) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            report::warn(&format!("{error:#}"));
            ExitCode::FAILURE
        }
    }
}

fn start(args: Args, frontend: &mut dyn Frontend) -> anyhow::Result<()> {
    let content = Arc::new(Content::with_mods(files::mods())?);
    Fault::catch(|| dispatch(args, content.clone(), frontend)).unwrap_or_else(|fault| {
        Err(anyhow::anyhow!(fault.report(&Folder::at_home(content), "none", None)))
    })
}

fn dispatch(args: Args, content: Arc<Content>, frontend: &mut dyn Frontend) -> anyhow::Result<()> {
    for error in content.skipped_mods() {
        report::warn(&format!("skipped a mod: {error}"));
    }
    let Args { command, json, quality, force } = args;
    let mut context = commands::Context { content, frontend, json, quality, force };
    match command {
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
        Some(Command::Completions { shell }) => commands::completions::run(shell, json),
        Some(Command::Doctor) => commands::doctor::run(&mut context),
    }
}
