//! The defences that act for a moment: point defence, the cloak and the phase switch.

use glam::Vec2;
use hullsong_economy::Supplies;
use serde::{Deserialize, Serialize};

use super::Ship;
use crate::{PointDefence, Veiling, What, circuit::Step, ticks};

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct GuardState {
    cooldown_ticks: u32,
    /// How much longer a veil is up.
    up_ticks: u32,
}

impl Ship {
    /// Whether a cloak or a phase switch is at work.
    pub fn is_veiled(&self, veiling: Veiling) -> bool {
        self.has_veil
            && self
                .guards()
                .any(|(step, state)| state.up_ticks > 0 && self.veiling_of(step) == Some(veiling))
    }

    /// How long until one of them can be used, if the ship has any left.
    pub fn veil_ready_in_ticks(&self, veiling: Veiling) -> Option<u32> {
        let veils = self.guards().filter(|(step, _)| self.veiling_of(step) == Some(veiling));
        veils.map(|(_, state)| state.cooldown_ticks).min()
    }

    fn guards(&self) -> impl Iterator<Item = (&Step, &GuardState)> {
        self.layout
            .circuit()
            .guards
            .iter()
            .zip(&self.state.guards)
            .filter(|(step, _)| self.has(step.part))
    }

    fn veiling_of(&self, step: &Step) -> Option<Veiling> {
        Some(self.layout.parts()[step.part].machines().veil?.does)
    }

    /// Lets time pass for them, and raises a veil that is asked for. Returns one that went up.
    pub fn run_guards(&mut self) -> Option<Veiling> {
        let (mut raised, has_power) = (None, self.vigour(What::Stores) > 0.0);
        for index in 0..self.state.guards.len() {
            let (step, state) =
                (self.layout.circuit().guards[index], &mut self.state.guards[index]);
            state.cooldown_ticks = state.cooldown_ticks.saturating_sub(1);
            state.up_ticks = if has_power { state.up_ticks.saturating_sub(1) } else { 0 };
            let Some(veil) = self.layout.parts()[step.part].machines().veil else { continue };
            let is_asked = state.cooldown_ticks == 0 && self.state.board.switch(step.inputs[0]);
            if is_asked
                && has_power
                && self.has(step.part)
                && !self.is_veiled(veil.does)
                && self.pay(veil.cost)
            {
                // They all rest together, or a handful would keep a ship out of harm for good.
                self.for_each_veil(veil.does, |it| {
                    it.cooldown_ticks = ticks(veil.lasts_s + veil.rests_s)
                });
                self.state.guards[index].up_ticks = ticks(veil.lasts_s);
                raised = Some(veil.does);
            }
        }
        raised
    }

    /// A shot gives a cloaked ship away.
    pub(super) fn drop_the_cloak(&mut self) {
        if self.has_veil {
            self.for_each_veil(Veiling::Cloak, |guard| guard.up_ticks = 0);
        }
    }

    fn for_each_veil(&mut self, veiling: Veiling, change: impl Fn(&mut GuardState)) {
        for index in 0..self.state.guards.len() {
            if self.veiling_of(&self.layout.circuit().guards[index]) == Some(veiling) {
                change(&mut self.state.guards[index]);
            }
        }
    }

    /// Lets each point defence that is ready try a shot. `shoot` is told where it is, and says
    /// whether there was anything to shoot at.
    pub fn defend(&mut self, mut shoot: impl FnMut(Vec2, PointDefence) -> bool) {
        for index in 0..self.state.guards.len() {
            let step = self.layout.circuit().guards[index];
            let part = &self.layout.parts()[step.part];
            let Some(defence) = part.machines().point_defence else { continue };
            let (cost, vigour): (Supplies, _) = (defence.cost, self.vigour(What::Weapons));
            let is_on =
                self.has(step.part) && self.state.board.switch(step.inputs[0]) && vigour > 0.0;
            let is_ready =
                self.state.guards[index].cooldown_ticks == 0 && self.stores().can_pay(cost);
            if is_on && is_ready && shoot(part.centre(), defence) {
                self.pay(cost);
                self.state.guards[index].cooldown_ticks = ticks(defence.cooldown_s / vigour);
            }
        }
    }
}
