//! Hits, blasts, and what comes apart afterwards.

use std::sync::Arc;

use glam::{IVec2, Vec2};

use super::{Ship, ShipRules, State, capacity};
use crate::{
    Availability, Explosive, Exposure, GridHit, How, Machines, What, song_effect::SURGE_FACTOR,
};

/// What a ship lost in one tick.
#[derive(Debug)]
pub struct Breakage {
    /// The indices of the parts destroyed.
    pub destroyed: Vec<usize>,
    /// The indices of the decouplers that let go.
    pub decoupled: Vec<usize>,
    /// The groups of parts that lost their connection.
    pub pieces: Vec<Piece>,
}

/// A group of parts that has broken off a ship.
#[derive(Debug)]
pub struct Piece {
    /// The piece's parts, with their heat, their damage, their signals and their share of the
    /// stores.
    pub ship: Ship,
    /// The velocity at which a decoupler shoved the piece off, along the ship's axes.
    pub shove: Option<Vec2>,
}

impl Ship {
    /// The first remaining part on the line between two points.
    pub fn first_part_along(&self, from: Vec2, to: Vec2) -> Option<GridHit> {
        self.layout.grid().raycast(from, to, |part| self.has_part(part))
    }

    /// The first remaining part on the line between two points that is more than plating.
    pub fn first_machine_along(&self, from: Vec2, to: Vec2) -> Option<GridHit> {
        let is_machine =
            |machines: &Machines| machines.core || machines.song_category() != What::Hull;
        self.layout.grid().raycast(from, to, |part| {
            self.has_part(part) && is_machine(self.layout.parts()[part].machines())
        })
    }

    /// The share of the ship's total health that is gone, from 0 to 1.
    /// Only the parts that `counts` accepts are counted.
    pub fn lost_health_share(&self, counts: impl Fn(usize) -> bool) -> f32 {
        let parts = self.layout.parts().iter().enumerate().filter(|&(index, _)| counts(index));
        let add = |(left, whole), (index, part): (usize, &crate::Part)| {
            (left + self.state.health[index], whole + part.prototype().health)
        };
        let (left, whole): (f32, f32) = parts.fold((0.0, 0.0), add);
        1.0 - left / whole
    }

    /// The damage that would destroy a part now.
    pub fn damage_to_destroy(&self, part: usize) -> f32 {
        self.state.health[part] / self.damage_factor_of(part)
    }

    fn damage_factor_of(&self, part: usize) -> f32 {
        let is_hardened = self.has_song_effect(What::Hull, How::Surge)
            && self.layout.parts()[part].machines().song_category() == What::Hull;
        let seal_factor = match (self.exposure, self.seal) {
            (Exposure::Immune, _) => 0.0,
            _ if self.is_sealed_core(part) => 0.0,
            (Exposure::Usual, Some(seal)) => seal.takes,
            (Exposure::Open, Some(seal)) if self.layout.parts()[part].prototype().is_plating() => {
                seal.plating_takes_when_open
            }
            (Exposure::Open, Some(_)) => 1.0,
            (Exposure::Usual | Exposure::Open, None) => self.broken_seal_factor_of(part),
        };
        self.state.damage_factor * seal_factor / if is_hardened { SURGE_FACTOR } else { 1.0 }
    }

    /// The plating of a Warden crumbles once its seal is broken, which bares the core.
    fn broken_seal_factor_of(&self, part: usize) -> f32 {
        let parts = self.layout.parts();
        let seal = self.layout.core().and_then(|core| parts[core].prototype().seal);
        seal.filter(|_| parts[part].prototype().is_plating())
            .map_or(1.0, |seal| seal.plating_takes_once_broken)
    }

    /// Whether a signature part still keeps the core from harm.
    pub fn is_sealed(&self) -> bool {
        self.seal.is_some()
    }

    pub(super) fn is_sealed_core(&self, part: usize) -> bool {
        self.is_sealed() && self.layout.core() == Some(part)
    }

    /// Sets how open the ship is to damage.
    pub fn set_exposure(&mut self, exposure: Exposure) {
        self.exposure = exposure;
    }

    /// Returns the health that parts have lost since the last call.
    pub fn take_damage_tally(&mut self) -> f32 {
        std::mem::take(&mut self.damage_tally)
    }

    /// Takes health from a part. The ship keeps its shape until [`Self::break_up`].
    pub fn damage_part(&mut self, part: usize, damage: f32) {
        self.take_health(part, damage * self.damage_factor_of(part));
    }

    /// Destroys a part, whatever protects it. The ship keeps its shape until [`Self::break_up`].
    pub fn destroy_part(&mut self, part: usize) {
        self.take_health(part, self.state.health[part]);
    }

    fn take_health(&mut self, part: usize, health: f32) {
        if self.has_part(part) {
            let lost = health.min(self.state.health[part]);
            self.state.health[part] -= lost;
            self.damage_tally += lost;
            if !self.has_part(part) {
                self.state.destroyed.push(part);
            }
        }
    }

    /// Damages the parts round `at`, less with distance. Returns whether the blast reached any.
    pub fn apply_blast(&mut self, at: Vec2, blast: Explosive) -> bool {
        self.for_each_in_radius(at, blast.radius_m, |ship, part, strength| {
            let factor = ship.layout.parts()[part].prototype().takes.shell;
            ship.damage_part(part, blast.damage * strength * factor)
        })
    }

