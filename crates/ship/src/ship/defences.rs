//! A ship's active defences: shields, point defences, cloaks and phase switches.

use glam::Vec2;
use hullsong_economy::{Amount, Resource, Supplies};
use serde::{Deserialize, Serialize};

use super::{Ship, ShipRules, guns::TOO_HOT};
use crate::{PointDefence, Shield, VeilKind, What, circuit::WiredMachine, ticks};

/// The gap between a ship's farthest corner and its shields.
const SHIELD_GAP_M: f32 = 1.5;

/// The timers of one point defence or veil.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct DefenceState {
    cooldown_ticks: u32,
    /// How much longer a veil is up.
    up_ticks: u32,
}

impl Ship {
    /// Whether a cloak or a phase switch is at work.
    pub fn is_veiled(&self, kind: VeilKind) -> bool {
        self.has_veil
            && self
                .defences()
                .any(|(step, state)| state.up_ticks > 0 && self.veil_kind_of(step) == Some(kind))
    }

    /// The time until a veil of this kind can be raised, if the ship has any left.
    pub fn veil_ready_in_ticks(&self, kind: VeilKind) -> Option<u32> {
        let veils = self.defences().filter(|(step, _)| self.veil_kind_of(step) == Some(kind));
        veils.map(|(_, state)| state.cooldown_ticks).min()
    }

    fn defences(&self) -> impl Iterator<Item = (&WiredMachine, &DefenceState)> {
        self.layout
            .circuit()
            .defences
            .iter()
            .zip(&self.state.defences)
            .filter(|(step, _)| self.has_part(step.part))
    }

    fn veil_kind_of(&self, step: &WiredMachine) -> Option<VeilKind> {
        Some(self.layout.parts()[step.part].machines().veil?.kind)
    }

    /// Counts the defences' timers down, and raises any veil that is asked for. Returns the kind of
    /// veil that went up.
    pub fn run_defences(&mut self) -> Option<VeilKind> {
        let mut raised = None;
        let has_power = self.state.song_effects.strength(What::Stores) > 0.0;
        for index in 0..self.state.defences.len() {
            let step = self.layout.circuit().defences[index];
            let state = &mut self.state.defences[index];
            state.cooldown_ticks = state.cooldown_ticks.saturating_sub(1);
            state.up_ticks = if has_power { state.up_ticks.saturating_sub(1) } else { 0 };
            let Some(veil) = self.layout.parts()[step.part].machines().veil else { continue };
            let is_asked = state.cooldown_ticks == 0 && self.state.signals.switch(step.inputs[0]);
            if is_asked
                && has_power
                && self.has_part(step.part)
                && !self.is_veiled(veil.kind)
                && self.pay(veil.cost)
            {
                // Veils of one kind share a cooldown, or a handful would protect a ship for ever.
                let cooldown_s = veil.lasts_s + veil.rests_s / self.loadout.efficiency();
                self.for_each_veil(veil.kind, |state| state.cooldown_ticks = ticks(cooldown_s));
                self.state.defences[index].up_ticks = ticks(veil.lasts_s);
                raised = Some(veil.kind);
            }
        }
        raised
    }

    /// Ends any cloak, because a shot gives a cloaked ship away.
    pub(super) fn drop_cloak(&mut self) {
        if self.has_veil {
            self.for_each_veil(VeilKind::Cloak, |state| state.up_ticks = 0);
        }
    }

    fn for_each_veil(&mut self, kind: VeilKind, change: impl Fn(&mut DefenceState)) {
        for index in 0..self.state.defences.len() {
            if self.veil_kind_of(&self.layout.circuit().defences[index]) == Some(kind) {
                change(&mut self.state.defences[index]);
            }
        }
    }

