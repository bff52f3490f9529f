//! Repairing and regrowing parts, by a repair bay or for Pixels.

use hullsong_economy::{Amount, Resource, Supplies};

use super::{Ship, capacity};
use crate::{Machines, Repair, TICK_S, What};

/// Repair bays work in steps this far apart.
const REPAIR_INTERVAL_TICKS: u64 = 30;

impl Ship {
    /// The parts that are damaged or gone. Each comes after those that join it to the core, so any
    /// prefix of the list can be repaired.
    pub fn damaged_parts(&self) -> Vec<usize> {
        let mut parts = self.layout.parts_from_core();
        parts.retain(|&part| self.health_fraction(part) < 1.0);
        parts
    }

    /// Fully repairs `parts`, each of which must be joined to the ship or to an earlier one, as in
    /// [`Self::damaged_parts`]. A rebuilt tank is empty.
    pub fn repair_parts(&mut self, parts: &[usize]) {
        for &part in parts {
            self.heal(part, f32::INFINITY);
        }
        self.refresh();
    }

    /// Runs the repair bays, and returns the parts that they regrew. They regrow no part whose cell
    /// `is_in_flight` as part of a launched piece.
    pub fn run_repairs(&mut self, is_in_flight: impl Fn([i32; 2]) -> bool) -> Vec<usize> {
        let mut regrown = Vec::new();
        if !self.state.age_ticks.is_multiple_of(REPAIR_INTERVAL_TICKS) {
            return regrown;
        }
        for bay in
            0..self.repair_bays.len() * self.state.song_effects.strength(What::Stores) as usize
        {
            let repair = self.repair_bays[bay % self.repair_bays.len()];
            let Some(part) = self.part_to_repair(repair, &is_in_flight) else { continue };
            let missing = self.layout.parts()[part].prototype().health - self.state.health[part];
            let health_per_s = repair.health_per_s * self.loadout.efficiency();
            let health = missing.min(health_per_s * REPAIR_INTERVAL_TICKS as f32 * TICK_S);
            let cost = (1000.0 * health * repair.electricity_per_health).ceil() as u64;
            if self.pay(Supplies::of(Resource::Electricity, Amount::from_thousandths(cost))) {
                regrown.extend((!self.has_part(part)).then_some(part));
                self.heal(part, health);
            }
        }
        if !regrown.is_empty() {
            self.refresh();
        }
        regrown
    }

    /// Whether a decoupler has something to launch. A ship that regrows its drones waits until one
    /// is whole again.
    pub fn is_ready_to_launch(&self) -> bool {
        let parts = self.layout.parts();
        let regrows = self.repair_bays.iter().any(|bay| bay.regrows);
        let is_whole_drone = |&part: &usize| {
            let is_live = |&other: &usize| self.has_part(other);
            parts[part].machines().drone.is_some()
                && is_live(&part)
                && parts[part].joints().iter().all(is_live)
        };
        let mut single_use = self.layout.circuit().single_use.iter().map(|wired| wired.part);
        single_use.any(|part| {
            self.has_part(part)
                && parts[part].machines().decoupler.is_some()
                && (!regrows || parts[part].joints().iter().any(is_whole_drone))
        })
    }

    /// The part that a repair bay works on next: a lost part that it can regrow, or else the most
    /// damaged one.
    fn part_to_repair(
        &self,
        repair: Repair,
        is_in_flight: impl Fn([i32; 2]) -> bool,
    ) -> Option<usize> {
        let parts = self.layout.parts();
        let is_repairable = |&part: &usize| {
            self.has_part(part)
                || (repair.regrows
                    && !self.state.destroyed.contains(&part)
                    && parts[part].joints().iter().any(|&joint| self.has_part(joint))
                    && !is_in_flight(self.layout.design().parts()[part].at))
        };
        let is_served = |&part: &usize| {
            let Machines { drone, decoupler, sensor, autopilot, .. } = parts[part].machines();
            let is_of_a_drone = drone.is_some() || decoupler.is_some() || sensor.is_some();
            !repair.drones_only || is_of_a_drone || *autopilot
        };
        let damaged = (0..parts.len()).filter(|&part| self.health_fraction(part) < 1.0);
        // A signature part that mended or grew back would undo a phase of the fight.
        let damaged = damaged.filter(|&part| !parts[part].prototype().signature);
        let damaged = damaged.filter(is_served).filter(is_repairable);
        damaged.min_by(|&a, &b| self.health_fraction(a).total_cmp(&self.health_fraction(b)))
    }

    /// Gives a part some `health`, unless it has been destroyed and has yet to be taken off the ship.
    pub(super) fn heal(&mut self, index: usize, health: f32) {
        if self.state.destroyed.contains(&index) {
            return;
        }
        let part = &self.layout.parts()[index];
        if !self.has_part(index) {
            self.state.stores.enlarge(capacity([part].into_iter()));
        }
        self.state.health[index] = (self.state.health[index] + health).min(part.prototype().health);
    }
}
