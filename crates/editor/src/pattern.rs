//! The parts that the builder is about to place, and the mirror that repeats an edit.

use std::{collections::BTreeMap, sync::Arc};

use glam::IVec2;
use hullsong_ship::{Facing, Prototype};

use crate::{Draft, PartId, PlacedPart, PortRef};

/// A port of the part at an index of a [`Pattern`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct PatternPort {
    pub(crate) index: usize,
    pub(crate) port: &'static str,
}

/// Where a wire of a [`Pattern`] comes from.
#[derive(Clone, Copy, Debug)]
pub(crate) enum WireSource {
    /// An output of one of the parts of the pattern.
    Within(PatternPort),
    /// This output of the core of whichever draft the pattern is placed in.
    Core(&'static str),
}

/// Parts to place or move, with their paint, settings and wires. The cell (0, 0) is under the cursor.
#[derive(Clone, Debug)]
pub struct Pattern {
    pub(crate) parts: Vec<PlacedPart>,
    /// The ids of the parts in the draft that they were copied from.
    pub(crate) origins: Vec<PartId>,
    pub(crate) wires: Vec<(WireSource, PatternPort)>,
}

impl Pattern {
    /// A pattern of one new part.
    pub fn of_part(prototype: Arc<Prototype>, facing: Facing) -> Self {
        Self {
            parts: vec![PlacedPart::new(prototype, facing)],
            origins: Vec::new(),
            wires: Vec::new(),
        }
    }

    /// Copies `parts` of a draft, with the cell `grip` under the cursor. The pattern keeps the wires
    /// among them, and those that come from the core.
    pub fn from_draft(draft: &Draft, parts: &[PartId], grip: IVec2) -> Self {
        let found = parts.iter().filter_map(|&id| Some((id, draft.part(id)?.shifted(-grip))));
        let (origins, parts): (Vec<_>, _) = found.collect::<BTreeMap<_, _>>().into_iter().unzip();
        let end = |PortRef { part, port }| {
            Some(PatternPort { index: origins.binary_search(&part).ok()?, port })
        };
        let wires = draft.wires().filter_map(|[from, to]| {
            let from_core =
                (Some(from.part) == draft.core()).then_some(WireSource::Core(from.port));
            Some((from_core.or(end(from).map(WireSource::Within))?, end(to)?))
        });
        Self { wires: wires.collect(), parts, origins }
    }

    /// The pattern after a quarter turn clockwise.
    pub fn turned(&self) -> Self {
        Self { parts: self.parts.iter().map(PlacedPart::turned).collect(), ..self.clone() }
    }

    /// The pattern with port and starboard swapped.
    pub fn flipped(&self) -> Self {
        Self { parts: self.parts.iter().map(|part| part.mirrored(0)).collect(), ..self.clone() }
    }

    /// The pattern with each long wedge mirrored where it lies, or else with none mirrored.
    pub fn with_long_wedges_flipped(mut self, is_flipped: bool) -> Self {
        for part in self.parts.iter_mut().filter(|part| part.is_long_wedge()) {
            part.is_flipped = is_flipped;
        }
        self
    }

    /// The pattern's parts.
    pub fn parts(&self) -> &[PlacedPart] {
        &self.parts
    }
}

/// A line from nose to tail, across which edits are repeated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mirror {
    /// The sum of any column's index and that of its mirror image.
    pub(crate) sum: i32,
}

impl Mirror {
    /// The mirror through the middle of a column of cells.
    pub fn through(column: i32) -> Self {
        Self { sum: column.saturating_mul(2) }
    }

    /// The mirror along the starboard edge of a column.
    pub fn beside(column: i32) -> Self {
        Self { sum: column.saturating_mul(2).saturating_add(1) }
    }

    /// The mirror that takes each of two columns to the other.
    pub fn between(one: i32, other: i32) -> Self {
        Self { sum: one.saturating_add(other) }
    }

    /// The mirror's position across the ship.
    pub fn x_m(self) -> f32 {
        (self.sum as f32 + 1.0) / 2.0
    }

    /// The mirror image of a cell.
    pub fn image_of(self, cell: IVec2) -> IVec2 {
        IVec2::new(self.sum.saturating_sub(cell.x), cell.y)
    }
}
