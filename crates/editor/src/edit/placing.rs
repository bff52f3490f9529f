//! Placing and moving parts, so that no two ever overlap.

use std::{collections::BTreeSet, sync::Arc};

use glam::IVec2;
use hullsong_ship::{Facing, Outline, Placeholder, Prototype};

use super::{EditError, EditPlan, Replaces};
use crate::{
    Mirror, PartId, Pattern, PlacedPart, PortRef,
    draft::Change,
    pattern::{PatternPort, WireSource},
    stroke::packed_into,
};

impl EditPlan {
    pub(super) fn place(
        &mut self,
        pattern: &Pattern,
        at: IVec2,
        mirror: Option<Mirror>,
        replaces: Replaces,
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
                    let stays = match replaces {
                        Replaces::Nothing => true,
                        Replaces::Plating => {
                            self.after.part(*id).is_some_and(|old| !old.prototype.is_plating())
                        }
                        Replaces::Anything => is_image && Some(*id) == self.after.core(),
                    };
                    stays || placed.contains(id)
                };
                let is_left_out = self.overlapping(&part).iter().any(blocks)
                    || (part.is_core() && self.after.core().is_some());
                let id = if is_left_out { None } else { Some(self.put(part, None)?) };
                placed.extend(id);
                ids.push(id);
            }
            self.copy_wires(&if is_image { pattern.flipped() } else { pattern.clone() }, &ids);
        }
        Ok(())
    }

    pub(super) fn move_parts(
        &mut self,
        pattern: &Pattern,
        at: IVec2,
        mirror: Option<Mirror>,
    ) -> Result<(), EditError> {
        let core = self.after.core();
        let twin_of = |mirror: Mirror, id| {
            mirror
                .twin_of(id, &self.after)
                .filter(|&twin| twin == id || ![id, twin].map(Some).contains(&core))
        };
        let is_carried = |twin| pattern.origins.binary_search(&twin).is_ok();
        let mirror = mirror.filter(|&mirror| {
            !pattern.origins.iter().filter_map(|&id| twin_of(mirror, id)).any(is_carried)
        });
        let mut moves = Vec::new();
        let mut twin_moves = Vec::new();
        for (&id, part) in pattern.origins.iter().zip(&pattern.parts) {
            let old = self.after.part(id).filter(|old| old.prototype.kind == part.prototype.kind);
            let old = old.ok_or(EditError::MissingPart)?;
            let PlacedPart { low, facing, is_flipped, .. } = part.shifted(at);
            if (low, part.orientation()) != (old.low, old.orientation()) {
                let moved = PlacedPart { low, facing, is_flipped, ..old.clone() };
                twin_moves.extend(mirror.and_then(|mirror| {
                    let id = twin_of(mirror, id)?;
                    let twin = self
                        .after
                        .part(id)
                        .filter(|twin| twin.prototype.size == old.prototype.size)?;
                    let PlacedPart { low, facing, is_flipped, .. } = moved.mirrored(mirror.sum);
                    Some((id, PlacedPart { low, facing, is_flipped, ..twin.clone() }))
                }));
                moves.push((id, moved));
            }
        }
        // The twins go first, so that where the two sides meet, it is a twin that gives way.
        let moves = [twin_moves, moves].concat();
        // All parts are lifted first, so that one can move into another's old cells.
        for &(id, _) in &moves {
            self.remove(id);
        }
        moves.into_iter().try_for_each(|(id, part)| self.put(part, Some(id)).map(drop))
    }

    pub(super) fn replace(
        &mut self,
        parts: &[PartId],
        with: &Arc<Prototype>,
    ) -> Result<(), EditError> {
        let is_wedge = |part: &Prototype| part.outline == Outline::Wedge;
        let is_swapped = |(_, old): &(PartId, PlacedPart)| {
            old.prototype.kind != with.kind
                && old.is_core() == with.machines.core
                && is_wedge(&old.prototype) == is_wedge(with)
        };
        let found = parts.iter().filter_map(|&id| Some((id, self.after.part(id)?.clone())));
        let fills_cells = |(_, old): &(PartId, PlacedPart)| {
            (old.prototype.is_plating() || with.is_plating()) && !is_wedge(with)
        };
        let (filled, swapped): (Vec<_>, Vec<_>) = found.filter(is_swapped).partition(fills_cells);

        let new = PlacedPart::new(with.clone(), Facing::Up);
        let region = filled.iter().flat_map(|(_, old)| old.cells()).collect();
        for spot in packed_into(region, new.corners()) {
            self.put(new.shifted(spot), None)?;
        }
        for (id, old) in swapped {
            let mut new = if old.is_flipped {
                PlacedPart::new(with.clone(), old.mirrored(0).facing).mirrored(0)
            } else {
                PlacedPart::new(with.clone(), old.facing)
            };
            // The new part has the old one's middle, and keeps its front where it was. An odd cell goes
            // to the same side of the core's column in both halves of the ship.
            let ([low, high], size) = (old.corners(), new.corners()[1] - new.low);
            let is_to_port = self
                .after
                .core()
                .and_then(|core| self.after.part(core))
                .is_some_and(|core| high.x < core.low.x);
            let rounding = IVec2::X * i32::from(is_to_port);
            let forward = old.facing.turn(IVec2::Y) * i32::from(old.prototype.is_directional());
            let keeps_side = if with.machines.rocket.is_some() { -forward } else { forward };
            new.low = low
                + ((high - low - size) * (keeps_side + 1) + rounding).div_euclid(IVec2::splat(2));
            let stays = |&other: &PartId| {
                other != id
                    && self.after.part(other).is_some_and(|other| !other.prototype.is_plating())
            };
            if !self.overlapping(&new).iter().any(stays) {
                let core = old.is_core().then_some(id);
                self.put(new, core)?;
            }
        }
        Ok(())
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
                turned.decal = part.decal.or(old.decal);
                turned.settings.extend(part.settings);
                if (turned.orientation(), turned.colour, turned.decal, &turned.settings)
                    != (old.orientation(), old.colour, old.decal, &old.settings)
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
        let heir = self.predecessor(&part, &others).filter(|_| id.is_none());
        let part = heir
            .and_then(|old| self.after.part(old))
            .map_or(part.clone(), |old| part.in_place_of(old));
        for other in others {
            self.remove(other);
        }
        let id = id.or(heir).unwrap_or_else(|| self.after.new_id());
        self.apply_change(Change::Part(id, Some(part)));
        Ok(id)
    }

    /// Which of the `replaced` parts a `new` one takes over from, with its id and so with its wires: the
    /// one that has the most ports in common with it.
    fn predecessor(&self, new: &PlacedPart, replaced: &[PartId]) -> Option<PartId> {
        let known = replaced.iter().filter_map(|&id| Some((id, self.after.part(id)?)));
        let common_ports = |old: &PlacedPart| {
            let machines = &old.prototype.machines;
            machines.inputs().filter(|port| new.input(port.name).is_some()).count()
                + machines.outputs().filter(|port| new.output(port.name).is_some()).count()
        };
        let sound = known.filter(|(_, old)| old.prototype.placeholder.is_none() && !new.is_core());
        sound.max_by_key(|(_, old)| common_ports(old)).map(|(id, _)| id)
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
