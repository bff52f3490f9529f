//! Putting parts down, so that nothing ever overlaps.

use std::collections::BTreeSet;

use glam::IVec2;
use hullsong_ship::StandIn;

use super::{Plan, Refusal};
use crate::{Mirror, PartId, Pattern, Placed, Socket, draft::Change, pattern::Feed};

impl Plan {
    pub(super) fn place(
        &mut self,
        pattern: &Pattern,
        at: IVec2,
        mirror: Option<Mirror>,
        replaces: bool,
    ) -> Result<(), Refusal> {
        let copy = |part: &Placed| Placed { label: None, ..part.shifted(at) };
        let parts: Vec<_> = pattern.parts.iter().map(copy).collect();
        if let ([part], Some(core)) = (&parts[..], self.after.core())
            && part.is_core()
        {
            return self.put(part.clone(), Some(core)).map(drop);
        }
        let images = mirror.map(|it| parts.iter().map(|part| part.mirrored(it.sum)).collect());

        // An image gives way to the original, where the two meet at the mirror.
        let mut laid = BTreeSet::new();
        for (parts, is_image) in [(parts, false), (images.unwrap_or_default(), true)] {
            let mut ids = Vec::new();
            for part in parts {
                let gives_way = |id: &PartId| {
                    !replaces || laid.contains(id) || (is_image && Some(*id) == self.after.core())
                };
                let is_left_out = self.in_the_way_of(&part).iter().any(gives_way)
                    || (part.is_core() && self.after.core().is_some());
                let id = if is_left_out { None } else { Some(self.put(part, None)?) };
                laid.extend(id);
                ids.push(id);
            }
            self.copy_wires(pattern, &ids);
        }
        Ok(())
    }

    pub(super) fn move_parts(&mut self, pattern: &Pattern, at: IVec2) -> Result<(), Refusal> {
        let mut moves = Vec::new();
        for (&id, part) in pattern.origins.iter().zip(&pattern.parts) {
            let old = self.after.part(id).filter(|old| old.prototype.kind == part.prototype.kind);
            let (old, Placed { low, facing, .. }) = (old.ok_or(Refusal::Gone)?, part.shifted(at));
            if (low, facing) != (old.low, old.facing) {
                moves.push((id, Placed { low, facing, ..old.clone() }));
            }
        }
        moves.iter().for_each(|&(id, _)| self.remove(id));
        moves.into_iter().try_for_each(|(id, part)| self.put(part, Some(id)).map(drop))
    }

    /// Puts each part that had no room back in place of its stand-in, if its cells are now free.
    pub(super) fn restore_parts_that_have_room(&mut self) {
        let full_sized = self.after.parts().filter_map(|(id, part)| {
            let Some(StandIn::NoRoom(prototype)) = &part.prototype.stands_in_for else {
                return None;
            };
            Some((id, Placed::of(&part.to_placement(part.label.clone()), prototype.clone())))
        });
        for (id, part) in Vec::from_iter(full_sized) {
            if self.in_the_way_of(&part) == [id] {
                self.make(Change::Part(id, Some(part)));
            }
        }
    }

    fn in_the_way_of(&self, part: &Placed) -> Vec<PartId> {
        let mut others: Vec<_> =
            part.cells().filter_map(|it| self.after.part_at(it.into())).collect();
        others.sort_unstable();
        others.dedup();
        others
    }

    /// Puts a part in place of whatever is in its way, under the given `id` or a new one.
    fn put(&mut self, part: Placed, id: Option<PartId>) -> Result<PartId, Refusal> {
        let others = self.in_the_way_of(&part);
        // Its like in the same cells is only turned, and keeps its wires and its paint.
        if let [other] = others[..]
            && id.is_none_or(|id| id == other)
            && let Some(old) = self.after.part(other)
            && (&old.prototype.kind, old.corners()) == (&part.prototype.kind, part.corners())
        {
            let mut turned = Placed { facing: part.facing, ..old.clone() };
            turned.colour = part.colour.or(old.colour);
            turned.settings.extend(part.settings);
            if (turned.facing, turned.colour, &turned.settings)
                != (old.facing, old.colour, &old.settings)
            {
                self.make(Change::Part(other, Some(turned)));
            }
            return Ok(other);
        }
        if let [other] = others[..]
            && id.is_none_or(|id| id == other)
            && let Some(old) = self.after.part(other)
            && (old.prototype.plain_kind(), old.corners(), old.facing)
                == (part.prototype.plain_kind(), part.corners(), part.facing)
        {
            self.regrade(other, &part.prototype);
            return Ok(other);
        }
        if self.after.core().is_some_and(|core| Some(core) != id && others.contains(&core)) {
            return Err(Refusal::CoreInTheWay);
        }
        others.into_iter().for_each(|other| self.remove(other));
        let id = id.unwrap_or_else(|| self.after.new_id());
        self.make(Change::Part(id, Some(part)));
        Ok(id)
    }

    /// `ids` has the new part for each of the pattern's, if it was placed.
    fn copy_wires(&mut self, pattern: &Pattern, ids: &[Option<PartId>]) {
        let socket = |(index, port)| Some(Socket { part: (*ids.get::<usize>(index)?)?, port });
        for &(feed, to) in &pattern.wires {
            let from = match feed {
                Feed::Within(end) => socket(end),
                Feed::Core(port) => self.after.core().map(|part| Socket { part, port }),
            };
            if let Some((from, to)) = from.zip(socket(to)) {
                // A hulk's core has no such output, and then there is no wire.
                self.connect(from, to).ok();
            }
        }
    }
}
