//! Placing and moving parts, so that no two ever overlap.

use std::collections::BTreeSet;

use glam::IVec2;
use hullsong_ship::Placeholder;

use super::{EditError, EditPlan};
use crate::{
    Mirror, PartId, Pattern, PlacedPart, PortRef,
    draft::Change,
    pattern::{PatternPort, WireSource},
};

impl EditPlan {
    pub(super) fn place(
        &mut self,
        pattern: &Pattern,
        at: IVec2,
        mirror: Option<Mirror>,
        replaces: bool,
    ) -> Result<(), EditError> {
        let copy = |part: &PlacedPart| PlacedPart { label: None, ..part.shifted(at) };
        let parts: Vec<_> = pattern.parts.iter().map(copy).collect();
        if let ([part], Some(core)) = (&parts[..], self.after.core())
            && part.is_core()
        {
            return self.put(part.clone(), Some(core)).map(drop);
        }
        let images =
            mirror.map(|mirror| parts.iter().map(|part| part.mirrored(mirror.sum)).collect());

        // Originals are placed first, so that a mirror image which overlaps one is left out.
        let mut placed = BTreeSet::new();
        for (parts, is_image) in [(parts, false), (images.unwrap_or_default(), true)] {
            let mut ids = Vec::new();
            for part in parts {
                let blocks = |id: &PartId| {
                    !replaces || placed.contains(id) || (is_image && Some(*id) == self.after.core())
                };
                let is_left_out = self.overlapping(&part).iter().any(blocks)
                    || (part.is_core() && self.after.core().is_some());
                let id = if is_left_out { None } else { Some(self.put(part, None)?) };
                placed.extend(id);
                ids.push(id);
            }
            self.copy_wires(pattern, &ids);
        }
        Ok(())
    }

    pub(super) fn move_parts(&mut self, pattern: &Pattern, at: IVec2) -> Result<(), EditError> {
        let mut moves = Vec::new();
        for (&id, part) in pattern.origins.iter().zip(&pattern.parts) {
            let old = self.after.part(id).filter(|old| old.prototype.kind == part.prototype.kind);
            let old = old.ok_or(EditError::MissingPart)?;
            let PlacedPart { low, facing, is_flipped, .. } = part.shifted(at);
            if (low, part.orientation()) != (old.low, old.orientation()) {
                moves.push((id, PlacedPart { low, facing, is_flipped, ..old.clone() }));
            }
        }
        // All parts are lifted first, so that one can move into another's old cells.
        for &(id, _) in &moves {
            self.remove(id);
        }
        moves.into_iter().try_for_each(|(id, part)| self.put(part, Some(id)).map(drop))
    }

    /// Puts each part that had no room back in place of its stand-in, if its cells are now free.
    pub(super) fn restore_parts_that_have_room(&mut self) {
        let full_sized = self.after.parts().filter_map(|(id, part)| {
            let Some(Placeholder::NoRoom(prototype)) = &part.prototype.placeholder else {
                return None;
            };
            Some((id, PlacedPart::of(&part.to_placement(part.label.clone()), prototype.clone())))
        });
        for (id, part) in Vec::from_iter(full_sized) {
            if self.overlapping(&part) == [id] {
                self.apply_change(Change::Part(id, Some(part)));
            }
        }
    }

    fn overlapping(&self, part: &PlacedPart) -> Vec<PartId> {
        let mut others: Vec<_> =
            part.cells().filter_map(|cell| self.after.part_at(cell.into())).collect();
        others.sort_unstable();
        others.dedup();
        others
    }

    /// Puts a part in place of whatever is in its way, under the given `id` or a new one.
    fn put(&mut self, part: PlacedPart, id: Option<PartId>) -> Result<PartId, EditError> {
        let others = self.overlapping(&part);
        // A like part in the same cells is changed in place, so that it keeps its wires and its paint.
        if let [other] = others[..]
            && id.is_none_or(|id| id == other)
            && let Some(old) = self.after.part(other)
            && old.corners() == part.corners()
        {
            if old.prototype.kind == part.prototype.kind {
                let mut turned =
                    PlacedPart { facing: part.facing, is_flipped: part.is_flipped, ..old.clone() };
                turned.colour = part.colour.or(old.colour);
                turned.settings.extend(part.settings);
                if (turned.orientation(), turned.colour, &turned.settings)
                    != (old.orientation(), old.colour, &old.settings)
                {
                    self.apply_change(Change::Part(other, Some(turned)));
                }
                return Ok(other);
            }
            if old.prototype.base_kind() == part.prototype.base_kind()
                && old.orientation() == part.orientation()
            {
                self.regrade(other, &part.prototype);
                return Ok(other);
            }
        }
        if self.after.core().is_some_and(|core| Some(core) != id && others.contains(&core)) {
            return Err(EditError::CoreInTheWay);
        }
        for other in others {
            self.remove(other);
        }
        let id = id.unwrap_or_else(|| self.after.new_id());
        self.apply_change(Change::Part(id, Some(part)));
        Ok(id)
    }

    /// Copies the wires of `pattern`. `ids` has the new id of each of its parts that was placed.
    fn copy_wires(&mut self, pattern: &Pattern, ids: &[Option<PartId>]) {
        let port_ref =
            |PatternPort { index, port }| Some(PortRef { part: (*ids.get(index)?)?, port });
        for &(source, to) in &pattern.wires {
            let from = match source {
                WireSource::Within(port) => port_ref(port),
                WireSource::Core(port) => self.after.core().map(|part| PortRef { part, port }),
            };
            if let Some((from, to)) = from.zip(port_ref(to)) {
                // A hulk's core has no such output, and then there is no wire.
                self.connect(from, to).ok();
            }
        }
    }
}