    /// Lets each ready point defence try a shot. `shoot` gets the part's position, and returns
    /// whether there was anything to shoot at.
    pub fn run_point_defences(&mut self, mut shoot: impl FnMut(Vec2, PointDefence) -> bool) {
        for index in 0..self.state.defences.len() {
            let step = self.layout.circuit().defences[index];
            let part = &self.layout.parts()[step.part];
            let Some(defence) = part.machines().point_defence else { continue };
            let cost = defence.cost;
            let strength = self.state.song_effects.strength(What::Weapons);
            let is_on = self.has_part(step.part)
                && self.state.signals.switch(step.inputs[0])
                && strength > 0.0;
            let is_ready =
                self.state.defences[index].cooldown_ticks == 0 && self.stores().can_pay(cost);
            if is_on && is_ready && shoot(part.centre(), defence) {
                self.pay(cost);
                self.state.defences[index].cooldown_ticks =
                    ticks(defence.cooldown_s / (strength * self.loadout.efficiency()));
            }
        }
    }

    /// The radius of the ship's shields about its centre of mass, if it has any left.
    pub fn shield_radius_m(&self) -> Option<f32> {
        (!self.shields.is_empty()).then_some(self.mass.radius_m + SHIELD_GAP_M)
    }

    /// Each shield that is up, with the index of its part.
    fn raised_shields(&self) -> impl Iterator<Item = (usize, Shield)> {
        let has_power = self.stores().held()[Resource::Electricity] > Amount::ZERO
            && self.state.song_effects.strength(What::Stores) > 0.0;
        let is_up =
            move |&(part, _): &_| has_power && self.has_part(part) && self.heat(part) < TOO_HOT;
        self.shields.iter().copied().filter(is_up)
    }

    /// The raised shields that cover the direction of the unit vector `outward`.
    fn shields_toward(&self, outward: Vec2) -> impl Iterator<Item = (usize, Shield)> {
        self.raised_shields().filter(move |&(part, shield)| {
            let min_cosine = libm::cosf(shield.arc_deg.to_radians() / 2.0);
            shield.is_dome() || self.layout.parts()[part].forward().dot(outward) >= min_cosine
        })
    }

    /// The part of the coolest raised shield that stops a shot from the direction of the unit vector
    /// `outward`. A guided shot goes round an arc, so only a dome stops it.
    pub fn shield_toward(&self, outward: Vec2, is_guided: bool) -> Option<usize> {
        let stopping =
            self.shields_toward(outward).filter(|(_, shield)| shield.is_dome() || !is_guided);
        stopping.map(|(part, _)| part).min_by(|&a, &b| self.heat(a).total_cmp(&self.heat(b)))
    }

    /// Lets the shield on `part` stop a hit from the direction `outward`. That costs electricity,
    /// and heats every shield that covers the direction, so that stacking shields gains nothing.
    pub fn absorb_hit(&mut self, part: usize, outward: Vec2, damage: f32, rules: &ShipRules) {
        let Some(shield) = self.layout.parts()[part].machines().shield else { return };
        let strength = self.state.song_effects.strength(What::Stores).max(1.0);
        let strain = damage / (strength * self.loadout.efficiency());
        for (part, overlapping) in Vec::from_iter(self.shields_toward(outward)) {
            self.add_heat(part, strain * overlapping.heat_mj_per_damage, rules);
        }
        let thousandths = (1000.0 * damage * shield.electricity_per_damage).ceil() as u64;
        let cost = Amount::from_thousandths(thousandths);
        let held = self.stores().held()[Resource::Electricity];
        self.pay(Supplies::of(Resource::Electricity, cost.min(held)));
        if let Some(harvest) = shield.harvest {
            let held = self.stores().held()[Resource::Electricity];
            let capacity = self.stores().capacity()[Resource::Electricity];
            let room = capacity.share((1000.0 * harvest.up_to) as u64, 1000) - held;
            let gained =
                Amount::from_thousandths((1000.0 * damage * harvest.electricity_per_damage) as u64);
            self.add_supplies(Supplies::of(Resource::Electricity, gained.min(room)));
        }
    }
}
