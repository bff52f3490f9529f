//! What lasts from one run to the next: the history, the unlocks and the codex.

mod record;

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use hullsong_arena::MotifName;
use hullsong_content::{Content, MAX_CHALLENGE, Milestone, ShipFamily, Starter};
use hullsong_ship::{Design, Motif};
use serde::{Deserialize, Serialize};

pub use self::record::{PersonalBest, RunId, RunRecord};
use crate::Outcome;

/// Only this many of the latest runs keep their designs, which are most of a profile's size.
const RUNS_WITH_DESIGNS: usize = 30;

/// A change to a profile. Making one twice is the same as making it once, so two copies of the game
/// can each apply their own changes to one file.
#[derive(Clone, Debug)]
pub enum ProfileChange {
    /// Adds a run to the history, or brings its entry up to date.
    Record(Arc<RunRecord>),
    /// Lets the library's design of this name be a rival, or not.
    SetRival(String, bool),
}

/// All that a player has met or learnt in any run.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Codex {
    destroyed: BTreeSet<(ShipFamily, u32)>,
    perks: BTreeSet<String>,
    motifs: Vec<MotifName>,
}

impl Codex {
    /// Whether a ship of this `family` and `tier` has been destroyed.
    pub fn has_ship(&self, family: ShipFamily, tier: u32) -> bool {
        self.destroyed.contains(&(family, tier))
    }

    /// Whether the perk with this `id` has been held.
    pub fn has_perk(&self, id: &str) -> bool {
        self.perks.contains(id)
    }

    /// Whether a `motif` has been learnt.
    pub fn has_motif(&self, motif: Motif) -> bool {
        self.motifs.contains(&MotifName(motif))
    }

    fn add(&mut self, run: &RunRecord) {
        self.destroyed.extend(run.destroyed.keys());
        self.perks.extend(run.perks.iter().cloned());
        for &motif in &run.motifs {
            if !self.motifs.contains(&motif) {
                self.motifs.push(motif);
            }
        }
    }
}

/// A starter that is still locked, and how near the player is to it.
#[derive(Clone, Copy, Debug)]
pub struct UnlockGoal<'a> {
    /// What it unlocks.
    pub starter: &'a Starter,
    /// What it takes.
    pub milestone: Milestone,
    /// The count so far, which is below the milestone's target.
    pub progress: u32,
}

impl UnlockGoal<'_> {
    /// The progress, from 0 to 1.
    pub fn share(self) -> f32 {
        self.progress as f32 / self.milestone.target().max(1) as f32
    }
}

/// A player's history, unlocks and codex.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Profile {
    /// The oldest first.
    runs: Vec<Arc<RunRecord>>,
    /// Each starter that has been unlocked, with the run that did it.
    unlocks: BTreeMap<String, RunId>,
    codex: Codex,
    /// The names of the library's designs that may be rivals.
    rival_designs: BTreeSet<String>,
}

impl Profile {
    /// Makes a `change`, and returns whether the profile is now different.
    pub fn apply(&mut self, change: ProfileChange, content: &Content) -> bool {
        match change {
            ProfileChange::Record(run) => self.record(run, content),
            ProfileChange::SetRival(name, true) => self.rival_designs.insert(name),
            ProfileChange::SetRival(name, false) => self.rival_designs.remove(&name),
        }
    }

    fn record(&mut self, run: Arc<RunRecord>, content: &Content) -> bool {
        let id = run.id();
        let known = |profile: &Self| {
            let Codex { destroyed, perks, motifs } = &profile.codex;
            destroyed.len() + perks.len() + motifs.len() + profile.unlocks.len()
        };
        let known_before = known(self);
        self.codex.add(&run);
        let mut is_newer = true;
        match self.runs.iter_mut().find(|old| old.id() == id) {
            Some(old) if run.is_further_than(old) => *old = run.clone(),
            Some(_) => is_newer = false,
            None => self.runs.push(run.clone()),
        }
        // A copy of a run may go deeper in less time, and so not replace the run's entry.
        let is_met = |goal: &UnlockGoal| {
            goal.progress >= goal.milestone.target()
                || matches!(goal.milestone, Milestone::Tier(tier) if run.tier >= tier)
        };
        let earned = self.goals(content).filter(is_met).map(|goal| (goal.starter.id.clone(), id));
        let earned = Vec::from_iter(earned);
        self.unlocks.extend(earned);
        for old in self.runs.iter_mut().rev().skip(RUNS_WITH_DESIGNS) {
            if old.has_designs() {
                Arc::make_mut(old).forget_designs();
            }
        }
        is_newer || known(self) > known_before
    }

