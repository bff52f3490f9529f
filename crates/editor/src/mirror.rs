//! The mirror, which repeats an edit on the other side of the ship.

use glam::IVec2;

use crate::{Draft, PartId, PortRef};

/// The outputs of a thrust mixer, each of which is the mirror image of the other in its pair.
const MIRRORED_PORTS: [[&str; 2]; 2] = [["port", "starboard"], ["port_back", "starboard_back"]];

/// The output that does on the other side of the ship what `port` does on this one.
pub(crate) fn mirrored_output(port: &'static str) -> &'static str {
    let swapped = MIRRORED_PORTS
        .iter()
        .find_map(|pair| pair.iter().position(|&name| name == port).map(|index| pair[1 - index]));
    swapped.unwrap_or(port)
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

    /// The part that covers the mirror image of a `part`'s cells, and no others. One that lies across the
    /// mirror is its own twin.
    pub fn twin_of(self, part: PartId, draft: &Draft) -> Option<PartId> {
        let image = draft.part(part)?.mirrored(self.sum);
        draft
            .part_at(image.low)
            .filter(|&twin| draft.part(twin).is_some_and(|twin| twin.corners() == image.corners()))
    }

    /// Some `parts` with their twins, in order of id. The core is never added.
    pub fn with_twins(self, parts: &[PartId], draft: &Draft) -> Vec<PartId> {
        let twins = parts.iter().filter_map(|&part| self.twin_of(part, draft));
        let mut all = Vec::from_iter(
            twins.filter(|&twin| Some(twin) != draft.core()).chain(parts.iter().copied()),
        );
        all.sort_unstable();
        all.dedup();
        all
    }

    /// The same `input` on its part's twin, if that is another part and has such an input.
    pub fn twin_input(self, input: PortRef, draft: &Draft) -> Option<PortRef> {
        let part = self.twin_of(input.part, draft).filter(|&twin| twin != input.part)?;
        draft.part(part)?.input(input.port).map(|_| PortRef { part, ..input })
    }

    /// The wire that does for the twin what this one does for its part. It comes from the twin of the
    /// source, or from the source itself if that has no twin with such an output.
    pub fn twin_wire(self, [from, to]: [PortRef; 2], draft: &Draft) -> Option<[PortRef; 2]> {
        let port = mirrored_output(from.port);
        let has_output =
            |&twin: &PartId| draft.part(twin).is_some_and(|twin| twin.output(port).is_some());
        let part = self.twin_of(from.part, draft).filter(has_output).unwrap_or(from.part);
        Some([PortRef { part, port }, self.twin_input(to, draft)?])
    }
}
