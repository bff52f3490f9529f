//! The edits that can be made to a draft, and the plans that check and preview them.

mod placing;

use std::{collections::BTreeMap, sync::Arc};

use glam::IVec2;
use hullsong_ship::{
    Colour, Decal, DesignPilot, Layout, Livery, MAX_SIDE, MAX_WIRES, Prototype, Setting,
};

use crate::{
    Draft, Mirror, PartId, Pattern, PlacedPart, PortRef,
    draft::{Change, Metadata},
};

/// One action of the builder on a draft.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "each variant's text covers its fields")]
pub enum Edit {
    /// Puts a copy of `pattern` down `at` a cell, and another across the `mirror`. A part is left
    /// out if there is anything in its way that it never `replaces`. A ship has one core: a
    /// core on its own moves the one that there is, and one among other parts is left out.
    Place { pattern: Pattern, at: IVec2, mirror: Option<Mirror>, replaces: Replaces },
    /// Moves the parts that `pattern` was copied from, with all their wires. Their twins across
    /// the `mirror` move the opposite way, unless one of those is among the parts.
    Move { pattern: Pattern, at: IVec2, mirror: Option<Mirror> },
    /// Swaps parts for another kind. Plating fills their cells, and anything else stands where each stood.
    /// The core and wedges are swapped only for their like.
    Replace(Vec<PartId>, Arc<Prototype>),
    /// Removes parts, with their wires.
    Erase(Vec<PartId>),
    /// Swaps parts for another grade of themselves, which keeps their wires and their paint.
    Regrade(Vec<(PartId, Arc<Prototype>)>),
    /// Replaces all parts and wires with those of another design.
    Rebuild(Arc<Layout>),
    /// Gives parts a colour of their own, or takes it away.
    Paint(Vec<PartId>, Option<Colour>),
    /// Gives the whole ship one colour.
    PaintAll(Colour),
    /// Sets the ship's paint scheme. Parts keep any colour of their own.
    SetLivery(Livery),
    /// Puts an emblem on parts, or takes it off.
    SetDecal(Vec<PartId>, Option<Decal>),
    /// Wires each output to its input, in place of any wire that the input has.
    Connect(Vec<[PortRef; 2]>),
    /// Removes the wires from these inputs.
    Disconnect(Vec<PortRef>),
    /// Sets what some inputs read while they have no wire, or restores their defaults.
    Set(Vec<PortRef>, Option<Setting>),
    /// Names a part, or takes its name away.
    NamePart(PartId, Option<String>),
    /// Sets the design's name.
    Rename(String),
    /// Sets the design's description.
    SetDescription(String),
    /// Sets the pilot that flies the design in a tournament.
    SetPilot(DesignPilot),
}

/// What a new part may take the place of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Replaces {
    /// It goes only into empty cells.
    Nothing,
    /// It replaces hull and armour.
    Plating,
    /// It replaces any part but the core.
    Anything,
}

/// Why an edit cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EditError {
    /// The edit would leave the draft as it is.
    #[error("that would change nothing")]
    NoChange,
    /// The edit would put a part on top of the core.
    #[error("the core is in the way; move it or erase it first")]
    CoreInTheWay,
    /// A fill would run out into space.
    #[error("this space is open to the outside; close it first")]
    NotEnclosed,
    /// The part cannot have the name, for this reason.
    #[error("{0}")]
    BadName(&'static str),
    /// The design would be too large.
    #[error("a ship must fit in 128 × 128 cells")]
    TooLarge,
    /// The design would have too many wires.
    #[error("a ship has at most 20,000 wires")]
    TooManyWires,
    /// A port cannot take the wire or the setting, for this reason.
    #[error("{0}")]
    Incompatible(String),
    /// The edit refers to a part or a port that does not exist.
    #[error("that part is no longer there")]
    MissingPart,
}

/// An edit that has been checked, and the draft as it would then be.
#[derive(Clone, Debug)]
pub struct EditPlan {
    pub(crate) after: Draft,
    /// The inverse of each of the plan's changes, in the order in which they were made.
    pub(crate) undo: Vec<Change>,
    /// The revision of the editor that the plan was made for.
    pub(crate) revision: u64,
}

