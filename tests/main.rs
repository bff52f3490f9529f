//! The integration tests: one binary, with a module for each thing that a player does.

mod balance;
mod combat;
mod commands;
mod editing;
mod files;
mod flight;
mod galaxy;
mod layers;
mod machines;
mod pictures;
mod pilots;
mod runs;
mod satellites;
mod saves;
mod sharing;
mod skirmish;
mod soak;
mod sound;
mod support;
mod wardens;
#[cfg(target_os = "linux")]
mod window;
