//! How a run has gone.

use std::{collections::BTreeMap, sync::Arc};

use hullsong_economy::Pixels;
use hullsong_ship::{Design, Layout, TICK_S, TICKS_PER_SECOND};
use serde::{Deserialize, Serialize};

use super::roster::{Resident, Role};

const TICKS_PER_MINUTE: u64 = 60 * TICKS_PER_SECOND as u64;

// Points, most of them times the tier. What is new counts for far more than what is repeated.
const FIRST_KILL: u64 = 100;
const REPEATED_KILL: u64 = 5;
const WARDEN: u64 = 500;
const NEW_TIER: u64 = 200;
const NEW_SYSTEM: u64 = 10;
/// A blueprint, a technology or a motif.
const DISCOVERY: u64 = 150;

/// How a run ended. A run that is won can be played on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// The last Warden is dead.
    Won,
    /// The ship died first, with no time-freezing matter to return to.
    Died,
}

/// A run's totals.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Record {
    pub(super) ticks: u64,
    /// The player's time so far.
    clock_ticks: u64,
    /// What refits and calls at a shop have yet to add to that.
    errand_ticks: u64,
    refits: u32,
    tier: u32,
    systems: u32,
    /// By stock ship.
    kills: BTreeMap<String, u32>,
    pub(super) deaths: u32,
    pub(super) pixels_earned: Pixels,
    best_ship: (Pixels, Arc<Design>),
    score: u64,
    pub(super) won_at_ticks: Option<u64>,
    pub(super) has_ended: bool,
}

impl Record {
    pub(super) fn new(ship: &Layout) -> Self {
        Self {
            ticks: 0,
            clock_ticks: 0,
            errand_ticks: 0,
            refits: 0,
            tier: 0,
            systems: 0,
            kills: BTreeMap::new(),
            deaths: 0,
            pixels_earned: Pixels::default(),
            best_ship: (ship.value(), ship.design().clone()),
            score: 0,
            won_at_ticks: None,
            has_ended: false,
        }
    }

    /// An errand's minute is counted by running the clock at double speed, in even steps. So it never
    /// jumps, and a sitting can stop at the very time that it was asked to.
    /// Time that runs at a faster `pace` counts as it is felt.
    pub(super) fn tick(&mut self, pace: u32) {
        self.ticks = self.ticks.saturating_add(1);
        if !self.ticks.is_multiple_of(pace.into()) {
            return;
        }
        let extra = u64::from(self.errand_ticks > 0 && self.clock_ticks.is_multiple_of(2));
        self.clock_ticks = self.clock_ticks.saturating_add(1 + extra);
        self.errand_ticks -= extra;
    }

    pub(super) fn award(&mut self, points: u64, tier: u32) {
        self.score = self.score.saturating_add(points * u64::from(tier));
    }

    pub(super) fn note_kill(&mut self, resident: Resident) {
        let count = self.kills.entry(resident.stock_name()).or_default();
        *count = count.saturating_add(1);
        let points = match (resident.role, *count) {
            (Role::Warden, _) => WARDEN,
            (_, 1) => FIRST_KILL,
            _ => REPEATED_KILL,
        };
        self.award(points, resident.tier);
    }

    pub(super) fn note_system(&mut self, tier: u32) {
        self.award(if tier > self.tier { NEW_TIER } else { NEW_SYSTEM }, tier);
        (self.systems, self.tier) = (self.systems.saturating_add(1), self.tier.max(tier));
    }

    pub(super) fn note_discovery(&mut self) {
        self.award(DISCOVERY, 1);
    }

    pub(super) fn note_errand(&mut self) {
        self.errand_ticks = self.errand_ticks.saturating_add(TICKS_PER_MINUTE);
    }

    pub(super) fn note_refit(&mut self, layout: &Layout) {
        self.note_errand();
        self.refits = self.refits.saturating_add(1);
        if layout.value() >= self.best_ship.0 {
            self.best_ship = (layout.value(), layout.design().clone());
        }
    }

    /// The player's time: that spent flying, and a minute for each refit and each call at a shop.
    pub fn minutes(&self) -> f64 {
        let owed = if self.outcome().is_some() { self.errand_ticks } else { 0 };
        self.clock_ticks.saturating_add(owed) as f64 / TICKS_PER_MINUTE as f64
    }

    /// How many refits there have been.
    pub fn refits(&self) -> u32 {
        self.refits
    }

    /// The highest tier reached.
    pub fn tier(&self) -> u32 {
        self.tier
    }

    /// How many systems have been visited.
    pub fn systems(&self) -> u32 {
        self.systems
    }

    /// How many enemies have been destroyed.
    pub fn kills(&self) -> u64 {
        self.count(false)
    }

    /// How many hulks have.
    pub fn hulks_mined(&self) -> u64 {
        self.count(true)
    }

    fn count(&self, hulks: bool) -> u64 {
        let counts = self.kills.iter().filter(|(name, _)| name.starts_with("hulk") == hulks);
        counts.map(|(_, &count)| u64::from(count)).sum()
    }

    /// How often the ship has been lost.
    pub fn deaths(&self) -> u32 {
        self.deaths
    }

    /// All that kills have paid.
    pub fn pixels_earned(&self) -> Pixels {
        self.pixels_earned
    }

    /// The ship at its most valuable.
    pub fn best_ship(&self) -> &Arc<Design> {
        &self.best_ship.1
    }

    /// The score.
    pub fn score(&self) -> u64 {
        self.score
    }

    /// How it ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.won_at_ticks.map(|_| Outcome::Won).or(self.has_ended.then_some(Outcome::Died))
    }

    /// How long ago it was won.
    pub fn won_s_ago(&self) -> Option<f32> {
        self.won_at_ticks.map(|then| self.ticks.saturating_sub(then) as f32 * TICK_S)
    }

    /// Whether the ship is lost for good.
    pub fn has_ended(&self) -> bool {
        self.has_ended
    }
}
