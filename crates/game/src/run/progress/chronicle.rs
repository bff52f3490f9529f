//! How a run began and what it has been through, for its end screen and the player's history.

use std::{collections::BTreeMap, sync::Arc};

use hullsong_content::{Challenge, Content, Starter};
use hullsong_ship::Design;
use serde::{Deserialize, Serialize};

use crate::DamageSource;

/// A route keeps no more stops than this, since a won run can go on for ever.
const MAX_STOPS: usize = 400;

/// What tells a run from others in a profile. It has no effect on play.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RunOrigin {
    /// A number that no other run has. Runs with none are told apart by their seeds.
    pub id: Option<u64>,
    /// The day on which the run began, as `2027-01-31`, or empty if that is not known.
    pub date: String,
    /// Whether the run is that of the seed of the day.
    pub is_daily: bool,
}

/// One step of a run's route.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stop {
    /// The tier that it was in.
    pub tier: u32,
    /// What happened there.
    pub kind: StopKind,
}

/// What a step of a run's route was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum StopKind {
    /// The first visit to a system with nothing more notable.
    System,
    /// The first visit to a system with a shop.
    Shop,
    /// The first visit to a Warden's system.
    Warden,
    /// The loss of the ship.
    Death,
}

/// What destroyed the player's ship.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Death {
    /// The design of the ship that is credited with the kill, if one is and it outlived its victim.
    pub killer: Option<Arc<Design>>,
    /// What dealt the last damage. A star, a planet or a scuttling deals none.
    pub last_blow: Option<DamageSource>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(in crate::run) struct Chronicle {
    origin: RunOrigin,
    starter: Option<String>,
    challenge: u8,
    /// The last design that was flown in each tier.
    ships: BTreeMap<u32, Arc<Design>>,
    route: Vec<Stop>,
    last_death: Option<Death>,
}

impl Chronicle {
    pub(in crate::run) fn new(origin: RunOrigin, starter: Option<&str>, challenge: u8) -> Self {
        Self { origin, starter: starter.map(String::from), challenge, ..Self::default() }
    }

    /// Makes the run an ordinary one, whose score no longer counts for the day.
    pub(in crate::run) fn leave_daily(&mut self) {
        self.origin.is_daily = false;
    }

    pub(in crate::run) fn origin(&self) -> &RunOrigin {
        &self.origin
    }

    pub(in crate::run) fn starter<'a>(&self, content: &'a Content) -> Option<&'a Starter> {
        content.starters().get(self.starter.as_ref()?)
    }

    pub(in crate::run) fn challenge<'a>(&self, content: &'a Content) -> Challenge<'a> {
        content.challenge(self.challenge)
    }

    pub(in crate::run) fn ships(&self) -> &BTreeMap<u32, Arc<Design>> {
        &self.ships
    }

    pub(in crate::run) fn route(&self) -> &[Stop] {
        &self.route
    }

    pub(in crate::run) fn last_death(&self) -> Option<&Death> {
        self.last_death.as_ref()
    }

    pub(in crate::run) fn record_ship(&mut self, tier: u32, design: &Arc<Design>) {
        self.ships.insert(tier, design.clone());
    }

    pub(in crate::run) fn record_stop(&mut self, tier: u32, kind: StopKind) {
        if self.route.len() < MAX_STOPS {
            self.route.push(Stop { tier, kind });
        }
    }

    pub(in crate::run) fn record_death(&mut self, tier: u32, death: Death) {
        self.record_stop(tier, StopKind::Death);
        self.last_death = Some(death);
    }
}
