//! The command line: arguments and reports.
//!
//! Each command checks its arguments, has `hullsong-runtime` do the work, and prints a report as text
//! or as JSON. Scripts rely on the names of the commands, their flags and the fields of the reports.
//! Whatever needs a window or a device is asked of a [`Frontend`].

mod args;
mod commands;
mod output_check;
mod report;
mod ship_output;
mod trace;

use std::process::ExitCode;

use anyhow::anyhow;
use clap::Parser;
use hullsong_runtime::{CaughtPanic, DataDir, Frontend, StartScreen, install_panic_hook, terminal};

use crate::args::{Args, Command, ShipCommand};

/// Runs the command that the program was started with.
pub fn run(frontend: &mut dyn Frontend) -> ExitCode {
    install_panic_hook();
    let args = Args::try_parse().unwrap_or_else(|error| {
        if error.use_stderr() {
            frontend.show_fatal_error(&error.to_string());
        }
        error.exit()
    });
    match run_catching_panics(args, frontend) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            let message = format!("{error:#}");
            terminal::warn(&message);
            frontend.show_fatal_error(&message);
            ExitCode::FAILURE
        }
    }
}

fn run_catching_panics(args: Args, frontend: &mut dyn Frontend) -> anyhow::Result<()> {
    let data_dir = DataDir::for_user_with_mods()?;
    // `mods` has the errors in its report.
    if !matches!(args.command, Some(Command::Mods { .. })) {
        for error in data_dir.content().skipped_mods() {
            terminal::warn(&format!("skipped a mod: {error}"));
        }
    }
    let Args { command, json, quality, force } = args;
    let content = data_dir.content().clone();
    let mut context = commands::Context { content, data_dir, frontend, json, quality, force };
    CaughtPanic::catch(|| dispatch(command, &mut context))
        .unwrap_or_else(|panic| Err(anyhow!(panic.write_report(&context.data_dir, "none", None))))
}

fn dispatch(command: Option<Command>, context: &mut commands::Context) -> anyhow::Result<()> {
    let Some(command) = command else { return context.open_window(StartScreen::Title) };
    match command {
        Command::Play(args) => commands::play::run(&args, context),
        Command::Edit { ship } => commands::edit::run(ship.as_deref(), context),
        Command::Sim(args) => commands::sim::run(&args, context),
        Command::Replay(args) => commands::replay::run(&args, context),
        Command::Tournament(args) => commands::tournament::run(&args, context),
        Command::Breed(args) => commands::breed::run(&args, context),
        Command::Autoplay(args) => commands::autoplay::run(&args, context),
        Command::Atlas(args) => commands::atlas::run(&args, context),
        Command::Ship(ShipCommand::Check { ship }) => commands::ship_check::run(&ship, context),
        Command::Ship(ShipCommand::Export(args)) => commands::ship_export::run(&args, context),
        Command::Ship(ShipCommand::Generate(args)) => commands::ship_generate::run(&args, context),
        Command::Parts => commands::parts::run(context),
        Command::Research => commands::research::run(context),
        Command::Perks => commands::perks::run(context),
        Command::Starters => commands::starters::run(context),
        Command::Encounters => commands::encounters::run(context),
        Command::Mods { command } => commands::mods::run(command, context),
        Command::Song(args) => commands::song::run(&args, context),
        Command::Doctor => commands::doctor::run(context),
        Command::Completions { shell } => commands::completions::run(shell, context),
    }
}
