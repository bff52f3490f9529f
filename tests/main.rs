//! The integration tests: one binary, with a module for each thing that a player does.

mod balance;
mod combat;
mod commands;
mod editing;
mod files;
mod flight;
mod layers;
mod machines;
mod pictures;
mod pilots;
mod saves;
mod sharing;
mod skirmish;
mod soak;
mod sound;
mod support;
#[cfg(target_os = "linux")]
mod window;
