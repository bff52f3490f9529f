//! The ways to play besides a run, and the [`Mode`] that holds any of them.

pub(crate) mod scenario;
pub(crate) mod skirmish;
pub(crate) mod tournament;

use serde::{Deserialize, Serialize};

use self::{scenario::ScenarioMode, skirmish::Skirmish};
use crate::run::Run;

/// The rules round the fight in a game's arena, with their state.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Mode {
    Scenario(ScenarioMode),
    Skirmish(Box<Skirmish>),
    Run(Box<Run>),
}
