//! Hits, blasts, and what comes apart afterwards.

use std::sync::Arc;

use glam::{IVec2, Vec2};

use super::{Ship, State, capacity};
use crate::{Explosive, GridHit};

/// What a ship lost in one tick.
#[derive(Debug)]
#[non_exhaustive]
pub struct Breakage {
    /// The indices of the parts destroyed.
    pub destroyed: Vec<usize>,
    /// What lost its connection, each piece with its heat, its damage and its share of the stores.
    pub pieces: Vec<Ship>,
}

impl Ship {
    /// The first part that is left on the line between two points.
    pub fn first_part_along(&self, from: Vec2, to: Vec2) -> Option<GridHit> {
        self.layout.grid().walk(from, to, |part| self.has(part))
    }

    /// Takes health from a part. The ship keeps its shape until [`Self::break_up`].
    pub fn hurt(&mut self, part: usize, damage: f32) {
        if self.has(part) {
            self.state.health[part] = (self.state.health[part] - damage).max(0.0);
            if !self.has(part) {
                self.state.destroyed.push(part);
            }
        }
    }

    /// Hurts the parts round `at`, the less the farther out. Says whether it reached any.
    pub fn blast(&mut self, at: Vec2, blast: Explosive) -> bool {
        let low = (at - blast.radius_m).floor().as_ivec2().max(IVec2::ZERO);
        let high = (at + blast.radius_m).as_ivec2().min(self.layout.grid().size() - 1);
        let mut reached = false;
        for cell in (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| IVec2::new(x, y))) {
            let strength = 1.0 - (cell.as_vec2() + 0.5).distance(at) / blast.radius_m;
            let part = self.layout.grid().part_at(cell);
            if let Some(part) = part.filter(|&part| strength > 0.0 && self.has(part)) {
                self.hurt(part, blast.damage * strength);
                reached = true;
            }
        }
        reached
    }

    /// Drops the parts destroyed since the last call, and lets go of whatever they held on.
    ///
    /// A ship keeps what is joined to its core, and nothing if the core is gone. Wreckage keeps
    /// its largest piece.
    pub fn break_up(&mut self) -> Option<Breakage> {
        if self.state.destroyed.is_empty() {
            return None;
        }
        let destroyed = std::mem::take(&mut self.state.destroyed);
        self.remove(&destroyed);

        let mut free: Vec<_> = self.state.health.iter().map(|&health| health > 0.0).collect();
        let mut groups = Vec::new();
        for part in 0..free.len() {
            if free[part] {
                groups.push(self.layout.take_connected(part, &mut free));
            }
        }
        let kept = match self.layout.core() {
            Some(core) => groups.iter().position(|group| group.contains(&core)),
            None => (0..groups.len()).max_by_key(|&group| groups[group].len()),
        };
        if let Some(kept) = kept {
            groups.remove(kept);
        }
        let pieces = groups.iter().filter_map(|group| self.break_off(group)).collect();
        self.refresh();
        Some(Breakage { destroyed, pieces })
    }

    fn break_off(&mut self, parts: &[usize]) -> Option<Self> {
        // Any joined-up subset of a sound layout is sound.
        let layout = self.layout.of_piece(parts).ok()?;
        let pick = |values: &[f32]| parts.iter().map(|&part| values[part]).collect();
        let (health, temperature_k) = (pick(&self.state.health), pick(&self.state.temperature_k));
        let state =
            State { health, temperature_k, stores: self.remove(parts), ..State::new(&layout) };
        Some(Self::with_state(Arc::new(layout), state))
    }

    /// Clears `parts` away, and returns their share of the stores.
    fn remove(&mut self, parts: &[usize]) -> hullsong_economy::Stores {
        for &part in parts {
            self.state.health[part] = 0.0;
            self.state.temperature_k[part] = 0.0;
        }
        self.state.stores.split_off(capacity(parts.iter().map(|&part| &self.layout.parts()[part])))
    }
}
