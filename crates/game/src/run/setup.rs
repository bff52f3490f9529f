//! What a player chooses before a run.

use std::sync::Arc;

use hullsong_content::Content;
use hullsong_economy::Pixels;
use hullsong_research::RuleSet;
use hullsong_ship::{Design, Layout};

use super::{Difficulty, RunOrigin, first_blueprints};

/// The ship that a run starts in.
#[derive(Clone, Debug, Default)]
pub enum StartingShip {
    /// The stock ship of `run.toml`, with no perk and no drawback.
    #[default]
    Plain,
    /// The starter with this id.
    Starter(String),
    /// One of the player's designs, with no perk and no drawback.
    Own(Arc<Layout>),
}

/// Why a run cannot start in one of the player's designs.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StartError {
    /// The design has no core with controls, has loose parts, or needs a missing mod.
    #[error("it cannot fly")]
    CannotFly,
    /// The design costs more than this budget.
    #[error("it costs more than the starting budget of {0} Pixels")]
    OverBudget(Pixels),
    /// The design has a part, with this name, that a new run cannot place.
    #[error("a new run has no blueprint for its {0}")]
    NoBlueprint(String),
}

impl StartingShip {
    /// One of the player's designs, if a new run could have built it.
    pub fn own(layout: Arc<Layout>, content: &Content) -> Result<Self, StartError> {
        let blueprints = first_blueprints(content);
        let budget = content.starters().budget;
        let mut parts = layout.parts().iter().map(|part| part.prototype());
        if !layout.can_fly() {
            Err(StartError::CannotFly)
        } else if layout.value() > budget {
            Err(StartError::OverBudget(budget))
        } else if let Some(part) = parts.find(|part| !blueprints.has(&part.kind)) {
            Err(StartError::NoBlueprint(part.name.clone()))
        } else {
            Ok(Self::Own(layout))
        }
    }

    /// The id of the starter, if the ship is one.
    pub fn starter_id(&self) -> Option<&str> {
        if let Self::Starter(id) = self { Some(id) } else { None }
    }

    /// The ship's design.
    pub fn layout<'a>(&'a self, content: &'a Content) -> &'a Arc<Layout> {
        match self {
            Self::Own(layout) => layout,
            Self::Starter(id) if let Some(starter) = content.starters().get(id) => {
                content.starter_ship(starter)
            }
            Self::Starter(_) | Self::Plain => &content.run().player,
        }
    }

    /// The Pixels that a run in this ship starts with.
    pub fn purse(&self, content: &Content) -> Pixels {
        match self {
            Self::Plain => content.run().pixels,
            Self::Starter(_) | Self::Own(_) => {
                content.starters().budget - self.layout(content).value()
            }
        }
    }
}

/// Everything that decides how a run starts.
#[derive(Clone, Debug, Default)]
pub struct RunSetup {
    /// Any text. The same seed makes the same galaxy.
    pub seed: String,
    /// How hard the run is.
    pub difficulty: Difficulty,
    /// How research is counted.
    pub research: RuleSet,
    /// The player's first ship.
    pub ship: StartingShip,
    /// The challenge level, where 0 is none.
    pub challenge: u8,
    /// The designs that may wait on the road, the most wanted first. A tier has one at most.
    pub rivals: Vec<Arc<Design>>,
    /// What tells the run from others in a profile.
    pub origin: RunOrigin,
}

impl RunSetup {
    /// A run in the plain ship, with no challenge and no rival.
    pub fn new(seed: &str, difficulty: Difficulty) -> Self {
        Self { seed: seed.into(), difficulty, ..Self::default() }
    }

    /// The run that is the same for every player on a `date`. The date picks the starter too, whether
    /// or not it is unlocked.
    pub fn of_the_day(date: &str, content: &Content) -> Self {
        let starters = content.starters().iter();
        let roll = hullsong_content::Seed::from_text(date).derive("starter");
        let starter = starters.clone().nth((roll % starters.count().max(1) as u64) as usize);
        Self {
            ship: starter
                .map(|starter| StartingShip::Starter(starter.id.clone()))
                .unwrap_or_default(),
            origin: RunOrigin { is_daily: true, ..RunOrigin::default() },
            ..Self::new(date, Difficulty::Normal)
        }
    }
}
