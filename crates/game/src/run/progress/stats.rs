//! A run's totals, its clock and its score.

use std::{collections::BTreeMap, sync::Arc};

use hullsong_content::ShipFamily;
use hullsong_economy::{Pixels, checked};
use hullsong_ship::{Design, Layout, TICK_S, TICKS_PER_SECOND};
use hullsong_starsystem::Resident;
use hullsong_travel::Way;
use serde::{Deserialize, Serialize};

const TICKS_PER_MINUTE: u64 = 60 * TICKS_PER_SECOND as u64;

// Points for kills and systems are multiplied by the tier. What is new is worth far more than a repeat.
const FIRST_KILL_POINTS: u64 = 100;
const REPEATED_KILL_POINTS: u64 = 5;
const WARDEN_POINTS: u64 = 500;
const NEW_TIER_POINTS: u64 = 200;
const NEW_SYSTEM_POINTS: u64 = 10;
/// The points for a blueprint, a technology, a motif or a rare find.
const DISCOVERY_POINTS: u64 = 150;

/// How a run ended. A run that is won can be played on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    /// The last Warden is dead.
    Won,
    /// The ship died before that, with no checkpoint to return to.
    Died,
}

/// A run's totals.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RunStats {
    #[serde(deserialize_with = "checked::long_counter")]
    ticks: u64,
    /// The player's real time, which fast-forward shortens and menus add to.
    clock_ticks: u64,
    /// The time that refits and docking have yet to add to the clock.
    owed_clock_ticks: u64,
    refits: u32,
    #[serde(deserialize_with = "hullsong_starsystem::checked_tier")]
    tier: u32,
    systems: u32,
    /// How many ships of each family and tier the player has destroyed.
    kills: BTreeMap<(ShipFamily, u32), u32>,
    deaths: u32,
    pixels_earned: Pixels,
    best_ship: (Pixels, Arc<Design>),
    score: u64,
    won_at_tick: Option<u64>,
    has_ended: bool,
    #[serde(default)]
    ways: Vec<Way>,
}

impl RunStats {
    pub(in crate::run) fn new(ship: &Layout) -> Self {
        Self {
            ticks: 0,
            clock_ticks: 0,
            owed_clock_ticks: 0,
            refits: 0,
            ways: Vec::new(),
            tier: 0,
            systems: 0,
            kills: BTreeMap::new(),
            deaths: 0,
            pixels_earned: Pixels::default(),
            best_ship: (ship.value(), ship.design().clone()),
            score: 0,
            won_at_tick: None,
            has_ended: false,
        }
    }

    /// The ticks that the run has lasted.
    pub(in crate::run) fn ticks(&self) -> u64 {
        self.ticks
    }

    /// Counts one tick at this `time_scale`. Time that is owed is paid off by running the clock at
    /// double speed in even steps, so that the clock never jumps past a time limit.
    pub(in crate::run) fn count_tick(&mut self, time_scale: u32) {
        self.ticks = self.ticks.saturating_add(1);
        if self.ticks.is_multiple_of(time_scale.into()) {
            let extra = u64::from(self.owed_clock_ticks > 0 && self.clock_ticks.is_multiple_of(2));
            self.clock_ticks = self.clock_ticks.saturating_add(1 + extra);
            self.owed_clock_ticks -= extra;
        }
    }

    pub(in crate::run) fn add_score(&mut self, points: u64) {
        self.score = self.score.saturating_add(points);
    }

    pub(in crate::run) fn count_kill(&mut self, resident: Resident) {
        let count = self.kills.entry((resident.family, resident.tier)).or_default();
        *count = count.saturating_add(1);
        let points = match *count {
            _ if resident.is_warden() => WARDEN_POINTS,
            1 => FIRST_KILL_POINTS,
            _ => REPEATED_KILL_POINTS,
        };
        self.add_score(points * u64::from(resident.tier));
    }

    pub(in crate::run) fn count_system(&mut self, tier: u32) {
        let points = if tier > self.tier { NEW_TIER_POINTS } else { NEW_SYSTEM_POINTS };
        self.add_score(points * u64::from(tier));
        self.systems = self.systems.saturating_add(1);
        self.tier = self.tier.max(tier);
    }