impl EditPlan {
    pub(crate) fn new(draft: &Draft, edit: &Edit, revision: u64) -> Result<Self, EditError> {
        let mut plan = Self { after: draft.clone(), undo: Vec::new(), revision };
        plan.apply_edit(edit)?;
        plan.restore_parts_that_have_room();
        plan.drop_dangling_wires();
        if let Some([low, high]) = plan.after.bounds()
            && high.saturating_sub(low).max_element() >= MAX_SIDE
        {
            Err(EditError::TooLarge)
        } else if plan.after.wires().len() > MAX_WIRES {
            Err(EditError::TooManyWires)
        } else if plan.undo.is_empty() {
            Err(EditError::NoChange)
        } else {
            Ok(plan)
        }
    }

    /// The draft as it would be after the edit.
    pub fn after(&self) -> &Draft {
        &self.after
    }

    /// The parts that the edit would add, remove or change, in order of id.
    pub fn touched(&self) -> Vec<PartId> {
        let part =
            |change: &Change| if let Change::Part(id, _) = *change { Some(id) } else { None };
        let mut parts: Vec<_> = self.undo.iter().filter_map(part).collect();
        parts.sort_unstable();
        parts.dedup();
        parts
    }

    /// The wires that the edit would cut, each as its output and its input.
    pub fn cut_wires(&self) -> impl Iterator<Item = [PortRef; 2]> {
        self.undo.iter().filter_map(|change| match *change {
            Change::Wire(to, Some(from)) if self.after.source_of(to).is_none() => Some([from, to]),
            Change::Wire(..) | Change::Part(..) | Change::Metadata(_) => None,
        })
    }

    fn apply_edit(&mut self, edit: &Edit) -> Result<(), EditError> {
        match *edit {
            Edit::Place { ref pattern, at, mirror, replaces } => {
                self.place(pattern, at, mirror, replaces)?;
            }
            Edit::Move { ref pattern, at, mirror } => self.move_parts(pattern, at, mirror)?,
            Edit::Replace(ref parts, ref with) => self.replace(parts, with)?,
            Edit::Erase(ref parts) => parts.iter().for_each(|&id| self.remove(id)),
            Edit::Regrade(ref swaps) => swaps.iter().for_each(|(id, to)| self.regrade(*id, to)),
            Edit::Rebuild(ref layout) => self.rebuild(&Draft::of(layout)),
            Edit::Paint(ref parts, colour) => parts.iter().for_each(|&id| self.paint(id, colour)),
            Edit::PaintAll(colour) => {
                let parts: Vec<_> = self.after.parts().map(|(id, _)| id).collect();
                for id in parts {
                    self.paint(id, None);
                }
                self.edit_metadata(|metadata| metadata.livery.base = colour);
            }
            Edit::SetLivery(livery) => self.edit_metadata(|metadata| metadata.livery = livery),
            Edit::SetDecal(ref parts, decal) => {
                parts.iter().for_each(|&id| self.set_decal(id, decal))
            }
            Edit::Connect(ref wires) => {
                wires.iter().try_for_each(|&[from, to]| self.connect(from, to))?
            }
            Edit::NamePart(id, ref name) => self.name_part(id, name.clone())?,
            Edit::Disconnect(ref inputs) => inputs.iter().for_each(|&to| self.set_wire(to, None)),
            Edit::Set(ref inputs, ref setting) => {
                inputs.iter().try_for_each(|&input| self.set_input(input, setting.as_ref()))?
            }
            Edit::Rename(ref name) => self.edit_metadata(|metadata| metadata.name.clone_from(name)),
            Edit::SetPilot(pilot) => self.edit_metadata(|metadata| metadata.pilot = pilot),
            Edit::SetDescription(ref about) => {
                self.edit_metadata(|metadata| metadata.about.clone_from(about))
            }
        }
        Ok(())
    }

    /// Applies `change` to the planned draft, and records how to undo it.
    fn apply_change(&mut self, change: Change) {
        self.undo.push(self.after.apply_change(change));
    }

    fn remove(&mut self, id: PartId) {
        if self.after.part(id).is_some() {
            self.apply_change(Change::Part(id, None));
        }
    }

    fn rebuild(&mut self, new: &Draft) {
        for id in Vec::from_iter(self.after.parts().map(|(id, _)| id)) {
            self.remove(id);
        }
        let mut ids = BTreeMap::new();
        for (id_in_new, part) in new.parts() {
            let id = *ids.entry(id_in_new).or_insert(self.after.new_id());
            self.apply_change(Change::Part(id, Some(part.clone())));
        }
        for ends in new.wires() {
            let [from, to] = ends.map(|end| PortRef { part: ids[&end.part], ..end });
            self.set_wire(to, Some(from));
        }
    }

