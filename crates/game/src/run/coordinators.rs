//! The only code that holds a whole run mutably. Each function here carries one change through the
//! subsystems that it touches, and leaves the rules to them.
//!
//! A module calls only those before it: `rewards`, `steering`, `scripts`, `arrival`, `departure`,
//! `enemies`, `missions`, `commands`, `tick`, `start`.

pub(super) mod arrival;
pub(super) mod commands;
pub(super) mod departure;
pub(super) mod enemies;
pub(super) mod missions;
pub(super) mod rewards;
pub(super) mod scripts;
pub(super) mod start;
pub(super) mod steering;
mod tick;

pub(crate) use self::{
    commands::apply_command,
    start::{start_encounter_scenario, start_encounter_trial, start_run},
    steering::step_orbits,
    tick::step_run,
};
