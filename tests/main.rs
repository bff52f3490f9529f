//! The integration tests: one binary, with a module for each thing that a player does.

mod armada;
mod balance;
mod catalogue;
mod combat;
mod commands;
#[cfg(unix)]
mod crashes;
mod drawing_costs;
mod editing;
mod encounters;
mod files;
mod flight;
mod frozen;
mod galaxy;
mod gravity;
mod hashes;
mod humming;
mod layers;
mod limits;
mod machines;
mod manual;
mod mods;
mod orbits;
mod outputs;
mod pictures;
mod pilots;
mod research;
mod runs;
mod satellites;
mod saved_runs;
mod saves;
mod shaders;
mod sharing;
mod shortcuts;
mod skirmish;
mod soak;
mod songs;
mod sound;
mod stars;
mod stranding;
mod support;
mod tampering;
mod tournaments;
mod wardens;
#[cfg(target_os = "linux")]
mod window;