    pub(in crate::run) fn count_way(&mut self, way: Way) {
        if !self.ways.contains(&way) {
            self.ways.push(way);
        }
    }

    pub(in crate::run) fn count_discovery(&mut self) {
        self.add_score(DISCOVERY_POINTS);
    }

    pub(in crate::run) fn count_earnings(&mut self, pixels: Pixels) {
        self.pixels_earned += pixels;
    }

    /// Adds the minute that a player is taken to spend in a shop or the workshop.
    pub(in crate::run) fn count_menu_time(&mut self) {
        self.owed_clock_ticks = self.owed_clock_ticks.saturating_add(TICKS_PER_MINUTE);
    }

    pub(in crate::run) fn count_refit(&mut self, layout: &Layout) {
        self.count_menu_time();
        self.refits = self.refits.saturating_add(1);
        let (best_value, _) = self.best_ship;
        if layout.value() >= best_value {
            self.best_ship = (layout.value(), layout.design().clone());
        }
    }

    /// Counts the loss of the ship, which ends the run unless it `can_return` to a checkpoint.
    pub(in crate::run) fn count_death(&mut self, can_return: bool) {
        self.deaths = self.deaths.saturating_add(1);
        self.has_ended = !can_return;
    }

    pub(in crate::run) fn end(&mut self) {
        self.has_ended = true;
    }

    pub(in crate::run) fn mark_won(&mut self) {
        self.won_at_tick = Some(self.ticks);
    }

    /// The player's real time: that spent flying, and a minute for each refit and each visit to a shop.
    pub fn minutes(&self) -> f64 {
        let owed = if self.outcome().is_some() { self.owed_clock_ticks } else { 0 };
        self.clock_ticks.saturating_add(owed) as f64 / TICKS_PER_MINUTE as f64
    }

    /// How many times the ship has been refitted.
    pub fn refits(&self) -> u32 {
        self.refits
    }

    /// The highest tier that the player has reached.
    pub fn tier(&self) -> u32 {
        self.tier
    }

    /// How many systems the player has visited.
    pub fn systems(&self) -> u32 {
        self.systems
    }

    /// The ways other than bridges that have brought the ship to a system, in order of first use.
    pub fn ways(&self) -> &[Way] {
        &self.ways
    }

    /// How many enemies have been destroyed.
    pub fn kills(&self) -> u64 {
        self.count_destroyed(|family| family != ShipFamily::Hulk)
    }

    /// How many ships of each family and tier have been destroyed.
    pub(in crate::run) fn destroyed(&self) -> &BTreeMap<(ShipFamily, u32), u32> {
        &self.kills
    }

    /// How many hulks have been destroyed.
    pub fn hulks_mined(&self) -> u64 {
        self.count_destroyed(|family| family == ShipFamily::Hulk)
    }

    fn count_destroyed(&self, filter: fn(ShipFamily) -> bool) -> u64 {
        let counts = self.kills.iter().filter(|&(&(family, _), _)| filter(family));
        counts.map(|(_, &count)| u64::from(count)).sum()
    }

    /// How many times the ship has been lost.
    pub fn deaths(&self) -> u32 {
        self.deaths
    }

    /// All the Pixels that the player has been paid, refunds aside.
    pub fn pixels_earned(&self) -> Pixels {
        self.pixels_earned
    }

    /// The most valuable design that the player has flown.
    pub fn best_ship(&self) -> &Arc<Design> {
        let (_, design) = &self.best_ship;
        design
    }

    /// The run's score.
    pub fn score(&self) -> u64 {
        self.score
    }

    /// How the run ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.won_at_tick.map(|_| Outcome::Won).or(self.has_ended.then_some(Outcome::Died))
    }

    /// The seconds since the run was won.
    pub fn won_s_ago(&self) -> Option<f32> {
        self.won_at_tick.map(|won_at| self.ticks.saturating_sub(won_at) as f32 * TICK_S)
    }

    /// Whether the ship is lost for good.
    pub fn has_ended(&self) -> bool {
        self.has_ended
    }
}
