//! Hits, blasts, and what comes apart afterwards.

use std::sync::Arc;

use glam::{IVec2, Vec2};

use super::{Ship, ShipRules, State, capacity, spells::SURGE};
use crate::{Explosive, GridHit, How, Machines, What};

/// What a ship lost in one tick.
#[derive(Debug)]
#[non_exhaustive]
pub struct Breakage {
    /// The indices of the parts destroyed.
    pub destroyed: Vec<usize>,
    /// The indices of the decouplers that let go.
    pub released: Vec<usize>,
    /// What lost its connection.
    pub pieces: Vec<Piece>,
}

/// Something that has come away.
#[derive(Debug)]
#[non_exhaustive]
pub struct Piece {
    /// Its parts, with their heat, their damage, their signals and their share of the stores.
    pub ship: Ship,
    /// The velocity at which a decoupler shoved it off, along the ship's axes.
    pub shove: Option<Vec2>,
}

impl Ship {
    /// The first part that is left on the line between two points.
    pub fn first_part_along(&self, from: Vec2, to: Vec2) -> Option<GridHit> {
        self.layout.grid().walk(from, to, |part| self.has(part))
    }

    /// The same, of those that are more than plating.
    pub fn first_machine_along(&self, from: Vec2, to: Vec2) -> Option<GridHit> {
        let is_machine = |machines: &Machines| machines.core || machines.sung_as() != What::Hull;
        self.layout.grid().walk(from, to, |part| {
            self.has(part) && is_machine(self.layout.parts()[part].machines())
        })
    }

    /// The damage that would destroy a part now.
    pub fn resistance(&self, part: usize) -> f32 {
        self.state.health[part] / self.fragility_of(part)
    }

    fn fragility_of(&self, part: usize) -> f32 {
        let is_hardened = self.is_under(What::Hull, How::Surge)
            && self.layout.parts()[part].machines().sung_as() == What::Hull;
        self.state.fragility / if is_hardened { SURGE } else { 1.0 }
    }

    /// Takes health from a part. The ship keeps its shape until [`Self::break_up`].
    pub fn hurt(&mut self, part: usize, damage: f32) {
        if self.has(part) {
            self.state.health[part] =
                (self.state.health[part] - damage * self.fragility_of(part)).max(0.0);
            if !self.has(part) {
                self.state.destroyed.push(part);
            }
        }
    }

    /// Hurts the parts round `at`, the less the farther out. Says whether it reached any.
    pub fn blast(&mut self, at: Vec2, blast: Explosive) -> bool {
        self.reach(at, blast.radius_m, |ship, part, strength| {
            ship.hurt(part, blast.damage * strength)
        })
    }

    /// Heats them in the same way.
    pub fn scald(&mut self, at: Vec2, radius_m: f32, heat_mj: f32, rules: &ShipRules) {
        self.reach(at, radius_m, |ship, part, strength| {
            ship.add_heat(part, heat_mj * strength, rules)
        });
    }

    /// Does a `deed` to the part on each cell round `at`, with a strength from 1 there to 0 at the rim.
    fn reach(&mut self, at: Vec2, radius_m: f32, deed: impl Fn(&mut Self, usize, f32)) -> bool {
        let low = (at - radius_m).floor().as_ivec2().max(IVec2::ZERO);
        let high = (at + radius_m).as_ivec2().min(self.layout.grid().size() - 1);
        let mut reached = false;
        for cell in (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| IVec2::new(x, y))) {
            let strength = 1.0 - (cell.as_vec2() + 0.5).distance(at) / radius_m;
            let part = self.layout.grid().part_at(cell);
            if let Some(part) = part.filter(|&part| strength > 0.0 && self.has(part)) {
                deed(self, part, strength);
                reached = true;
            }
        }
        reached
    }

    /// Drops the parts destroyed since the last call, and lets go of whatever they held on.
    ///
    /// A ship keeps what is joined to its core, and nothing if the core is gone; so does a drone.
    /// Wreckage keeps its largest piece.
    pub fn break_up(&mut self) -> Option<Breakage> {
        if self.state.destroyed.is_empty() && self.state.released.is_empty() {
            return None;
        }
        let destroyed = std::mem::take(&mut self.state.destroyed);
        let released = std::mem::take(&mut self.state.released);
        self.remove(&destroyed);
        self.remove(&released);

        let mut free: Vec<_> = self.state.health.iter().map(|&health| health > 0.0).collect();
        let mut groups = Vec::new();
        for part in 0..free.len() {
            if free[part] {
                groups.push(self.layout.take_connected(part, &mut free));
            }
        }
        let kept = match self.layout.brain() {
            Some(brain) => groups.iter().position(|group| group.contains(&brain)),
            None => (0..groups.len()).max_by_key(|&group| groups[group].len()),
        };
        if let Some(kept) = kept {
            groups.remove(kept);
        }
        let pieces = groups.iter_mut().filter_map(|group| {
            // In their old order, a loop of wires is cut where it was before.
            group.sort_unstable();
            Some(Piece { shove: self.shove(&released, group), ship: self.break_off(group)? })
        });
        let pieces = pieces.collect();
        self.refresh();
        Some(Breakage { destroyed, released, pieces })
    }

    /// Straight away from the first of the `released` decouplers that held the `group`.
    fn shove(&self, released: &[usize], group: &[usize]) -> Option<Vec2> {
        let parts = self.layout.parts();
        released.iter().map(|&index| &parts[index]).find_map(|decoupler| {
            let &held = decoupler.joints().iter().find(|part| group.binary_search(part).is_ok())?;
            let outward = (parts[held].centre() - decoupler.centre()).normalize_or_zero();
            Some(outward * decoupler.machines().decoupler?.shove_m_s)
        })
    }

    fn break_off(&mut self, parts: &[usize]) -> Option<Self> {
        // Any joined-up subset of a sound layout is sound.
        let layout = self.layout.of_piece(parts).ok()?;
        let pick = |values: &[f32]| parts.iter().map(|&part| values[part]).collect();
        let (health, temperature_k) = (pick(&self.state.health), pick(&self.state.temperature_k));
        let (spells, tweaks) = (self.state.spells.clone(), self.state.tweaks.clone());
        let mut state = State { health, temperature_k, spells, tweaks, ..State::new(&layout) };
        for (new, &old) in parts.iter().enumerate() {
            let old = self.layout.circuit().slots_of(old);
            state.board.copy(layout.circuit().slots_of(new), &self.state.board, old);
        }
        state.stores = self.remove(parts);
        let mut piece = Self::with_state(Arc::new(layout), state);
        let was_running = self.is_drone() || self.layout.is_piloted();
        piece.state.is_drone = was_running && piece.upkeep().is_some();
        Some(piece)
    }

    /// Clears `parts` away, with the signals on their wires, and returns their share of the stores.
    fn remove(&mut self, parts: &[usize]) -> hullsong_economy::Stores {
        for &part in parts {
            self.state.health[part] = 0.0;
            self.state.temperature_k[part] = 0.0;
            self.state.board.clear(self.layout.circuit().slots_of(part));
        }
        self.state.stores.split_off(capacity(parts.iter().map(|&part| &self.layout.parts()[part])))
    }
}
