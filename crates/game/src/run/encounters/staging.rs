//! The script of a run that exists only to show one encounter.

use hullsong_content::Scenario;
use hullsong_ship::ticks;
use serde::{Deserialize, Serialize};

use super::EncounterView;

/// A scenario takes a choice once it has been on offer this long, so that a viewer can read it.
const CHOICE_DELAY_S: f32 = 2.0;

/// Marks a run in which no encounter is met by chance. By default, the player flies and chooses.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(in crate::run) struct Staging {
    /// The last tick, if the run is a scenario. A scenario's ship is flown by its own pilot.
    last_tick: Option<u64>,
    /// The indices of the choices that a scenario has yet to take, with the next one last.
    choices: Vec<usize>,
}

impl Staging {
    pub(in crate::run) fn of_scenario(scenario: &Scenario) -> Self {
        Self {
            last_tick: Some(ticks(scenario.seconds).into()),
            choices: scenario
                .choices
                .iter()
                .rev()
                .map(|number| usize::from(number.get() - 1))
                .collect(),
        }
    }

    pub(in crate::run) fn last_tick(&self) -> Option<u64> {
        self.last_tick
    }

    /// The encounter's id and the index of the next choice, once that is due.
    pub(in crate::run) fn due_choice(&self, encounters: EncounterView) -> Option<(String, usize)> {
        let index = *self.choices.last()?;
        let active = encounters.active().find(|&active| {
            active.stage_s() >= CHOICE_DELAY_S
                && encounters.choices(active).any(|(offered, _)| offered == index)
        })?;
        Some((active.state.id.clone(), index))
    }

    pub(in crate::run) fn pop_choice(&mut self) {
        self.choices.pop();
    }
}
