//! The integration tests: one binary, with a module for each thing that a player does.

mod balance;
mod combat;
mod files;
mod flight;
mod pilots;
mod saves;
mod skirmish;
mod soak;
mod support;