    fn regrade(&mut self, id: PartId, to: &Arc<Prototype>) {
        let is_other_grade = |old: &Prototype| {
            (old.base_kind(), old.size) == (to.base_kind(), to.size) && old.kind != to.kind
        };
        if let Some(part) = self.after.part(id).filter(|part| is_other_grade(&part.prototype)) {
            self.apply_change(Change::Part(
                id,
                Some(PlacedPart { prototype: to.clone(), ..part.clone() }),
            ));
        }
    }

    fn paint(&mut self, id: PartId, colour: Option<Colour>) {
        let colour = colour.filter(|&colour| colour != self.after.colour());
        if let Some(part) = self.after.part(id).filter(|part| part.colour != colour) {
            self.apply_change(Change::Part(id, Some(PlacedPart { colour, ..part.clone() })));
        }
    }

    fn set_decal(&mut self, id: PartId, decal: Option<Decal>) {
        if let Some(part) = self.after.part(id).filter(|part| part.decal != decal) {
            self.apply_change(Change::Part(id, Some(PlacedPart { decal, ..part.clone() })));
        }
    }

    fn name_part(&mut self, id: PartId, label: Option<String>) -> Result<(), EditError> {
        let part = self.after.part(id).ok_or(EditError::MissingPart)?;
        let is_taken = self.after.parts().any(|(_, other)| other.label == label);
        let objection = match &label {
            _ if part.label == label => return Ok(()),
            _ if part.is_core() => "the core is always called core",
            _ if part.label.as_ref().is_some_and(|old| self.after.has_unconnected_wire_at(old)) => {
                "it has a wire to a part of a missing mod, which knows it by its name"
            }
            Some(name) if name.eq_ignore_ascii_case("core") || is_taken => {
                "another part has that name"
            }
            Some(_) | None => {
                self.apply_change(Change::Part(id, Some(PlacedPart { label, ..part.clone() })));
                return Ok(());
            }
        };
        Err(EditError::BadName(objection))
    }

    fn edit_metadata(&mut self, change: impl FnOnce(&mut Metadata)) {
        let mut metadata = self.after.metadata.clone();
        change(&mut metadata);
        if metadata != self.after.metadata {
            self.apply_change(Change::Metadata(metadata));
        }
    }

    fn set_wire(&mut self, to: PortRef, from: Option<PortRef>) {
        if self.after.source_of(to) != from {
            self.apply_change(Change::Wire(to, from));
        }
    }

    fn connect(&mut self, from: PortRef, to: PortRef) -> Result<(), EditError> {
        self.check_wire(from, to)?;
        self.set_wire(to, Some(from));
        Ok(())
    }

    fn check_wire(&self, from: PortRef, to: PortRef) -> Result<(), EditError> {
        let output = self.after.part(from.part).and_then(|part| part.output(from.port));
        let input = self.after.part(to.part).and_then(|part| part.input(to.port));
        let (output, input) = output.zip(input).ok_or(EditError::MissingPart)?;
        input
            .type_mismatch(output)
            .map_or(Ok(()), |objection| Err(EditError::Incompatible(objection)))
    }

    fn drop_dangling_wires(&mut self) {
        let dangling = self.after.wires().filter(|&[from, to]| self.check_wire(from, to).is_err());
        for [_, to] in dangling.collect::<Vec<_>>() {
            self.set_wire(to, None);
        }
    }

    fn set_input(&mut self, input: PortRef, setting: Option<&Setting>) -> Result<(), EditError> {
        let mut part = self.after.part(input.part).ok_or(EditError::MissingPart)?.clone();
        let port = part.input(input.port).ok_or(EditError::MissingPart)?;
        let number = setting
            .map(|setting| port.parse_setting(setting))
            .transpose()
            .map_err(EditError::Incompatible)?;
        // A setting that equals the default is not stored.
        let setting = setting.filter(|_| number != port.default_number());
        if part.setting(input.port) != setting {
            match setting {
                Some(setting) => part.settings.insert(input.port.into(), setting.clone()),
                None => part.settings.remove(input.port),
            };
            self.apply_change(Change::Part(input.part, Some(part)));
        }
        Ok(())
    }
}