    /// Every run, the oldest first.
    pub fn runs(&self) -> &[Arc<RunRecord>] {
        &self.runs
    }

    /// All that the player has met or learnt.
    pub fn codex(&self) -> &Codex {
        &self.codex
    }

    /// Whether a run can start in a `starter`.
    pub fn is_unlocked(&self, starter: &Starter) -> bool {
        starter.unlock.is_none() || self.unlocks.contains_key(&starter.id)
    }

    /// The starters that a `run` unlocked.
    pub fn unlocked_by<'a>(
        &'a self,
        run: RunId,
        content: &'a Content,
    ) -> impl Iterator<Item = &'a Starter> {
        content.starters().iter().filter(move |starter| self.unlocks.get(&starter.id) == Some(&run))
    }

    /// What each starter that is still locked takes.
    pub fn goals<'a>(&self, content: &'a Content) -> impl Iterator<Item = UnlockGoal<'a>> {
        let locked = content.starters().iter().filter(|starter| !self.is_unlocked(starter));
        locked.filter_map(|starter| {
            let milestone = starter.unlock?;
            Some(UnlockGoal { starter, milestone, progress: self.progress(milestone) })
        })
    }

    /// The goal that the player has come nearest to.
    pub fn nearest_goal<'a>(&self, content: &'a Content) -> Option<UnlockGoal<'a>> {
        self.goals(content).min_by(|one, other| other.share().total_cmp(&one.share()))
    }

    fn progress(&self, milestone: Milestone) -> u32 {
        let total = |count: fn(&RunRecord) -> u32| {
            self.runs.iter().map(|run| count(run)).fold(0, u32::saturating_add)
        };
        match milestone {
            Milestone::Tier(_) => self.runs.iter().map(|run| run.tier).max().unwrap_or(0),
            Milestone::Kills(_) => total(RunRecord::kills),
            Milestone::Wardens(_) => total(RunRecord::wardens),
            Milestone::Salvage(_) => total(|run| run.salvaged),
            Milestone::Motifs(_) => self.codex.motifs.len() as u32,
        }
    }

    /// How many ships of a `family` and a `tier` the player has destroyed in all.
    pub fn destroyed(&self, family: ShipFamily, tier: u32) -> u32 {
        let counts = self.runs.iter().filter_map(|run| run.destroyed.get(&(family, tier)));
        counts.copied().fold(0, u32::saturating_add)
    }

    /// The highest challenge level that can be chosen: one above the highest that has been won.
    pub fn highest_challenge(&self) -> u8 {
        highest_challenge_after(&self.runs)
    }

    /// The challenge level that a `run` unlocked, if it did.
    pub fn challenge_unlocked_by(&self, run: &RunRecord) -> Option<u8> {
        let level = run.challenge.saturating_add(1).min(MAX_CHALLENGE);
        let is_new = level > highest_challenge_after(self.runs_before(run.id()));
        (is_new && run.outcome == Some(Outcome::Won)).then_some(level)
    }

    /// The ways in which a `run` beat every run before it. The first run has none to beat.
    pub fn personal_bests(&self, run: &RunRecord) -> Vec<PersonalBest> {
        run.personal_bests(self.runs_before(run.id()))
    }

    fn runs_before(&self, id: RunId) -> &[Arc<RunRecord>] {
        let index = self.runs.iter().position(|run| run.id() == id);
        &self.runs[..index.unwrap_or(self.runs.len())]
    }

    /// The ships that runs were won or lost in, under their names as rivals, the latest first.
    pub fn old_ships(&self) -> impl Iterator<Item = (&RunRecord, Arc<Design>)> {
        self.runs.iter().rev().filter_map(|run| Some((&**run, run.rival()?)))
    }

    /// Whether the library's design of this `name` may be a rival.
    pub fn is_rival(&self, name: &str) -> bool {
        self.rival_designs.contains(name)
    }
}

fn highest_challenge_after(runs: &[Arc<RunRecord>]) -> u8 {
    let wins = runs.iter().filter(|run| run.outcome == Some(Outcome::Won));
    wins.map(|run| run.challenge.saturating_add(1)).max().unwrap_or(0).min(MAX_CHALLENGE)
}
