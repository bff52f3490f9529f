//! One run, as a profile keeps it.

use std::{collections::BTreeMap, sync::Arc};

use hullsong_arena::MotifName;
use hullsong_content::{Seed, ShipFamily};
use hullsong_economy::Pixels;
use hullsong_ship::Design;
use serde::{Deserialize, Serialize};

use crate::{Death, Difficulty, Outcome, RunOrigin, Stop};

/// The words that go before the name of a lost ship when it returns as a rival.
const EPITHETS: [&str; 8] =
    ["Hollow", "Grey", "Cold", "Silent", "Burnt", "Drifting", "Pale", "Lost"];
const WINNER_EPITHET: &str = "Crowned";

/// Identifies a run, and every saved copy of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RunId(u64);

/// A way in which a run was the player's best so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PersonalBest {
    /// It had the highest score.
    Score,
    /// It reached the highest tier.
    Tier,
    /// It was the quickest win.
    Time,
}

/// A run as far as it has been played.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RunRecord {
    /// When the run began, and what tells it from others.
    pub origin: RunOrigin,
    /// The seed, as it was typed.
    pub seed: String,
    /// The id of the starter that the run began in, if it began in one.
    pub starter: Option<String>,
    /// The challenge level, where 0 is none.
    pub challenge: u8,
    /// The difficulty as it was last set.
    pub difficulty: Difficulty,
    /// How the run ended, if it has.
    pub outcome: Option<Outcome>,
    /// The ticks that have been played.
    pub(crate) ticks: u64,
    /// The player's time.
    pub minutes: f64,
    /// The run's score.
    pub score: u64,
    /// The highest tier that was reached.
    pub tier: u32,
    /// How many systems were visited.
    pub systems: u32,
    /// All the Pixels that were earned.
    pub pixels_earned: Pixels,
    /// How many parts were salvaged.
    pub salvaged: u32,
    pub(crate) destroyed: BTreeMap<(ShipFamily, u32), u32>,
    /// The ids of the perks, in the order that they were taken.
    pub perks: Vec<String>,
    pub(crate) motifs: Vec<MotifName>,
    /// The name of the place that the ship was last in.
    pub location: String,
    /// The last design that was flown in each tier. An old run has none.
    pub ships: BTreeMap<u32, Arc<Design>>,
    /// Each new system and each death, in order.
    pub route: Vec<Stop>,
    /// What last destroyed the ship.
    pub last_death: Option<Death>,
}

impl RunRecord {
    /// Identifies the run.
    pub fn id(&self) -> RunId {
        RunId(self.origin.id.unwrap_or_else(|| Seed::from_text(&self.seed).derive("run")))
    }

    /// How many enemies were destroyed, Wardens included.
    pub fn kills(&self) -> u32 {
        self.count_destroyed(|family| family != ShipFamily::Hulk)
    }

    /// How many Wardens were destroyed.
    pub fn wardens(&self) -> u32 {
        self.count_destroyed(|family| family == ShipFamily::Warden)
    }

    fn count_destroyed(&self, filter: fn(ShipFamily) -> bool) -> u32 {
        let counts = self.destroyed.iter().filter(|&(&(family, _), _)| filter(family));
        counts.map(|(_, &count)| count).fold(0, u32::saturating_add)
    }

    /// The design that was flown in the highest tier.
    pub fn last_ship(&self) -> Option<&Arc<Design>> {
        self.ships.values().next_back()
    }

    /// The ship that the run was won or lost in, under its name as a rival.
    pub fn rival(&self) -> Option<Arc<Design>> {
        let RunId(number) = self.id();
        let epithet = match self.outcome? {
            Outcome::Won => WINNER_EPITHET,
            Outcome::Died => EPITHETS[(number % EPITHETS.len() as u64) as usize],
        };
        let ship = self.last_ship()?;
        Some(Arc::new(Design::clone(ship).with_name(format!("{epithet} {}", ship.name()))))
    }

    /// Whether this record should replace an `other` of the same run. Nothing but a win replaces a win.
    pub(super) fn is_further_than(&self, other: &Self) -> bool {
        let progress =
            |run: &Self| (run.outcome == Some(Outcome::Won), run.ticks, run.outcome.is_some());
        progress(self) > progress(other)
    }

    pub(super) fn personal_bests(&self, earlier: &[Arc<Self>]) -> Vec<PersonalBest> {
        let is_won = |run: &Self| run.outcome == Some(Outcome::Won);
        let mut wins = earlier.iter().filter(|run| is_won(run)).peekable();
        let is_quickest =
            is_won(self) && wins.peek().is_some() && wins.all(|win| self.minutes < win.minutes);
        let bests = [
            (PersonalBest::Score, earlier.iter().all(|run| self.score > run.score)),
            (PersonalBest::Tier, earlier.iter().all(|run| self.tier > run.tier)),
            (PersonalBest::Time, is_quickest),
        ];
        let is_best = |(best, holds): (_, bool)| (holds && !earlier.is_empty()).then_some(best);
        bests.into_iter().filter_map(is_best).collect()
    }

    pub(super) fn has_designs(&self) -> bool {
        !self.ships.is_empty()
    }

    /// Drops the player's designs, and all of the killer's but its name.
    pub(super) fn forget_designs(&mut self) {
        self.ships.clear();
        if let Some(Death { killer: Some(killer), .. }) = &mut self.last_death {
            *killer = Arc::new(Design::new(killer.name(), Vec::new(), Vec::new()));
        }
    }
}
