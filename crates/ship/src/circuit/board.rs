//! Every signal of a ship, as one flat list of numbers.

use std::ops::{Add, Range};

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::{LARGEST_SIGNAL, Reading, SignalType};

/// Where a signal lies on the [`Board`]. A vector takes this place and the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Slot(pub(super) u32);

impl Slot {
    /// Always zero, whatever its type: what an input reads once its wire has parted.
    pub(crate) const NOTHING: Self = Self(0);
    /// Always one.
    pub(crate) const ON: Self = Self(2);
}

impl Add<u32> for Slot {
    type Output = Self;

    fn add(self, places: u32) -> Self {
        Self(self.0 + places)
    }
}

/// Types were checked when the wires were compiled, so one representation serves all three. Only
/// [`Self::set`] writes, which keeps every number within [`LARGEST_SIGNAL`].
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Board(Vec<f32>);

impl Board {
    pub(super) fn new() -> Self {
        Self(vec![0.0, 0.0, 1.0])
    }

    /// The slot that the next [`Self::extend`] returns.
    pub(super) fn end(&self) -> Slot {
        Slot(self.0.len() as u32)
    }

    pub(super) fn extend(&mut self, numbers: impl IntoIterator<Item = f32>) -> Slot {
        let first = self.end();
        self.0.extend(numbers);
        first
    }

    /// Whether a board from a save can stand in for this one.
    pub(crate) fn is_like(&self, saved: &Self) -> bool {
        self.0.len() == saved.0.len() && saved.0.iter().all(|it| it.abs() <= LARGEST_SIGNAL)
    }

    pub(crate) fn number(&self, slot: Slot) -> f32 {
        self.0[slot.0 as usize]
    }

    pub(crate) fn switch(&self, slot: Slot) -> bool {
        self.number(slot) != 0.0
    }

    pub(crate) fn vector(&self, slot: Slot) -> Vec2 {
        Vec2::new(self.number(slot), self.number(slot + 1))
    }

    /// The one of `options` that a number picks.
    pub(crate) fn choice<T: Copy, const N: usize>(&self, slot: Slot, options: [T; N]) -> T {
        options[((self.number(slot) + 0.5) as usize).min(N - 1)]
    }

    pub(crate) fn reading(&self, slot: Slot, signal: SignalType) -> Reading {
        match signal {
            SignalType::Switch => Reading::Switch(self.switch(slot)),
            SignalType::Number => Reading::Number(self.number(slot)),
            SignalType::Vector => Reading::Vector(self.vector(slot)),
        }
    }

    /// Writes `numbers` from `first` onward.
    pub(crate) fn set<const N: usize>(&mut self, first: Slot, numbers: [f32; N]) {
        let tame =
            |it: f32| if it.is_nan() { 0.0 } else { it.clamp(-LARGEST_SIGNAL, LARGEST_SIGNAL) };
        self.0[first.0 as usize..][..N].copy_from_slice(&numbers.map(tame));
    }

    pub(crate) fn clear(&mut self, slots: Range<Slot>) {
        self.0[places(slots)].fill(0.0);
    }

    pub(crate) fn copy(&mut self, slots: Range<Slot>, from: &Self, its_slots: Range<Slot>) {
        self.0[places(slots)].copy_from_slice(&from.0[places(its_slots)]);
    }
}

fn places(slots: Range<Slot>) -> Range<usize> {
    slots.start.0 as usize..slots.end.0 as usize
}

/// How many slots a signal takes.
pub(super) fn width(signal: SignalType) -> usize {
    if signal == SignalType::Vector { 2 } else { 1 }
}