    /// Destroys every part that a bubble round `at` reaches. Plating under a seal, and parts that only
    /// Wardens and asteroids have, take it as an ordinary blast.
    pub fn apply_bubble(&mut self, at: Vec2, blast: Explosive) {
        self.for_each_in_radius(at, blast.radius_m, |ship, part, strength| {
            let availability = ship.layout.parts()[part].prototype().availability;
            if ship.is_sealed() || availability == Availability::Never {
                ship.damage_part(part, blast.damage * strength);
            } else {
                ship.destroy_part(part);
            }
        });
    }

    /// Heats the parts within `radius_m` of `at`, less with distance.
    pub fn heat_area(&mut self, at: Vec2, radius_m: f32, heat_mj: f32, rules: &ShipRules) {
        self.for_each_in_radius(at, radius_m, |ship, part, strength| {
            ship.add_heat(part, heat_mj * strength, rules)
        });
    }

    /// Calls `apply` with the part on each cell round `at`, and a strength that falls from 1 at the
    /// centre to 0 at `radius_m`. Returns whether there was any part.
    fn for_each_in_radius(
        &mut self,
        at: Vec2,
        radius_m: f32,
        apply: impl Fn(&mut Self, usize, f32),
    ) -> bool {
        let low = (at - radius_m).as_ivec2().max(IVec2::ZERO);
        let high = (at + radius_m).as_ivec2().min(self.layout.grid().size() - 1);
        let mut reached = false;
        for y in low.y..high.y + 1 {
            for x in low.x..high.x + 1 {
                let cell = IVec2::new(x, y);
                let strength = 1.0 - (cell.as_vec2() + 0.5).distance(at) / radius_m;
                let part = self.layout.grid().part_at(cell);
                if let Some(part) = part.filter(|&part| strength > 0.0 && self.has_part(part)) {
                    apply(self, part, strength);
                    reached = true;
                }
            }
        }
        reached
    }

    /// Removes the parts destroyed since the last call, and splits off whatever they held on.
    ///
    /// A ship keeps what is joined to its core, and nothing if the core is gone; so does a drone.
    /// Wreckage keeps its largest piece.
    pub fn break_up(&mut self) -> Option<Breakage> {
        if self.state.destroyed.is_empty() && self.state.decoupled.is_empty() {
            return None;
        }
        let destroyed = std::mem::take(&mut self.state.destroyed);
        let decoupled = std::mem::take(&mut self.state.decoupled);
        self.remove(&destroyed);
        self.remove(&decoupled);

        let mut free: Vec<_> = self.state.health.iter().map(|&health| health > 0.0).collect();
        let mut groups = Vec::new();
        for part in 0..free.len() {
            if free[part] {
                groups.push(self.layout.take_connected(part, &mut free));
            }
        }
        let kept = match self.layout.control_part() {
            Some(control_part) => groups.iter().position(|group| group.contains(&control_part)),
            None => (0..groups.len()).max_by_key(|&group| groups[group].len()),
        };
        if let Some(kept) = kept {
            groups.remove(kept);
        }
        let pieces = groups.iter_mut().filter_map(|group| {
            // Keeping the parts in their old order cuts a loop of wires where it was cut before.
            group.sort_unstable();
            Some(Piece { shove: self.shove(&decoupled, group), ship: self.break_off(group)? })
        });
        let pieces = pieces.collect();
        self.refresh();
        Some(Breakage { destroyed, decoupled, pieces })
    }

    /// The velocity given to a `group` of parts: straight away from the first of the `decoupled`
    /// parts that held it.
    fn shove(&self, decoupled: &[usize], group: &[usize]) -> Option<Vec2> {
        let parts = self.layout.parts();
        decoupled.iter().map(|&index| &parts[index]).find_map(|decoupler| {
            let &held = decoupler.joints().iter().find(|part| group.binary_search(part).is_ok())?;
            let outward = (parts[held].centre() - decoupler.centre()).normalize_or_zero();
            Some(outward * decoupler.machines().decoupler?.shove_m_s)
        })
    }

    fn break_off(&mut self, parts: &[usize]) -> Option<Self> {
        // Any connected subset of a valid layout is valid, so this does not fail.
        let layout = self.layout.of_piece(parts).ok()?;
        let pick = |values: &[f32]| parts.iter().map(|&part| values[part]).collect();
        let health = pick(&self.state.health);
        let temperature_k = pick(&self.state.temperature_k);
        let song_effects = self.state.song_effects.clone();
        let tweaks = self.state.tweaks.clone();
        let mut state =
            State { health, temperature_k, song_effects, tweaks, ..State::new(&layout) };
        for (new, &old) in parts.iter().enumerate() {
            let old = self.layout.circuit().slots_of(old);
            state.signals.copy(layout.circuit().slots_of(new), &self.state.signals, old);
        }
        state.stores = self.remove(parts);
        let mut piece = Self::with_state(Arc::new(layout), state);
        let was_running = self.is_drone() || self.layout.is_piloted();
        piece.state.is_drone = was_running && piece.upkeep().is_some();
        Some(piece)
    }

    /// Removes `parts`, zeroes their signals, and returns their share of the stores.
    fn remove(&mut self, parts: &[usize]) -> hullsong_economy::Stores {
        for &part in parts {
            self.state.health[part] = 0.0;
            self.state.temperature_k[part] = 0.0;
            self.state.signals.clear(self.layout.circuit().slots_of(part));
        }
        self.state.stores.split_off(capacity(parts.iter().map(|&part| &self.layout.parts()[part])))
    }
}
