//! Every signal of a ship, as one flat list of numbers.

use std::ops::{Add, Range};

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::{MAX_SIGNAL, SignalType, SignalValue};

/// The index of a signal in [`Signals`]. A vector takes this slot and the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Slot(pub(super) u32);

impl Slot {
    /// A slot that reads zero as any type of signal. It feeds an input whose wire is severed.
    pub(crate) const NOTHING: Self = Self(0);
    /// A slot that always reads one.
    pub(crate) const ON: Self = Self(2);
}

impl Add<u32> for Slot {
    type Output = Self;

    fn add(self, offset: u32) -> Self {
        Self(self.0 + offset)
    }
}

/// The value of every signal of a ship. Types are checked when wires are compiled, so one
/// representation serves all three. [`Self::set`] keeps every number within [`MAX_SIGNAL`].
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Signals(Vec<f32>);

impl Signals {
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

    /// Whether the `saved` signals have the same length as these, and are all within range.
    pub(crate) fn can_be_replaced_by(&self, saved: &Self) -> bool {
        self.0.len() == saved.0.len() && saved.0.iter().all(|number| number.abs() <= MAX_SIGNAL)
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

    /// The one of `options` whose index is nearest to the number in `slot`.
    pub(crate) fn choice<T: Copy>(&self, slot: Slot, options: &[T]) -> T {
        options[((self.number(slot) + 0.5) as usize).min(options.len() - 1)]
    }

    pub(crate) fn value(&self, slot: Slot, signal: SignalType) -> SignalValue {
        match signal {
            SignalType::Switch => SignalValue::Switch(self.switch(slot)),
            SignalType::Number => SignalValue::Number(self.number(slot)),
            SignalType::Vector => SignalValue::Vector(self.vector(slot)),
        }
    }

    /// Writes `numbers` to consecutive slots from `first`, clamped, and with zero for a NaN.
    pub(crate) fn set<const N: usize>(&mut self, first: Slot, numbers: [f32; N]) {
        let clamp =
            |number: f32| if number.is_nan() { 0.0 } else { number.clamp(-MAX_SIGNAL, MAX_SIGNAL) };
        self.0[first.0 as usize..][..N].copy_from_slice(&numbers.map(clamp));
    }

    pub(crate) fn clear(&mut self, slots: Range<Slot>) {
        self.0[indices(slots)].fill(0.0);
    }

    pub(crate) fn copy(&mut self, slots: Range<Slot>, from: &Self, from_slots: Range<Slot>) {
        self.0[indices(slots)].copy_from_slice(&from.0[indices(from_slots)]);
    }
}

fn indices(slots: Range<Slot>) -> Range<usize> {
    slots.start.0 as usize..slots.end.0 as usize
}

/// How many slots a signal takes.
pub(super) fn width(signal: SignalType) -> usize {
    match signal {
        SignalType::Switch | SignalType::Number => 1,
        SignalType::Vector => 2,
    }
}
