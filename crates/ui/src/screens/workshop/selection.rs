//! The parts that the player has selected, which every tool can work on.

use glam::IVec2;
use hullsong_editor::{Draft, PartId, PlacedPart};

#[derive(Clone, Default, PartialEq)]
pub(super) struct Selection {
    /// In order of id.
    parts: Vec<PartId>,
}

impl Selection {
    pub(super) fn of(parts: impl IntoIterator<Item = PartId>) -> Self {
        let mut parts = Vec::from_iter(parts);
        parts.sort_unstable();
        parts.dedup();
        Self { parts }
    }

    pub(super) fn parts(&self) -> &[PartId] {
        &self.parts
    }

    pub(super) fn is_empty(&self) -> bool {
        self.parts.is_empty()
    }

    pub(super) fn contains(&self, part: PartId) -> bool {
        self.parts.binary_search(&part).is_ok()
    }

    /// The whole selection if it has this `part`, or else that part alone.
    pub(super) fn group_of(&self, part: PartId) -> Vec<PartId> {
        if self.contains(part) { self.parts.clone() } else { vec![part] }
    }

    /// The selection with every other part of the same kinds, in any grade.
    pub(super) fn with_alike(&self, draft: &Draft) -> Self {
        let kinds = std::collections::BTreeSet::from_iter(
            self.placed(draft).map(|part| part.prototype().base_kind()),
        );
        Self::of(
            draft
                .parts()
                .filter(|(_, part)| kinds.contains(part.prototype().base_kind()))
                .map(|(id, _)| id),
        )
    }

    pub(super) fn bounds(&self, draft: &Draft) -> Option<[IVec2; 2]> {
        PlacedPart::bounds_of(self.placed(draft))
    }

    /// Lets go of the parts that the `draft` no longer has.
    pub(super) fn forget_lost(&mut self, draft: &Draft) {
        self.parts.retain(|&part| draft.part(part).is_some());
    }

    fn placed<'a>(&self, draft: &'a Draft) -> impl Iterator<Item = &'a PlacedPart> {
        self.parts.iter().filter_map(|&part| draft.part(part))
    }
}
