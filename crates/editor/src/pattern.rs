//! What the builder has in hand, and the mirror that doubles it.

use std::{collections::BTreeMap, sync::Arc};

use glam::IVec2;
use hullsong_ship::{Facing, Prototype};

use crate::{Draft, PartId, Placed, Socket};

/// A port of the part at an index of a [`Pattern`].
pub(crate) type End = (usize, &'static str);

/// Where a wire of a [`Pattern`] comes from.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Feed {
    Within(End),
    /// This output of the core of whichever draft the pattern is placed in.
    Core(&'static str),
}

/// Some parts, with their paint, settings and wires, held by the cell (0, 0).
#[derive(Clone, Debug)]
pub struct Pattern {
    pub(crate) parts: Vec<Placed>,
    /// The ids that they had where they were taken from.
    pub(crate) origins: Vec<PartId>,
    pub(crate) wires: Vec<(Feed, End)>,
}

impl Pattern {
    /// One new part.
    pub fn of_part(prototype: Arc<Prototype>, facing: Facing) -> Self {
        Self { parts: vec![Placed::new(prototype, facing)], origins: Vec::new(), wires: Vec::new() }
    }

    /// Some `parts` of a draft, held by the cell `grip`. It keeps the wires among them, and those
    /// that come from the core.
    pub fn taken_from(draft: &Draft, parts: &[PartId], grip: IVec2) -> Self {
        let found = parts.iter().filter_map(|&id| Some((id, draft.part(id)?.shifted(-grip))));
        let (origins, parts): (Vec<_>, _) = found.collect::<BTreeMap<_, _>>().into_iter().unzip();
        let end = |it: Socket| Some((origins.binary_search(&it.part).ok()?, it.port));
        let wires = draft.wires().filter_map(|[from, to]| {
            let from_core = (Some(from.part) == draft.core()).then_some(Feed::Core(from.port));
            Some((from_core.or(end(from).map(Feed::Within))?, end(to)?))
        });
        Self { wires: wires.collect(), parts, origins }
    }

    /// After a quarter turn clockwise.
    pub fn turned(&self) -> Self {
        Self { parts: self.parts.iter().map(Placed::turned).collect(), ..self.clone() }
    }

    /// With port and starboard swapped.
    pub fn flipped(&self) -> Self {
        Self { parts: self.parts.iter().map(|part| part.mirrored(0)).collect(), ..self.clone() }
    }

    /// Its parts.
    pub fn parts(&self) -> &[Placed] {
        &self.parts
    }
}

/// A line from nose to tail, across which edits are repeated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mirror {
    /// Of a column and its image.
    pub(crate) sum: i32,
}

impl Mirror {
    /// Through the middle of a column of cells.
    pub fn through(column: i32) -> Self {
        Self { sum: column.saturating_mul(2) }
    }

    /// Along the starboard edge of a column.
    pub fn beside(column: i32) -> Self {
        Self { sum: column.saturating_mul(2).saturating_add(1) }
    }

    /// Where it stands, in metres.
    pub fn x_m(self) -> f32 {
        (self.sum as f32 + 1.0) / 2.0
    }

    /// The image of a cell.
    pub fn image_of(self, cell: IVec2) -> IVec2 {
        IVec2::new(self.sum.saturating_sub(cell.x), cell.y)
    }
}
