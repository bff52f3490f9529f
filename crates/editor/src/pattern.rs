//! The parts that the builder is about to place.

use std::{collections::BTreeMap, sync::Arc};

use glam::IVec2;
use hullsong_ship::{Facing, Layout, Prototype};

use crate::{Draft, PartId, PlacedPart, PortRef, mirror::mirrored_output};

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
        Self::of_parts(vec![PlacedPart::new(prototype, facing)])
    }

    pub(crate) fn of_parts(parts: Vec<PlacedPart>) -> Self {
        Self { parts, origins: Vec::new(), wires: Vec::new() }
    }

    /// The parts of a saved assembly, held by their middle. Its core is left out: that only stands for the
    /// core of whichever ship the wires from it will join.
    pub fn of_assembly(assembly: &Layout) -> Self {
        let draft = Draft::of(assembly);
        let parts =
            Vec::from_iter(draft.parts().map(|(id, _)| id).filter(|&id| Some(id) != draft.core()));
        let [low, high] = Self::from_draft(&draft, &parts, IVec2::ZERO).corners();
        Self::from_draft(&draft, &parts, (low + high).div_euclid(IVec2::splat(2)))
    }

    /// The pattern with a copy at each of these `spots`.
    pub fn repeated(&self, spots: &[IVec2]) -> Self {
        let mut all = Self::of_parts(Vec::new());
        for &spot in spots {
            let first = all.parts.len();
            let moved = |end: PatternPort| PatternPort { index: first + end.index, ..end };
            all.wires.extend(self.wires.iter().map(|&(source, to)| match source {
                WireSource::Within(from) => (WireSource::Within(moved(from)), moved(to)),
                WireSource::Core(_) => (source, moved(to)),
            }));
            all.parts.extend(self.parts.iter().map(|part| part.shifted(spot)));
        }
        all
    }

    /// The lowest and the highest cell of the box round the pattern.
    pub fn corners(&self) -> [IVec2; 2] {
        PlacedPart::bounds_of(&self.parts).unwrap_or_default()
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

    /// The pattern with its middle cell under the cursor, if it is a square that has one.
    pub fn held_by_any_middle_cell(self) -> Self {
        let [low, high] = self.corners();
        let span = high - low;
        let has_middle = span.x == span.y && span.x % 2 == 0;
        if has_middle { self.repeated(&[-low - span / 2]) } else { self }
    }

    /// The pattern after a quarter turn clockwise.
    pub fn turned(&self) -> Self {
        Self { parts: self.parts.iter().map(PlacedPart::turned).collect(), ..self.clone() }
    }

    /// The pattern with port and starboard swapped.
    pub fn flipped(&self) -> Self {
        let mut flipped = self.clone();
        flipped.parts = self.parts.iter().map(|part| part.mirrored(0)).collect();
        for (source, _) in &mut flipped.wires {
            if let WireSource::Within(from) = source {
                from.port = mirrored_output(from.port);
            }
        }
        flipped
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
